// Faults that are common in other cloth systems.
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { piercings, surfaceOf } from '../crossings.js';
import { checkValid } from '../soak/checks.js';
import { soak } from '../soak/soak.js';
import {
  distance,
  gridOfTriangles,
  levelBlade,
  line,
  most,
  points,
  range,
  SMALL,
  seededRandom,
  topSpeed,
} from '../support.js';

/** One of each kind, round a point. They start in each other, and so do not collide. */
function addEverything(world, x = 0) {
  const { positions, indices } = gridOfTriangles(10, 0.125);
  const apart = { selfCollision: false, bodyCollision: false };
  const sheet = { columns: 12, rows: 12, position: [x, 2, 0], pins: [0, 11], gusts: 0.5 };
  return [
    world.addGhost({ ...SMALL, position: [x, 0, 0] }),
    world.addSheet({ ...sheet, ...apart }),
    world.addCloth({
      positions: positions.map((part, index) => (index % 3 ? part : part + x)),
      indices,
      pins: [0, 9],
      ...apart,
    }),
    world.addRope({ position: [x, 0, 0], pins: [{ at: 0 }], prewarm: false, bodyCollision: false }),
  ];
}

test('a short soak finds nothing', async () => {
  const sizes = [];
  for await (const size of soak(1, 12)) sizes.push(size);
  expect(sizes).toHaveLength(12);
});

test('frames of any length are the same as so many ticks, and leave no debt', async () => {
  const [hidden, steady] = [
    await createWorld({ wind: [0, 0, 2] }),
    await createWorld({ wind: [0, 0, 2] }),
  ];
  for (const world of [hidden, steady]) addEverything(world);
  for (const seconds of [0.016, 3600, 0.016, 0.5, 0.5, 0.5, 1e300]) hidden.advance(seconds);
  steady.step(hidden.ticks);
  expect(hidden.hash()).toBe(steady.hash());
  expect(hidden.ticks).toBeLessThanOrEqual(32);
  hidden.advance(1 / 60);
  expect(hidden.ticks).toBe(steady.ticks + 1);
});

test.each([1, 2, 3, 34])(
  'pins that are flung about and teleported (%i) leave nothing stretched or tangled',
  async (seed) => {
    const random = seededRandom(seed);
    const world = await createWorld({ floor: null });
    const sheet = world.addSheet({
      columns: 24,
      rows: 24,
      position: [0, 2, 0],
      pins: range(24),
      selfCollision: true,
      damping: 1,
    });
    const rope = world.addRope({
      controlPoints: line([0, 2, 0], [0, 0, 0]),
      pins: [{ at: 0 }],
      damping: 2,
      bodyCollision: false,
    });
    const moveTo = ([x, y, z], across = 1) => {
      for (const pin of range(24)) sheet.pin(pin, [x + (across * pin) / 23, y, z]);
      rope.pins[0].moveTo([x, y, z]);
      world.step();
    };
    for (let tick = 0; tick < 60; tick++)
      moveTo(
        range(3).map(() => (tick % 20 === 9 ? 5000 : 1) * random()),
        tick % 7 ? 1 : -1,
      );
    moveTo([0, 2, 0]);
    world.step(600);
    expect(piercings(surfaceOf(sheet))).toBe(0);
    // It may be furled round its pinned edge, as a flag is round its pole. From one corner it can
    // unfurl, unless it is knotted.
    for (const pin of range(23)) sheet.unpin(pin + 1);
    world.step(600);
    expect(sheet.metrics().stretchMax).toBeLessThan(0.03);
    expect(piercings(surfaceOf(sheet))).toBe(0);
    expect(sheet.particles().at(-2)).toBeLessThan(2 - Math.SQRT2 + 0.03);
    expect(rope.metrics().length).toBeCloseTo(2, 2);
    expect(rope.pointAt(20)[1]).toBeLessThan(0.1);
  },
);

test('the wildest air loses nothing, and a reset brings it all back', async () => {
  const world = await createWorld();
  const bodies = addEverything(world);
  const created = world.hash();
  const [ghost, sheet, cloth, rope] = bodies;
  ghost.tune({ aero: 10, windStrength: 20, pressure: 2, drag: 20 });
  for (const each of [sheet, cloth]) each.tune({ aero: 10, gusts: 1, pressure: 100, damping: 0 });
  rope.tune({ damping: 1000 });
  for (let gale = 0; gale < 20; gale++) {
    world.setWind(gale % 2 ? [200, 200, -200] : [-200, -200, 200]);
    world.step(9);
    for (const body of bodies) {
      checkValid(body);
      expect(
        most(points(body.particles()).map((place) => distance(place, [0, 1, 0]))),
      ).toBeLessThan(5);
    }
  }
  world.reset();
  expect(world.hash()).toBe(created);
});

