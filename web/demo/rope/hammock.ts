/** A canvas hammock beside the bridge, sewn at its corners to four cords that hang from posts. */
import type { Rope, Sheet, Vector, World } from '../../sim/index.js';
import { addPost, type RigidContext } from './rigid-context.js';

/** In metres. */
export const HAMMOCK = { x: -0.75, z: 1.55, length: 2, width: 1.2, height: 0.95 };
const GRID = { columns: 24, rows: 15 };
const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
] as const;

export const HAMMOCK_POST = {
  radius: 0.045,
  tops: CORNERS.map(([x, z]): Vector => [HAMMOCK.x + 1.2 * x, 1.2, HAMMOCK.z + 0.62 * z]),
};

/** In newtons, at which a corner tears from its cord. */
const STITCH_FORCE = 5000;

export function buildHammock(
  world: World,
  rigid: RigidContext,
  layers: number,
): { canvas: Sheet; cords: Rope[] } {
  const { x, z, length, width, height } = HAMMOCK;
  const canvas = world.addSheet({
    ...GRID,
    width: length,
    height: width,
    orientation: 'horizontal',
    position: [x - length / 2, height, z - width / 2],
    // Cloth gives back most of a blow, so it is thick and damped, or it would be a trampoline.
    density: 3,
    damping: 8,
    friction: 0.8,
    thickness: 0.006,
    layers,
  });
  const cords = HAMMOCK_POST.tops.map((top) => {
    const { index } = canvas.nearest(top);
    const cord = world.addRope({
      controlPoints: [{ position: top }, { position: canvas.pointAt(index) }],
      spacing: 0.08,
      taper: 0.03,
      stretchCompliance: 1.5e-5,
      prewarm: false,
      pins: [{ at: 0, object: addPost(rigid, top, top[1], HAMMOCK_POST.radius) }],
      layers,
    });
    world.addStitch({
      a: cord,
      b: canvas,
      pairs: [[cord.pointCount - 1, index]],
      breakForce: STITCH_FORCE,
    });
    return cord;
  });
  return { canvas, cords };
}
