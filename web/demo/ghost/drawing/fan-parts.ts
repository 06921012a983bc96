/** The fan, which faces +x. */
import { Matrix4, Shape } from 'three';
import type { Vector } from '../../../sim/index.js';
import { FAN } from '../playground/layout.js';
import { BEECH, BRASS, BRICK, CREAM, OCHRE, TEAL } from './palette.js';
import { arc, drum, SIDES, Woodwork, X } from './woodwork.js';

const BLADES = 4;
const BLADE_PITCH = 0.42; // rad
const SPOKES = 10;
/** Half of the guard's depth, and how far the column stands behind the hub, in metres. */
const [GUARD, SETBACK] = [0.11, 0.15];

/** The foot, the column, the motor and the guard. */
export function buildFanStand(): Woodwork {
  const [x, y, z] = FAN.hub;
  const { radius } = FAN;
  const foot: Vector = [x - SETBACK, 0, z];
  const work = new Woodwork()
    .turned(drum(0.3, 0.06), foot, TEAL)
    .turned(
      [
        [0.2, 0.06],
        [0.1, 0.09],
        [0.06, 0.16],
        [0.05, 0.3],
      ],
      foot,
      BEECH,
    )
    .dowel(foot, [foot[0], y, z], 0.045, BEECH)
    .turned(drum(0.062, 0.12), [foot[0], 0.55 * y, z], TEAL)
    .turned(
      [...arc(0.12, 0, -0.25, 0), [0.12, 0.1], [0.09, 0.14], [0, 0.14]],
      [x - 0.2, y, z],
      TEAL,
      X,
    )
    .turned(hoop(radius), FAN.hub, TEAL, X)
    .turned(drum(0.07, 0.025, 0.01), [x + GUARD - 0.01, y, z], BRICK, X);
  for (const side of SIDES) {
    const face = x + side * GUARD;
    work.ring([face, y, z], X, 0.72 * radius, 0.012, BRASS);
    for (let spoke = 0; spoke < SPOKES; spoke++) {
      const angle = (2 * Math.PI * spoke) / SPOKES;
      const at = (along: number, out: number): Vector => [
        along,
        y + out * Math.cos(angle),
        z + out * Math.sin(angle),
      ];
      work.dowel(at(face, 0), at(face, 0.72 * radius), 0.005, BRASS);
      work.dowel(at(face, 0.72 * radius), at(x + side * 0.04, radius), 0.005, BRASS);
    }
  }
  return work;
}

/** The outline of a flat band with round edges. */
function hoop(radius: number) {
  const edge = (height: number, from: number) =>
    arc(0.016, height, from, from + 0.5).map(([out, up]) => [radius + out, up] as const);
  return [...edge(-0.04, 0.5), ...edge(0.04, 0), [radius - 0.016, -0.04] as const];
}

/** The blades, about the origin and the x axis. */
export function buildRotor(): Woodwork {
  const reach = FAN.radius - 0.04;
  const petal = new Shape()
    .moveTo(0, 0.02)
    .bezierCurveTo(0.3 * reach, 0.3 * reach, 0.62 * reach, reach, 0, reach)
    .bezierCurveTo(-0.5 * reach, reach, -0.2 * reach, 0.3 * reach, 0, 0.02);
  const work = new Woodwork().bead([0, 0, 0], 0.06, BEECH);
  for (let blade = 0; blade < BLADES; blade++) {
    const place = new Matrix4()
      .makeRotationX((2 * Math.PI * blade) / BLADES)
      .multiply(new Matrix4().makeRotationY(Math.PI / 2 + BLADE_PITCH));
    work.cutOut(petal, 0.014, place, blade % 2 ? OCHRE : CREAM);
  }
  return work;
}
