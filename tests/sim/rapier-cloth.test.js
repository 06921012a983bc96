// Cloth and ghosts among Rapier's bodies, on the newest and the oldest version that the adapter declares.
import NEWEST from '@dimforge/rapier3d-compat';
import OLDEST from 'rapier-oldest';
import { beforeAll, describe, expect, test } from 'vitest';
import { RapierCoupling } from '../../web/rapier/index.js';
import { createWorld } from '../../web/sim/index.js';
import { along, least, line, mean, most, points, range, SMALL, sheetOver } from '../support.js';

const G = 9.81;
const xyz = ([x, y, z]) => ({ x, y, z });
const CORNERS = new Float32Array(
  range(8).flatMap((i) => [1, 2, 4].map((bit) => (i & bit ? 0.3 : -0.3))),
);
const ROOF = [
  new Float32Array([-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 0.2, 0]),
  new Uint32Array([0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0]),
];
/** Hills of 4×8 m that differ along x and z, so that a field that is read transposed fails. */
const hills = (n) => [
  n,
  n / 2,
  new Float32Array(
    range((n + 1) * (n / 2 + 1)).map(
      (i) => Math.sin((14 * (i % (n + 1))) / n) + 2 * Math.cos((9 * Math.floor(i / (n + 1))) / n),
    ),
  ),
  { x: 4, y: 0.08, z: 8 },
];

