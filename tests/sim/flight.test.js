import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { distance, least, mean, minus, most, range, SMALL } from '../support.js';

const headOf = (ghost) => ghost.metrics().position;
/** Where its head is after each of so many ticks. */
const pathOf = (world, ghost, ticks) =>
  range(ticks).map(() => {
    world.step();
    return headOf(ghost);
  });

async function ghostIn(options, worldOptions) {
  const world = await createWorld(worldOptions);
  return { world, ghost: world.addGhost({ rings: 15, segments: 32, bobHeight: 0, ...options }) };
}

test.each([
  ['up and away', [3, 5, -2], {}],
  ['at a small size', [1, 3, 1], { scale: 0.3 }],
  ['when it is not solid', [-2, 4, 0], { solid: false }],
  ['below its hovering height', [2, 0.8, 0], {}],
  ['down, with no floor', [2, -3, 0], {}, { floor: null }],
])('it flies %s, and stops there', async (_name, goal, options, worldOptions) => {
  const { world, ghost } = await ghostIn(options, worldOptions);
  const start = headOf(ghost);
  ghost.flyTo(goal);
  const path = pathOf(world, ghost, 330);
  expect(distance(path.at(-1), goal)).toBeLessThan(0.01);
  expect(ghost.metrics().grounded).toBe(false);
  // By the triangle inequality, a point on the straight way adds nothing to its length.
  const detours = path.map((at) => distance(start, at) + distance(at, goal));
  expect(most(detours) / distance(start, goal)).toBeLessThan(1.03);
  const speeds = path.slice(1).map((at, tick) => 60 * distance(at, path[tick]));
  expect(most(speeds)).toBeLessThan(3.3 * Math.sqrt(ghost.scale));
});

test.each([
  ['null', (ghost) => ghost.flyTo(null)],
  ['steer', (ghost) => ghost.steer(0, 0)],
  ['goTo', (ghost) => ghost.goTo([0, 9, 0])],
])('after %s it floats down', async (_name, end) => {
  const { world, ghost } = await ghostIn();
  ghost.flyTo([0, 5, 0]);
  world.step(200);
  end(ghost);
  const heights = pathOf(world, ghost, 240).map(([, y]) => y);
  expect(most(heights.slice(1).map((y, tick) => 60 * (heights[tick] - y)))).toBeLessThan(1.8);
  expect(heights.at(-1)).toBeCloseTo(1.43, 2);
  expect(ghost.metrics().grounded).toBe(true);
});

test('a ceiling, a wall and the floor stop it, and it lands on a roof', async () => {
  const { world, ghost } = await ghostIn();
  world.addCollider({ shape: 'box', size: [4, 0.1, 4], position: [0, 3.05, 0] });
  world.addCollider({ shape: 'box', size: [0.1, 3, 4], position: [2, 1.5, 0] });
  ghost.flyTo([5, 9, 0]);
  const path = pathOf(world, ghost, 300);
  expect(most(path.map(([, y]) => y))).toBeLessThan(3 - 0.42);
  expect(most(path.map(([x]) => x))).toBeLessThan(1.95 - 0.42);
  expect(path.at(-1)[1]).toBeGreaterThan(2.4);
  for (const goal of [
    [-4, -9, 0],
    [-4, 6, 0],
    [0, 6, 0],
  ]) {
    ghost.flyTo(goal);
    expect(least(pathOf(world, ghost, 200).map(([, y]) => y))).toBeGreaterThan(0.65);
  }
  ghost.flyTo(null);
  world.step(200);
  expect(ghost.position[1]).toBeCloseTo(3.1, 2);
});

test('its skirt streams as it climbs', async () => {
  const { world, ghost } = await ghostIn(SMALL);
  const hem = range(SMALL.segments).map((at) => ghost.pointCount - 1 - at);
  const measure = () => {
    const frames = range(90).map(() => {
      world.step();
      return hem.map((particle) => minus(ghost.pointAt(particle), headOf(ghost)));
    });
    const moves = frames
      .slice(1)
      .flatMap((now, tick) => now.map((at, i) => distance(at, frames[tick][i])));
    return {
      flutter: mean(moves),
      radius: mean(frames.flat().map(([x, , z]) => Math.hypot(x, z))),
    };
  };
  world.step(120);
  const atRest = measure();
  ghost.flyTo([0, 30, 0]);
  world.step(90);
  const climbing = measure();
  expect(climbing.radius).toBeLessThan(0.92 * atRest.radius);
  expect(climbing.flutter).toBeGreaterThan(2 * atRest.flutter);
  expect(ghost.metrics().squash).toBeGreaterThan(1.08);
});

test.each([
  ['a ball', { shape: 'sphere', radius: 0.25, position: [2.5, 0.2, 0] }],
  ['a block', { shape: 'box', size: [0.8, 0.4, 0.8], radius: 0.09, position: [2.5, 0.2, 0] }],
  [
    'a bar',
    { shape: 'capsule', radius: 0.05, length: 2, axis: [0, 0, 1], position: [2.5, 0.38, 0] },
  ],
])('its skirt brushes %s, slowly and fast', async (_name, prop) => {
  const brush = async (pace, seed) => {
    const { world, ghost } = await ghostIn(SMALL, { seed });
    const collider = world.addCollider({ ...prop, friction: 0.15 });
    const touched = new Set();
    ghost.on('collision', (event) => event.collider === collider && touched.add(event.index));
    ghost.steer(pace, 0);
    const path = pathOf(world, ghost, 130 / pace);
    expect(touched.size).toBeGreaterThan(0);
    expect(most(path.map(([, y]) => y))).toBeLessThan(1.55);
    expect(least(path.map(([, y]) => y))).toBeGreaterThan(1.35);
    expect(path.at(-1)[0]).toBeGreaterThan(4.5);
    expect(ghost.metrics().stretchMax).toBeLessThan(0.1);
    return touched.size;
  };
  expect(await brush(0.2, 1)).toBeGreaterThan(8);
  // How much of a streaming skirt hangs low depends on its folds, and so on the seed.
  expect(mean(await Promise.all([1, 2, 3, 4].map((seed) => brush(1, seed))))).toBeGreaterThan(8);
});
