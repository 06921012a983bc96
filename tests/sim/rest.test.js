// Contact adds no energy: what is draped, stacked or layered comes to rest, and sleeps.
import { ConeGeometry, CylinderGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { crossings, surfaceOf, trianglesIn } from '../crossings.js';
import { along, discOfTriangles, least, line, most, range, sheetOver } from '../support.js';

const MEETS = { bodyCollision: true };

/** Steps until all sleep, for no more than so many seconds. */
function sleepsWithin(world, bodies, seconds) {
  const isAsleep = () => bodies.every((body) => body.asleep);
  for (let tick = 0; tick < 60 * seconds && !isAsleep(); tick++) world.step();
  return isAsleep();
}

/** A metre of cloth over a rail along x, with `long` metres of it on one side. */
const towel = (long, options) =>
  sheetOver(24, 1, 1.21, { position: [-0.5, 1.21, -long], damping: 3, ...options });

describe.each([0.002, 0.015, 0.05])('on a bar of radius %f m', (radius) => {
  // By the capstan equation, a friction of 0.3 holds sides of up to 2.57 to 1.
  test.each([
    [0.51, true],
    [0.62, true],
    // A wire that is far thinner than the spacing catches on the particles, as a chain's links do.
    [radius > 0.01 ? 0.8 : 0.9, false],
  ])('a towel with %f of it on one side stays and sleeps: %s', async (long, stays) => {
    const world = await createWorld();
    const position = [0, 1.2 - radius, 0];
    world.addCollider({ shape: 'capsule', radius, length: 3, axis: [1, 0, 0], position });
    // Cotton folds flat at one particle of so coarse a towel, and hangs by that from the wire.
    const springy = { compliance: { bend: 0.5 }, selfCollision: false };
    const cloth = world.addSheet(towel(long, radius < 0.01 && !stays ? springy : {}));
    expect(sleepsWithin(world, [cloth], 15)).toBe(true);
    expect(most(along(cloth, 1)) > 1.19).toBe(stays);
  });
});

test.each([0.01, 0.05])('a towel stays where it is on a rope %f m thick', async (taper) => {
  const world = await createWorld();
  const ends = {
    controlPoints: line([-1.5, 1.25, 0], [1.5, 1.25, 0]),
    pins: [{ at: 0 }, { at: 1 }],
  };
  world.addRope({ ...ends, taper, stretchiness: 0.01, damping: 5, ...MEETS });
  const cloth = world.addSheet(towel(0.6, MEETS));
  world.step(300);
  const hem = least(along(cloth, 1));
  world.step(600);
  expect(hem).toBeGreaterThan(0.3);
  expect(least(along(cloth, 1))).toBeCloseTo(hem, 2);
});

test.each([20, 32])('a sheet of %i² sleeps on the point of a cone', async (n) => {
  const world = await createWorld();
  const cone = trianglesIn(new ConeGeometry(0.3, 0.9, 24).translate(0, 0.45, 0));
  world.addCollider({ shape: 'mesh', ...cone });
  const cloth = world.addSheet(sheetOver(n, 1.2, 1, { damping: 2 }));
  expect(sleepsWithin(world, [cloth], 15)).toBe(true);
  expect(most(along(cloth, 1))).toBeGreaterThan(0.9);
  expect(crossings(surfaceOf(cloth), cone)).toBe(0);
  expect(cloth.metrics().stretchMax).toBeLessThan(0.2);
});

test.each([0, 0.25, 0.5])('a mesh that is irregular by %f sleeps on a ball', async (jitter) => {
  const world = await createWorld();
  world.addCollider({ shape: 'sphere', radius: 0.2, position: [0, 1, 0] });
  const { positions, indices } = discOfTriangles(0.5, 15, jitter);
  const raised = positions.map((part, index) => part + [0.01, 1.25, 0][index % 3]);
  const cloth = world.addCloth({ positions: raised, indices, damping: 2 });
  expect(sleepsWithin(world, [cloth], 15)).toBe(true);
  expect(most(along(cloth, 1))).toBeGreaterThan(1.2);
});

test.each([
  [3, 24, 1],
  [8, 14, 1],
  [5, 16, -1],
  [16, 12, 1],
])('a stack of %i sheets of %i², added in the order %i, sleeps', async (count, n, order) => {
  const world = await createWorld();
  const layers = range(count).map((layer) => (order > 0 ? layer : count - 1 - layer));
  const sheets = layers.map((layer) =>
    world.addSheet(sheetOver(n, 0.6 - 0.02 * layer, 0.05 + 0.08 * layer, MEETS)),
  );
  expect(sleepsWithin(world, sheets, 6)).toBe(true);
  for (const [index, sheet] of sheets.slice(1).entries())
    expect(crossings(surfaceOf(sheet), surfaceOf(sheets[index]))).toBe(0);
});

test.each([0.002, 0.005, 0.015, 0.03])('two skirts that hang %f m apart sleep', async (apart) => {
  const world = await createWorld();
  const skirts = [0, apart].map((more) => {
    const shape = new CylinderGeometry(0.15 + more, 0.4 + more, 0.6, 24, 10, true);
    const cloth = { ...trianglesIn(shape.translate(0, 1, 0)), pins: range(25), damping: 2 };
    return world.addCloth({ ...cloth, selfCollision: true, ...MEETS });
  });
  expect(sleepsWithin(world, skirts, 15)).toBe(true);
});

test.each([
  [12, 5],
  [16, 6],
])('two skirts of %i by %i that hang closer than their gap sleep', async (around, down) => {
  const world = await createWorld();
  const skirts = [0, 0.015].map((more) => {
    const shape = new CylinderGeometry(0.15 + more, 0.4 + more, 0.6, around, down, true);
    const cloth = { ...trianglesIn(shape.translate(0, 1, 0)), pins: range(around + 1) };
    return world.addCloth({ ...cloth, damping: 2, ...MEETS });
  });
  expect(sleepsWithin(world, skirts, 15)).toBe(true);
});

test.each([16, 24])('three sheets of %i² that lie exactly on each other keep apart', async (n) => {
  const world = await createWorld();
  const sheets = [0.05, 0.1, 0.15].map((y) => world.addSheet(sheetOver(n, 1, y, MEETS)));
  expect(sleepsWithin(world, sheets, 4)).toBe(true);
  // Their gap is 24 mm.
  for (const [layer, sheet] of sheets.entries()) {
    expect(least(along(sheet, 1))).toBeGreaterThan(0.016 * layer);
    expect(most(along(sheet, 1))).toBeLessThan(0.026 * layer + 0.003);
  }
});

describe.each([
  { shape: 'sphere', radius: 0.3, position: [0, 0.6, 0], friction: 1 },
  { shape: 'box', size: [0.5, 0.5, 0.5], position: [0, 0.6, 0], friction: 0.6 },
  { shape: 'capsule', radius: 0.06, length: 3, axis: [1, 0, 0], position: [0, 0.85, 0] },
])('on a $shape', (solid) => {
  test.each([
    [2, 22],
    [3, 16],
  ])('%i layers of %i² stay and sleep', async (count, n) => {
    const world = await createWorld();
    world.addCollider(solid);
    const sheets = range(count).map((layer) =>
      world.addSheet(sheetOver(n, 1.1, 1 + 0.1 * layer, { damping: 2, ...MEETS })),
    );
    expect(sleepsWithin(world, sheets, 20)).toBe(true);
    for (const sheet of sheets) expect(most(along(sheet, 1))).toBeGreaterThan(0.85);
  });
});

test.each([0.2, 1])('a sheet that falls %f m on a stack hardly bounces', async (drop) => {
  const world = await createWorld();
  const fabric = { aero: 0, damping: 0, ...MEETS };
  const top = [0.01, 0.04, 0.07 + drop]
    .map((y, layer) => world.addSheet(sheetOver(16 + layer, 0.8 - 0.1 * layer, y, fabric)))
    .at(-1);
  world.step(Math.ceil(60 * Math.sqrt(drop / 4.9)) + 3);
  for (const _ of range(40)) {
    world.step();
    expect(most(along(top, 1))).toBeLessThan(0.055 + 0.03 * drop);
  }
});
