import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { freshModule } from '../../scripts/lib/module.js';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { Playback } from '../../web/replay/playback.js';
import { tickAt } from '../../web/replay/route.js';
import { Engine } from '../../web/sim/engine.js';
import { createWorld } from '../../web/sim/index.js';
import { World } from '../../web/sim/world.js';
import { distance, gridOfTriangles, levelSheet, line, PINNED, point, SMALL } from '../support.js';

async function createFreshWorld(options) {
  const module = await WebAssembly.compile(readFileSync(freshModule));
  return new World(await Engine.start(module), options);
}

function playDefaultRoute(world, ghost) {
  for (const event of ghostDefinition.defaultRoute.events) {
    world.step(tickAt(event.t) - world.ticks);
    ghostDefinition.act(ghost, event);
  }
  world.step(540 - world.ticks);
}

describe.each([
  ['committed', createWorld],
  ['freshly built', createFreshWorld],
])('the %s module gives the hash of the native build', (_name, create) => {
  test('for the ghost', async () => {
    const world = await create({});
    playDefaultRoute(world, world.addGhost());
    expect(world.hash()).toBe(PINNED.ghost);
  });

  test('for a ghost that wears a sheet, and flies', async () => {
    const world = await create({});
    const cloth = world.addSheet(levelSheet(16, { position: [0, 0.5, 0] }));
    world.addGhost({ cloth, yaw: 0 }).flyTo([2, 2, 1]);
    world.step(150);
    expect(world.hash()).toBe(PINNED.worn);
  });

  test('for a sheet', async () => {
    const world = await create({ wind: [1, 0, 3] });
    const placement = { position: [0, 0.5, 0], orientation: 'horizontal', pins: [0, 20] };
    world.addSheet({
      columns: 21,
      rows: 17,
      iterations: 2,
      pressure: 0.25,
      selfCollision: true,
      ...placement,
    });
    world.addCollider({
      shape: 'box',
      size: [0.5, 0.3, 0.3],
      radius: 0.05,
      position: [0.5, 0.1, 0.4],
    });
    world.step(180);
    expect(world.hash()).toBe(PINNED.sheet);
  });

  test('for every kind of contact', async () => {
    const world = await create({ seed: 3 });
    world.addCollider({ shape: 'mesh', ...gridOfTriangles(9, 0.125), position: [0.75, -1, 1] });
    world.addCollider({
      shape: 'capsule',
      length: 0.5,
      radius: 0.125,
      endRadius: 0.0625,
      position: [1.25, 0.5, 0.5],
    });
    const bodyCollision = true;
    world.addGhost({ ...SMALL, solid: true, bodyCollision }).steer(1, 1);
    world.addSheet({
      columns: 16,
      rows: 16,
      position: [0.5, 2, 0.25],
      orientation: 'horizontal',
      selfCollision: true,
      bodyCollision,
    });
    world.addRope({
      controlPoints: line([0, 2.25, 0.75], [2, 2.25, 0.75]),
      prewarm: false,
      bodyCollision,
    });
    world.step(120);
    expect(world.hash()).toBe(PINNED.contact);
  });

  test('for a mesh that is cut and torn', async () => {
    const world = await create({ wind: [0, 0, 2] });
    const cloth = world.addCloth({
      ...gridOfTriangles(12, 1 / 8),
      pins: [0, 11],
      tearStrain: 0.25,
      gusts: 0.5,
    });
    cloth.cut([0.25, 1.5, -1], [0.25, 1.5, 1], [0.75, 1.25, 0]);
    cloth.grab(138, [0.5, 0, 1]);
    world.step(120);
    expect(world.hash()).toBe(PINNED.mesh);
  });

  test('for an irregular mesh of a stiff fabric, on a turning pose', async () => {
    const world = await create({});
    const mesh = gridOfTriangles(10, 1 / 8);
    for (let vertex = 0; vertex < 100; vertex++)
      mesh.positions[3 * vertex] += ((vertex * 7) % 5) / 64;
    const cloth = world.addCloth({
      ...mesh,
      pins: [0, 9],
      bendingLength: 0.0625,
      density: 0.5,
      inertia: { linear: 0.5, angular: 0.5 },
      pressure: 2,
      selfCollision: true,
      maxDistance: 0.25,
    });
    cloth.pose([1, 0, 0.125, 0, 0, 1, 0, 0, -0.125, 0, 1, 0, 0, 0, 0, 1]);
    world.step(30);
    cloth.tune({ maxDistance: Number.POSITIVE_INFINITY });
    cloth.unpin(9);
    world.step(60);
    expect(world.hash()).toBe(PINNED.fabric);
  });

  test('for a rope', async () => {
    const world = await create({});
    world.addCollider({ shape: 'sphere', radius: 0.5, position: [1, 1, 0.125] });
    world.addRope({ controlPoints: line([0, 2, 0], [3, 2, 0]), pins: [{ at: 0 }], prewarm: false });
    world.step(180);
    expect(world.hash()).toBe(PINNED.rope);
  });
});

