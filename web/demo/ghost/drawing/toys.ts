/** The ball, the block and the bar, which both scenes have. Each is built to its colliders' sizes. */
import { Path, Shape } from 'three';
import type { Vector } from '../../../sim/index.js';
import type { Prop } from '../props.js';
import { BEECH, BRICK, CREAM, OCHRE, SLATE, TEAL } from './palette.js';
import { arc, drum, facing, SIDES, Woodwork, X, Y, Z } from './woodwork.js';

const ORIGIN: Vector = [0, 0, 0];
/** The ball's bands, each with the latitude in turns at which it ends. */
const BANDS = [
  [-0.105, BRICK],
  [-0.08, CREAM],
  [-0.035, BEECH],
  [0.035, TEAL],
  [0.08, BEECH],
  [0.105, CREAM],
  [0.25, BRICK],
] as const;
const BAR_STRIPES = 7;
/** A letter or a star stands this many metres proud of the block. */
const RELIEF = 0.008;

function ball({ radius = 0, position = ORIGIN }: Prop): Woodwork {
  const work = new Woodwork();
  let from = -0.25;
  for (const [to, finish] of BANDS) {
    work.turned(arc(radius, 0, from, to), position, finish, [0.45, 1, -0.25]);
    from = to;
  }
  return work;
}

function letterO(height: number): Shape {
  const letter = new Shape().absellipse(0, 0, 0.4 * height, 0.5 * height, 0, 2 * Math.PI);
  letter.holes.push(new Path().absellipse(0, 0, 0.16 * height, 0.27 * height, 0, 2 * Math.PI));
  return letter;
}

function letterB(height: number): Shape {
  const [left, quarter] = [-0.36 * height, Math.PI / 2];
  const letter = new Shape()
    .moveTo(left, -0.5 * height)
    .lineTo(0, -0.5 * height)
    .absarc(0.06 * height, -0.21 * height, 0.29 * height, -quarter, 0.55 * quarter)
    .absarc(0.04 * height, 0.23 * height, 0.27 * height, -0.5 * quarter, quarter)
    .lineTo(left, 0.5 * height);
  for (const side of SIDES) {
    const y = side * 0.205 * height;
    const bowl = new Path().moveTo(-0.13 * height, y - 0.1 * height).lineTo(0, y - 0.1 * height);
    bowl.absarc(0.02 * height, y, 0.1 * height, -quarter, quarter);
    letter.holes.push(bowl.lineTo(-0.13 * height, y + 0.1 * height));
  }
  return letter;
}

export function star(radius: number): Shape {
  const point = (step: number, reach: number) =>
    [reach * Math.sin((step * Math.PI) / 5), reach * Math.cos((step * Math.PI) / 5)] as const;
  const shape = new Shape().moveTo(...point(-1, 0.52 * radius));
  for (let tip = 0; tip < 10; tip += 2) {
    shape.lineTo(...point(tip - 0.17, 0.9 * radius));
    shape.quadraticCurveTo(...point(tip, 1.06 * radius), ...point(tip + 0.17, 0.9 * radius));
    if (tip < 8) shape.lineTo(...point(tip + 1, 0.52 * radius));
  }
  return shape;
}

/** An alphabet block, which says BOO. */
function block(prop: Prop): Woodwork {
  const { size = [1, 1, 1], position = ORIGIN, radius } = prop as Extract<Prop, { shape: 'box' }>;
  const [[x, y, z], [width, height, depth]] = [position, size];
  const work = new Woodwork().board(size, position, BEECH, radius);
  const tall = 0.27 * width;
  const word = [
    [letterB(tall), BRICK],
    [letterO(tall), TEAL],
    [letterO(tall), SLATE],
  ] as const;
  for (const [index, [letter, finish]] of word.entries()) {
    const along = (index - 1) * 0.88 * tall;
    work.cutOut(letter, 2 * RELIEF, facing(Z, [x + along, y, z + depth / 2]), finish);
    work.cutOut(letter, 2 * RELIEF, facing(X, [x + width / 2, y, z - along]), finish);
  }
  const top = y + height / 2;
  work.turned(drum(0.35 * width, 0.012, 0.004), [x, top - 0.008, z], SLATE);
  return work.cutOut(star(0.28 * width), 2 * RELIEF, facing(Y, [x, top + 0.002, z]), OCHRE);
}

/** A striped pole between two posts, as in show jumping. */
function bar(rod: Prop): Woodwork {
  const { length = 1, radius = 0, position = ORIGIN } = rod as Extract<Prop, { shape: 'capsule' }>;
  const [x, y, z] = position;
  const work = new Woodwork();
  const along = (stripe: number): Vector => [x + length * (stripe / BAR_STRIPES - 0.5), y, z];
  for (let stripe = 0; stripe < BAR_STRIPES; stripe++)
    work.dowel(along(stripe), along(stripe + 1), 0.92 * radius, stripe % 2 ? BRICK : CREAM);
  for (const side of SIDES) {
    const foot: Vector = [x + (side * length) / 2, 0, z];
    work.turned(drum(0.13, 0.05), foot, TEAL);
    work.dowel(foot, [foot[0], y, z], 0.9 * radius, BEECH);
    work.bead([foot[0], y, z], 1.3 * radius, BEECH);
  }
  return work;
}

/** `props` are a ball, a block, and a bar's rod and posts, in any order. */
export function buildToys(props: readonly Prop[]): Woodwork[] {
  return props.flatMap((prop) => {
    if (prop.shape === 'sphere') return ball(prop);
    if (prop.shape === 'box') return block(prop);
    return prop.axis ? bar(prop) : [];
  });
}
