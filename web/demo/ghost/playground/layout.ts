/**
 * Where everything stands, in metres. The camera looks along (-1, -1, -1), so the tall things are at
 * the back, and each reaches into the first screen.
 */
import type { Vector } from '../../../sim/index.js';
import { bar, type Prop } from '../props.js';

export const HOME: Vector = [0, 0, 0];
export const FRIEND_START: Vector = [1.75, 0, 0.45];
/** The doorway faces +z. Its width and height are those of the opening. */
export const DOOR = { x: -0.7, z: -3, width: 1.8, height: 2.4 };
export const JAMB = { width: 0.26, depth: 0.3 };
/** The washing line runs along z, above the top of a hop. */
export const LINE = { x: -3, height: 2.52, from: -1.5, to: 2.5 };
/** The steps climb towards -z, and the last is the ledge. */
export const STAIRS = {
  x: 3.5,
  z: -0.7,
  width: 1.7,
  steps: 8,
  rise: 0.22,
  tread: 0.36,
  ledge: 1.9,
};

/** Two tall chairs stand back to back along x, with a blanket spread over the `gap` between them. */
export const CHAIRS = {
  x: -3.5,
  z: -3.75,
  gap: 1.3,
  width: 0.66,
  depth: 0.5,
  seat: 0.56,
  back: 1.6,
};
/** The table's top is square. */
export const TABLE = { x: 2.5, z: 5.3, width: 1.1, height: 0.95 };
/** The fan stands on a column, and blows along `direction` at the small cloth on the washing line. */
export const FAN = { hub: [-4.7, 1.75, 1.55], direction: [1, 0, 0], radius: 0.38 } as const;
/** A mast stands on the ledge. Its arm runs towards -x, above a ghost that does not hop. */
export const MAST = { x: 4.27, z: -4.5, height: 4.78, arm: 1.4 };
/** The bunting runs along z, and is tied to its poles at `height`. */
export const BUNTING = { x: 6.6, height: 2.42, from: -1, to: 3 };

export const LEDGE_HEIGHT = STAIRS.steps * STAIRS.rise;

const friction = 0.15;

const block = (size: Vector, position: Vector, radius = 0.04): Prop => {
  return { shape: 'box', size, position, radius, friction };
};

/** An upright rod from the height `foot` to the height `top`. */
const post = (x: number, z: number, top: number, radius: number, foot = 0): Prop => {
  const position: Vector = [x, (foot + top) / 2, z];
  return { shape: 'capsule', radius, length: top - foot, position, friction };
};

const rail = (position: Vector, axis: Vector, length: number, radius: number): Prop => {
  return { shape: 'capsule', radius, length, axis, position, friction };
};

const SIDES = [-1, 1];
const doorway = [
  ...SIDES.map((side) =>
    block(
      [JAMB.width, DOOR.height + 0.08, JAMB.depth],
      [DOOR.x + (side * (DOOR.width + JAMB.width)) / 2, DOOR.height / 2, DOOR.z],
    ),
  ),
  block(
    [DOOR.width + 2 * JAMB.width + 0.16, JAMB.width, 0.38],
    [DOOR.x, DOOR.height + JAMB.width / 2, DOOR.z],
  ),
];

/** Each step stands on the floor, and reaches a little under the next, so that no gap shows. */
const stairs = Array.from({ length: STAIRS.steps }, (_, step) => {
  const depth = step + 1 < STAIRS.steps ? STAIRS.tread + 0.1 : STAIRS.ledge;
  const top = STAIRS.rise * (step + 1);
  return block(
    [STAIRS.width, top + 0.1, depth],
    [STAIRS.x, (top - 0.1) / 2, STAIRS.z - step * STAIRS.tread - depth / 2],
  );
});

/** A seat, two front legs, two stiles, and a rough top rail that holds the blanket. */
function chair(side: number): Prop[] {
  const { z, gap, width, depth, seat, back } = CHAIRS;
  const x = CHAIRS.x + (side * gap) / 2;
  return [
    block([depth + 0.08, 0.06, width + 0.08], [x + (side * depth) / 2, seat - 0.03, z], 0.025),
    ...SIDES.map((end) => post(x + side * depth, z + (end * width) / 2, seat - 0.06, 0.03)),
    ...SIDES.map((end) => post(x, z + (end * width) / 2, back - 0.05, 0.035)),
    { ...rail([x, back - 0.05, z], [0, 0, 1], width, 0.05), friction: 0.8 },
  ];
}

const LEG_OFFSET = TABLE.width / 2 - 0.12;
const table = [
  block([TABLE.width, 0.08, TABLE.width], [TABLE.x, TABLE.height - 0.04, TABLE.z], 0.035),
  ...SIDES.flatMap((x) =>
    SIDES.map((z) =>
      post(TABLE.x + x * LEG_OFFSET, TABLE.z + z * LEG_OFFSET, TABLE.height - 0.09, 0.04),
    ),
  ),
];

const fan = [
  post(FAN.hub[0] - 0.15, FAN.hub[2], FAN.hub[1], 0.05),
  block([0.24, 2 * FAN.radius, 2 * FAN.radius], FAN.hub, 0.11),
];

const mast = [
  post(MAST.x, MAST.z, MAST.height + 0.1, 0.045, LEDGE_HEIGHT),
  rail([MAST.x - MAST.arm / 2, MAST.height + 0.05, MAST.z], [1, 0, 0], MAST.arm, 0.025),
];

const BALL: Prop = { shape: 'sphere', radius: 0.25, position: [0.9, 0.2, 2.7], friction };

/** The solids of each prop. */
export const SOLIDS = {
  doorway,
  washingPoles: [LINE.from, LINE.to].map((z) => post(LINE.x, z, LINE.height + 0.08, 0.055)),
  stairs,
  chairs: SIDES.flatMap(chair),
  table,
  fan,
  mast,
  buntingPoles: [BUNTING.from, BUNTING.to].map((z) =>
    post(BUNTING.x, z, BUNTING.height + 0.1, 0.05),
  ),
  ball: [BALL],
  block: [block([0.8, 0.4, 0.8], [3.6, 0.2, 2.2], 0.09)],
  bar: bar(-1, 3.9, 0.38),
} satisfies Record<string, readonly Prop[]>;

/** What the ghost looks at when it is near. */
export const SIGHTS: readonly Vector[] = [
  [DOOR.x, 1.5, DOOR.z],
  [STAIRS.x, 0.5, STAIRS.z - 0.5],
  BALL.position ?? HOME,
];
