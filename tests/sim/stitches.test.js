import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { along, distance, dot, least, line, most, point, range, sheetOver } from '../support.js';

const G = 9.81;
const WEIGHTLESS = { floor: null, gravity: [0, 0, 0] };
const last = (body) => body.pointCount - 1;

const cord = (world, from, to, options) =>
  world.addRope({
    controlPoints: line(from, to),
    stretchiness: 0,
    mass: 0.001,
    damping: 2,
    prewarm: false,
    ...options,
  });

/** Two cords that are stitched end to end, with a load on the lower. */
async function loadedJoin(load, options) {
  const world = await createWorld(WEIGHTLESS);
  const a = cord(world, [0, 0, 0], [0, -1, 0], { pins: [{ at: 0 }] });
  const b = cord(world, [0, -1, 0], [0, -2, 0], { pins: [{ at: 1, mode: 'kinematic', load }] });
  const stitch = world.addStitch({ a, b, pairs: [[last(a), 0]], ...options });
  // Gravity comes on slowly, because a sudden load pulls twice as hard.
  const settle = () => {
    for (let tick = 1; tick <= 240; tick++) {
      world.setGravity([0, -G * Math.min(1, tick / 120), 0]);
      world.step();
    }
  };
  return { world, a, b, stitch, settle };
}

/** Two panels side by side, with their facing edges paired. */
function panels(world, n, gap, options) {
  const [a, b] = [-0.5 - gap / 2, gap / 2].map((x) =>
    world.addSheet({
      columns: n,
      rows: n,
      width: 0.5,
      height: 0.5,
      position: [x, 2, 0],
      ...options,
    }),
  );
  return { a, b, pairs: range(n).map((row) => [n * row + n - 1, n * row]) };
}
const widestGap = ({ a, b, pairs }) =>
  most(pairs.map(([i, j]) => distance(a.pointAt(i), b.pointAt(j))));

test.each([0.1, 5, 200])('a stitch passes on the weight of %f kg, and reports it', async (load) => {
  const { a, b, stitch, settle } = await loadedJoin(load);
  settle();
  expect(stitch.force / (load * G)).toBeCloseTo(1, 1);
  expect(a.pins[0].force[1] / (-load * G)).toBeCloseTo(1, 1);
  expect(distance(a.pointAt(last(a)), b.pointAt(0))).toBeLessThan(0.01);
});

test.each([0.5, 40])(
  'under %f kg it holds at a fifth more, and parts at a fifth less',
  async (load) => {
    const heard = [];
    for (const share of [1.2, 0.8]) {
      const { b, stitch, settle } = await loadedJoin(load, { breakForce: share * load * G });
      stitch.on('break', ({ pair, position }) =>
        heard.push([share, pair, Math.round(position[1])]),
      );
      settle();
      expect(b.pointAt(0)[1] < -2).toBe(share < 1);
      expect(stitch.force === 0).toBe(share < 1);
    }
    expect(heard).toEqual([[0.8, 0, -1]]);
  },
);

test.each([
  [12, 0.15],
  [24, 5],
])('a sheet of %i² and %f kg hangs its weight on four cords', async (n, density) => {
  const world = await createWorld({ floor: null });
  const sheet = world.addSheet(sheetOver(n, 1, 1, { density, damping: 2 }));
  const cords = [0, n - 1, n * n - n, n * n - 1].map((corner) => {
    const [x, y, z] = sheet.pointAt(corner);
    const rope = cord(world, [2 * x, 2, 2 * z], [x, y, z], { pins: [{ at: 0 }] });
    world.addStitch({ a: rope, b: sheet, pairs: [[last(rope), corner]] });
    return rope;
  });
  world.step(420);
  const carried = cords.reduce((sum, rope) => sum - rope.pins[0].force[1], 0);
  expect(carried / (G * density)).toBeCloseTo(1, 1);
});

