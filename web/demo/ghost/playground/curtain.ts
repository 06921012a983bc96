import type { Cloth, World } from '../../../sim/index.js';
import { wave } from './geometry.js';
import { DOOR } from './layout.js';

const PLEATS = 4;
const PLEAT_DEPTH = 0.045; // m either way
/** In metres: between the two halves, and from each to its jamb and to the floor. */
const GAP = { middle: 0.05, side: 0.03, floor: 0.3 };

/** Hangs one half of the doorway's curtain. `side` is -1 or 1, and `detail` scales its grid. */
export function hangCurtain(world: World, side: number, detail: number): Cloth {
  // A pleat needs five particles to look round. More make the parade dear to take through it.
  const columns = PLEATS * Math.max(5, Math.round(5 * detail));
  const rows = Math.round(24 * detail);
  const width = DOOR.width / 2 - GAP.middle / 2 - GAP.side;
  const [positions, uvs, indices, pins]: [number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
  ];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [u, v] = [column / (columns - 1), 1 - row / (rows - 1)];
      const pleat = wave(PLEATS * u + 0.12 * wave(1.3 * u + 0.3 * side));
      positions.push(
        DOOR.x + side * (GAP.middle / 2 + u * width),
        GAP.floor + v * (DOOR.height - 0.02 - GAP.floor),
        DOOR.z + PLEAT_DEPTH * pleat,
      );
      uvs.push(u, v);
      const here = row * columns + column;
      if (row === 0) pins.push(here);
      if (row === 0 || column === 0) continue;
      indices.push(here, here - columns, here - 1, here - 1, here - columns, here - columns - 1);
    }
  }
  // It is a loosely woven voile. Its close pleats would be dear to keep apart, and hide each other.
  const fabric = {
    bendingLength: 0.015,
    compliance: { shear: 1 },
    density: 0.1,
    friction: 0.15,
    damping: 0.8,
    selfCollision: false,
  };
  return world.addCloth({ ...fabric, positions, uvs, indices, pins });
}
