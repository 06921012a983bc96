import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { along, least, line, most, range } from '../support.js';

/** A curtain and a rope that hang from y = 2 to y = 1 in the plane z = 0, and have gone to sleep. */
async function hanging() {
  const world = await createWorld();
  const sheet = world.addSheet({ columns: 12, rows: 12, position: [0, 2, 0], pins: range(12) });
  const controlPoints = line([2, 2, 0], [2, 1, 0]);
  const rope = world.addRope({ controlPoints, pins: [{ at: 0 }], layers: 2 });
  world.step(300);
  const fallen = () => [sheet, rope].map((body) => least(along(body, 1)) < 0.1);
  return { world, sheet, rope, fallen };
}
const across = (z) => [
  [-1, 1.46, z],
  [3, 1.46, z],
];
const bladeAt = (world, [handle, tip], options) => world.addBlade({ handle, tip, ...options });

test.each([1, 7, 200])('a stroke cuts all that it passes through, in %i moves', async (moves) => {
  const { world, sheet, rope, fallen } = await hanging();
  const blade = bladeAt(world, across(-0.5));
  for (let move = 1; move <= moves; move++) {
    blade.moveTo(...across(move / moves - 0.5));
    world.step();
  }
  blade.dispose();
  world.step(150);
  expect(fallen()).toEqual([true, true]);
  expect([sheet, rope].map((body) => most(along(body, 1)))).toEqual([2, 2]);
});

test('it leaves what it stops short of, and what is on other layers', async () => {
  const { world, fallen } = await hanging();
  bladeAt(world, across(-0.5)).moveTo(...across(-0.05));
  world.step(60);
  expect(fallen()).toEqual([false, false]);
  bladeAt(world, across(0.5), { layers: 1 }).moveTo(...across(-0.5));
  world.step(150);
  expect(fallen()).toEqual([true, false]);
});

test.each([0.5, 30])('a rope that falls %f m onto a blade at rest is cut once', async (height) => {
  const world = await createWorld({ floor: null });
  const controlPoints = line([-1, height, 0], [1, height, 0]);
  const rope = world.addRope({ controlPoints, prewarm: false, damping: 0 });
  const cuts = [];
  rope.on('break', ({ index }) => cuts.push(index));
  world.addBlade({ handle: [0.33, 0, -1], tip: [0.33, 0, 1] });
  world.step(180);
  // Its points are 0.1 m apart.
  expect(cuts).toEqual([13]);
});

test('bad input is refused, and a world holds 16 blades', async () => {
  const { world } = await hanging();
  const blades = range(16).map(() => bladeAt(world, across(1)));
  const before = world.hash();
  expect(() => bladeAt(world, across(1))).toThrow(/at most 16 blades/);
  expect(() => world.addBlade({ handle: [0, 0, 0] })).toThrow(/tip must be/);
  expect(() => blades[0].moveTo([0, 0, -1], [0, Number.NaN, 0])).toThrow(/tip/);
  expect(world.hash()).toBe(before);
  blades[0].dispose();
  expect(() => blades[0].moveTo(...across(0))).toThrow(/disposed/);
});