test.each([0.2, 5])('a curtain carries %f kg on a cord, and hardly stretches', async (load) => {
  const world = await createWorld({ floor: null });
  const curtain = world.addSheet({ columns: 17, rows: 17, pins: range(17), damping: 2 });
  const hem = 17 * 16 + 8;
  const [x, y, z] = curtain.pointAt(hem);
  const rope = cord(world, [x, y, z], [x, y - 1, z], {
    pins: [{ at: 1, mode: 'kinematic', load }],
  });
  const stitch = world.addStitch({ a: curtain, b: rope, pairs: [[hem, 0]] });
  world.step(300);
  expect(stitch.force / (load * G)).toBeCloseTo(1, 1);
  expect(rope.pointAt(0)[1]).toBeGreaterThan(y - 0.03);
});

test('two free bodies are drawn together about their centre of mass', async () => {
  const world = await createWorld(WEIGHTLESS);
  const a = cord(world, [-1.5, 0, 0], [-0.5, 0, 0], { mass: 3, damping: 0 });
  const b = cord(world, [0.5, 0, 0], [1.5, 0, 0], { mass: 1, damping: 0 });
  world.addStitch({ a, b, pairs: [[last(a), 0]] });
  world.step(60);
  expect(distance(a.pointAt(last(a)), b.pointAt(0))).toBeLessThan(0.003);
  const shift = (body, from) => along(body, 0).reduce((sum, x) => sum + x - from, 0);
  expect(shift(a, -1) / (shift(a, -1) - shift(b, 1))).toBeCloseTo(1 / 4, 1);
});

test('a length is the most that a pair may be apart', async () => {
  const { a, b, stitch, world, settle } = await loadedJoin(1, { length: 0.3 });
  world.step(30);
  expect(stitch.force).toBe(0);
  settle();
  expect(distance(a.pointAt(last(a)), b.pointAt(0))).toBeCloseTo(0.3, 2);
});

test.each([
  [8, 0.4],
  [32, 0.1],
])(
  'a seam of %i pairs closes %f m within a second, by less than cloth is thick',
  async (n, gap) => {
    const world = await createWorld(WEIGHTLESS);
    const seam = panels(world, n, gap);
    world.addStitch(seam);
    world.step(60);
    expect(widestGap(seam)).toBeLessThan(0.001);
  },
);

test('a sheet is sewn to itself, into a tube', async () => {
  const world = await createWorld(WEIGHTLESS);
  const n = 16;
  // It starts as three quarters of a tube.
  const positions = range(n * n).flatMap((i) => {
    const angle = (1.5 * Math.PI * (i % n)) / (n - 1);
    return [0.15 * Math.cos(angle), 0.04 * Math.floor(i / n), 0.15 * Math.sin(angle)];
  });
  const indices = range(n * n - n)
    .filter((i) => i % n < n - 1)
    .flatMap((i) => [i, i + n, i + 1, i + 1, i + n, i + n + 1]);
  const a = world.addCloth({ positions, indices });
  const seam = { a, b: a, pairs: range(n).map((row) => [n * row, n * row + n - 1]) };
  world.addStitch(seam);
  world.step(90);
  expect(widestGap(seam)).toBeLessThan(0.001);
});

test('a seam has one normal while it holds, and two when it is gone', async () => {
  const world = await createWorld({ floor: null });
  const n = 12;
  const [a, b] = [-0.2, 0.2].map((z, side) =>
    world.addSheet({
      columns: n,
      rows: n,
      orientation: 'horizontal',
      width: 0.5,
      height: 0.5,
      position: [0, 1, z - 0.5 * (1 - side)],
      pins: range(n).map((column) => column + side * (n * n - n)),
    }),
  );
  for (const pin of range(n)) {
    a.pin(pin, [a.pointAt(pin)[0], 1, -0.4]);
    b.pin(n * n - n + pin, [a.pointAt(pin)[0], 1, 0.4]);
  }
  const pairs = range(n).map((column) => [n * n - n + column, column]);
  const stitch = world.addStitch({ a, b, pairs });
  const agreement = () =>
    least(pairs.map(([i, j]) => dot(point(a.mesh.normals, i), point(b.mesh.normals, j))));
  world.step(240);
  expect(agreement()).toBeGreaterThan(0.9999);
  stitch.dispose();
  world.step(10);
  expect(agreement()).toBeLessThan(0.99);
});

