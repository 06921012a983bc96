// Cloth's edges and faces against solids, judged by an independent count of crossings.
import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  Ray,
  SphereGeometry,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { crossings, piercings, surfaceOf, trianglesIn } from '../crossings.js';
import {
  along,
  distance,
  least,
  levelSheet,
  mean,
  most,
  points,
  range,
  sheetOver,
  topSpeed,
} from '../support.js';

const asMesh = (geometry, options) => ({ shape: 'mesh', ...trianglesIn(geometry), ...options });
const calmness = (world, body) => most(range(20).map(() => topSpeed(world, body)));

test('the count sees a corner through a face, and nothing in a near miss', () => {
  const face = trianglesIn(new PlaneGeometry(1, 1).rotateX(-Math.PI / 2).translate(0.2, 0, 0));
  const spike = (y) => trianglesIn(new ConeGeometry(0.05, 1, 4).translate(0, y, 0));
  expect(piercings(face, spike(-0.49))).toBe(0);
  expect(crossings(face, spike(-0.49))).toBeGreaterThan(0);
  expect(crossings(face, spike(-0.51))).toBe(0);
});

const table = new BoxGeometry(0.8, 1, 0.6).translate(0, 0.5, 0);
const knot = new TorusKnotGeometry(0.25, 0.08, 64, 10).rotateX(Math.PI / 2).translate(0, 0.8, 0);
const shelf = new PlaneGeometry(0.6, 0.6).rotateX(-Math.PI / 2).translate(0, 1, 0);
const spire = new ConeGeometry(0.3, 1, 5).translate(0, 0.5, 0);

describe.each([13, 40])('a sheet of %i² rests calmly, and nothing shows through it, on', (n) => {
  test.each([
    ['a box', { shape: 'box', size: [0.8, 1, 0.6], position: [0, 0.5, 0] }, table],
    [
      'a ball',
      { shape: 'sphere', radius: 0.12, position: [0, 0.9, 0] },
      new SphereGeometry(0.12).translate(0, 0.9, 0),
    ],
    [
      'a wire',
      { shape: 'capsule', radius: 0.002, length: 3, axis: [1, 0, 0], position: [0, 1, 0] },
      new CapsuleGeometry(0.002, 3).rotateZ(Math.PI / 2).translate(0, 1, 0),
    ],
    ['a box of triangles', asMesh(table), table],
    ['an open mesh', asMesh(shelf), shelf],
    ['a spire', asMesh(spire), spire],
    ['a knot', asMesh(knot), knot],
  ])('%s', async (_name, collider, geometry) => {
    const world = await createWorld();
    world.addCollider({ ...collider, friction: 1 });
    const sheet = world.addSheet(sheetOver(n, 1.4, 1.1, { damping: 2 }));
    world.step(480);
    expect(crossings(surfaceOf(sheet), trianglesIn(geometry))).toBe(0);
    expect(most(along(sheet, 1))).toBeGreaterThan(0.95);
    // No particle moves by a thirtieth of the spacing in a tick.
    expect(calmness(world, sheet) / 60).toBeLessThan(1.4 / (n - 1) / 30);
  });
});

test.each([0.002, 0.03])(
  'cloth lies its thickness of %f m from the floor, a box and a mesh',
  async (thickness) => {
    const world = await createWorld();
    world.addCollider({ shape: 'box', size: [2, 1, 2], position: [3, 0.5, 0] });
    world.addCollider(asMesh(new BoxGeometry(2, 1, 2, 5, 5, 5), { position: [6, 0.5, 0] }));
    const sheets = [0, 3, 6].map((x) =>
      world.addSheet(levelSheet(8, { position: [x - 0.5, 1.1, -0.5], thickness })),
    );
    world.step(120);
    for (const [index, sheet] of sheets.entries()) {
      for (const y of along(sheet, 1)) expect(y).toBeCloseTo(Math.min(index, 1) + thickness, 3);
    }
  },
);

