// Forces within a cloth, pressure among them, neither move it as a whole nor burst it.
import { IcosahedronGeometry, SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import {
  areaOf,
  cross,
  discOfTriangles,
  least,
  meshOf,
  minus,
  most,
  points,
  range,
  topSpeed,
  trianglesOf,
} from '../support.js';

const IN_SPACE = { gravity: [0, 0, 0], floor: null };
const NO_AIR = { damping: 0, aero: 0 };
const sum = (vectors) =>
  range(3).map((axis) => vectors.reduce((total, each) => total + each[axis], 0));
const scaled = (vector, scale) => vector.map((part) => part * scale);

/** Returns what measures the next tick's momentum and angular momentum, for each kilogram. */
function momentumMeter(world, cloth) {
  const areas = trianglesOf(cloth).map((each) => Math.hypot(...areaOf(each)));
  const whole = 3 * areas.reduce((a, b) => a + b);
  const masses = areas.flatMap((area) => Array(3).fill(area / whole));
  return () => {
    const before = trianglesOf(cloth).flat();
    world.step();
    const momenta = trianglesOf(cloth)
      .flat()
      .map((now, corner) => scaled(minus(now, before[corner]), 60 * masses[corner]));
    return [sum(momenta), sum(momenta.map((each, corner) => cross(before[corner], each)))];
  };
}

test.each([
  {},
  { inextensible: false, substeps: 12 },
  { bendingLength: 0.05 },
  { compliance: { bend: 0.5 } },
])('a cloth that is thrown in space keeps its momentum and its spin, with %j', async (fabric) => {
  const world = await createWorld(IN_SPACE);
  const cloth = world.addCloth({ ...discOfTriangles(0.5, 10, 0.3), ...NO_AIR, ...fabric });
  const measure = momentumMeter(world, cloth);
  cloth.grab(300, [0, 0.5, 0.5]);
  world.step(6);
  cloth.release();
  world.step(60);
  const thrown = measure();
  world.step(240);
  for (const [kind, now] of measure().entries()) {
    expect(Math.hypot(...thrown[kind])).toBeGreaterThan(0.05);
    expect(Math.hypot(...minus(now, thrown[kind])) / Math.hypot(...thrown[kind])).toBeLessThan(
      0.02,
    );
  }
});

test.each([{}, { inextensible: false, substeps: 12 }])(
  'a lopsided balloon in space stays put, with %j',
  async (fabric) => {
    const world = await createWorld(IN_SPACE);
    const shape = new IcosahedronGeometry(0.3, 5).scale(1, 1.5, 0.8).rotateZ(1);
    const balloon = world.addCloth({ ...meshOf(shape), pressure: 60, ...NO_AIR, ...fabric });
    const measure = momentumMeter(world, balloon);
    world.step(300);
    for (const momentum of measure()) expect(Math.hypot(...momentum)).toBeLessThan(1e-3);
  },
);

test.each([
  ['icosphere', new IcosahedronGeometry(0.3, 7)],
  ['sphere of quads', new SphereGeometry(0.3, 32, 16)],
])('a balloon that is an %s comes to rest on the floor', async (_name, shape) => {
  const world = await createWorld({ floor: -0.32 });
  const balloon = world.addCloth({ ...meshOf(shape), pressure: 50 });
  world.step(900);
  expect(topSpeed(world, balloon)).toBeLessThan(0.02);
});

test.each([
  {},
  { inextensible: false, substeps: 12 },
  { inextensible: false, substeps: 3 },
  { density: 0.005 },
])('the highest pressure does not burst a fine balloon, with %j', async (fabric) => {
  const world = await createWorld(IN_SPACE);
  const shape = meshOf(new IcosahedronGeometry(0.3, 15));
  const balloon = world.addCloth({ ...shape, pressure: 100, ...fabric });
  world.step(90);
  const radii = points(balloon.particles()).map((each) => Math.hypot(...each));
  expect(least(radii)).toBeGreaterThan(0.28);
  expect(most(radii)).toBeLessThan(0.34);
  expect(topSpeed(world, balloon)).toBeLessThan(0.05);
});
