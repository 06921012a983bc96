import { Group, Mesh, PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { BodyMesh, ClothMesh, follow } from '../../web/three/index.js';
import { along, distance, least, most, points, range, sheetOver } from '../support.js';

const HUNG = { columns: 12, rows: 12, position: [0, 2, 0], pins: range(12) };
const SLUNG = {
  controlPoints: [{ position: [0, 2, 0] }, { position: [2, 2, 0] }],
  pins: [{ at: 0 }, { at: 1 }],
};

function settle(world, ...bodies) {
  for (let tick = 0; tick < 3000 && !bodies.every(({ asleep }) => asleep); tick++) world.step();
  expect(bodies.map(({ asleep }) => asleep)).not.toContain(false);
}

const furthest = (before, after) =>
  most(points(after).map((point, index) => distance(point, points(before)[index])));

describe.each([
  ['a sheet', (world) => world.addSheet(HUNG), [0.5, 1.3, 0]],
  ['a rope', (world) => world.addRope(SLUNG), [1, 1.7, 0]],
])('%s at rest', (kind, make, [x, y, z]) => {
  const ofKind = (forSheet, forRope) => (kind === 'a sheet' ? forSheet : forRope);

  test('is not moved, meshed or uploaded', async () => {
    const world = await createWorld();
    const body = make(world);
    const { position } = new BodyMesh(body).geometry.attributes;
    settle(world, body);
    const [before, { version }] = [body.particles(), position];
    body.mesh.positions[0] = 123;
    for (const _ of range(50)) world.advance(1 / 45);
    expect(body.particles()).toEqual(before);
    expect([body.asleep, body.mesh.positions[0], position.version]).toEqual([true, 123, version]);
  });

  test.each([
    ['wind', (world) => world.setWind([0, 0, 3])],
    ['gravity', (world) => world.setGravity([0, -9, 2])],
    ['a hand', (_, body) => body.grab(ofKind(100, 5), [x, y, 1])],
    [
      'a pin',
      (_, body) =>
        ofKind(
          () => body.pin(0, [0, 2, 0.1]),
          () => body.pins[0].moveTo([0, 2, 0.1]),
        )(),
    ],
    [
      'the loss of a pin',
      (_, body) =>
        ofKind(
          () => body.unpin(0),
          () => body.pins[0].dispose(),
        )(),
    ],
    ['a tune', (_, body) => body.tune(ofKind({ pressure: 1 }, { stretchiness: 0.4 }))],
    [
      'a cut',
      (_, body) =>
        ofKind(
          () => body.cut([-9, y, -9], [9, y, -9], [0, y, 9]),
          () => body.break(5),
        )(),
    ],
    [
      'a collider that comes',
      (world) => world.addCollider({ shape: 'sphere', radius: 0.4, position: [x, y, z + 0.2] }),
    ],
    ['a collider that moves', (_world, _body, ball) => ball.moveTo([x, y, z])],
    [
      'a collider that jumps',
      (_world, _body, ball) => {
        ball.moveTo([x, y, z + 0.1]);
        ball.teleport();
      },
    ],
  ])('moves in the very next tick for %s', async (_cause, disturb) => {
    const world = await createWorld();
    const ball = world.addCollider({ shape: 'sphere', radius: 0.3, position: [x, y, z + 1.8] });
    const body = make(world);
    settle(world, body);
    const before = body.particles();
    disturb(world, body, ball);
    world.step();
    expect(body.asleep).toBe(false);
    expect(furthest(before, body.particles())).toBeGreaterThan(2e-5);
  });

  test('sleeps on while things happen far away, or are set to what they were', async () => {
    const world = await createWorld();
    const body = make(world);
    const ball = world.addCollider({ shape: 'sphere', position: [9, 1, 0] });
    const near = world.addCollider({ shape: 'sphere', radius: 0.1, position: [x, y, 0.3] });
    settle(world, body);
    for (const tick of range(20)) {
      ball.moveTo([9, 1, tick / 10]);
      near.moveTo([x, y, 0.3]);
      world.addCollider({ shape: 'box', position: [-9, tick, 0] });
      world.setWind([0, 0, 0]);
      world.step();
      expect(body.asleep).toBe(true);
    }
  });

  test('has its sleep in the state, and in its mesh after a restore', async () => {
    const world = await createWorld();
    const body = make(world);
    const play = () => {
      const asleep = range(200).map(() => {
        world.step();
        return body.asleep;
      });
      world.setWind([0, 0, 4]);
      world.step(20);
      return [asleep.indexOf(true), world.hash()];
    };
    world.step(30);
    const drowsy = world.snapshot();
    const first = play();
    expect(first[0]).toBeGreaterThan(0);
    world.restore(drowsy);
    expect(play()).toEqual(first);
    world.reset();
    world.step(30);
    expect(play()).toEqual(first);

    world.restore(drowsy);
    settle(world, body);
    const [sleeping, drawn] = [world.snapshot(), body.mesh.positions.slice()];
    const second = play();
    world.restore(sleeping);
    expect([body.asleep, body.mesh.positions]).toEqual([true, drawn]);
    expect(play()).toEqual(second);
  });
});

test.each([
  ['is removed', ({ table }) => table.dispose()],
  ['jumps far off', ({ table }) => table.moveTo([50, 0.5, 0])],
  ['is in a layer that it no longer meets', ({ sheet }) => sheet.tune({ layers: 2 })],
])('a sheet falls at once when the table under it %s', async (_how, change) => {
  const world = await createWorld();
  const table = world.addCollider({ shape: 'box', position: [0, 0.5, 0] });
  const sheet = world.addSheet(sheetOver(10, 0.6, 1.05));
  settle(world, sheet);
  change({ table, sheet });
  world.step();
  expect(most(along(sheet, 1))).toBeLessThan(1.0015);
});

describe('a sheet that lies on a hammock', () => {
  async function pile() {
    const world = await createWorld();
    const fabric = { bodyCollision: true, damping: 3 };
    const hammock = world.addSheet(sheetOver(16, 1, 1, { ...fabric, pins: [0, 15, 240, 255] }));
    const sheet = world.addSheet(sheetOver(12, 0.5, 1.1, fabric));
    settle(world, hammock, sheet);
    return { world, hammock, sheet };
  }

  test.each([
    ['is disposed', (hammock) => hammock.dispose()],
    ['stops meeting bodies', (hammock) => hammock.tune({ bodyCollision: false })],
    ['is let down', (hammock) => [0, 15, 240, 255].map((pin) => hammock.unpin(pin))],
  ])('falls when that %s', async (_how, change) => {
    const { world, hammock, sheet } = await pile();
    change(hammock);
    world.step();
    expect(sheet.asleep).toBe(false);
    world.step(180);
    expect(most(along(sheet, 1))).toBeLessThan(0.2);
  });

  test('wakes for a rope that falls on it, and holds it up', async () => {
    const { world, sheet } = await pile();
    const controlPoints = [{ position: [-0.2, 3, 0] }, { position: [0.2, 3, 0] }];
    const rope = world.addRope({ controlPoints, pins: [], prewarm: false, bodyCollision: true });
    world.step();
    expect(sheet.asleep).toBe(true);
    world.step(90);
    expect(least(along(rope, 1))).toBeGreaterThan(least(along(sheet, 1)));
  });
});

test.each([
  [1, 9.81],
  [40, 9.81],
  [3, 0.2],
])('a pendulum of %f m under %f m/s² never sleeps at the end of a swing', async (length, g) => {
  const world = await createWorld({ floor: null, gravity: [0, -g, 0] });
  const aside = 0.01 * length;
  const rope = world.addRope({
    controlPoints: [{ position: [0, 0, 0] }, { position: [aside, -length, 0] }],
    pins: [{ at: 0 }],
    ...{ spacing: length / 10, stretchiness: 0, damping: 0, prewarm: false },
  });
  const tips = range(1800).map(() => {
    world.step();
    expect(rope.asleep).toBe(false);
    return along(rope, 0).at(-1);
  });
  expect(least(tips)).toBeLessThan(-aside / 2);
});

test('a swinging sheet sleeps only once it hangs straight, and never in gusts', async () => {
  const world = await createWorld();
  const sheet = world.addSheet({ ...HUNG, orientation: 'horizontal' });
  settle(world, sheet);
  expect(most(along(sheet, 2).map(Math.abs))).toBeLessThan(0.005);
  sheet.tune({ gusts: 1 });
  world.setWind([0, 0, 0.001]);
  world.step(300);
  expect(sheet.asleep).toBe(false);
});

test('cloth and a rope on an object sleep while it is still, and are drawn on it at once', async () => {
  const world = await createWorld();
  const object = new Group().add(new Mesh(new PlaneGeometry(1, 1, 8, 8)));
  object.position.y = 2;
  const cloth = new ClothMesh(world, object.children[0], { pins: ({ y }) => y > 0.49 });
  const rope = world.addRope(SLUNG);
  follow(rope.pins[0], object);
  settle(world, cloth.body, rope);
  const { ticks } = world;
  object.position.z = 0.2;
  world.advance(0.001);
  expect(world.ticks).toBe(ticks);
  expect(cloth.body.mesh.origin[2] + cloth.body.mesh.positions[2]).toBeCloseTo(0.2, 5);
  expect(rope.pins[0].position[2]).toBeCloseTo(0.2, 5);
  world.step();
  expect([cloth.body.asleep, rope.asleep]).toEqual([false, false]);
});
