/** The doorway, and the stairs with their mast. */
import { Color, Shape } from 'three';
import type { Vector } from '../../../sim/index.js';
import { DOOR, JAMB, LEDGE_HEIGHT, MAST, STAIRS } from '../playground/layout.js';
import { BEECH, BRASS, BRICK, CREAM, OCHRE, SAGE, SLATE, TEAL, WALNUT } from './palette.js';
import { star } from './toys.js';
import { drum, facing, SIDES, Woodwork, X, Z } from './woodwork.js';

const [PLINTH_HEIGHT, CAPITAL_HEIGHT] = [0.36, 0.14]; // m
const GABLE_HEIGHT = 0.52; // m
const TREAD = { thickness: 0.07, nosing: 0.03 }; // m

/** Building blocks: two painted columns, a beam and a gable. */
export function buildDoorway(): Woodwork {
  const { x, z, width, height } = DOOR;
  const work = new Woodwork();
  for (const side of SIDES) {
    const course = (from: number, to: number, proud: number): [Vector, Vector] => [
      [JAMB.width + proud, to - from, JAMB.depth + proud],
      [x + (side * (width + JAMB.width)) / 2, (from + to) / 2, z],
    ];
    work.board(...course(0, PLINTH_HEIGHT, 0.03), BEECH, 0.03);
    work.board(...course(PLINTH_HEIGHT, height - CAPITAL_HEIGHT, -0.01), TEAL, 0.035);
    work.board(...course(height - CAPITAL_HEIGHT, height, 0.03), CREAM, 0.03);
  }
  const half = width / 2 + JAMB.width + 0.08;
  const eaves = height + JAMB.width;
  work.board([2 * half, JAMB.width, 0.38], [x, height + JAMB.width / 2, z], BEECH, 0.04);
  const rod = (side: number): Vector => [x + (side * width) / 2, height - 0.025, z];
  work.dowel(rod(-1), rod(1), 0.018, BRASS);

  const gable = new Shape().moveTo(-half, 0).lineTo(half, 0).lineTo(0, GABLE_HEIGHT);
  work.cutOut(gable, 0.28, facing(Z, [x, eaves, z]), CREAM);
  const window: Vector = [x, eaves + 0.38 * GABLE_HEIGHT, z + 0.14];
  work.ring(window, Z, 0.125, 0.045, BEECH).turned(drum(0.125, 0.01, 0.003), window, SLATE, Z);
  work.cutOut(star(0.09), 0.03, facing(Z, window), OCHRE);
  const pitch = Math.atan2(GABLE_HEIGHT, half);
  const rafter = Math.hypot(GABLE_HEIGHT, half) + 0.12;
  for (const side of SIDES) {
    const middle: Vector = [x + side * (half / 2 + 0.05), eaves + GABLE_HEIGHT / 2 + 0.02, z];
    work.board([rafter, 0.09, 0.48], middle, BRICK, 0.03, -side * pitch);
  }
  return work.turned(drum(0.07, 0.52), [x, eaves + GABLE_HEIGHT + 0.05, z - 0.26], BEECH, Z);
}

/** A stack of painted planks, which pale as they rise, each with a bare tread. */
export function buildStairs(): Woodwork {
  const { x, z, width, steps, rise, tread, ledge } = STAIRS;
  const work = new Woodwork();
  const back = z - (steps - 1) * tread - ledge;
  const inner = width - 2 * TREAD.nosing;
  for (let step = 0; step < steps; step++) {
    const [front, top] = [z - step * tread, rise * (step + 1)];
    const isLedge = step === steps - 1;
    const colour = new Color(TEAL.colour).lerp(new Color(0xb2c4a4), step / (steps - 1)).getHex();
    // The top one stops short, or its paint would show between the ledge's planks.
    const height = isLedge ? rise - TREAD.thickness / 2 : rise - 0.004;
    work.board(
      [inner, height, front - back - 2 * TREAD.nosing],
      [x, top - rise + height / 2 - 0.006, (front + back) / 2],
      { ...TEAL, colour },
    );
    const planks = isLedge ? Math.round(ledge / tread) : 1;
    const depth = isLedge ? ledge / planks : tread + TREAD.nosing;
    for (let plank = 0; plank < planks; plank++) {
      const centre: Vector = [x, top - TREAD.thickness / 2, front - (plank + 0.5) * depth];
      work.board([width, TREAD.thickness, depth], centre, BEECH, 0.028);
    }
  }
  addCupboard(work, [x + inner / 2, 0, back + ledge / 2]);
  return work;
}

/** A small arched door under the stairs, with a round window beside it. */
function addCupboard(work: Woodwork, [x, y, z]: Vector): void {
  const arch = (half: number) =>
    new Shape().moveTo(-half, 0).lineTo(half, 0).absarc(0, 0.72, half, 0, Math.PI);
  work.cutOut(arch(0.4), 0.04, facing(X, [x, y, z]), CREAM);
  work.cutOut(arch(0.33), 0.06, facing(X, [x, y, z]), BRICK);
  work.bead([x + 0.04, 0.5, z + 0.21], 0.035, BRASS);
  const window: Vector = [x, 0.77, z + 1.15];
  work.ring(window, X, 0.2, 0.06, CREAM).turned(drum(0.2, 0.012, 0.004), window, SLATE, X);
  work
    .board([0.04, 0.4, 0.03], window, CREAM, 0.008)
    .board([0.04, 0.03, 0.4], window, CREAM, 0.008);
}

export function buildMast(): Woodwork {
  const { x, z, height, arm } = MAST;
  const [foot, joint]: [Vector, Vector] = [
    [x, LEDGE_HEIGHT, z],
    [x, height + 0.05, z],
  ];
  const tip: Vector = [x - arm, joint[1], z];
  return new Woodwork()
    .turned(drum(0.075, 0.16), foot, SAGE)
    .dowel(foot, joint, 0.045, BEECH)
    .turned(drum(0.06, 0.14), [x, joint[1] - 0.07, z], SAGE)
    .bead([x, joint[1] + 0.13, z], 0.07, BRICK)
    .dowel(joint, tip, 0.022, WALNUT)
    .bead(tip, 0.045, BRICK);
}
