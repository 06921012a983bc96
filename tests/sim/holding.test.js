// Nothing passes through under an ordinary load, and what is squeezed is gripped. Crossings are
// counted in every tick.
import { BoxGeometry, ConeGeometry, Quaternion, TorusGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { crossings, piercings, surfaceOf, trianglesIn } from '../crossings.js';
import { gripper, knot, ROLLERS, rollers, ropePile, wrungStrip } from '../hard-cases.js';
import { Random } from '../soak/random.js';
import {
  along,
  distance,
  least,
  line,
  mean,
  most,
  point,
  points,
  range,
  SMALL,
  sheetOver,
} from '../support.js';

const MEETS = { bodyCollision: true, selfCollision: true };

/** Plays a hard case, and gives what `read` gives after each tick. */
async function play(make, options, read = () => {}) {
  const world = await createWorld();
  const { bodies, ticks, act } = make(world, options);
  const seen = range(ticks).map((tick) => {
    act(tick + 1);
    world.step();
    return read(...bodies);
  });
  return { world, bodies, seen };
}

test.each([{}, { columns: 8, rows: 60, width: 0.12 }])(
  'a strip %j that is wrung three turns never passes through itself',
  async (options) => {
    const { seen } = await play(wrungStrip, options, (strip) => piercings(surfaceOf(strip)));
    expect(most(seen)).toBe(0);
  },
);

test.each([{}, { n: 32, opening: 0 }])(
  'rollers %j draw cloth at their own speed',
  async (options) => {
    const { seen } = await play(rollers, options, (sheet) => [
      least(along(sheet, 1)),
      sheet.metrics().stretchMax,
    ]);
    const rise = seen.at(-1)[0] - seen[ROLLERS.startTick - 1][0];
    expect(rise / (2 * ROLLERS.speed)).toBeCloseTo(1, 1);
    expect(most(seen.map(([, stretch]) => stretch))).toBeLessThan(0.1);
  },
);

test.each([{}, { n: 20, side: 0.15 }])('a gripper %j lifts cloth with no slip', async (options) => {
  const n = options.n ?? 32;
  const held = Math.round((n - 1) / 10) * n + n / 2;
  const { seen, bodies } = await play(
    gripper,
    options,
    (sheet) => point(sheet.particles(), held)[1],
  );
  expect(Math.abs(seen.at(-1) - seen[0] - 0.3)).toBeLessThan(0.002);
  expect(bodies[0].metrics().stretchMax).toBeLessThan(0.2);
});

test.each([0, 1, 2])('ropes fall in a pile (%i), stay apart, and sleep', async (seed) => {
  const nearest = (...ropes) => {
    const all = ropes.map((rope) => points(rope.particles()));
    const gaps = (own, others) => own.map((a) => least(others.map((b) => distance(a, b))));
    return least(all.slice(1).flatMap((own, index) => gaps(own, all.slice(0, index + 1).flat())));
  };
  const { world, bodies, seen } = await play(ropePile, { seed }, nearest);
  expect(least(seen)).toBeGreaterThan(0.025);
  expect(most(bodies.flatMap((rope) => along(rope, 1)))).toBeGreaterThan(0.07);
  world.step(300);
  expect(bodies.every((rope) => rope.asleep)).toBe(true);
});

test.each([{ load: 0.5 }, { load: 5, taper: 0.01 }, { load: 50 }, { load: 10, taper: 0.03 }])(
  'a knot jams, and bears %j',
  async ({ load, taper = 0.02 }) => {
    const { world, bodies, seen } = await play(knot, { load, taper }, (rope) => ({
      force: -rope.pins[0].force[1],
      height: along(rope, 1).at(-1),
    }));
    const [rope] = bodies;
    const places = points(rope.particles());
    const taken = rope.metrics().length - distance(places[0], places.at(-1));
    // A tight overhand knot takes up about ten diameters.
    expect(taken / taper).toBeGreaterThan(9);
    expect(taken / taper).toBeLessThan(14);
    const borne = mean(seen.slice(-120).map(({ force }) => force));
    expect(Math.abs(borne - 9.81 * load)).toBeLessThan(0.01 * 9.81 * load + 3);
    // The load is never thrown above where it started.
    expect(most(seen.map(({ height }) => height))).toBe(seen[0].height);

    // The load swings on, but the knot's own shape stays as it is.
    const shape = () => points(rope.particles()).map((each, _, all) => distance(each, all[0]));
    const before = shape();
    world.step(120);
    expect(most(shape().map((each, at) => Math.abs(each - before[at])))).toBeLessThan(0.1 * taper);
  },
);

test.each(range(12))('corners stay under a coarse sheet that falls on them (%i)', async (seed) => {
  const random = new Random(seed);
  const size = () => random.between(0.1, 0.7);
  const geometry = [
    () => new BoxGeometry(size(), size(), size()),
    () => new ConeGeometry(size() / 2, size(), 6),
    () => new TorusGeometry(0.3, size() / 6, 6, 12),
  ][seed % 3]();
  const axis = new Vector3(...random.vector(1)).normalize();
  geometry.applyQuaternion(new Quaternion().setFromAxisAngle(axis, random.between(0, 3)));
  const solid = trianglesIn(geometry.translate(0, 0.6, 0));
  const world = await createWorld();
  world.addCollider({ shape: 'mesh', ...solid, friction: random.between(0, 1) });
  const sheet = world.addSheet(sheetOver(8 + random.below(14), 1, 1.5));
  const counts = range(90).map(() => {
    world.step();
    return crossings(surfaceOf(sheet), solid);
  });
  expect(most(counts)).toBe(0);
});

test.each(range(4))('three sheets fall on a ball (%i), and none crosses another', async (seed) => {
  const random = new Random(seed);
  const world = await createWorld();
  world.addCollider({ shape: 'sphere', radius: 0.3, position: random.vector(0.05, [0, 0.6, 0]) });
  const sheets = range(3).map((layer) =>
    world.addSheet(sheetOver(14 + random.below(10), 1, 1 + 0.3 * layer, MEETS)),
  );
  for (const tick of range(100)) {
    world.step();
    const [a, b, c] = sheets.map(surfaceOf);
    expect(crossings(a, b) + crossings(b, c) + crossings(a, c), `tick ${tick}`).toBe(0);
  }
});

test.each([16, 28])("a towel of %i² stays on a ghost's head by friction alone", async (n) => {
  const world = await createWorld();
  const ghost = world.addGhost({ ...SMALL, ...MEETS });
  const towel = world.addSheet(sheetOver(n, 1.5, 2.1, { friction: 1.5, ...MEETS }));
  for (const tick of range(240)) {
    if (tick > 60) ghost.steer(0.3 * Math.cos(tick / 50), 0.3 * Math.sin(tick / 50));
    if (tick === 160) ghost.hop();
    world.step();
    expect(crossings(surfaceOf(towel), surfaceOf(ghost)), `tick ${tick}`).toBe(0);
  }
  expect(most(along(towel, 1))).toBeGreaterThan(1.7);
});

test("a rope lies over a ghost's head, and its events name the ghost", async () => {
  const world = await createWorld();
  const ghost = world.addGhost({ ...SMALL, bodyCollision: true, bobHeight: 0 });
  const controlPoints = line([-1, 2, 0], [1, 2, 0]);
  const rope = world.addRope({ controlPoints, prewarm: false, damping: 3, bodyCollision: true });
  const events = [];
  rope.on('collision', (event) => events.push(event));
  world.step(90);
  expect(most(along(rope, 1))).toBeGreaterThan(1.85);
  expect(events.length).toBeGreaterThan(0);
  expect(events.every(({ collider }) => collider === ghost)).toBe(true);
});

test.each(range(12))(
  'a ghost that floats through a solid leaves its cloth outside (%i)',
  async (seed) => {
    const random = new Random(seed);
    const geometry = [
      () => new ConeGeometry(0.08, 0.6, 6),
      () => new TorusGeometry(0.3, 0.04, 6, 12).rotateY(random.between(0, 3)),
      () => new BoxGeometry(0.3, 0.6, 0.4).rotateY(random.between(0, 3)),
    ][seed % 3]();
    const solid = trianglesIn(geometry.translate(0, random.between(1, 1.3), 0));
    const world = await createWorld();
    world.addCollider({ shape: 'mesh', ...solid, friction: 1 });
    const fabric = { damping: 2, compliance: { bend: 0.5 } };
    const sheet = world.addSheet(sheetOver(10 + random.below(8), 1, 1.7, fabric));
    const ghost = world.addGhost({ rings: 15, segments: 32, position: [-2, 0, 0], solid: false });
    world.step(60);
    ghost.steer(random.between(0.3, 0.8), 0);
    const counts = range(150).map(() => {
      world.step();
      return crossings(surfaceOf(sheet), solid);
    });
    expect(ghost.position[0]).toBeGreaterThan(0.5);
    // The ghost is a load without limit, so a tip may show for a moment.
    expect(counts.filter((count) => count > 0).length).toBeLessThanOrEqual(3);
    expect(counts.at(-1)).toBe(0);
  },
);

test('layers and ropes that bear on each other go the same way after a restore', async () => {
  const world = await createWorld();
  world.addCollider({ shape: 'sphere', radius: 0.3, position: [0, 0.3, 0] });
  for (const y of [0.65, 0.7]) world.addSheet(sheetOver(14, 1, y, MEETS));
  ropePile(world);
  world.step(40);
  const snapshot = world.snapshot();
  const future = () => {
    world.step(20);
    return world.hash();
  };
  const first = future();
  world.restore(snapshot);
  expect(future()).toBe(first);
});