test.each([
  ['box', { shape: 'box', size: [2, 1, 3] }],
  ['mesh', asMesh(new BoxGeometry(2, 1, 3))],
])(
  'a sheet slides off the sharp edge of a slippery %s as a chain does',
  async (_name, collider) => {
    const world = await createWorld({ floor: null });
    world.addCollider({ ...collider, position: [-1, -0.502, 0], friction: 0 });
    const sheet = world.addSheet(
      levelSheet(24, { position: [-0.7, 0, -0.5], aero: 0, damping: 0 }),
    );
    // Were the overhang hanging from the start, the rest would be gone in acosh(1 / 0.3) / √g = 0.6 s.
    world.step(66);
    expect(most(along(sheet, 1))).toBeLessThan(-0.05);
  },
);

test.each([0, 1])(
  'a thin rod that moves fast along the cloth grips by its own friction of %i',
  async (friction) => {
    const world = await createWorld({ floor: null });
    const rod = world.addCollider({
      shape: 'capsule',
      radius: 0.004,
      length: 40,
      axis: [1, 0, 0],
      friction,
    });
    const sheet = world.addSheet(sheetOver(20, 1, 0.01, { damping: 2 }));
    world.step(90);
    for (const tick of range(20)) {
      rod.moveTo([0.08 * (tick + 1), 0, 0]);
      world.step();
    }
    expect(Math.abs(mean(along(sheet, 0))) > 0.1).toBe(friction > 0);
  },
);

test('a tapered capsule is the hull of its two spheres', async () => {
  const world = await createWorld({ floor: null });
  const [radius, endRadius] = [0.3, 0.1];
  world.addCollider({
    shape: 'capsule',
    radius,
    endRadius,
    length: 1.2,
    axis: [1, 0, 0],
    friction: 2,
  });
  const sheet = world.addSheet(sheetOver(40, 1, 0.35, { damping: 2 }));
  world.step(180);
  const gapOf = (place) =>
    least(
      range(201).map(
        (step) =>
          distance(place, [1.2 * (step / 200 - 0.5), 0, 0]) -
          radius -
          ((endRadius - radius) * step) / 200,
      ),
    );
  const gaps = points(sheet.particles()).map(gapOf);
  expect(least(gaps)).toBeCloseTo(0.002, 3);
  expect(gaps.filter((gap) => gap < 0.005).length).toBeGreaterThan(200);
});

test('a mesh that moves and turns sweeps cloth before it, from either side', async () => {
  for (const side of [1, -1]) {
    const world = await createWorld({ gravity: [0, 0, 0], floor: null });
    const sheet = world.addSheet({ columns: 16, rows: 16, position: [-0.5, 0.5, 0] });
    const paddle = world.addCollider(
      asMesh(new PlaneGeometry(0.5, 0.5, 3, 3), { position: [0, 0, -0.2 * side] }),
    );
    for (let tick = 1; tick <= 15; tick++) {
      paddle.moveTo(
        [0, 0, side * (0.06 * tick - 0.2)],
        [0, 0, Math.sin(tick / 30), Math.cos(tick / 30)],
      );
      world.step();
    }
    expect(side * along(sheet, 2)[8 * 16 + 8]).toBeGreaterThan(0.7);
  }
});

