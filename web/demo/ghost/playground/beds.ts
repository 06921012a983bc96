import type { Vector, World } from '../../../sim/index.js';
import type { Bunting } from './bunting.js';
import { BUNTING, CHAIRS, LINE, MAST, TABLE } from './layout.js';
import { Sleeper, type SleeperName } from './sleeper.js';

export function makeBeds(world: World, _bunting: Bunting, detail: number): Sleeper[] {
  const make = (name: SleeperName, size: number, middle: Vector, way: 'x' | 'z' | 'level') => {
    const n = Math.round(22 * detail);
    const [positions, uvs, indices]: [number[], number[], number[]] = [[], [], []];
    for (let i = 0; i < n * n; i++) {
      const [u, v] = [(i % n) / (n - 1), Math.floor(i / n) / (n - 1)];
      const [a, [x, y, z]] = [(u - 0.5) * size, middle];
      if (way === 'level') positions.push(x + a, y, z + (v - 0.5) * size);
      else positions.push(way === 'x' ? x + a : x, y - v * size, way === 'z' ? z - a : z);
      uvs.push(u, 1 - v);
      if (u > 0 && v > 0) indices.push(i, i - n, i - 1, i - 1, i - n, i - n - 1);
    }
    const pins = way === 'level' ? [] : [0, n - 1];
    const cloth = world.addCloth({ positions, uvs, indices, pins });
    return new Sleeper(
      name,
      cloth,
      size,
      pins.map((pin) => ({ at: cloth.pointAt(pin), holds: true })),
    );
  };
  return [
    make('sheet', 1.75, [LINE.x, LINE.height, -0.35], 'z'),
    make('towel', 1.1, [LINE.x, LINE.height, 1.55], 'z'),
    make('blanket', 2, [CHAIRS.x, CHAIRS.back + 0.02, CHAIRS.z], 'level'),
    make('tablecloth', 1.8, [TABLE.x, TABLE.height + 0.02, TABLE.z], 'level'),
    make('kerchief', 0.95, [3.5, MAST.height, MAST.z], 'x'),
    make('flag', 1.3, [BUNTING.x, 2.25, 1], 'z'),
  ];
}
