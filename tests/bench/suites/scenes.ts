/** Whole scenes beside Jolt: bodies at rest, and colliders that touch nothing. */
import type { Vector, World } from '../../../web/sim/index.js';
import { baseline } from '../engines/baseline.js';
import { JoltWorld } from '../engines/jolt-world.js';
import { addCommonSheet, firstRow, plainFabric } from '../engines/ours.js';
import { COMMON, type Simulation, startingPoints } from '../sheet.js';
import { type Table, timeInterleaved } from '../timing.js';
import { inWorld, swingingRope } from './bodies.js';

const TICKS = 240;
const PEG_RADIUS = 0.02; // m
/** A wall of 15 by 15, which stands 10 cm past the side of the swinging sheet and covers its arc. */
const BESIDE = firstRow(225).map(
  (peg): Vector => [1.1, -(peg % 15) / 14, Math.floor(peg / 15) / 7 - 1],
);
/** The same, 10 cm behind the whole face of a sheet that hangs in a breeze. */
const BEHIND = firstRow(225).map(
  (peg): Vector => [(peg % 15) / 14, -Math.floor(peg / 15) / 14, -0.1],
);

function addPegs(world: World, places: Vector[]): void {
  for (const position of places)
    world.addCollider({ shape: 'sphere', radius: PEG_RADIUS, position });
}

const swinging = (pegs: Vector[]) =>
  inWorld((world) => {
    addCommonSheet(world, 64, plainFabric(COMMON));
    addPegs(world, pegs);
  });

const inBreeze = (pegs: Vector[]) =>
  inWorld((world) => {
    world.addSheet({ position: [0, 0, 0], pins: firstRow(32), gusts: 1 });
    world.setWind([0, 0, 1.5]);
    addPegs(world, pegs);
  });

/** Steps until `isAsleep`, and fails if that takes over a minute. */
function settled<Entry extends Simulation>(entry: Entry, isAsleep: () => boolean): Entry {
  for (let tick = 0; !isAsleep(); tick++) {
    if (tick > 3600) throw new Error('A body that should be at rest is still awake.');
    entry.step();
  }
  return entry;
}

async function atRest(add: (world: World) => { asleep: boolean }): Promise<World> {
  let body = { asleep: false };
  const world = await inWorld((each) => {
    body = add(each);
  });
  return settled(world, () => body.asleep);
}

async function joltSheet(pegs: Vector[], sleeps = false): Promise<Simulation> {
  const world = await JoltWorld.create();
  const points = startingPoints(64);
  // It is hung straight, with tethers, because after a swing it never comes to rest.
  const hung = points.map(
    (_, index) =>
      ([1, -1, 0][index % 3] as number) * (points[index % 3 === 1 ? index + 1 : index] ?? 0),
  );
  const { body } = world.addSheet({
    ...COMMON,
    n: 64,
    points,
    ...(sleeps && { points: hung, tethers: true, damping: 3, sleeps }),
  });
  for (const position of pegs) world.addSolid(new world.api.SphereShape(PEG_RADIUS), position);
  world.system.GetPhysicsSystem().OptimizeBroadPhase();
  return sleeps ? settled(world, () => !body.IsActive()) : world;
}

/** Each work is beside what it is compared with. */
type Comparison = [
  work: string,
  make: () => Promise<Simulation>,
  makeOther: () => Promise<Simulation>,
];

const hangingRope = (world: World) =>
  world.addRope({
    controlPoints: [{ position: [0, 0, 0] }, { position: [30, 0, 0] }],
    pins: [{ at: 0 }, { at: 1 }],
    spacing: 30 / 399,
  });

const COMPARISONS: Comparison[] = [
  [
    'Default sheet of 64² at rest, over in motion',
    () => atRest((world) => addCommonSheet(world, 64, {})),
    () => inWorld((world) => addCommonSheet(world, 64, {})),
  ],
  [
    'Rope of 400 points at rest, over in motion',
    () => atRest(hangingRope),
    () => swingingRope(400),
  ],
  ['Jolt: sheet of 64² at rest, over in motion', () => joltSheet([], true), () => joltSheet([])],
  ['Common sheet of 64² beside 225 balls, over alone', () => swinging(BESIDE), () => swinging([])],
  ['Default sheet of 32² before 225 balls, over alone', () => inBreeze(BEHIND), () => inBreeze([])],
  ['Jolt: common sheet beside 225 balls, over alone', () => joltSheet(BESIDE), () => joltSheet([])],
];

async function compare([work, make, makeOther]: Comparison) {
  const entries = [await baseline.sheet(64, COMMON), await make(), await makeOther()];
  const [unit = 0, ms = 0, other = 0] = timeInterleaved(entries, TICKS).map(({ median }) => median);
  return { work, ms, B: ms / unit, ratio: ms / other };
}

export async function scenes(): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const comparison of COMPARISONS) rows.push(await compare(comparison));
  return { title: 'Scenes, for four seconds.', rows };
}
