import { BoxGeometry, CylinderGeometry, SphereGeometry, TorusGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { gridIndices, piercings } from '../crossings.js';
import { checkValid } from '../soak/checks.js';
import {
  areaOf,
  distance,
  dot,
  gridOfTriangles,
  least,
  levelBlade,
  mean,
  most,
  point,
  points,
  range,
  topSpeed,
  trianglesOf,
} from '../support.js';

const optionsOf = ({ attributes, index }) => ({
  positions: attributes.position.array,
  uvs: attributes.uv.array,
  indices: index?.array,
});
const volumeOf = (cloth) =>
  trianglesOf(cloth).reduce((sum, each) => sum + dot(each[0], areaOf(each)) / 3, 0);
const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

test.each([
  ['sphere', new SphereGeometry(0.5, 16, 10), 2 + 16 * 9],
  ['sphere with no index', new SphereGeometry(0.5, 16, 10).toNonIndexed(), 2 + 16 * 9],
  ['box', new BoxGeometry(1, 1, 1, 5, 5, 5), 6 ** 3 - 4 ** 3],
  ['cylinder', new CylinderGeometry(0.4, 0.4, 1, 16, 5), 2 + 16 * 6],
  ['torus', new TorusGeometry(0.5, 0.2, 10, 20), 200],
])(
  "three's %s is welded shut, keeps its UVs, and is held up by pressure",
  async (_name, geometry, particles) => {
    const options = optionsOf(geometry.translate(0, 0.8, 0));
    const volumes = [];
    for (const pressure of [0, 20]) {
      const world = await createWorld();
      const cloth = world.addCloth({ ...options, pressure, compliance: { shear: 20, bend: 1000 } });
      const full = volumeOf(cloth);
      world.step(180);
      expect(cloth.metrics().particles).toBe(particles);
      expect(cloth.mesh.uvs).toEqual(options.uvs);
      const areas = trianglesOf(cloth).map(areaOf);
      for (const axis of [0, 1, 2]) expect(mean(areas.map((area) => area[axis]))).toBeCloseTo(0, 7);
      volumes.push(volumeOf(cloth) / full);
    }
    expect(volumes[1]).toBeGreaterThan(0.9);
    expect(volumes[0]).toBeLessThan(0.85 * volumes[1]);
  },
);

test('a balloon does not drive itself along', async () => {
  const world = await createWorld({ gravity: [0, 0, 0], floor: null });
  const cloth = world.addCloth({
    ...optionsOf(new CylinderGeometry(0.1, 0.6, 1, 12, 4)),
    pressure: 30,
    aero: 0,
  });
  world.step(300);
  expect(Math.abs(mean(points(cloth.particles()).map(([, y]) => y)))).toBeLessThan(0.3);
});

test('doubled and flat faces, unused vertices, three faces on an edge and islands all hang sanely', async () => {
  const world = await createWorld({ floor: null });
  const corners = [
    [0, 0, 0],
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
    [2, 0, 0],
    [7, 7, 7],
    [5, 0, 0],
    [6, 0, 0],
    [5, 0, 1],
    [0, -1, 0],
  ];
  const indices = [
    [0, 1, 2],
    [0, 1, 2],
    [10, 1, 0],
    [0, 1, 3],
    [0, 1, 4],
    [0, 1, 5],
    [3, 3, 4],
    [7, 8, 9],
  ].flat();
  const cloth = world.addCloth({ positions: corners.flat(), indices, pins: [0, 1, 6], damping: 2 });
  expect(dot(point(cloth.mesh.normals, 2), point(cloth.mesh.normals, 10))).toBeCloseTo(-1, 5);
  world.step(240);
  checkValid(cloth);
  const now = points(cloth.particles());
  expect(now).toHaveLength(11);
  for (const still of [0, 1, 6]) expect(distance(now[still], corners[still])).toBeLessThan(1e-5);
  expect(now[10]).toEqual(now[2]);
  expect(now[7][1]).toBeLessThan(-2);
  expect(cloth.metrics().stretchMax).toBeLessThan(0.01);
});

test('a grid of triangles blows and hangs like the sheet that it is', async () => {
  const world = await createWorld({ wind: [0, 0, 2], floor: null });
  const fabric = { pins: range(16), damping: 3 };
  const [sheet, cloth] = [
    world.addSheet({ ...fabric, columns: 16, rows: 16, position: [0, 2, 0] }),
    world.addCloth({ ...fabric, ...gridOfTriangles(16, 1 / 15) }),
  ];
  world.step(400);
  const [a, b] = [sheet, cloth].map((body) => points(body.particles()));
  expect(a[248][2]).toBeGreaterThan(0.5);
  expect(most(a.map((place, index) => distance(place, b[index])))).toBeLessThan(0.05);
});

test('bending, tethers, colliders, self-collision, grabs and cuts each do their job', async () => {
  const run = async (options, act = () => {}, ticks = 200) => {
    const world = await createWorld({ floor: null });
    const cloth = world.addCloth({
      ...gridOfTriangles(16, 1 / 15),
      pins: range(16),
      damping: 2,
      ...options,
    });
    act(world, cloth);
    world.step(ticks);
    return cloth.particles();
  };
  const hem = async (...scene) => point(await run(...scene), 248);
  const sideways = (world) => world.setGravity([0, 0, 9.81]);
  const tab = (bend) => ({
    ...gridOfTriangles(6, 0.03),
    pins: range(12),
    compliance: { bend, shear: bend },
  });
  const droop = async (bend) => (await run(tab(bend), sideways)).at(-1);
  expect(await droop(0)).toBeLessThan(0.85 * (await droop(1000)));
  const stretchy = { compliance: { stretch: 5, shear: 50, bend: 50 } };
  expect((await hem(stretchy))[1]).toBeGreaterThan(0.98);
  expect((await hem({ ...stretchy, tethers: false }))[1]).toBeLessThan(0.8);
  expect(
    (
      await hem({}, (world) =>
        world.addCollider({ shape: 'sphere', radius: 0.4, position: [0.5, 1.2, -0.2] }),
      )
    )[2],
  ).toBeGreaterThan(0.1);
  expect(
    distance(await hem({}, (_, cloth) => cloth.grab(248, [0.5, 1.5, 0.5])), [0.5, 1.5, 0.5]),
  ).toBeLessThan(0.03);
  expect((await hem({}, (_, cloth) => cloth.cut(...levelBlade(1.5))))[1]).toBeLessThan(-3);

  const crossings = (positions) =>
    piercings({ positions, indices: gridIndices({ rows: 16, columns: 16 }) });
  const heap = (world) => {
    world.addCollider({ shape: 'plane', position: [0, 0.9, 0] });
    world.setGravity([0.5, -9.81, 0.1]);
  };
  const crumple = (selfCollision) =>
    run({ pins: [0], selfCollision, compliance: { shear: 100, bend: 100 } }, heap);
  expect(crossings(await crumple(true))).toBeLessThanOrEqual(0.1 * crossings(await crumple(false)));
});

test('a pin weight blends from skinned to free', async () => {
  const sags = [];
  for (const weight of [1, 0.6, 0.3, 0]) {
    const world = await createWorld({ floor: null });
    const skin = {
      joints: Array(16).fill([0, 1, 0, 0]).flat(),
      weights: Array(16).fill([3, 1, 0, 0]).flat(),
    };
    const cloth = world.addCloth({
      ...gridOfTriangles(4, 0.1),
      skin,
      pinWeights: Array(16).fill(weight),
      damping: 8,
      aero: 0,
    });
    cloth.pose([...translation(0, 0.4, 0), ...translation(0, -0.8, 0)]);
    world.step(240);
    sags.push(2.1 - cloth.particles()[1]);
  }
  // A spring of 24 w / (1 - w) rad/s sags by g over that squared.
  expect(sags.slice(0, 3)).toEqual(
    [0, 9.81 / 36 ** 2, 9.81 / (72 / 7) ** 2].map((sag) => expect.closeTo(sag, 2.5)),
  );
  expect(sags[3]).toBeGreaterThan(3);
});

test('a cloth that rests against its pins, springs, tethers and a collider gains no energy', async () => {
  const world = await createWorld({ floor: null });
  world.addCollider({
    shape: 'capsule',
    radius: 0.3,
    axis: [1, 0, 0],
    position: [0.5, 1.6, -0.15],
  });
  const pinWeights = range(256).map((vertex) => Math.max(0, 1 - Math.floor(vertex / 16) / 5));
  const cloth = world.addCloth({ ...gridOfTriangles(16, 1 / 15), pinWeights, selfCollision: true });
  const speeds = range(3).map(() => {
    world.step(500);
    return most(range(60).map(() => topSpeed(world, cloth)));
  });
  expect(speeds[2]).toBeLessThanOrEqual(speeds[0]);
  expect(speeds[2]).toBeLessThan(0.01);
});

test('a turning collider sweeps the cloth, and does not pass through it', async () => {
  const world = await createWorld({ gravity: [0, 0, 0], floor: null });
  const cloth = world.addCloth({ ...gridOfTriangles(16, 1 / 15), aero: 0 });
  const paddle = world.addCollider({
    shape: 'box',
    size: [3, 0.02, 4],
    position: [0.5, 0.5, -0.1],
  });
  for (let tick = 1; tick <= 8; tick++) {
    const half = (tick * Math.PI) / 24;
    paddle.moveTo([0.5, 0.5, -0.1], [-Math.sin(half), 0, 0, Math.cos(half)]);
    world.step();
  }
  const ahead = points(cloth.particles()).map(
    ([, y, z]) => (0.5 - y) * 0.5 - (z + 0.1) * Math.sqrt(0.75),
  );
  expect(least(ahead)).toBeGreaterThan(0);
});