describe.each([12, 1])('with %i substeps, at 10 m/s', (substeps) => {
  test.each([
    { shape: 'sphere', radius: 0.15 },
    { shape: 'sphere', radius: 0.01 },
    { shape: 'capsule', radius: 0.01, length: 3, axis: [1, 1, 0] },
    { shape: 'box', size: [0.4, 0.4, 0.002] },
    { shape: 'plane', normal: [0, 0, 1] },
  ])('%j does not pass through a sheet', async (shape) => {
    const world = await createWorld({ gravity: [0, 0, 0], floor: null });
    const options = {
      inextensible: false,
      substeps,
      iterations: 12 / substeps,
      position: [-0.5, 0.5, 0],
    };
    const sheet = world.addSheet({ columns: 24, rows: 24, ...options });
    const collider = world.addCollider({ ...shape, position: [0, 0, -0.43] });
    for (let tick = 1; tick <= 8; tick++) {
      collider.moveTo([0, 0, -0.43 + tick / 6]);
      world.step();
    }
    // There is still cloth straight ahead of it.
    const ahead = new Ray(new Vector3(0.001, 0.002, -0.43 + 8 / 6), new Vector3(0, 0, 1));
    const { positions, indices } = surfaceOf(sheet);
    const corner = (index) => new Vector3().fromArray(positions, 3 * indices[index]);
    const isAhead = (triangle) =>
      ahead.intersectTriangle(
        ...range(3).map((i) => corner(3 * triangle + i)),
        false,
        new Vector3(),
      );
    expect(range(indices.length / 3).some(isAhead)).toBe(true);
  });
});

test.each([
  ['a ball', { shape: 'sphere', radius: 0.5 }, new SphereGeometry(0.5)],
  ['a box', { shape: 'box' }, new BoxGeometry()],
  ['a closed mesh', asMesh(new CylinderGeometry(0.5, 0.5, 1)), new CylinderGeometry(0.5, 0.5, 1)],
])(
  'cloth that starts inside %s comes out, and is not thrown',
  async (_name, collider, geometry) => {
    for (const side of [0.4, 1.6]) {
      const world = await createWorld();
      world.addCollider({ ...collider, position: [0, 0.5, 0], friction: 1 });
      const sheet = world.addSheet(sheetOver(24, side, 0.85));
      const tops = range(240).map(() => {
        world.step();
        return most(along(sheet, 1));
      });
      expect(most(tops)).toBeLessThan(1.5);
      expect(crossings(surfaceOf(sheet), trianglesIn(geometry.clone().translate(0, 0.5, 0)))).toBe(
        0,
      );
      expect(most(along(sheet, 1))).toBeGreaterThan(0.95);
      expect(sheet.metrics().stretchMax).toBeLessThan(0.15);
    }
  },
);

test('a sheet that a needle has run through comes back off it', async () => {
  const world = await createWorld({ floor: null });
  world.addCollider({
    shape: 'capsule',
    radius: 0.003,
    length: 2,
    position: [0, -0.8, 0],
    friction: 1,
  });
  const sheet = world.addSheet(sheetOver(12, 0.6, 0));
  const needle = trianglesIn(new CapsuleGeometry(0.003, 2).translate(0, -0.8, 0));
  expect(crossings(surfaceOf(sheet), needle)).toBeGreaterThan(0);
  world.step(120);
  expect(crossings(surfaceOf(sheet), needle)).toBe(0);
});

test('a closed mesh that faces inwards is a room', async () => {
  const world = await createWorld({ floor: null });
  world.addCollider(asMesh(new BoxGeometry(2, 2, 2).scale(-1, 1, 1)));
  const sheet = world.addSheet(sheetOver(8, 1, 0.7));
  world.step(150);
  for (const y of along(sheet, 1)) expect(y).toBeCloseTo(-0.998, 2);
});

test('cloth that is squeezed between two solids stays calm, and is whole afterwards', async () => {
  const world = await createWorld();
  const table = { size: [2, 1, 2], position: [0, 0.5, 0] };
  world.addCollider({ shape: 'box', ...table });
  const press = world.addCollider({ shape: 'sphere', radius: 0.25, position: [0, 1.4, 0] });
  const sheet = world.addSheet(sheetOver(24, 1, 1.01));
  const speeds = range(240).map((tick) => {
    press.moveTo([0, 1.4 - 0.25 * Math.sin((Math.PI * Math.min(tick, 180)) / 180), 0]);
    return topSpeed(world, sheet);
  });
  expect(most(speeds)).toBeLessThan(8);
  expect(least(along(sheet, 1))).toBeGreaterThan(1.001);
  expect(sheet.metrics().stretchMax).toBeLessThan(0.03);
});

