import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { crossingCounter } from '../crossings.js';
import { distance, point } from '../support.js';

const points = (body) => {
  const particles = body.particles();
  return Array.from({ length: particles.length / 3 }, (_, index) => point(particles, index));
};

describe.each([12, 1])('with %i substeps, at 10 m/s', (substeps) => {
  test.each([
    { shape: 'sphere', radius: 0.15 },
    { shape: 'sphere', radius: 0.01 },
    { shape: 'capsule', radius: 0.01, length: 3, axis: [1, 1, 0] },
    { shape: 'box', size: [0.4, 0.4, 0.002] },
    { shape: 'plane', normal: [0, 0, 1] },
  ])('%j does not pass through a sheet', async (shape) => {
    const world = await createWorld({ gravity: [0, 0, 0], floor: null });
    const options = { substeps, iterations: 12 / substeps, position: [-0.5, 0.5, 0] };
    const sheet = world.addSheet({ columns: 24, rows: 24, ...options });
    const collider = world.addCollider({ ...shape, position: [0, 0, -0.43] });
    for (let tick = 1; tick <= 8; tick++) {
      collider.moveTo([0, 0, -0.43 + tick / 6]);
      world.step();
    }
    // The four middle particles are still in front of it.
    for (const index of [275, 276, 299, 300]) {
      expect(point(sheet.particles(), index)[2]).toBeGreaterThan(-0.43 + 8 / 6);
    }
  });
});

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
    position: [9, 5, 0],
  });
  world.step();
  expect(points(lifted)[5][1]).toBeCloseTo(0.598, 2);
});

test('a world refuses a 257th collider', async () => {
  const world = await createWorld();
  for (let count = 0; count < 256; count++) world.addCollider({ shape: 'sphere' });
  expect(() => world.addCollider({ shape: 'sphere' })).toThrow('at most 256 colliders');
});

test('self-collision removes nine tenths of the crossings in a sheet dropped in a heap', async () => {
  const count = crossingCounter({ rows: 48, columns: 24, wrap: false });
  const crossings = async (selfCollision) => {
    const world = await createWorld({ gravity: [0.3, -9.81, 0.2], wind: [0, 0, 0.2] });
    const sheet = world.addSheet({
      columns: 24,
      rows: 48,
      height: 2,
      position: [0, 2.1, 0],
      selfCollision,
    });
    world.addCollider({ shape: 'sphere', radius: 0.15, position: [0.4, 0, 0.03] });
    let total = 0;
    for (let sample = 0; sample < 15; sample++) {
      world.step(10);
      total += count(sheet.particles());
    }
    return total;
  };
  const without = await crossings(false);
  expect(without).toBeGreaterThan(200);
  expect(await crossings(true)).toBeLessThan(0.1 * without);
});