test('ten kilometres out, every body does as it does at the start', async () => {
  const [near, far] = await Promise.all(
    [0, 10_000].map(async (x) => {
      const world = await createWorld({ wind: [1, 0, 2] });
      const bodies = addEverything(world, x);
      world.addCollider({ shape: 'sphere', radius: 0.25, position: [x + 0.5, 1.25, 0.375] });
      world.step(60);
      return bodies.map((body) => points(body.mesh.positions));
    }),
  );
  for (const [body, vertices] of near.entries()) {
    expect(most(vertices.map((vertex, index) => distance(vertex, far[body][index])))).toBeLessThan(
      1e-4,
    );
  }
});

test.each([8, 32, 96])('in still air a sheet of %i² stops, and does not tremble', async (side) => {
  const world = await createWorld({ wind: [0, 0, 2] });
  const sheet = world.addSheet({
    columns: side,
    rows: side,
    pins: range(side),
    selfCollision: true,
  });
  world.step(40);
  world.setWind([0, 0, 0]);
  world.step(900);
  expect(topSpeed(world, sheet)).toBeLessThan(0.005);
});

test.each([SMALL, {}])('in still air a ghost of %j stops too', async (grid) => {
  const world = await createWorld();
  const ghost = world.addGhost({ ...grid, windStrength: 0, bobHeight: 0, lean: 0 });
  ghost.hop();
  // The folds of a fine skirt creep into place for about twenty seconds.
  world.step(1500);
  expect(topSpeed(world, ghost)).toBeLessThan(0.01);
});

test('with no memory left, each call that needs some throws, and what exists goes on unharmed', async () => {
  const [full, roomy] = [await createWorld(), await createWorld()];
  const [[ghost, sheet, cloth, rope], [twin]] = [full, roomy].map((world) => addEverything(world));
  const hoard = [];
  for (let bytes = 2 ** 30; bytes >= 1; ) {
    const address = full.engine.exports.cgAllocate(bytes);
    if (address) hoard.push(address);
    else bytes >>= 1;
  }
  const calls = [
    () => full.addGhost(),
    () => full.addSheet(),
    () => full.addCloth(gridOfTriangles(4, 1)),
    () => full.addRope(),
    () => full.addCollider({ shape: 'box' }),
    () => rope.tune({ bodyCollision: true }),
    () => full.snapshot(),
    () => sheet.on('break', () => {}),
    () => sheet.tune({ selfCollision: true }),
    () => ghost.grab(0, [0, 0, 0]),
    () => ghost.metrics(),
    () => sheet.cut(...levelBlade(1.5)),
    () => sheet.pin(30),
    () => sheet.tune({ tearStrain: 1 }),
    () => cloth.grab(0, [0, 0, 0]),
    () => cloth.teleport(),
    () => ghost.particles(),
    () => rope.rebuild(),
    () => rope.addPin({ at: 1 }),
  ];
  for (const call of calls) expect(call, String(call)).toThrow(/no memory left/);
  for (const [world, ownGhost] of [
    [full, ghost],
    [roomy, twin],
  ]) {
    // These need no free memory.
    world.reset();
    world.addCollider({ shape: 'plane', position: [0, 0.5, 0] });
    ownGhost.tune({ creases: 2, bodyCollision: true });
    world.step(30);
  }
  expect(full.hash()).toBe(roomy.hash());
  for (const address of hoard) full.engine.exports.cgFree(address);
  for (const body of [ghost, sheet, cloth, rope, full.addSheet()]) checkValid(body);
});

test.each([1, 2, 3])(
  'a sheet that a pose shrinks to one point stays finite, with seed %i',
  async (seed) => {
    const world = await createWorld({ seed });
    const shape = { columns: 10, rows: 6, width: 1.543, position: [-0.8987, 1.11, -0.08661] };
    const sheet = world.addSheet({ ...shape, thickness: 0.006807, pins: [11, 2, 58, 19] });
    world.step(70);
    sheet.tune({ maxDistance: 0 });
    world.step(39);
    sheet.pose([...Array(12).fill(0), 0.7659, 0.2367, -0.8522, 1]);
    world.step(20);
    expect(sheet.particles().every(Number.isFinite)).toBe(true);
  },
);
