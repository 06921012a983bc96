/** The table and the chairs. */
import type { Vector } from '../../../sim/index.js';
import { CHAIRS, TABLE } from '../playground/layout.js';
import { BEECH, BRICK, CREAM, OCHRE } from './palette.js';
import { arc, type Profile, SIDES, Woodwork } from './woodwork.js';

/** A cloth's triangles cut this many metres into an edge that they hang over. */
const CLOTH_SAG = 0.015;

/** A leg that tapers to its foot, with a bead below its shoulder. */
function leg(radius: number, height: number): Profile {
  const bead = 0.68 * height;
  return [
    [0, 0],
    [0.6 * radius, 0],
    [0.72 * radius, 0.02],
    [1.15 * radius, bead - 3.2 * radius],
    [1.05 * radius, bead - 1.9 * radius],
    [0.65 * radius, bead - radius],
    ...arc(1.15 * radius, bead, -0.14, 0.14),
    [0.7 * radius, bead + 1.2 * radius],
    [1.1 * radius, bead + 1.9 * radius],
    [1.1 * radius, height],
  ];
}

export function buildTable(): Woodwork {
  const { x, z, width, height } = TABLE;
  const work = new Woodwork();
  const [planks, offset, under] = [4, width / 2 - 0.12, height - 0.08];
  const span = width - 2 * CLOTH_SAG;
  for (let plank = 0; plank < planks; plank++) {
    const across = z + span * ((plank + 0.5) / planks - 0.5);
    work.board([span, 0.07, span / planks + 0.01], [x, under + 0.035, across], BEECH, 0.03);
  }
  for (const side of SIDES) {
    work.board([2 * offset, 0.13, 0.04], [x, under - 0.06, z + side * offset], CREAM, 0.012);
    work.board([0.04, 0.13, 2 * offset], [x + side * offset, under - 0.06, z], CREAM, 0.012);
    for (const end of SIDES)
      work.turned(leg(0.044, under), [x + side * offset, 0, z + end * offset], CREAM);
  }
  return work;
}

/** A spindle-backed chair, which faces along x to that `side`. */
export function buildChair(side: number): Woodwork {
  const { z, gap, width, depth, seat, back } = CHAIRS;
  const x = CHAIRS.x + (side * gap) / 2;
  const paint = side > 0 ? OCHRE : BRICK;
  const [front, top, rung] = [x + side * depth, back - 0.05, 0.36 * seat];
  const work = new Woodwork();
  const across = (along: number, height: number, radius: number, finish = paint) =>
    work.dowel([along, height, z - width / 2], [along, height, z + width / 2], radius, finish);

  const middle: Vector = [(x + front) / 2, seat - 0.03, z];
  work.board([depth + 0.08, 0.06, width + 0.08], middle, BEECH, 0.025);
  for (const end of SIDES) {
    const edge = z + (end * width) / 2;
    work.turned(leg(0.032, seat - 0.05), [front, 0, edge], paint);
    work.dowel([x, 0, edge], [x, top, edge], 0.035, paint).bead([x, top, edge], 0.052, paint);
    work.dowel([x, rung, edge], [front, rung, edge], 0.016, BEECH);
  }
  across(front, rung + 0.05, 0.016, BEECH);
  across(x, rung + 0.05, 0.016, BEECH);
  across(x, top, 0.047);
  for (const place of [-0.25, 0, 0.25]) {
    const height = top - seat;
    const spindle: Profile = [
      [0.012, 0],
      [0.024, 0.25 * height],
      [0.02, 0.45 * height],
      [0.012, height],
    ];
    work.turned(spindle, [x, seat, z + place * width], BEECH);
  }
  return work;
}
