import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { along, distance, least, line, most, points, range } from '../support.js';

const G = 9.81;

/** Brings gravity on over two seconds, because a sudden load pulls twice as hard. */
function load(world) {
  for (let tick = 1; tick <= 240; tick++) {
    world.setGravity([0, -G * Math.min(1, tick / 120), 0]);
    world.step();
  }
}
const weightless = () => createWorld({ floor: null, gravity: [0, 0, 0] });

test.each([
  [9, 0.1],
  [25, 2],
])('a peg lets a sheet of %i² and %f kg go at its weight', async (n, density) => {
  const heard = [];
  for (const share of [1.4, 0.8]) {
    const world = await weightless();
    const sheet = world.addSheet({ columns: n, rows: n, density, pins: [], damping: 3 });
    const peg = (n - 1) / 2;
    sheet.pin(peg, sheet.pointAt(peg), { breakForce: share * density * G });
    sheet.on('unpin', ({ index }) => heard.push([share, index]));
    load(world);
    expect(sheet.isPinned(peg)).toBe(share > 1);
    expect(most(along(sheet, 1)) < 1).toBe(share < 1);
  }
  expect(heard).toEqual([[0.8, (n - 1) / 2]]);
});

test('washing stays pegged in a breeze, and a gale takes it', async () => {
  const world = await createWorld({ wind: [0, 0, 2] });
  const sheet = world.addSheet({ columns: 16, rows: 16, pins: [] });
  for (const peg of [0, 15]) sheet.pin(peg, sheet.pointAt(peg), { breakForce: 15 });
  const pegged = () => [0, 15].map((peg) => sheet.isPinned(peg));
  world.step(240);
  expect(pegged()).toEqual([true, true]);
  world.setWind([0, 0, 30]);
  world.step(120);
  expect(pegged()).toEqual([false, false]);
});

test.each([0.5, 80])("a rope's pin lets %f kg go at its weight", async (kilograms) => {
  const heard = [];
  for (const share of [1.2, 0.8]) {
    const world = await weightless();
    const rope = world.addRope({
      controlPoints: line([0, 0, 0], [0, -1, 0]),
      mass: 0.001,
      stretchiness: 0,
      prewarm: false,
      pins: [
        { at: 0, breakForce: share * kilograms * G },
        { at: 1, mode: 'kinematic', load: kilograms },
      ],
    });
    rope.on('unpin', ({ index }) => heard.push([share, index]));
    load(world);
    expect(rope.pins).toHaveLength(share > 1 ? 2 : 1);
  }
  expect(heard).toEqual([[0.8, 0]]);
});

async function winch(kilograms, options) {
  const world = await createWorld({ floor: null });
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [0, -4, 0]),
    stretchiness: 0,
    mass: 0.01,
    pins: [{ at: 0 }, { at: 1, mode: 'kinematic', load: kilograms }],
    ...options,
  });
  return { world, rope };
}

test.each([
  [0.2, 0.1],
  [300, 0.1],
  [20, 0.02],
  [20, 1],
])('a winch lifts and lowers %f kg on a rope of spacing %f m', async (kilograms, spacing) => {
  const { world, rope } = await winch(kilograms, { spacing });
  let from = 4;
  for (const wanted of [0.5, 9]) {
    for (let tick = 1; tick <= 240; tick++) {
      rope.setLength(from + ((wanted - from) * (1 - Math.cos((Math.PI * tick) / 240))) / 2);
      world.step();
    }
    world.step(30);
    expect(rope.metrics().restLength).toBeCloseTo(wanted, 3);
    expect(least(along(rope, 1))).toBeCloseTo(-wanted, 1);
    expect(rope.pins[0].force[1] / (-G * (kilograms + 0.01 * wanted))).toBeCloseTo(1, 1);
    from = wanted;
  }
});

test('a swing that is reeled in keeps its angular momentum', async () => {
  const world = await weightless();
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [4, 0, 0]),
    stretchiness: 0,
    damping: 0,
    mass: 0.001,
    prewarm: false,
    pins: [{ at: 0 }, { at: 1, mode: 'kinematic', load: 10 }],
  });
  world.blast({ position: [4, 0, -1], radius: 100, speed: 4 });
  const sweptArea = () => {
    const [x, , z] = rope.pins[1].position;
    world.step();
    const [nextX, , nextZ] = rope.pins[1].position;
    return x * nextZ - z * nextX;
  };
  world.step(30);
  const before = sweptArea();
  for (let tick = 1; tick <= 120; tick++) {
    rope.setLength(3 + Math.cos((Math.PI * tick) / 120));
    world.step();
  }
  expect(distance(rope.pins[1].position, [0, 0, 0])).toBeCloseTo(2, 1);
  expect(sweptArea() / before).toBeCloseTo(1, 1);
});

test('a reset returns a rope to the length that it was built with', async () => {
  const { world, rope } = await winch(1);
  const built = points(rope.particles());
  rope.setLength(3.9);
  world.step(30);
  world.reset();
  expect(rope.metrics().restLength).toBeCloseTo(4, 4);
  expect(points(rope.particles())).toEqual(built);
});

test.each([
  [({ rope }) => rope.setLength(-1), /must be/],
  [({ rope }) => rope.setLength('2'), /must be/],
  [({ sheet }) => sheet.pin(0, [0, 1, 0], { breakForce: -1 }), /breakForce must be/],
  [({ sheet }) => sheet.pin(0, [0, 1, 0], { force: 1 }), /force/],
])('%s is refused, and changes nothing', async (misuse, message) => {
  const { world, rope } = await winch(1);
  const sheet = world.addSheet({ columns: 3, rows: 3, pins: range(3) });
  const before = world.hash();
  expect(() => misuse({ rope, sheet })).toThrow(message);
  expect(world.hash()).toBe(before);
});
