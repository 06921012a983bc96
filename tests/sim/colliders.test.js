import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { distance, point } from '../support.js';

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
    position: [9, 5, 0],
  });
  world.step();
  expect(points(lifted)[5][1]).toBeCloseTo(0.598, 2);
});

test('a world refuses a 4,097th collider', async () => {
  const world = await createWorld();
  for (let count = 0; count < 4096; count++) world.addCollider({ shape: 'sphere' });
  expect(() => world.addCollider({ shape: 'sphere' })).toThrow('at most 4096 colliders');
});