describe.each([
  ['0.21', NEWEST],
  ['0.12', OLDEST],
])('Rapier %s', (version, RAPIER) => {
  const { ColliderDesc, RigidBodyDesc } = RAPIER;
  beforeAll(() => RAPIER.init());

  async function coupledWorlds(gravity = -G) {
    const world = await createWorld({ floor: null, gravity: [0, gravity, 0] });
    const rapier = new RAPIER.World({ x: 0, y: gravity, z: 0 });
    const coupling = new RapierCoupling(world, rapier);
    const addBody = (shape, place, description = RigidBodyDesc.dynamic()) => {
      const body = rapier.createRigidBody(description.setTranslation(...place));
      rapier.createCollider(shape, body);
      return body;
    };
    const addGround = () =>
      addBody(ColliderDesc.cuboid(50, 0.5, 50), [0, -0.5, 0], RigidBodyDesc.fixed());
    return { world, rapier, coupling, addBody, addGround };
  }

  const SHAPES = {
    ball: () => ColliderDesc.ball(0.4),
    cuboid: () => ColliderDesc.cuboid(0.3, 0.2, 0.4),
    'round cuboid': () => ColliderDesc.roundCuboid(0.2, 0.2, 0.3, 0.08),
    capsule: () => ColliderDesc.capsule(0.1, 0.3),
    cylinder: () => ColliderDesc.cylinder(0.2, 0.3),
    'round cylinder': () => ColliderDesc.roundCylinder(0.2, 0.3, 0.03),
    cone: () => ColliderDesc.cone(0.1, 0.6),
    hull: () => ColliderDesc.convexHull(CORNERS),
    triangle: () => ColliderDesc.triangle(xyz([-2, 0, -2]), xyz([0, 0, 2]), xyz([2, 0, -2])),
    'triangle mesh': () => ColliderDesc.trimesh(...ROOF),
    'height field': () => ColliderDesc.heightfield(...hills(32)),
    'half space': () => new ColliderDesc(new RAPIER.HalfSpace(xyz([0, 1, 0]))),
    ...(version !== '0.12' && {
      voxels: () =>
        ColliderDesc.voxels(
          new Int32Array([0, 0, 0, -1, 0, 0, 0, 0, -1, -1, 0, -1]),
          xyz([0.3, 0.3, 0.3]),
        ),
    }),
  };

  test.each(Object.keys(SHAPES))("cloth lies on a %s, by Rapier's own rays", async (name) => {
    const { world, rapier } = await coupledWorlds();
    const tilt = { x: 0.03, y: 0.2, z: 0, w: Math.sqrt(1 - 0.03 ** 2 - 0.2 ** 2) };
    const solid = rapier.createCollider(SHAPES[name]().setTranslation(0, 1, 0).setRotation(tilt));
    const sheet = world.addSheet(sheetOver(14, 0.7, 1.5, { friction: 1 }));
    const met = new Set();
    sheet.on('collision', ({ collider }) => met.add(collider));
    world.step(100);
    const heights = points(sheet.particles()).flatMap(([x, y, z]) => {
      const hit = solid.castRay(new RAPIER.Ray({ x, y: 3, z }, { x: 0, y: -1, z: 0 }), 9, true);
      // Beside a steep side, cloth may hang under the rim.
      return hit >= 0 && Math.hypot(x, z) < 0.25 ? [y - (3 - hit)] : [];
    });
    expect(least(heights)).toBeGreaterThan(0);
    expect(least(heights)).toBeLessThan(0.02);
    expect([...met]).toEqual([solid]);
  });

  test('a rope lies along a height field', async () => {
    const { world, rapier } = await coupledWorlds();
    const field = rapier.createCollider(ColliderDesc.heightfield(...hills(128)));
    const rope = world.addRope({ controlPoints: line([-1, 0.5, -3], [1, 0.5, 3]), prewarm: false });
    world.step(150);
    const gaps = points(rope.particles()).map(
      ([x, y, z]) =>
        y - 3 + field.castRay(new RAPIER.Ray({ x, y: 3, z }, { x: 0, y: -1, z: 0 }), 9, true),
    );
    expect(least(gaps)).toBeGreaterThan(0.02);
    expect(mean(gaps)).toBeLessThan(0.04);
  });

  /** A slack sheet of 1.5 m at y = 1, held all round. */
  function addNet(world, n) {
    const pins = range(n * n).filter((i) =>
      [i % n, Math.floor(i / n)].some((at) => at % (n - 1) === 0),
    );
    const net = world.addSheet(sheetOver(n, 1.5, 1, { pins, density: 0.4 }));
    const flat = points(net.particles());
    const place = (scale, y) => {
      for (const pin of pins) net.pin(pin, [scale * flat[pin][0], y, scale * flat[pin][2]]);
    };
    for (let tick = 1; tick <= 30; tick++) world.step() ?? place(1 - tick / 600, 1);
    return { net, lift: (y) => place(0.95, y) };
  }

  test.each([
    ['ball', 0.1, 16],
    ['ball', 10, 24],
    ['cube', 1, 20],
  ])('a net catches a %s of %f kg, which gains no energy', async (kind, mass, n) => {
    const { world, addBody } = await coupledWorlds();
    addNet(world, n);
    const shape = kind === 'ball' ? ColliderDesc.ball(0.15) : ColliderDesc.cuboid(0.12, 0.12, 0.12);
    const body = addBody(shape.setMass(mass), [0.1, 2, 0.05]);
    const heights = range(360).map(() => {
      world.step();
      const { y } = body.translation();
      expect(y + Math.hypot(...Object.values(body.linvel())) ** 2 / (2 * G)).toBeLessThan(2.01);
      return y;
    });
    expect(least(heights)).toBeGreaterThan(0.5);
    expect(most(heights.slice(-60))).toBeLessThan(1.15);
  });

  test.each([0.1, 10])('a net that is jerked up throws a ball of %f kg', async (mass) => {
    const { world, addBody } = await coupledWorlds();
    const { lift } = addNet(world, 16);
    const ball = addBody(ColliderDesc.ball(0.15).setMass(mass), [0, 1.05, 0]);
    world.step(180);
    const rest = ball.translation().y;
    // It gathers speed evenly, up to 4 m/s over 1 m.
    for (let tick = 1; tick <= 30; tick++) lift(1 + (tick / 30) ** 2) ?? world.step();
    const peak = most(range(45).map(() => world.step() ?? ball.translation().y));
    expect((peak - rest - 1) / (4 ** 2 / (2 * G))).toBeGreaterThan(0.75);
    expect((peak - rest - 1) / (4 ** 2 / (2 * G))).toBeLessThan(1.25);
  });

  test('cloth wakes when the collider under it goes', async () => {
    const { world, rapier, addGround } = await coupledWorlds();
    addGround();
    const table = rapier.createCollider(ColliderDesc.cuboid(1, 0.25, 1).setTranslation(0, 0.25, 0));
    const sheet = world.addSheet(sheetOver(8, 0.5, 0.55));
    world.step(180);
    expect(sheet.asleep).toBe(true);
    rapier.removeCollider(table, true);
    world.step(120);
    expect(most(along(sheet, 1))).toBeLessThan(0.1);
  });

  test.each([
    [0.5, true],
    [200, false],
  ])('a ghost meets a crate of %f kg, and pushes it: %s', async (mass, isPushed) => {
    const { world, addBody, addGround } = await coupledWorlds();
    addGround();
    const crate = addBody(ColliderDesc.cuboid(0.4, 0.6, 1.5).setMass(mass), [2, 0.6, 0]);
    const ghost = world.addGhost(SMALL);
    ghost.steer(1, 0);
    world.step(150);
    expect(crate.translation().x > 2.5).toBe(isPushed);
    expect(ghost.position[0] > 1.6).toBe(isPushed);
  });

  test('a ghost rides a moving platform', async () => {
    const { world, addBody } = await coupledWorlds();
    const platform = addBody(
      ColliderDesc.cuboid(2, 0.1, 2),
      [0, -0.1, 0],
      RigidBodyDesc.kinematicVelocityBased(),
    );
    const ghost = world.addGhost({ ...SMALL, bobHeight: 0 });
    world.step(30);
    const [, height] = ghost.position;
    platform.setLinvel(xyz([1.5, 0.3, -0.5]), true);
    world.step(180);
    const { x, y, z } = platform.translation();
    expect(Math.hypot(ghost.position[0] - x, ghost.position[2] - z)).toBeLessThan(0.3);
    expect(Math.abs(ghost.position[1] - (y + 0.1) - height)).toBeLessThan(0.15);
  });
});
