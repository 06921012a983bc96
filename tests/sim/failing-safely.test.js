// What contact cannot satisfy stays calm, and costs a bounded amount of work.
import { BoxGeometry, CapsuleGeometry, CylinderGeometry, SphereGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { crossings, surfaceOf, trianglesIn } from '../crossings.js';
import { Random } from '../soak/random.js';
import { along, least, most, range, sheetOver, topSpeed } from '../support.js';

const MEETS = { bodyCollision: true, selfCollision: true };

test.each([0.005, 0.02, 0.06])(
  'a box that is set %f m into a table pins its cloth calmly',
  async (overlap) => {
    const world = await createWorld();
    world.addCollider({ shape: 'box', size: [2, 0.2, 2], position: [0, 0.9, 0] });
    const cloth = world.addSheet(sheetOver(24, 1, 1.003));
    const box = world.addCollider({ shape: 'box', size: [0.4, 0.4, 0.4], position: [0, 1.3, 0] });
    for (const tick of range(30)) {
      box.moveTo([0, 1.3 - ((0.1 + overlap) * (tick + 1)) / 30, 0]);
      world.step();
    }
    world.step(150);
    expect(cloth.asleep).toBe(true);
    expect(least(along(cloth, 1))).toBeGreaterThanOrEqual(1);
    expect(cloth.metrics().stretchMax).toBeLessThan(0.2);
  },
);

test.each([
  [24, 24],
  [24, 17],
])('sheets of %i² and %i² that are made in one place part calmly', async (...sizes) => {
  const world = await createWorld();
  const [first, second] = sizes.map((n) =>
    world.addSheet({ columns: n, rows: n, position: [0, 2, 0], pins: [0, n - 1], ...MEETS }),
  );
  const speeds = range(240).map(() => topSpeed(world, first));
  // Layers that overlap part by under 2 cm in a tick.
  expect(most(speeds)).toBeLessThan(1.2);
  expect(speeds.at(-1)).toBeLessThan(0.05);
  expect(first.metrics().stretchP99).toBeLessThan(0.05);
  expect(crossings(surfaceOf(first), surfaceOf(second))).toBe(0);
});

test.each([false, true])(
  'a sleeve that starts partly in shells that overlap comes out (open: %s)',
  async (isOpen) => {
    const parts = [
      new CapsuleGeometry(0.1, 0.8, 6, 16),
      new SphereGeometry(0.16, 24, 16, 0, 2 * Math.PI, 0, isOpen ? 2.8 : Math.PI).translate(
        0.03,
        0,
        0,
      ),
      new BoxGeometry(0.2, 0.2, 0.26).translate(0, 0.12, 0),
    ];
    const limb = trianglesIn(
      mergeGeometries(parts)
        .rotateZ(Math.PI / 2)
        .translate(0, 1, 0),
    );
    const world = await createWorld();
    world.addCollider({ shape: 'mesh', ...limb });
    const tube = new CylinderGeometry(0.18, 0.18, 0.6, 32, 16, true).rotateZ(Math.PI / 2);
    const sleeve = world.addCloth({ ...trianglesIn(tube.translate(0, 0.98, 0)), damping: 2 });
    expect(crossings(surfaceOf(sleeve), limb)).toBeGreaterThan(20);
    world.step(300);
    expect(crossings(surfaceOf(sleeve), limb)).toBe(0);
    expect(sleeve.metrics().stretchP99).toBeLessThan(0.1);
    expect(topSpeed(world, sleeve)).toBeLessThan(0.05);
  },
);

const addSolids = (count, make) => (world, random) => {
  for (const _ of range(count))
    world.addCollider({ ...make(), position: random.vector(0.3, [0, 1, 0]) });
};

test.each([
  ['a thousand needles', addSolids(1000, () => ({ shape: 'capsule', radius: 0.002, length: 1 }))],
  [
    'a hundred meshes',
    addSolids(100, () => ({ shape: 'mesh', ...trianglesIn(new SphereGeometry(0.3, 12, 8)) })),
  ],
  [
    'twelve sheets through each other',
    (world, random) => {
      for (const _ of range(12))
        world.addSheet({
          columns: 16,
          rows: 16,
          position: random.vector(0.01, [-0.5, 1.5, 0]),
          ...MEETS,
        });
    },
  ],
])("among %s, a tick's work reaches its bound and keeps to it", async (_name, fill) => {
  const world = await createWorld();
  const sheet = world.addSheet(sheetOver(20, 1, 1, MEETS));
  fill(world, new Random(1));
  const ratios = range(40).map(() => {
    world.step();
    const { freeMotion, total } = world.work();
    return total / freeMotion;
  });
  expect(most(ratios)).toBeGreaterThan(6);
  expect(most(ratios)).toBeLessThan(20);
  expect(sheet.particles().every((part) => Math.abs(part) < 10)).toBe(true);
  expect(least(along(sheet, 1))).toBeGreaterThan(0);
});

test("a mesh's work in a tick does not grow with its triangles", async () => {
  const workOn = async (segments) => {
    const world = await createWorld();
    const ball = new SphereGeometry(0.3, 2 * segments, segments).translate(0, 0.6, 0);
    world.addCollider({ shape: 'mesh', ...trianglesIn(ball) });
    world.addSheet(sheetOver(24, 1, 0.95));
    return range(60).reduce((sum) => {
      world.step();
      return sum + world.work().total;
    }, 0);
  };
  expect((await workOn(320)) / (await workOn(100))).toBeLessThan(1.2);
});

test.each(range(6))('a cloth that is made through a curtain falls out of it (%i)', async (seed) => {
  const random = new Random(seed);
  const world = await createWorld();
  const n = 12 + random.below(12);
  const hung = { columns: n, rows: n, position: [-0.5, 1.6, 0], pins: range(n) };
  const curtain = world.addSheet({ ...hung, ...MEETS });
  const roll = new CylinderGeometry(0.04, 0.06, 0.8, 12, 12, true).rotateX(random.between(1, 2));
  const cloth = world.addCloth({ ...trianglesIn(roll.translate(0, 1, 0)), bodyCollision: true });
  expect(crossings(surfaceOf(curtain), surfaceOf(cloth))).toBeGreaterThan(0);
  world.step(120);
  expect(crossings(surfaceOf(curtain), surfaceOf(cloth))).toBe(0);
  expect(curtain.metrics().stretchMax).toBeLessThan(0.05);
});
