// What a newcomer writes, with no option that they would have to know about.
import { CylinderGeometry, DoubleSide, Mesh, PlaneGeometry, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { ClothMesh } from '../../web/three/index.js';
import { crossings, piercings, surfaceOf } from '../crossings.js';
import {
  along,
  distance,
  least,
  levelSheet,
  line,
  mean,
  meshOf,
  most,
  point,
  points,
  range,
  SMALL,
  sheetOver,
  topSpeed,
} from '../support.js';

const lengthOf = (places) =>
  places.slice(1).reduce((sum, place, index) => sum + distance(place, places[index]), 0);

function secondsToSleep(world, body) {
  let ticks = 0;
  for (; !body.asleep && ticks < 1800; ticks++) world.step();
  return ticks / 60;
}

describe('everything collides', () => {
  test.each([
    [24, 1],
    [32, 2],
    [48, 3],
  ])('a sheet of %i² falls in a heap that does not cross, and sleeps', async (n, seed) => {
    const world = await createWorld({ seed });
    const sheet = world.addSheet({ columns: n, rows: n });
    expect(secondsToSleep(world, sheet)).toBeLessThan(12);
    expect(piercings(surfaceOf(sheet))).toBe(0);
  });

  test('a heap still slides down a slope that its friction cannot hold it on', async () => {
    const world = await createWorld();
    const sheet = world.addSheet({ columns: 16, rows: 16, aero: 0, damping: 0 });
    world.step(300);
    const before = mean(along(sheet, 0));
    world.setGravity([7, -10, 0]);
    world.step(60);
    expect(mean(along(sheet, 0)) - before).toBeCloseTo((7 - 0.5 * 10) / 2, 0.7);
  });

  test('a napkin and a rope land on a hammock, whichever is made first', async () => {
    const world = await createWorld();
    const napkin = world.addSheet(sheetOver(10, 0.4, 1.5));
    const hammock = world.addSheet(sheetOver(20, 1.5, 1.2, { pins: [0, 19, 380, 399] }));
    const rope = world.addRope({ controlPoints: line([-0.3, 2, 0], [0.3, 2, 0]), prewarm: false });
    world.step(180);
    for (const body of [napkin, rope]) expect(least(along(body, 1))).toBeGreaterThan(0.8);
    expect(crossings(surfaceOf(napkin), surfaceOf(hammock))).toBe(0);
  });

  test('a ghost stops at a wall', async () => {
    const world = await createWorld();
    const ghost = world.addGhost(SMALL);
    world.addCollider({ shape: 'box', size: [0.3, 3, 8], position: [2.15, 1.5, 0] });
    ghost.steer(1, 0);
    world.step(180);
    expect(ghost.position[0]).toBeCloseTo(1.5, 1);
  });

  test('a heap is the same whether or not the parts for other contacts have been made', async () => {
    const heaps = [];
    for (const isPrepared of [false, true]) {
      const world = await createWorld();
      const sheet = world.addSheet({ columns: 24, rows: 24, position: [0, 3, 0] });
      if (isPrepared) {
        world.addCollider({ shape: 'box' }).dispose();
        world.addSheet().dispose();
      }
      world.step(120);
      heaps.push(sheet.particles());
    }
    expect(heaps[1]).toEqual(heaps[0]);
  });
});

describe('a ring keeps its length', () => {
  /** A cone of cloth with a waist of radius 0.2 m. A closed one is no grid. */
  const skirt = (around, isGrid) => {
    const geometry = new CylinderGeometry(0.2, 0.45, 0.5, around, 14, true).translate(0, 0.98, 0);
    const mesh = meshOf(geometry);
    return isGrid ? mesh : { ...mesh, indices: mesh.indices.slice(0, -3) };
  };

  test.each([
    [40, true],
    [72, true],
    [56, false],
  ])(
    'a waist of %i links does not pass a ball a tenth wider (grid: %s)',
    async (around, isGrid) => {
      const world = await createWorld();
      world.addCollider({ shape: 'sphere', radius: 0.22, position: [0, 1, 0], friction: 0.1 });
      const cloth = world.addCloth(skirt(around, isGrid));
      world.step(180);
      const waist = points(cloth.particles()).slice(0, around + 1);
      expect(mean(waist.map(([, y]) => y))).toBeGreaterThan(1.05);
      expect(lengthOf(waist) / (2 * Math.PI * 0.2)).toBeCloseTo(1, 1.4);
      expect(cloth.metrics().stretchMax).toBeLessThan(0.05);
    },
  );

  test('a balloon has no seam at which it gives', async () => {
    const world = await createWorld({ gravity: [0, 0, 0], floor: null });
    const balloon = world.addCloth({ ...meshOf(new SphereGeometry(0.3, 32, 16)), pressure: 100 });
    world.step(120);
    const equator = points(balloon.particles()).slice(8 * 33, 9 * 33);
    const sides = range(32).map((side) => distance(equator[side], equator[side + 1]));
    expect(most(sides) / least(sides)).toBeLessThan(1.005);
  });
});

test.each([
  [12, 1],
  [25, 2],
  [25, 3],
])('a flag in a gusty wind of %i m/s keeps its length (seed %i)', async (wind, seed) => {
  const world = await createWorld({ wind: [wind, 0, 1], seed });
  const pins = range(16).map((row) => 24 * row);
  const shape = { columns: 24, rows: 16, width: 1.5, position: [0, 5, 0] };
  const flag = world.addSheet({ ...shape, pins, gusts: 0.6 });
  world.step(90);
  const stretches = range(40).map(() => {
    world.step(5);
    return flag.metrics().stretchP99;
  });
  expect(mean(stretches)).toBeLessThan(0.015);
  // For a moment, its tail may slap itself at twice the speed of the wind.
  expect(stretches.filter((each) => each > 0.05).length).toBeLessThanOrEqual(2);
  expect(most(stretches)).toBeLessThan(0.08);
});

test.each([
  ['sheet', (world) => world.addSheet({ columns: 8, rows: 8, aero: 0, damping: 0 })],
  [
    'curved mesh',
    (world) => world.addCloth({ ...meshOf(new SphereGeometry(0.3, 8, 6)), aero: 0, damping: 0 }),
  ],
  ['rope', (world) => world.addRope({ damping: 0, prewarm: false })],
])('a %s falls freely for ten minutes, and keeps its shape', async (_name, add) => {
  const world = await createWorld({ floor: null });
  const body = add(world);
  const sizeOf = () => distance(point(body.particles(), 0), point(body.particles(), 20));
  const [height, size] = [mean(along(body, 1)), sizeOf()];
  for (const seconds of [10, 60, 600]) {
    world.step(60 * seconds - world.ticks);
    expect((height - mean(along(body, 1))) / (4.905 * seconds * seconds)).toBeCloseTo(1, 1.7);
    expect(sizeOf() / size).toBeCloseTo(1, 1);
  }
});

test.each([
  [32, 0.5, {}],
  [48, 0.2, {}],
  [32, 0.5, { density: 0.6 }],
])(
  "a curtain of %i² with a tearStrain of %f tears at the manual's load, tethered or not, with %j",
  async (n, tearStrain, fabric) => {
    const { density = 0.15 } = fabric;
    for (const tethers of [true, false]) {
      const world = await createWorld({ floor: null });
      const shape = { columns: n, rows: n, pins: range(n) };
      const sheet = world.addSheet({ ...shape, ...fabric, tearStrain, tethers });
      let gravity = 10;
      for (; sheet.metrics().brokenLinks === 0; gravity += 2) {
        world.setGravity([0, -gravity, 0]);
        world.step();
      }
      const strength = (50 * tearStrain * density) / 0.15; // N/m
      expect((density * gravity) / strength).toBeGreaterThan(0.95);
      expect((density * gravity) / strength).toBeLessThan(1.3);
    }
  },
);

describe('a rope', () => {
  const hanging = (length, options) => ({
    controlPoints: line([0, length + 1, 0], [0, 1, 0]),
    pins: [{ at: 0 }],
    ...options,
  });

  test.each([0.5, 2, 10])('of %f m hangs that long, and falls in a heap', async (length) => {
    const world = await createWorld();
    const rope = world.addRope(hanging(length));
    world.step(120);
    expect(lengthOf(points(rope.particles())) / length).toBeCloseTo(1, 3);
    rope.pins[0].dispose();
    world.step(360);
    expect(most(along(rope, 1))).toBeLessThan(0.3);
  });

  test.each([
    [0.5, 8],
    [2, 12],
    [10, 25],
  ])('of %f m that is let go level swings through, and sleeps in %i s', async (length, limit) => {
    const world = await createWorld({ floor: null });
    const controlPoints = line([0, 0, 0], [length, 0, 0]);
    const rope = world.addRope({ controlPoints, pins: [{ at: 0 }], prewarm: false });
    const swing = range(Math.round(90 * Math.sqrt(length))).map(() => {
      world.step();
      return rope.pointAt(rope.pointCount - 1)[0];
    });
    expect(least(swing) / length).toBeLessThan(-0.2);
    expect(world.ticks / 60 + secondsToSleep(world, rope)).toBeLessThan(limit);
  });

  test('that travels with its pin and the air hangs straight', async () => {
    const world = await createWorld({ floor: null, wind: [3, 0, 0] });
    const rope = world.addRope(hanging(2, { prewarm: false }));
    for (const tick of range(600)) {
      rope.pins[0].moveTo([tick / 20, 3, 0]);
      world.step();
    }
    expect(rope.pointAt(20)[0] - rope.pointAt(0)[0]).toBeCloseTo(0, 2);
  });
});

test.each(['sheet', 'rope'])(
  'a %s gains no speed when just one of its two pins jumps over 2 m',
  async (kind) => {
    const world = await createWorld({ floor: null, gravity: [0, 0, 0] });
    const body =
      kind === 'sheet'
        ? world.addSheet(levelSheet(16, { width: 2, pins: [0, 15] }))
        : world.addRope({
            controlPoints: line([0, 0, 0], [2, 0, 0]),
            pins: [{ at: 0 }, { at: 1 }],
          });
    if (kind === 'sheet') body.pin(15, [0, 0, -1.5]);
    else body.pins[1].moveTo([0, 0, -1.5]);
    world.step(6);
    // The pin itself has moved at 150 m/s.
    expect(topSpeed(world, body)).toBeLessThan(5);
  },
);

test('a mesh that is made into cloth is seen from behind too', async () => {
  const cloth = new ClothMesh(await createWorld(), new Mesh(new PlaneGeometry(1, 1, 4, 4)));
  expect(cloth.material.side).toBe(DoubleSide);
});

test('a value that is out of range by rounding alone is clamped', async () => {
  const hashWith = async (tiny) => {
    const world = await createWorld();
    world.addSheet({ columns: 2, rows: 2, maxDistance: [-tiny, 0, 1, 1], gusts: 1 + tiny });
    world.addRope({ stretchiness: () => 0 - tiny, pins: [{ at: 1 + tiny }] });
    world.addCollider({ shape: 'box', size: [0.3, 1, 1], radius: 0.15 + tiny });
    world.advance(-tiny);
    world.step(3);
    return world.hash();
  };
  expect(await hashWith(3e-8)).toBe(await hashWith(0));
  await expect(hashWith(1e-5)).rejects.toThrow(RangeError);
});
