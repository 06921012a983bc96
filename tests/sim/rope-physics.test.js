// Ropes against closed forms.
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { distance, least, line, most, points, range } from '../support.js';

const G = 9.81;
const inVoid = (options) => createWorld({ floor: null, ...options });
const weight = (load) => ({ at: 1, mode: 'kinematic', load });

test('a hanging span is a catenary, and each pin bears half its weight', async () => {
  const world = await inVoid();
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [12, 0, 0]),
    stretchiness: 0,
    pins: [{ at: 0 }, { at: 1, position: [10, 0, 0] }],
  });
  let [low, high] = [1, 100];
  for (let round = 0; round < 60; round++) {
    const a = (low + high) / 2;
    [low, high] = 2 * a * Math.sinh(5 / a) > 12 ? [a, high] : [low, a];
  }
  const misses = () =>
    points(rope.particles()).map(([x, y]) =>
      Math.abs(y - low * (Math.cosh((x - 5) / low) - Math.cosh(5 / low))),
    );
  expect(most(misses())).toBeLessThan(0.0005 * 12); // prewarmed, before any tick
  world.step(120);
  expect(most(misses())).toBeLessThan(0.0005 * 12);
  const [across, down] = rope.pins[0].force;
  expect(down / (-0.1 * 6 * G)).toBeCloseTo(1, 2);
  expect(across / (0.1 * G * low)).toBeCloseTo(1, 2);
});

test('a thousand points keep their length while they swing', async () => {
  const world = await inVoid();
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [9.99, 0, 0]),
    spacing: 0.01,
    stretchiness: 0,
    damping: 0,
    prewarm: false,
    pins: [{ at: 0 }],
  });
  expect(rope.pointCount).toBe(1000);
  const tips = range(300).map(() => {
    world.step();
    const { length, restLength } = rope.metrics();
    expect(Math.abs(length / restLength - 1)).toBeLessThan(1e-4);
    return rope.pointAt(999)[0];
  });
  expect(least(tips)).toBeLessThan(-7);
});

test.each(
  [2, 8, 32].flatMap((substeps) => [
    [substeps, 1],
    [substeps, 6],
  ]),
)('1 kg extends it by its compliance at %i substeps of %i', async (substeps, iterations) => {
  const world = await inVoid();
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [0, -2, 0]),
    substeps,
    iterations,
    mass: 0.001,
    stretchCompliance: 1e-3,
    pins: [{ at: 0 }, weight(1)],
  });
  world.step(60);
  const freeLength = 2;
  expect((rope.metrics().length - freeLength) / (20 * 1e-3 * G)).toBeCloseTo(1, 1.8);
  expect(rope.pins[0].force[1] / -G).toBeCloseTo(1, 1.8);
});

test('10 kg dropped on it at two substeps neither stretches nor kinks it', async () => {
  const world = await inVoid();
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [2, 0, 0]),
    substeps: 2,
    stretchiness: 0,
    prewarm: false,
    pins: [{ at: 0 }, weight(10)],
  });
  for (let tick = 0; tick < 240; tick++) {
    world.step();
    expect(rope.metrics().stretchMax).toBeLessThan(1e-3);
    expect(distance(rope.pointAt(0), rope.pointAt(20))).toBeGreaterThan(1.9);
  }
});

test('a weight on it swings with the period of a pendulum', async () => {
  const world = await inVoid();
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [0.1, -2, 0]),
    stretchiness: 0,
    damping: 0,
    mass: 0.001,
    prewarm: false,
    pins: [{ at: 0 }, weight(5)],
  });
  for (let tick = 20; tick <= 200; tick += 20) {
    world.step(20);
    expect(rope.pointAt(20)[0]).toBeCloseTo(0.1 * Math.cos((Math.sqrt(G / 2) * tick) / 60), 2);
  }
});

test('it falls at the speed where damping meets its acceleration', async () => {
  const world = await inVoid();
  const free = { controlPoints: line([0, 0, 0], [1, 0, 0]), prewarm: false, bodyCollision: false };
  const ropes = [
    world.addRope(free),
    world.addRope({ ...free, damping: 0.5, acceleration: [0, 0, 2] }),
  ];
  world.step(600);
  expect(ropes[0].metrics().speedMax).toBeCloseTo(Math.sqrt(G / 0.2), 2);
  expect(ropes[1].metrics().speedMax).toBeCloseTo(2, 2);
  expect(ropes[1].pointAt(0)[1]).toBeCloseTo(0, 9);
});

test.each([
  [0, false],
  [0.5, true],
])('over a rod with friction %d, unequal weights hold: %s', async (friction, holds) => {
  const world = await inVoid();
  world.addCollider({ shape: 'capsule', radius: 0.3, axis: [0, 0, 1], friction });
  const side = (x) => [
    { position: [x, -2, 0] },
    { position: [x, 0, 0], [x < 0 ? 'handleOut' : 'handleIn']: [0, 0.44, 0] },
  ];
  const rope = world.addRope({
    controlPoints: [...side(-0.33), ...side(0.33).reverse()],
    ...{ spacing: 0.05, stretchiness: 0, mass: 0.01, prewarm: false },
    pins: [{ ...weight(10), at: 0 }, weight(20)],
  });
  world.step(45);
  // Atwood's machine. The capstan equation holds up to e^(0.5 pi), which is 4.8 to 1.
  const fall = holds ? 0 : (0.5 * G * 0.75 ** 2) / 3;
  expect(Math.abs(-2 - rope.pointAt(rope.pointCount - 1)[1] - fall)).toBeLessThan(0.06);
  for (const [x, y] of points(rope.particles())) expect(Math.hypot(x, y)).toBeGreaterThan(0.32);
});

test('it comes to rest on the floor, a radius above it', async () => {
  const world = await createWorld();
  const rope = world.addRope({
    controlPoints: line([0, 1, 0], [0.3, 4, 0.1]),
    prewarm: false,
    taper: 0.08,
    bodyCollision: false, // or it would lie on itself
  });
  world.step(500);
  for (const [, y] of points(rope.particles())) expect(y).toBeCloseTo(0.04, 3);
  expect(rope.metrics().speedMax).toBeLessThan(1e-3);
});

test.each([{}, { stretchiness: 0 }, { spacing: 0.02, substeps: 3 }])(
  'a rope snaps at its breakForce, where it bears most, with %j',
  async (options) => {
    const breaksUnder = async (breakForce) => {
      const world = await createWorld({ floor: null });
      const rope = world.addRope({
        controlPoints: line([0, 0, 0], [0, -2, 0]),
        pins: [{ at: 0 }, { at: 1, mode: 'kinematic', load: 10 }],
        mass: 1,
        breakForce,
        ...options,
      });
      const breaks = [];
      rope.on('break', ({ index }) => breaks.push(index));
      world.step(60);
      return breaks;
    };
    const weight = 9.81 * (10 + 2);
    expect(await breaksUnder(1.03 * weight)).toEqual([]);
    expect(await breaksUnder(0.97 * weight)).toEqual([0]);
  },
);