test.each([30, 60, 144])('a display of %i Hz reaches the same state', async (hertz) => {
  const play = await Playback.start(ghostDefinition, ghostDefinition.defaultRoute);
  let frames = 0;
  for (; !play.finished; frames++) play.advanceAlongRoute(1 / hertz);
  expect(frames).toBe(9 * hertz);
  expect(play.world.hash()).toBe(PINNED['ghost-scene']);
});

test('advance(0) changes nothing, and advance(1800) runs a few ticks only', async () => {
  const world = await createWorld();
  const ghost = world.addGhost(SMALL);
  world.step(10);
  const before = [world.hash(), [...ghost.mesh.positions]];
  world.advance(0);
  expect([world.hash(), [...ghost.mesh.positions]]).toEqual(before);
  world.advance(1800);
  expect(world.ticks).toBe(16);
  world.advance(1 / 60);
  expect(world.ticks).toBe(17);
});

test('the hash sees the seed, the wind, pending input and tuning', async () => {
  const changes = [
    () => {},
    (world) => world.setWind([1, 0, 0]),
    (_world, ghost) => ghost.steer(1, 0),
    (_world, ghost) => ghost.hop(),
    (_world, ghost) => ghost.place([1, ghost.position[1], 0]),
    (_world, ghost) => ghost.tune({ aero: 1 }),
    (_world, ghost) => ghost.grab(900, [1, 1, 1]),
    (world) => world.addCollider({ shape: 'sphere' }).moveTo([1, 0, 0]),
  ];
  const hashes = new Set();
  for (const seed of [1, 2]) {
    for (const change of changes) {
      const world = await createWorld({ seed });
      change(world, world.addGhost(SMALL));
      hashes.add(world.hash());
    }
  }
  expect(hashes.size).toBe(2 * changes.length);
});

test('reset gives back the world as it was created, and the same future', async () => {
  const world = await createWorld({ wind: [0, 0, 1] });
  const ghost = world.addGhost(SMALL);
  world.addSheet({ columns: 5, rows: 5, position: [3, 9, 0] });
  const ball = world.addCollider({ shape: 'sphere', position: [2, 0, 0] });
  const created = world.hash();
  playDefaultRoute(world, ghost);
  const played = world.hash();

  world.setWind([5, 0, 0]);
  ghost.steer(0, 1);
  ghost.hop();
  ghost.tune({ shapeMemory: 0.2, hoverHeight: 1, creases: 3, selfCollision: false });
  ghost.grab(900, [1, 1, 1]);
  ball.moveTo([1, 0.3, 0]);
  world.advance(0.11);
  world.reset();
  expect([world.ticks, world.hash()]).toEqual([0, created]);
  playDefaultRoute(world, ghost);
  expect(world.hash()).toBe(played);
});

test('ten kilometres out, the ghost moves just as it does at the start', async () => {
  const [near, far] = await Promise.all(
    [0, 10_000].map(async (x) => {
      const world = await createWorld();
      const ghost = world.addGhost(SMALL);
      ghost.place([x, ghost.position[1], 0]);
      playDefaultRoute(world, ghost);
      return ghost;
    }),
  );
  expect(far.mesh.positions).toEqual(near.mesh.positions);
  expect(distance(point(far.particles(), 0), point(near.particles(), 0))).toBeCloseTo(10_000, 6);
});
