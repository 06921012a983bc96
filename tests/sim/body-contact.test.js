// Cloth, ropes and ghosts against each other.
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { crossings, surfaceOf } from '../crossings.js';
import { Random } from '../soak/random.js';
import {
  along,
  distance,
  least,
  line,
  mean,
  most,
  points,
  range,
  SMALL,
  sheetOver,
  topSpeed,
} from '../support.js';

const MEETS = { bodyCollision: true };
const between = (a, b) => crossings(surfaceOf(a), surfaceOf(b));

test.each([[[32, 28]], [[48, 12]], [[12, 40]], [[12, 10]]])(
  'sheets of %j lie on each other, calmly',
  async (sizes) => {
    const world = await createWorld();
    world.addCollider({ shape: 'sphere', radius: 0.3, position: [0, 0.6, 0], friction: 1 });
    const [under, over] = sizes.map((n, index) =>
      world.addSheet(sheetOver(n, 1.1 - 0.1 * index, 1 + 0.3 * index, { ...MEETS, damping: 2 })),
    );
    world.step(420);
    expect(between(under, over)).toBe(0);
    const rise = most(along(over, 1)) - most(along(under, 1));
    expect(rise).toBeGreaterThan(0.002);
    expect(rise).toBeLessThan(0.04);
    expect(topSpeed(world, over)).toBeLessThan(0.1);
    const before = points(over.particles());
    world.step(60);
    const creep = mean(points(over.particles()).map((now, index) => distance(now, before[index])));
    expect(creep).toBeLessThan(0.006);
  },
);

test.each([
  [MEETS, MEETS, true],
  [MEETS, { bodyCollision: false }, false],
  [{ ...MEETS, layers: 3 }, { ...MEETS, layers: 6 }, true],
  [{ ...MEETS, layers: 1 }, { ...MEETS, layers: 6 }, false],
])('bodies with %j and %j meet: %s', async (first, second, meet) => {
  const world = await createWorld();
  world.addSheet(sheetOver(8, 1, 0.5, { ...first, pins: range(64) }));
  const falling = world.addSheet(sheetOver(8, 0.5, 0.6, second));
  world.step(90);
  expect(least(along(falling, 1)) > 0.5).toBe(meet);
});

test.each([0.15, 0.6])(
  'a sheet that strikes one of density %f shares its momentum by mass',
  async (density) => {
    const world = await createWorld({ floor: null });
    const still = { ...MEETS, aero: 0, damping: 0, inextensible: true };
    const thrown = world.addSheet(sheetOver(16, 1, 0.3, { ...still, substeps: 12 }));
    world.step(6);
    world.setGravity([0, 0, 0]);
    const struck = world.addSheet(sheetOver(12, 1, 0, { ...still, density, substeps: 17 }));
    const speeds = () => {
      const before = [thrown, struck].map((sheet) => mean(along(sheet, 1)));
      world.step();
      return [thrown, struck].map((sheet, index) => 60 * (before[index] - mean(along(sheet, 1))));
    };
    const [speed] = speeds();
    world.step(30);
    const [first, second] = speeds();
    expect(0.15 * first + density * second).toBeCloseTo(0.15 * speed, 3);
    expect(second / ((0.15 * speed) / (0.15 + density))).toBeCloseTo(1, 0);
  },
);

test.each([0.1, 0.8])(
  "a sheet on a tilted one with a friction of %f follows Coulomb's law",
  async (friction) => {
    const tilt = 0.35;
    const world = await createWorld({
      floor: null,
      gravity: [9.81 * Math.sin(tilt), -9.81 * Math.cos(tilt), 0],
    });
    const fabric = { ...MEETS, friction, aero: 0, damping: 0 };
    world.addSheet(sheetOver(20, 3, 0, { ...fabric, pins: range(400) }));
    const slider = world.addSheet(sheetOver(11, 0.4, 0.03, fabric));
    world.step(45);
    const pull = Math.max(0, Math.sin(tilt) - friction * Math.cos(tilt));
    expect(mean(along(slider, 0)) - 0.01).toBeCloseTo(0.5 * 9.81 * pull * 0.75 ** 2, 1);
  },
);

test('bodies that come near without touching keep their exact motion', async () => {
  const play = async (bodyCollision) => {
    const world = await createWorld({ wind: [0, 0, 1] });
    const bodies = [
      world.addGhost({ ...SMALL, bodyCollision }),
      world.addSheet({
        columns: 9,
        rows: 9,
        substeps: 7,
        position: [0.85, 2, 0],
        pins: range(9),
        bodyCollision,
      }),
      world.addRope({
        controlPoints: line([-0.9, 2, 0], [-0.9, 1, 0.3]),
        pins: [{ at: 0 }],
        prewarm: false,
        bodyCollision,
      }),
    ];
    world.step(40);
    return bodies.map((body) => body.particles());
  };
  expect(await play(true)).toEqual(await play(false));
});

test.each([10, 32])('a towel of %i² hangs on a line, and weighs on it', async (n) => {
  const world = await createWorld();
  const rope = world.addRope({
    controlPoints: line([-1.5, 1.5, 0], [1.5, 1.5, 0]),
    pins: [{ at: 0 }, { at: 1 }],
    taper: 0.01,
    stretchiness: 0.01,
    damping: 5,
    ...MEETS,
  });
  const towel = world.addSheet(sheetOver(n, 1, 1.5, { ...MEETS, density: 0.4, damping: 3 }));
  world.step(300);
  expect(between(towel, rope)).toBe(0);
  expect(least(along(towel, 1))).toBeGreaterThan(0.5);
  const weights = range(60).map(() => {
    world.step();
    return -rope.pins[0].force[1] - rope.pins[1].force[1];
  });
  expect(mean(weights)).toBeCloseTo(9.81 * (0.3 + 0.4), 0);
});

