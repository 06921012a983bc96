// The hash, reset, snapshot and restore, which one list of each body's state drives.
import { Object3D, PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { listTunables } from '../../web/sim/tunables.js';
import { ClothMesh, follow } from '../../web/three/index.js';
import { FITTINGS } from '../soak/fittings.js';
import { Random } from '../soak/random.js';
import { FACTORIES } from '../soak/subjects.js';
import { distance, gridOfTriangles, levelBlade, line, range, SMALL } from '../support.js';

const tunables = {
  ghost: await listTunables('ghost'),
  cloth: await listTunables('cloth'),
  rope: await listTunables('rope'),
};

/** One of every kind of body, two colliders, two stitches, a wind zone and a blade, with all that the soak can do to them. */
async function randomScene(seed) {
  const world = await createWorld({ seed });
  const random = new Random(seed);
  const makers = [
    ...Object.values(FACTORIES),
    FACTORIES.collider,
    FITTINGS.stitch,
    ...Object.values(FITTINGS),
  ];
  const subjects = makers.map((make) => make({ world, random, tunables }));
  const actions = [
    ...subjects.flatMap((subject) => subject.actions),
    () => world.setWind(random.vector(10)),
    () => world.setGravity(random.vector(10)),
  ];
  /** Returns the hash after every frame. The same `playSeed` gives the same play. */
  const play = (playSeed, frames, { resets = false } = {}) => {
    random.restart(playSeed);
    return range(frames).map(() => {
      while (random.chance(0.6)) random.pick(actions)();
      if (resets && random.chance(0.02)) world.reset();
      world.advance(random.pick([0, 0.007, 1 / 60, 0.04]));
      return world.hash();
    });
  };
  const drawn = () =>
    subjects.flatMap(({ body }) => {
      return body ? Object.values(body.mesh).map((array) => array.slice()) : [];
    });
  return { world, play, drawn };
}

describe.each(range(25))('in random scene %i', (seed) => {
  test('a restore, and the same play, give the same hashes and the same meshes', async () => {
    const { world, play, drawn } = await randomScene(seed);
    play(1000 + seed, seed);
    const [snapshot, hash, meshes] = [world.snapshot(), world.hash(), drawn()];
    const [first, firstMeshes] = [play(seed, 40, { resets: true }), drawn()];
    expect(new Set(first).size).toBeGreaterThan(20);
    for (let again = 0; again < 2; again++) {
      world.restore(snapshot);
      expect(world.hash()).toBe(hash);
      expect(drawn()).toEqual(meshes);
      expect(play(seed, 40, { resets: true })).toEqual(first);
      expect(drawn()).toEqual(firstMeshes);
      play(2000 + seed, 15); // the next restore comes back from another future
    }
  });
});

test('a restore goes forwards in time too, and past a reset', async () => {
  const { world, play } = await randomScene(3);
  play(1, 30);
  const snapshot = world.snapshot();
  const future = play(2, 20);
  world.reset();
  world.restore(snapshot);
  expect(play(2, 20)).toEqual(future);
});

test('a restore puts back what follows three.js objects, and shared settings', async () => {
  const world = await createWorld();
  const carrier = new Object3D();
  const shape = new PlaneGeometry(1, 1, 6, 6).translate(0, 2, 0);
  new ClothMesh(world, shape, { pins: ({ y }) => y > 2.49, follow: carrier });
  follow(world.addCollider({ shape: 'sphere', radius: 0.3 }), carrier, [0, 1.7, 0.2]);
  const settings = world.shareRopeSettings({ stretchiness: 0 });
  const rope = world.addRope({ settings, pins: [{ at: 0 }] });
  const play = (firstFrame) => {
    for (let frame = firstFrame; frame < firstFrame + 25; frame++) {
      carrier.position.z = frame / 50;
      world.advance(1 / 45);
    }
    rope.tune({ mass: 0.2 }); // this applies the shared settings anew
    const hash = world.hash();
    settings.tune({ stretchiness: firstFrame / 100 });
    return hash;
  };
  play(0);
  const snapshot = world.snapshot();
  const first = play(25);
  world.restore(snapshot);
  expect(play(25)).toBe(first);
});

test.each([
  ['a body came', (world) => world.addSheet({ columns: 2, rows: 2 })],
  ['a body went', (_world, rope) => rope.dispose()],
  ['a body was replaced by its like', (world, rope) => [rope.dispose(), world.addRope()]],
  ['a collider came', (world) => world.addCollider({ shape: 'sphere' })],
  ['a stitch came', (world, a) => world.addStitch({ a, b: a, pairs: [[0, 5]] })],
  [
    'a wind zone came',
    (world) => world.addWindZone({ position: [0, 0, 0], radius: 1, velocity: [1, 0, 0] }),
  ],
  ['a blade came', (world) => world.addBlade({ handle: [9, 0, 0], tip: [9, 1, 0] })],
])('a restore after %s is an error that changes nothing', async (_what, change) => {
  const world = await createWorld();
  const [ghost, rope] = [world.addGhost(SMALL), world.addRope()];
  const snapshot = world.snapshot();
  world.step(5);
  change(world, rope);
  const before = [world.hash(), world.ticks, ghost.mesh.positions.slice()];
  expect(() => world.restore(snapshot)).toThrow(/added or removed since/);
  expect([world.hash(), world.ticks, ghost.mesh.positions]).toEqual(before);
});

test("another world's snapshot, even a twin's, and what is no snapshot, are refused", async () => {
  const [world, twin] = [await createWorld(), await createWorld()];
  for (const each of [world, twin]) each.addRope();
  world.step(5);
  const before = world.hash();
  expect(() => world.restore(twin.snapshot())).toThrow(/another world/);
  expect(() => world.restore({})).toThrow(/snapshot must be one from world.snapshot/);
  expect(world.hash()).toBe(before);
});

test('the hash tells apart worlds that differ in any one thing that bears on their future', async () => {
  const grid = gridOfTriangles(3, 0.5);
  const skin = (joint) => ({
    joints: range(36).map((slot) => (slot === 0 ? joint : 0)),
    weights: range(36).map((slot) => (slot % 4 ? 0 : 1)),
    jointCount: 2,
  });
  const collider = (options) => (world) => world.addCollider({ shape: 'box', ...options });
  const cloth = (options) => (world) => world.addCloth({ ...grid, pins: [0], ...options });
  const rope = (options) => (world) => world.addRope({ prewarm: false, ...options });
  const ropeAndBall = (ignores) => (world) => {
    const ball = collider({})(world);
    rope({ ignore: ignores ? [ball] : [] })(world);
  };
  const makers = [
    ...[{}, { size: [1, 1, 2] }, { radius: 0.1 }, { friction: 1 }, { layers: 2 }].map(collider),
    ...[{ shape: 'sphere' }, { shape: 'plane' }, { position: [1, 0, 0] }].map(collider),
    collider({ rotation: [0, 0.6, 0, 0.8] }),
    (world) => collider({})(world).teleport(),
    ...[{}, { skin: skin(0) }, { skin: skin(1) }, { substeps: 5, inextensible: false }].map(cloth),
    ...[{ inextensible: false }, { maxDistance: 1 }, { maxDistance: 2 }].map(cloth),
    ...[0.2, 0.3].map((weight) => cloth({ pinWeights: Array(9).fill(weight) })),
    cloth({ indices: [0, 3, 1, 3, 4, 1, ...grid.indices.slice(6)] }),
    (world) => cloth({})(world).teleport(),
    (world) => cloth({})(world).pin(0),
    ...[{}, { substeps: 3 }, { iterations: 3 }, { layers: 1 }, { pins: [{ at: 0 }] }].map(rope),
    ...[false, true].map(ropeAndBall),
    ...[{}, { pairs: [[0, 6]] }, { length: 0.1 }, { breakForce: 9 }].map((more) => (world) => {
      const a = rope({})(world);
      world.addStitch({ a, b: a, pairs: [[0, 5]], ...more });
    }),
    ...[1, 2].map(
      (radius) => (world) =>
        world.addWindZone({ position: [0, 0, 0], radius, velocity: [1, 0, 0] }),
    ),
    ...[1, 2].map(
      (layers) => (world) => world.addBlade({ handle: [0, 0, 0], tip: [0, 1, 0], layers }),
    ),
    ...[{ windScale: 0.5 }, { pins: [{ at: 0, breakForce: 5 }] }].map(rope),
    (world) => rope({})(world).setLength(1),
    (world) => cloth({})(world).pin(0, undefined, { breakForce: 5 }),
    ...[{}, { substeps: 5 }, { iterations: 2 }].map((more) => (world) => {
      world.addGhost({ ...SMALL, ...more });
    }),
  ];
  const hashes = new Map();
  for (const [index, make] of makers.entries()) {
    const world = await createWorld();
    make(world);
    expect(hashes.get(world.hash()), `maker ${index}`).toBeUndefined();
    hashes.set(world.hash(), index);
  }
});

test('the hash does not depend on bodies and colliders that have gone', async () => {
  const hashes = [];
  for (const hadOthers of [false, true]) {
    const world = await createWorld();
    if (hadOthers) world.addGhost(SMALL).dispose();
    if (hadOthers) world.addCollider({ shape: 'box' }).dispose();
    const [ignored, touched] = [0, 1].map((x) => {
      return world.addCollider({ shape: 'sphere', position: [x, 1, 0] });
    });
    world.addRope({ ignore: [ignored], pins: [{ at: 0, object: touched }], ignorePinned: false });
    world.addGhost(SMALL);
    world.step(40);
    hashes.push(world.hash());
  }
  expect(hashes[0]).toBe(hashes[1]);
});

test('a reset of a cloth that has been through everything gives the same future as a new one', async () => {
  const futureOf = async (prelude) => {
    const world = await createWorld({ wind: [0, 0, 2] });
    const sheet = world.addSheet({ columns: 12, rows: 12, pins: [0, 11], tethers: false });
    prelude(world, sheet);
    sheet.tune({ tethers: true });
    world.step(30);
    return world.hash();
  };
  const used = await futureOf((world, sheet) => {
    sheet.tune({ selfCollision: true, tearStrain: 0.2, substeps: 5 });
    sheet.pin(70, [3, 3, 3]);
    sheet.cut(...levelBlade(1));
    world.step(3);
    world.reset();
  });
  expect(used).toBe(await futureOf(() => {}));
});

describe("a rope's reset", () => {
  const SPAN = { controlPoints: line([0, 2, 0], [2, 2, 0]), pins: [{ at: 0 }, { at: 1 }] };

  test('puts back what it ignores, its settings and its pins', async () => {
    const world = await createWorld();
    const ball = world.addCollider({ shape: 'sphere', position: [1, 1.3, 0] });
    const rope = world.addRope(SPAN);
    const [created, pins] = [world.hash(), rope.pins];
    world.step(30);
    const played = world.hash();
    rope.ignore([ball]);
    rope.tune({ stretchiness: 1 });
    const late = rope.addPin({ at: 0.5 });
    pins[1].dispose();
    world.step(30);
    world.reset();
    expect([world.hash(), rope.pins.length]).toEqual([created, 2]);
    expect(rope.pins[1]).toBe(pins[1]);
    expect(pins[1].position).toEqual([2, 2, 0]);
    expect(() => late.moveTo([0, 0, 0])).toThrow(/disposed/);
    rope.ignore();
    rope.tune({});
    world.step(30);
    expect(world.hash()).toBe(played);
  });

  test('keeps the pins that were added while it was set up', async () => {
    const world = await createWorld();
    const ball = world.addCollider({ shape: 'sphere', position: [2, 2, 0] });
    const rope = world.addRope({ ...SPAN, pins: [], prewarm: false });
    const pin = rope.addPin({ at: 1, object: ball });
    const setUp = world.hash();
    pin.moveTo([2, 3, 0]);
    world.step(30);
    world.reset();
    expect([world.hash(), pin.position]).toEqual([setUp, [2, 2, 0]]);
  });

  test.each(['its own', 'shared'])(
    'leaves it at rest after a rebuild with %s settings tuned',
    async (whose) => {
      const world = await createWorld();
      const settings = world.shareRopeSettings({ stretchiness: 0 });
      const rope = world.addRope({ ...SPAN, settings });
      (whose === 'shared' ? settings : rope).tune({ stretchiness: 0.5 });
      rope.rebuild();
      world.reset();
      const { length } = rope.metrics();
      expect(length).toBeCloseTo(whose === 'shared' ? 2 : 3, 2);
      world.step(10);
      expect(rope.metrics().length).toBeCloseTo(length, 2);
      expect(rope.metrics().speedMax).toBeLessThan(0.05);
    },
  );

  test('returns to a rebuild, which leaves moved pins where they are', async () => {
    const world = await createWorld();
    const rope = world.addRope(SPAN);
    rope.pins[0].moveTo([0.5, 3, 0]);
    world.step(5);
    rope.rebuild({ controlPoints: line([0, 2, 0], [2.5, 2, 0]) });
    const ends = () => [rope.pointAt(0), rope.pointAt(rope.pointCount - 1)];
    const wanted = [
      [0.5, 3, 0],
      [2.5, 2, 0],
    ];
    expect(ends()).toEqual(wanted);
    rope.pins[0].moveTo([0, 2, 0]);
    world.step(5);
    world.reset();
    expect(ends()).toEqual(wanted);
    expect(distance(rope.pins[0].position, wanted[0])).toBe(0);
  });
});
