// Inextensible yarns: cloth keeps its length at any size, however it is held.
import { CylinderGeometry, PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import {
  discOfTriangles,
  distance,
  least,
  levelSheet,
  mean,
  meshOf,
  most,
  point,
  points,
  range,
  topSpeed,
} from '../support.js';

const lowest = (body) => least(points(body.particles()).map(([, y]) => y));

test.each([
  [16, 0.1],
  [16, 20],
  [64, 0.1],
  [128, 1],
  [256, 20],
])(
  'a curtain of %i² and %d m swings down and keeps its length, with no tethers',
  async (n, size) => {
    const world = await createWorld({ floor: null });
    const options = { width: size, height: size, pins: range(n), tethers: false };
    const sheet = world.addSheet(levelSheet(n, options));
    for (let look = 0; look < 6; look++) {
      world.step(n > 128 ? 5 : 15);
      expect(sheet.metrics().stretchMean).toBeLessThan(0.001);
    }
    expect(lowest(sheet)).toBeLessThan(-0.05);
    expect(lowest(sheet)).toBeGreaterThan(-1.002 * size);
  },
);

test.each([
  [3, 60, 12],
  [1.5, 100, 25],
])(
  'a flag of %d m in %i cells gains under a hundredth in a wind of %i m/s',
  async (length, cells, wind) => {
    const world = await createWorld({ wind: [wind, 0, 1], floor: null });
    const pins = range(21).map((row) => row * (cells + 1));
    const shape = meshOf(new PlaneGeometry(length, 1, cells, 20));
    const flag = world.addCloth({ ...shape, pins, aero: 3, gusts: 0.6 });
    for (let look = 0; look < 20; look++) {
      world.step(10);
      const middle = points(flag.particles()).slice(pins[10], pins[11]);
      const spans = middle.slice(1).map((each, index) => distance(each, middle[index]));
      expect(mean(spans) * cells).toBeLessThan(1.01 * length);
    }
  },
);

test.each([
  ['four corners', [0, 47, 2256, 2303]],
  ['two corners', [0, 47]],
  ['one corner', [0]],
  ['three places inside', [500, 530, 1800]],
])('a sheet that is held by %s does not tremble, with no tethers', async (_name, pins) => {
  const world = await createWorld({ floor: null });
  const sheet = world.addSheet(levelSheet(48, { pins, tethers: false, damping: 3 }));
  world.step(420);
  expect(sheet.metrics().stretchP99).toBeLessThan(0.03);
  // A corner may still be curling slowly. Trembling is a change of velocity from tick to tick.
  const [a, b, c] = range(3).map(() => {
    world.step();
    return sheet.particles();
  });
  expect(60 * most(a.map((_, i) => Math.abs(a[i] - 2 * b[i] + c[i])))).toBeLessThan(0.01);
});

test('yarns are on unless they are turned off, whatever the substeps', async () => {
  const gain = async (options, changes = {}) => {
    const world = await createWorld({ floor: null });
    const hanging = { orientation: 'vertical', pins: range(48), tethers: false, damping: 8 };
    const sheet = world.addSheet(levelSheet(48, { ...hanging, ...options }));
    sheet.tune(changes);
    world.step(90);
    return -lowest(sheet) - 1;
  };
  expect(await gain({ substeps: 6 })).toBeLessThan(0.001);
  expect(await gain({}, { substeps: 6 })).toBeLessThan(0.001);
  expect(await gain({ inextensible: false }, { substeps: 6, inextensible: true })).toBeLessThan(
    0.001,
  );
  expect(await gain({}, { substeps: 6, inextensible: false })).toBeGreaterThan(0.02);
  // Relaxed links are given more substeps, if they are not told how many.
  expect(await gain({ inextensible: false })).toBeLessThan(0.005);
});

test.each([0.15, 0.6])("a yarn of %d kg/m² stretches by Hooke's law", async (density) => {
  const [n, stretch] = [20, 0.01];
  const world = await createWorld({ floor: null });
  const compliance = { stretch, shear: 1000, bend: 1000 };
  const options = { orientation: 'vertical', pins: range(n), tethers: false, damping: 8 };
  const sheet = world.addSheet(levelSheet(n, { ...options, compliance, density }));
  world.step(240);
  const weight = (9.81 * density) / n ** 2;
  expect((-lowest(sheet) - 1) / (stretch * weight * ((n * (n - 1)) / 2))).toBeCloseTo(1, 1);
});

test('a yarn buckles when its pins close in, and does not shorten', async () => {
  const world = await createWorld({ gravity: [0, 0, 0], floor: null });
  const options = { rows: 2, height: 0.05, pins: [0, 20, 21, 41], damping: 5 };
  const strip = world.addSheet(levelSheet(21, options));
  for (let tick = 1; tick <= 240; tick++) {
    for (const row of [0, 1]) {
      strip.pin(21 * row + 20, [1 - 0.4 * Math.min(1, tick / 120), 0, 0.05 * row]);
    }
    world.step();
  }
  expect(most(points(strip.particles()).map(([, y]) => Math.abs(y)))).toBeGreaterThan(0.05);
  expect(strip.metrics().stretchMax).toBeLessThan(0.01);
});

test.each([
  ['tube', meshOf(new CylinderGeometry(0.2, 0.3, 1, 30, 60, true)), ([, y]) => y > 0.499],
  ['irregular disc', discOfTriangles(0.5, 20, 0.5), ([x]) => x > 0.4],
])('a hanging %s gains far less length than with relaxed links', async (_name, mesh, isPinned) => {
  const rest = points(Float64Array.from(mesh.positions));
  const pins = range(rest.length).filter((vertex) => isPinned(rest[vertex]));
  const gains = [];
  for (const inextensible of [true, false]) {
    const world = await createWorld({ floor: null });
    const options = { pins, substeps: 6, inextensible, tethers: false, damping: 4 };
    const cloth = world.addCloth({ ...mesh, ...options });
    world.step(240);
    const now = cloth.particles();
    const gained = [...mesh.indices].map((a, corner) => {
      const b = mesh.indices[corner % 3 === 2 ? corner - 2 : corner + 1];
      return Math.max(0, distance(point(now, a), point(now, b)) / distance(rest[a], rest[b]) - 1);
    });
    gains.push(mean(gained));
  }
  expect(gains[0]).toBeLessThan(0.6 * gains[1]);
});

test.each([32, 64])(
  'a sheet of %i² that can tear bears its weight, and rips when pulled',
  async (n) => {
    const breaksAfter = async (options, pull) => {
      const world = await createWorld({ floor: null });
      const sheet = world.addSheet(levelSheet(n, { tearStrain: 0.5, ...options }));
      for (let tick = 0; tick < 120; tick++) {
        if (pull) sheet.grab(n * n - n / 2, pull(Math.min(1, tick / 60)));
        world.step();
      }
      return sheet.metrics().brokenLinks;
    };
    const curtain = { orientation: 'vertical', pins: range(n) };
    expect(await breaksAfter({ pins: [0, n - 1, n * n - n, n * n - 1] })).toBe(0);
    expect(await breaksAfter(curtain, (part) => [0.5, -1 + 0.3 * part, 0.6 * part])).toBe(0);
    expect(await breaksAfter(curtain, (part) => [0.5, -1 - 0.3 * part, 0])).toBeGreaterThan(20);
  },
);

test.each([
  ['two corners', [0, 31]],
  ['a frame', range(1024).filter((i) => i < 32 || i >= 992 || i % 32 === 0 || i % 32 === 31)],
])('a sheet that %s hold wider than it is stays still', async (_name, pins) => {
  for (const scale of [1.01, 1.05, 1.5]) {
    const world = await createWorld({ floor: null });
    const sheet = world.addSheet({ position: [0, 0, 0], pins, damping: 3 });
    sheet.pose([scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    world.step(600);
    expect(topSpeed(world, sheet)).toBeLessThan(0.01);
  }
});