test.each(range(8))(
  'two sheets that land threaded through each other come apart (%i)',
  async (seed) => {
    const random = new Random(seed);
    const world = await createWorld();
    const add = (orientation, y, z, selfCollision) =>
      world.addSheet({
        columns: 8 + random.below(12),
        rows: 8 + random.below(12),
        position: [random.between(-0.2, 0.2), y, z],
        orientation,
        selfCollision,
      });
    const level = add('horizontal', random.between(0.3, 0.8), 0, true);
    const upright = add('vertical', 1.05, random.between(0.2, 0.8), seed % 2 === 0);
    expect(between(level, upright)).toBeGreaterThan(0);
    world.step(300);
    expect(between(level, upright)).toBe(0);
  },
);

test.each([12, 32])('a rope that runs through a curtain of %i² falls out of it', async (n) => {
  const world = await createWorld();
  const shape = { columns: n, rows: n, position: [0, 2, 0], pins: range(n) };
  const curtain = world.addSheet({ ...shape, ...MEETS });
  const controlPoints = line([0.4, 1.6, -0.57], [0.4, 1.6, 0.53]);
  const rope = world.addRope({ controlPoints, prewarm: false, ...MEETS });
  expect(between(curtain, rope)).toBeGreaterThan(0);
  world.step(120);
  expect(curtain.metrics().stretchMax).toBeLessThan(0.01);
  expect(most(along(rope, 1))).toBeLessThan(0.1);
});

test('a rope hangs over another that it crosses', async () => {
  const world = await createWorld({ floor: null });
  const rope = (from, to, pins) =>
    world.addRope({
      controlPoints: line(from, to),
      pins,
      stretchiness: 0.01,
      damping: 5,
      prewarm: false,
      ...MEETS,
    });
  const under = rope([-1, 0, 0], [1, 0, 0], [{ at: 0 }, { at: 1 }]);
  const over = rope([0.03, 0.1, -1], [0.03, 0.1, 1], []);
  world.step(240);
  expect(most(along(over, 1))).toBeGreaterThan(least(along(under, 1)) + 0.03);
});

test('a rope that is lowered onto the floor piles up, if it meets bodies', async () => {
  const closest = async (bodyCollision) => {
    const world = await createWorld();
    for (const normal of [
      [1, 0, 0],
      [-1, 0, 0],
      [0, 0, 1],
      [0, 0, -1],
    ]) {
      world.addCollider({ shape: 'plane', normal, position: normal.map((part) => -0.2 * part) });
    }
    const controlPoints = range(17).map((turn) => ({
      position: [0.15 * Math.cos(1.6 * turn), 0.1 + turn / 5, 0.15 * Math.sin(1.6 * turn)],
    }));
    const rope = world.addRope({
      controlPoints,
      spacing: 0.05,
      prewarm: false,
      damping: 2,
      bodyCollision,
    });
    world.step(300);
    const places = points(rope.particles());
    return least(places.flatMap((a, index) => places.slice(index + 4).map((b) => distance(a, b))));
  };
  expect(await closest(false)).toBeLessThan(0.025);
  expect(await closest(true)).toBeGreaterThan(0.045);
});

test.each([0.5, 1])(
  'a ghost at pace %f parts a curtain, which slides over it and falls back',
  async (pace) => {
    const world = await createWorld();
    const ghost = world.addGhost({ ...SMALL, ...MEETS });
    const curtain = world.addSheet({
      columns: 30,
      rows: 30,
      width: 1.8,
      height: 2.1,
      position: [-0.9, 2.4, 1.5],
      pins: range(30),
      ...MEETS,
    });
    ghost.steer(0, pace);
    const swings = range(20).map(() => {
      world.step(8 / pace);
      expect(between(curtain, ghost)).toBe(0);
      return mean(along(curtain, 2)) - 1.5;
    });
    world.step(240);
    expect(most(swings)).toBeGreaterThan(0.5);
    expect(mean(along(curtain, 2))).toBeCloseTo(1.5, 0);
  },
);

test.each([0, 0.5])(
  'two ghosts that run at each other, %f m off line, nudge and do not pass through',
  async (offset) => {
    const world = await createWorld();
    const ghosts = [-1, 1].map((side) => {
      const ghost = world.addGhost({ ...SMALL, ...MEETS });
      ghost.place([2 * side, ghost.position[1], (offset * side) / 2]);
      ghost.steer(-side, 0);
      return ghost;
    });
    const gaps = range(120).map(() => {
      world.step();
      return distance(...ghosts.map((ghost) => ghost.metrics().position));
    });
    expect(least(gaps)).toBeGreaterThan(0.9);
    expect(least(gaps)).toBeLessThan(1.35);
    for (const ghost of ghosts) ghost.steer(0, 0);
    world.step(180);
    expect(between(...ghosts)).toBe(0);
  },
);

test('two ghosts that start in one place move apart, and their cloth comes apart too', async () => {
  const world = await createWorld();
  const ghosts = range(2).map(() => world.addGhost({ ...SMALL, ...MEETS }));
  world.step(300);
  expect(between(...ghosts)).toBe(0);
  for (const ghost of ghosts) expect(ghost.metrics().stretchMax).toBeLessThan(0.1);
});
