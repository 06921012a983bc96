/** The poles, the washing line and a clothes peg. */
import { Curve, Matrix4, Shape, TubeGeometry, Vector3 } from 'three';
import type { Vector } from '../../../sim/index.js';
import { BUNTING, LINE } from '../playground/layout.js';
import { BEECH, BRICK, CORD, CREAM, type Finish, OCHRE, SAGE, SLATE, STEEL } from './palette.js';
import { drum, facing, SIDES, Woodwork, Y, Z } from './woodwork.js';

const CORD_RADIUS = 0.012; // m
const TWISTS_PER_METRE = 9;
const SOCK_HEIGHT = 0.5; // m

/** A pole on a painted foot, with a bead on top and a few turns of cord at `height`. */
function pole([x, height, z]: Vector, radius: number, paint: Finish, top: Finish): Woodwork {
  const foot: Vector = [x, 0, z];
  const work = new Woodwork()
    .turned(drum(0.21, 0.06), foot, paint)
    .turned(drum(radius + 0.014, SOCK_HEIGHT, 0.014), foot, paint)
    .turned(drum(radius + 0.008, 0.05, 0.008), [x, SOCK_HEIGHT + 0.04, z], CREAM)
    .dowel(foot, [x, height + 0.12, z], radius, BEECH)
    .bead([x, height + 0.16, z], 1.5 * radius, top);
  for (const turn of [-1, 0, 1])
    work.ring([x, height + 2 * CORD_RADIUS * turn, z], Y, radius + 0.008, 2 * CORD_RADIUS, CORD);
  return work;
}

export function buildPoles(): Woodwork[] {
  return [
    ...[LINE.from, LINE.to].map((z) => pole([LINE.x, LINE.height, z], 0.055, SAGE, BRICK)),
    ...[BUNTING.from, BUNTING.to].map((z) =>
      pole([BUNTING.x, BUNTING.height, z], 0.05, SLATE, OCHRE),
    ),
  ];
}

/** One of the washing line's two strands, which are laid on each `side` of its axis. */
class Strand extends Curve<Vector3> {
  readonly #side: number;

  constructor(side: number) {
    super();
    this.#side = side;
  }

  override getPoint(along: number, point = new Vector3()): Vector3 {
    const z = LINE.from + along * (LINE.to - LINE.from);
    const [angle, lay] = [2 * Math.PI * TWISTS_PER_METRE * z, 0.45 * CORD_RADIUS * this.#side];
    return point.set(LINE.x + lay * Math.cos(angle), LINE.height + lay * Math.sin(angle), z);
  }
}

export function buildWashingLine(): Woodwork {
  const work = new Woodwork();
  const segments = Math.round(5 * TWISTS_PER_METRE * (LINE.to - LINE.from));
  for (const side of SIDES) {
    const strand = new TubeGeometry(new Strand(side), segments, 0.65 * CORD_RADIUS, 4);
    work.add(strand, new Matrix4(), side > 0 ? CORD : { ...CORD, colour: 0xb7a382 }, 2);
  }
  return work;
}

/** One jaw of a peg, as x from the peg's middle and y from the line, in metres. */
const JAW = [
  [0.002, -0.075],
  [0.002, -0.02],
  [0.011, -0.008],
  [0.011, 0.008],
  [0.003, 0.018],
  [0.003, 0.035],
  [0.024, 0.135],
  [0.035, 0.133],
  [0.027, 0.03],
  [0.025, -0.05],
  [0.012, -0.078],
] as const;

/** A sprung peg on a line that runs along z through the origin. */
export function buildPeg(): Woodwork {
  const work = new Woodwork();
  for (const side of SIDES) {
    const jaw = new Shape().moveTo(side * JAW[0][0], JAW[0][1]);
    for (const [x, y] of JAW.slice(1)) jaw.lineTo(side * x, y);
    work.cutOut(jaw, 0.034, facing(Z, [0, 0, 0]), BEECH);
    const [coil, clip]: [Vector, Vector] = [
      [0, 0.04, side * 0.019],
      [side * 0.028, -0.015, side * 0.019],
    ];
    work.ring(coil, Z, 0.01, 0.007, STEEL).dowel(coil, clip, 0.0035, STEEL);
    work.dowel(clip, [clip[0], clip[1], -clip[2]], 0.0035, STEEL);
  }
  return work;
}
