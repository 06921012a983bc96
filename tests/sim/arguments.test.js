import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { listTunables } from '../../web/sim/tunables.js';
import { line, SMALL } from '../support.js';

const { NaN: NOT_A_NUMBER, POSITIVE_INFINITY: ENDLESS } = Number;
const TRIANGLE = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };

test.each([
  [(world) => world.addGhost({ maxspeed: 1 }), TypeError, /"maxspeed".*maxSpeed/],
  [(world) => world.addGhost({ segments: 62 }), RangeError, /segments.*multiple of 4/],
  [(world) => world.addGhost({ rings: 20.5 }), RangeError, /rings.*whole number/],
  [(world) => world.addGhost({ drag: '1' }), TypeError, /drag.*not "1"/],
  [(world) => world.addGhost({ drag: null }), TypeError, /drag.*not null/],
  [(world) => world.addGhost(null), TypeError, /must be an object/],
  [(world) => world.addSheet({ columns: 1 }), RangeError, /columns.*from 2 to 1024/],
  [(world) => world.addSheet({ compliance: 1 }), TypeError, /compliance must be an object/],
  [(world) => world.addSheet({ compliance: { twist: 1 } }), TypeError, /"twist".*shear/],
  [(world) => world.addSheet({ tethers: 1 }), TypeError, /tethers.*true or false/],
  [(world) => world.addSheet({ orientation: 'up' }), RangeError, /orientation.*"vertical"/],
  [(world) => world.addSheet({ position: [0, 0] }), TypeError, /position.*\[x, y, z\]/],
  [(world) => world.addSheet({ pins: 0 }), TypeError, /pins must be an array/],
  [
    (world) => world.addSheet({ columns: 2, rows: 2, pins: [0, 4] }),
    RangeError,
    /pins\[1\].*0 to 3/,
  ],
  [(world) => world.addCollider({ shape: 'cone' }), RangeError, /shape.*"sphere"/],
  [(world) => world.addCollider(), TypeError, /must be an object/],
  [(world) => world.addCollider({ shape: 'sphere', size: [1, 1, 1] }), TypeError, /"size".*sphere/],
  [(world) => world.addCollider({ shape: 'sphere', radius: 0 }), RangeError, /radius/],
  [(world) => world.addCollider({ shape: 'plane', normal: [0, 0, 0] }), RangeError, /normal/],
  [(world) => world.addCollider({ shape: 'box', radius: 0.6 }), RangeError, /radius.*0 to 0.5/],
  [(world) => world.addCollider({ shape: 'box', rotation: [0, 1, 0] }), TypeError, /quaternion/],
  [(_world, _ghost, box) => box.moveTo([0, NOT_A_NUMBER, 0]), RangeError, /position/],
  [(world) => world.addCollider({ shape: 'box', layers: 2 ** 32 }), RangeError, /layers/],
  [(_world, ghost) => ghost.grab(1620, [0, 0, 0]), RangeError, /particle.*0 to 1619/],
  [(world) => world.addCloth({ positions: [] }), RangeError, /positions must hold three/],
  [(world) => world.addCloth({}), TypeError, /positions must be an array/],
  [
    (world) => world.addCloth({ ...TRIANGLE, indices: [0, 1, 3] }),
    RangeError,
    /indices\[2\].*0 to 2/,
  ],
  [
    (world) => world.addCloth({ ...TRIANGLE, indices: [0, 1, 1] }),
    RangeError,
    /triangle with an area/,
  ],
  [(world) => world.addCloth({ ...TRIANGLE, uvs: [0, 0] }), RangeError, /uvs must hold 6/],
  [
    (world) => world.addCloth({ ...TRIANGLE, pinWeights: [0, 2, 0] }),
    RangeError,
    /pinWeights\[1\]/,
  ],
  [
    (world) => world.addCloth({ positions: [0, 0, 0, 1, 0, 0, 0, NOT_A_NUMBER, 0] }),
    RangeError,
    /positions\[7\]/,
  ],
  [
    (world) => world.addCloth({ positions: [0, 0, 0, 1, 0, 0, 0, 1e5, 0] }),
    RangeError,
    /within 10000 m/,
  ],
  [
    (world) => world.addCloth({ positions: new Float32Array(3 * 2 ** 20 + 9) }),
    RangeError,
    /at most 3145728/,
  ],
  [
    (world) => world.addRope({ controlPoints: line([1, 1, 1], [1, 1, 1]) }),
    RangeError,
    /not coincide/,
  ],
  [
    (world) => world.addRope({ controlPoints: line([0, 0, 0], [1e4, 0, 0]) }),
    RangeError,
    /at most 65536 points/,
  ],
  [
    (world) => world.addRope({ controlPoints: [{ position: [0, 0, 0] }] }),
    RangeError,
    /controlPoints.*from 2/,
  ],
  [(world) => world.addRope({ substeps: 33 }), RangeError, /substeps.*1 to 32/],
  [(world) => world.addRope({ mass: [1, 0] }), RangeError, /mass\[1\]/],
  [
    (world) =>
      world.addRope({
        taper: [
          [0.5, 1],
          [0.2, 1],
        ],
      }),
    RangeError,
    /taper\[1\]\[0\].*from 0.5/,
  ],
  [(world) => world.addRope({ pins: [{ at: 0, mode: 'glued' }] }), RangeError, /pins\[0\].mode/],
  [(world) => world.addRope({ pins: [{ at: 0, load: 1 }] }), TypeError, /kinematic pin/],
  [
    (world) =>
      world.addRope({
        profile: [
          [0, 0],
          [0, 0],
          [0, 0],
        ],
      }),
    RangeError,
    /profile.*one point/,
  ],
  [(world) => world.step(-1), RangeError, /ticks/],
  [(world) => world.step(0.5), RangeError, /ticks/],
  [(world) => world.advance(NOT_A_NUMBER), RangeError, /seconds/],
  [(world) => world.advance(-1), RangeError, /seconds/],
  [(world) => world.advance(), TypeError, /seconds/],
  [(world) => world.setWind([0, ENDLESS, 0]), RangeError, /wind\[1\]/],
  [(_world, ghost) => ghost.steer(1), TypeError, /^z must/],
  [(_world, ghost) => ghost.steer(NOT_A_NUMBER, 0), RangeError, /^x must/],
  [(_world, ghost) => ghost.place([1, 0, 1e10]), RangeError, /^position\[2\] must/],
  [(_world, ghost) => ghost.tune({ rings: 30 }), TypeError, /"rings".*live ghost/],
  [(_world, ghost) => ghost.tune({ maxSpeed: 1, aero: -1 }), RangeError, /aero/],
])('%s is refused, and changes nothing', async (misuse, kind, message) => {
  const world = await createWorld();
  const ghost = world.addGhost(SMALL);
  const box = world.addCollider({ shape: 'box' });
  const before = world.hash();
  expect(() => misuse(world, ghost, box)).toThrow(kind);
  expect(() => misuse(world, ghost, box)).toThrow(message);
  expect(world.hash()).toBe(before);
});