test('what is stitched sleeps as one, and wakes as one', async () => {
  const world = await createWorld({ floor: null });
  const a = cord(world, [0, 0, 0], [0, -1, 0], { pins: [{ at: 0 }] });
  const b = cord(world, [0, -4, 0], [0, -5, 0]);
  const stitch = world.addStitch({ a, b, pairs: [[last(a), 0]], length: 3 });
  world.step(400);
  expect([a.asleep, b.asleep]).toEqual([true, true]);
  for (let tick = 1; tick <= 60; tick++) {
    a.pins[0].moveTo([0, tick / 120, 0]);
    world.step();
  }
  expect(b.pointAt(0)[1]).toBeGreaterThan(-3.52);
  world.step(600);
  expect(b.asleep).toBe(true);
  stitch.dispose();
  world.step(60);
  expect(b.pointAt(0)[1]).toBeLessThan(-5);
});

test('a reset mends a broken stitch, and a snapshot returns to either side of the break', async () => {
  const { world, b, stitch, settle } = await loadedJoin(5, { breakForce: 30 });
  const whole = world.snapshot();
  settle();
  const [broken, hash] = [world.snapshot(), world.hash()];
  world.restore(whole);
  settle();
  expect(world.hash()).toBe(hash);
  world.reset();
  world.setGravity([0, -1, 0]);
  world.step(120);
  expect(stitch.force).toBeGreaterThan(3);
  world.restore(broken);
  world.step();
  expect([stitch.force, b.pointAt(0)[1] < -2]).toEqual([0, true]);
});

test('a stitch ends with either of its bodies', async () => {
  const { world, a, b, stitch, settle } = await loadedJoin(1);
  settle();
  a.dispose();
  world.step(60);
  expect(b.pointAt(0)[1]).toBeLessThan(-2);
  expect(() => stitch.force).toThrow(/disposed/);
  stitch.dispose();
});

test.each([
  [({ a }) => ({ pairs: [[a.pointCount, 0]] }), /pairs\[0\]\[0\] must be/],
  [
    () => ({
      pairs: [
        [0, 0],
        [0, 0.5],
      ],
    }),
    /pairs\[1\]\[1\] must be/,
  ],
  [() => ({ pairs: [[0]] }), /two particles/],
  [() => ({ pairs: [] }), /from 1 to 65536/],
  [() => ({ length: -1 }), /length must be/],
  [() => ({ breakForce: Number.NaN }), /breakForce must be/],
  [() => ({ a: undefined }), /a must be/],
  [({ foreign }) => ({ b: foreign }), /b .*another world/],
  [({ gone }) => ({ b: gone }), /b .*disposed/],
  [() => ({ strength: 1 }), /strength/],
])('%s is refused, and changes nothing', async (change, message) => {
  const world = await createWorld();
  const [a, b, gone] = range(3).map((x) => cord(world, [x, 1, 0], [x, 2, 0]));
  gone.dispose();
  const foreign = (await createWorld()).addSheet({ columns: 3, rows: 3 });
  const [before, snapshot] = [world.hash(), world.snapshot()];
  const options = { a, b, pairs: [[0, 0]], ...change({ a, foreign, gone }) };
  expect(() => world.addStitch(options)).toThrow(message);
  expect(world.hash()).toBe(before);
  world.restore(snapshot);
});

test('a world holds 4,096 stitches, and one more once one has gone', async () => {
  const world = await createWorld();
  const [a, b] = range(2).map((x) => cord(world, [x, 1, 0], [x, 2, 0]));
  const add = () => world.addStitch({ a, b, pairs: [[0, 0]] });
  const all = range(4096).map(add);
  expect(add).toThrow(/at most 4096 stitches/);
  all[7].dispose();
  add();
  world.step(60);
  expect(distance(a.pointAt(0), b.pointAt(0))).toBeLessThan(0.01);
});