test.each([
  { shape: 'sphere', radius: 0.2 },
  { shape: 'capsule', radius: 0.01, length: 3, axis: [1, 0, 0] },
])('a sheet that is pinned all round lets go of %j, and leaves no strand', async (shape) => {
  const world = await createWorld({ floor: null });
  const pins = range(24 * 24).filter((i) =>
    [i % 24, Math.floor(i / 24)].some((part) => part % 23 === 0),
  );
  const sheet = world.addSheet({
    columns: 24,
    rows: 24,
    position: [-0.5, 0.5, 0],
    pins,
    damping: 2,
  });
  const collider = world.addCollider({ ...shape, position: [0, 0, -0.3] });
  const bulges = range(240).map((tick) => {
    collider.moveTo([0, 0, Math.min(-0.3 + tick / 60, 1.5)]);
    world.step();
    return most(along(sheet, 2));
  });
  expect(most(bulges)).toBeGreaterThan(0.05);
  expect(bulges.at(-1)).toBeLessThan(0.05);
});

test('cloth and ghosts meet only the layers that they name, and always the floor', async () => {
  const world = await createWorld();
  world.addCollider({ shape: 'box', size: [9, 1, 9], position: [0, 0.5, 0], layers: 2 });
  const sheets = [2, ~2].map((layers) =>
    world.addSheet(sheetOver(4, 1, 1.1, { layers, bodyCollision: false })),
  );
  const ghosts = [1, 0].map((layers) =>
    world.addGhost({ rings: 12, segments: 16, solid: true, layers }),
  );
  world.step(120);
  expect(sheets.map((sheet) => mean(along(sheet, 1)).toFixed(3))).toEqual(['1.002', '0.002']);
  for (const ghost of ghosts) expect(least(along(ghost, 1))).toBeLessThan(0.35);
  sheets[0].tune({ layers: 1 });
  world.step(120);
  expect(mean(along(sheets[0], 1))).toBeCloseTo(0.002, 3);
});

test('degenerate, doubled and unused parts of a mesh are harmless', async () => {
  const { positions, indices } = trianglesIn(table);
  const world = await createWorld();
  world.addCollider({
    shape: 'mesh',
    positions: [...positions, 0, 1, 0, 0.1, 1, 0, 0.2, 1, 0, 9, 9, 9],
    indices: [...indices, ...indices.slice(0, 6), 0, 0, 0, 1, 1, 2, 24, 25, 26],
  });
  const sheet = world.addSheet(sheetOver(20, 1.2, 1.1));
  world.step(180);
  expect(crossings(surfaceOf(sheet), trianglesIn(table))).toBe(0);
  expect(most(along(sheet, 1))).toBeCloseTo(1, 1);
});

test.each([
  [{ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 3] }, /indices\[2\].*0 to 2/],
  [{ positions: [0, 0, 0, 1, Number.NaN, 0, 0, 1, 0] }, /positions\[4\].*NaN/],
  [
    { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: new Uint32Array(3 * 2 ** 20 + 3) },
    /indices.*at most 3145728/,
  ],
  [{ positions: [0, 0, 0, 1, 0, 0] }, /three numbers for each triangle/],
  [{ positions: [1, 1, 1, 1, 1, 1, 1, 1, 1] }, /at least one triangle/],
  [{}, /positions must/],
  [{ shape: 'capsule', endRadius: 0 }, /endRadius/],
])('bad collider %# is a clear error that changes nothing', async (options, message) => {
  const world = await createWorld();
  world.addSheet({ columns: 3, rows: 3 });
  const before = world.hash();
  expect(() => world.addCollider({ shape: 'mesh', ...options })).toThrow(message);
  expect(world.hash()).toBe(before);
});
