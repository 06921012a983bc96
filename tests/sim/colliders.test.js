import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import {
  along,
  distance,
  least,
  levelSheet,
  point,
  range,
  sheetOver,
  topSpeed,
} from '../support.js';

const points = (body) => {
  const particles = body.particles();
  return Array.from({ length: particles.length / 3 }, (_, index) => point(particles, index));
};

test('a sheet drapes over a ball and stays on it', async () => {
  const world = await createWorld();
  const sheet = world.addSheet({ orientation: 'horizontal', position: [-0.5, 1.4, -0.5] });
  const ball = world.addCollider({
    shape: 'sphere',
    radius: 0.25,
    position: [0, 1, 0],
    friction: 0.8,
  });
  world.step(180);
  const gaps = points(sheet).map((p) => distance(p, [0, 1, 0]) - 0.25);
  expect(Math.min(...gaps)).toBeCloseTo(0.002, 3);
  expect(points(sheet)[0][1]).toBeLessThan(0.9);

  ball.dispose();
  expect(() => ball.moveTo([0, 0, 0])).toThrow('disposed');
  world.step(180);
  expect(Math.max(...points(sheet).map((p) => p[1]))).toBeLessThan(0.5);
});

test('a box is turned by its rotation, and a plane by its normal', async () => {
  const world = await createWorld({ floor: null });
  const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  world.addCollider({ shape: 'box', size: [1, 8, 8], rotation: quarterTurn });
  const onBox = world.addSheet({
    columns: 4,
    rows: 4,
    orientation: 'horizontal',
    position: [0, 1, 0],
  });
  world.step(120);
  expect(points(onBox)[5][1]).toBeCloseTo(0.502, 3);

  world.addCollider({ shape: 'plane', normal: [0, -2, 0], position: [0, 0.6, 0] });
  const lifted = world.addSheet({
    columns: 4,
    rows: 4,
    orientation: 'horizontal',
    position: [9, 0.3, 0],
  });
  world.setGravity([0, 9.81, 0]);
  world.step(120);
  expect(points(lifted)[5][1]).toBeCloseTo(0.598, 2);
});

test('a world refuses a 4,097th collider', async () => {
  const world = await createWorld();
  for (let count = 0; count < 4096; count++) world.addCollider({ shape: 'sphere' });
  expect(() => world.addCollider({ shape: 'sphere' })).toThrow('at most 4096 colliders');
});

describe('among 4,096 colliders', () => {
  /** A field of pebbles 6 cm apart, whose tops are at 0.54 m. */
  async function field() {
    const world = await createWorld();
    for (const index of range(4096)) {
      const position = [0.06 * ((index % 64) - 32), 0.5, 0.06 * ((index >> 6) - 32)];
      world.addCollider({ shape: 'sphere', radius: 0.04, position });
    }
    return world;
  }

  test('a sheet and a rope come to rest on top of them', async () => {
    const world = await field();
    const sheet = world.addSheet(sheetOver(24, 1.2, 0.8));
    const controlPoints = [{ position: [-1.5, 0.8, 1.2] }, { position: [1.5, 0.8, 1.2] }];
    const rope = world.addRope({ controlPoints, pins: [], prewarm: false });
    world.step(60);
    for (const body of [sheet, rope]) expect(least(along(body, 1))).toBeGreaterThan(0.5);
  });

  test('a sheet that touches none moves just as it does alone', async () => {
    const results = [await field(), await createWorld()].map((world) => {
      const sheet = world.addSheet(sheetOver(16, 0.4, 1, { pins: range(16) }));
      world.step(60);
      return sheet.particles();
    });
    expect(results[0]).toEqual(results[1]);
  });
});

test.each([60, 6000])(
  'a plane that turns over, %i m from its position, throws nothing',
  async (far) => {
    const world = await createWorld({ floor: null });
    const plane = world.addCollider({ shape: 'plane', friction: 5 });
    const sheet = world.addSheet(levelSheet(12, { position: [far, 0.01, 0], substeps: 64 }));
    sheet.grab(0, [far, 0.01, 0]);
    world.step(10);
    plane.moveTo([0, 0, 0], [0, 0, 0.9, 0.3]);
    world.step(5);
    expect(topSpeed(world, sheet)).toBeLessThan(5);
  },
);

test('loose cloth that is deep inside a plane is eased out, as from any solid', async () => {
  const world = await createWorld({ floor: null, gravity: [0, 0, 0] });
  world.addCollider({ shape: 'plane' });
  const sheet = world.addSheet(levelSheet(6, { position: [0, -3, 0] }));
  world.step(60);
  expect(least(along(sheet, 1))).toBeCloseTo(-3 + 1.2, 1);
  world.step(180);
  expect(least(along(sheet, 1))).toBeCloseTo(0.002, 2);
});