test.each([
  [{ seed: 1.5 }, /seed/],
  [{ gravity: -9.81 }, /gravity/],
  [{ floor: 'none' }, /floor/],
  [{ flor: 0 }, /"flor"/],
])('createWorld(%j) is refused', async (options, message) => {
  await expect(createWorld(options)).rejects.toThrow(message);
});

test.each([
  ['ghost', 'addGhost'],
  ['sheet', 'addSheet'],
])('every number of a %s is refused just outside its range', async (kind, add) => {
  const world = await createWorld();
  const numbers = (await listTunables(kind)).filter(({ isSwitch }) => !isSwitch);
  expect(numbers.length).toBeGreaterThan(10);
  for (const { name, min, max } of numbers) {
    for (const value of [min - 1e-6, max + 1, NOT_A_NUMBER]) {
      const options = name.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);
      expect(() => world[add](options)).toThrow(`${name} must be`);
    }
  }
});

test("a refused body's options do not leak into the next", async () => {
  const world = await createWorld();
  expect(() => world.addGhost({ rings: 20, aero: -1 })).toThrow();
  expect(world.addGhost().rings).toBe(48);
});

test('what is disposed says so, and leaves the rest working', async () => {
  const world = await createWorld();
  const [gone, kept] = [world.addGhost(SMALL), world.addGhost(SMALL)];
  gone.dispose();
  gone.dispose();
  for (const use of [() => gone.mesh, () => gone.hop(), () => gone.particles()]) {
    expect(use).toThrow('This body has been disposed.');
  }
  kept.steer(1, 0);
  world.step(30);
  expect(kept.metrics().speed).toBeGreaterThan(2);

  world.dispose();
  world.dispose();
  expect(() => world.step()).toThrow('This world has been disposed.');
  expect(() => kept.metrics()).toThrow('This world has been disposed.');
  kept.dispose();
});

test('adding and removing bodies reuses the memory', async () => {
  const world = await createWorld();
  const sizes = Array.from({ length: 30 }, () => {
    world.addGhost(SMALL).dispose();
    return world.memory.buffer.byteLength;
  });
  expect(sizes.at(-1)).toBe(sizes[2]);
});

test('a body that does not fit is refused, and the others stay whole', async () => {
  const world = await createWorld();
  const ghost = world.addGhost(SMALL);
  const before = world.hash();

  // Filling all 2 GiB with sheets would take many seconds.
  world.engine.allocate(1.7 * 2 ** 30);
  let refusal;
  const added = [];
  while (!refusal) {
    try {
      added.push(world.addSheet({ columns: 512, rows: 512, bodyCollision: false }));
    } catch (error) {
      refusal = error;
    }
  }
  expect(added.length).toBeGreaterThan(0);
  expect(refusal.message).toBe('The world has no memory left for this sheet.');
  for (const sheet of added) sheet.dispose();
  expect(world.hash()).toBe(before);
  world.step();
  expect(ghost.metrics().hemLag).toBeLessThan(0.1);
});

test('tuning takes effect, and a new hover height is reached without a jump', async () => {
  const world = await createWorld();
  const ghost = world.addGhost(SMALL);
  const height = () => ghost.metrics().position[1];
  const start = height();
  ghost.tune({ hoverHeight: 1.25, maxSpeed: 1 });
  ghost.tune({ faceAngle: 0.5 });
  ghost.steer(1, 0);
  world.step();
  expect(height() - start).toBeLessThan(0.01);
  world.step(143);
  expect(height() - start).toBeCloseTo(1, 1);
  expect(ghost.metrics().speed).toBeCloseTo(1);
  expect(ghost.face.angle).toBe(0.5);
});
