// A fabric's weight and friction, its motion limits and inertia, and what lifts it or topples it.
import { Matrix4, Mesh, PlaneGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { ClothMesh } from '../../web/three/index.js';
import { distance, levelSheet, mean, most, point, points, range } from '../support.js';

const meanOf = (body, axis) => mean(points(body.particles()).map((each) => each[axis]));

test.each([0.005, 0.05, 0.15, 0.9])(
  'a level sheet of %d kg/m² falls at its terminal speed',
  async (density) => {
    const world = await createWorld({ floor: null });
    const sheet = world.addSheet(levelSheet(4, { density, damping: 0 }));
    world.step(90);
    const before = meanOf(sheet, 1);
    world.step(6);
    // Drag is half the air's density of 1.2 kg/m³, times the speed squared.
    const terminal = Math.sqrt((density * 9.81) / 0.6);
    expect((10 * (before - meanOf(sheet, 1))) / terminal).toBeCloseTo(1, 2);
  },
);

test.each([0, 0.2, 0.6])(
  "a sheet of friction %d slides on a slope by Coulomb's law",
  async (friction) => {
    const world = await createWorld({ gravity: [4, -10, 0] });
    const sheet = world.addSheet(
      levelSheet(6, { position: [0, 0.002, 0], friction, damping: 0, aero: 0 }),
    );
    world.step(60);
    expect(meanOf(sheet, 0) - 0.5).toBeCloseTo(Math.max(0, 4 - 10 * friction) / 2, 1);
  },
);

test('friction holds one layer of a cloth on another', async () => {
  const slide = async (friction) => {
    // Two squares of one mesh. The lower is pinned, and the upper lies on it.
    const layers = [
      new PlaneGeometry(1.2, 0.6, 48, 24).rotateX(-Math.PI / 2),
      new PlaneGeometry(0.22, 0.22, 7, 7).rotateX(-Math.PI / 2).translate(-0.3, 0.045, 0),
    ].map((layer) => [...layer.toNonIndexed().getAttribute('position').array]);
    const world = await createWorld({ floor: null, gravity: [8, -10, 0] });
    const pins = range(layers[0].length / 3);
    const cloth = world.addCloth({
      positions: layers.flat(),
      pins,
      selfCollision: true,
      friction,
      tethers: false,
    });
    world.step(40);
    return mean(
      points(cloth.particles())
        .slice(pins.length)
        .map(([x]) => x + 0.3),
    );
  };
  expect(await slide(0)).toBeGreaterThan(2 * (await slide(2)));
});

const swing = (tick) => new Matrix4().makeTranslation(Math.sin(tick / 12), 0, 0);
const turn = (tick) => new Matrix4().makeRotationY(2 * Math.sin(tick / 10));

/** Poses a curtain for two seconds. Returns how far each particle ever was from its posed place. */
async function strayed(options, poseAt, midway = {}) {
  const world = await createWorld({ floor: null });
  const sheet = world.addSheet({
    columns: 16,
    rows: 16,
    position: [-0.5, 0, 0],
    pins: range(16),
    ...options,
  });
  const rest = points(sheet.particles());
  const furthest = rest.map(() => 0);
  for (let tick = 1; tick <= 120; tick++) {
    if (tick === 60) sheet.tune(midway);
    sheet.pose(poseAt(tick).elements);
    world.step();
    if (tick < 60) continue;
    for (const [particle, now] of points(sheet.particles()).entries()) {
      const posed = new Vector3(...rest[particle]).applyMatrix4(poseAt(tick)).toArray();
      furthest[particle] = Math.max(furthest[particle], distance(now, posed));
    }
  }
  return furthest;
}

test('maxDistance keeps each vertex near its posed place, from the tick that it is given', async () => {
  expect(most(await strayed({}, swing))).toBeGreaterThan(0.5);
  expect(most(await strayed({ maxDistance: 0.1 }, swing))).toBeCloseTo(0.1, 4);
  expect(most(await strayed({}, turn, { maxDistance: 0.2 }))).toBeCloseTo(0.2, 4);
  const lifted = await strayed({ maxDistance: 0 }, swing, {
    maxDistance: Number.POSITIVE_INFINITY,
  });
  expect(most(lifted)).toBeGreaterThan(0.1);
  const maxDistance = range(256).map((particle) => 0.01 * Math.floor(particle / 16));
  const furthest = await strayed({ maxDistance }, swing);
  expect(most(furthest.map((each, particle) => each - maxDistance[particle]))).toBeLessThan(1e-5);
  expect(furthest[250]).toBeCloseTo(0.15, 3);
});

test('a ClothMesh with no pins stays within maxDistance of the object that it follows', async () => {
  const world = await createWorld({ floor: null });
  const source = new Mesh(new PlaneGeometry(1, 1, 6, 6));
  const cloth = new ClothMesh(world, source, { maxDistance: 0.05, damping: 20 });
  source.position.x = 1;
  world.step(240);
  const middle = point(cloth.body.particles(), 24);
  expect(distance(middle, [1, 0, 0])).toBeLessThan(0.0501);
  expect(middle[1]).toBeLessThan(-0.03);
});

test.each([-1, Number.NaN, '1', [1, 2], Array(4).fill(-1)])(
  'a maxDistance of %j is refused, and changes nothing',
  async (maxDistance) => {
    const world = await createWorld();
    const sheet = world.addSheet({ columns: 2, rows: 2 });
    const hash = world.hash();
    expect(() => world.addSheet({ columns: 2, rows: 2, maxDistance })).toThrow(/maxDistance/);
    expect(() => sheet.tune({ damping: 1, maxDistance })).toThrow(/maxDistance/);
    expect(world.hash()).toBe(hash);
  },
);

test.each([
  ['linear', 'angular', swing],
  ['angular', 'linear', turn],
])('%s inertia scales how much of that motion the cloth feels', async (own, other, poseAt) => {
  const lag = async (inertia) => most(await strayed({ inertia }, poseAt));
  const full = await lag({});
  expect(await lag({ [own]: 0 })).toBeLessThan(0.02);
  expect(await lag({ [own]: 0.25 })).toBeGreaterThan(0.05);
  expect(await lag({ [own]: 0.25 })).toBeLessThan(0.6 * full);
  expect(await lag({ [other]: 0 })).toBeGreaterThan(0.8 * full);
});

test.each([
  [64, 1, {}],
  [100, 1, {}],
  [48, 0.2, {}],
  [32, 1, { density: 5 }],
  [64, 1, { inextensible: false, substeps: 12 }],
  [64, 1, { tearStrain: 0.5 }],
])('a grab lifts a sheet of %i² and %d m whole, with %j', async (n, size, fabric) => {
  const world = await createWorld();
  const sheet = world.addSheet(
    levelSheet(n, { width: size, height: size, position: [0, 0.002, 0], ...fabric }),
  );
  const held = (n / 2) * n + n / 2;
  const [x, , z] = point(sheet.particles(), held);
  for (let tick = 1; tick <= 150; tick++) {
    sheet.grab(held, [x, 1.5 * Math.min(1, tick / 60), z]);
    world.step();
  }
  expect(point(sheet.particles(), held)[1]).toBeGreaterThan(1.45);
  expect(point(sheet.particles(), 0)[1]).toBeGreaterThan(0.5);
  expect(sheet.metrics().brokenLinks).toBe(0);
});

test('an upright sheet falls over, in a way that its seed decides and that cannot be seen before', async () => {
  const ends = [];
  for (const seed of [1, 2]) {
    const world = await createWorld({ seed });
    const sheet = world.addSheet();
    world.step(15);
    expect(most(points(sheet.particles()).map(([, , z]) => Math.abs(z)))).toBeLessThan(1e-4);
    world.step(345);
    expect(most(points(sheet.particles()).map(([, y]) => y))).toBeLessThan(0.2);
    ends.push(point(sheet.particles(), 0));
  }
  expect(distance(...ends)).toBeGreaterThan(0.01);
});
