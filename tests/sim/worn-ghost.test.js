import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { BodyMesh, ClothMesh, GhostMesh } from '../../web/three/index.js';
import { gridIndices, piercings } from '../crossings.ts';
import {
  along,
  discOfTriangles,
  distance,
  dot,
  least,
  minus,
  most,
  point,
  points,
  range,
  SMALL,
  seededRandom,
  sheetOver,
  topSpeed,
} from '../support.js';

const N = 21;
const MIDDLE = (N * N - 1) / 2;
const CORNERS = [0, N - 1, N * (N - 1), N * N - 1];
const lying = (world, options) => world.addSheet(sheetOver(N, 2.4, 0.01, options));
const hanging = (world, options) =>
  world.addSheet({ columns: N, rows: N, width: 2.4, height: 2.4, position: [0, 3, 0], ...options });
const selfCrossings = (sheet) =>
  piercings({ positions: sheet.particles(), indices: gridIndices({ rows: N, columns: N }) });

async function wake(make = lying, options = {}) {
  const world = await createWorld();
  const cloth = make(world);
  world.step(90);
  const speed = topSpeed(world, cloth);
  return { world, cloth, speed, ghost: world.addGhost({ cloth, ...options }) };
}

const STARTS = {
  'lying on the floor': lying,
  'face down': (world) => {
    const sheet = lying(world, { pins: [] });
    sheet.pose([-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0.1, 0, 1]);
    sheet.teleport();
    return sheet;
  },
  'pinned up': (world) => hanging(world, { pins: range(N) }),
  'with motion limits': (world) => hanging(world, { maxDistance: 0.1, backstop: 0.05 }),
  'in a heap': (world) => hanging(world, { pins: [], position: [0, 2.45, 0] }),
  'on a table': (world) => {
    world.addCollider({ shape: 'box', size: [1.2, 0.7, 1.2], position: [0, 0.35, 0] });
    return world.addSheet(sheetOver(N, 2.4, 0.72));
  },
  'over a bar': (world) => {
    const bar = { radius: 0.05, length: 3, axis: [1, 0, 0], position: [0, 1.3, 0] };
    world.addCollider({ shape: 'capsule', ...bar });
    return world.addSheet(sheetOver(N, 2.4, 1.37));
  },
};

test.each(Object.keys(STARTS))('a sheet %s gets up, and hangs in four points', async (name) => {
  const { world, cloth, ghost, speed } = await wake(STARTS[name]);
  expect(topSpeed(world, cloth)).toBeLessThan(speed + 2.5);
  world.step(120);
  ghost.goTo([5, 0, 5]);
  world.step(400);
  const { position: head, headRadius } = ghost.metrics();
  expect(distance(head, [5, 1.43, 5])).toBeLessThan(0.08);
  expect(distance(cloth.pointAt(MIDDLE), head)).toBeCloseTo(headRadius, 1);
  expect(cloth.pointAt(MIDDLE)[1]).toBeGreaterThan(head[1] + 0.9 * headRadius);
  // A quarter of a circle and then straight down takes a corner 1.04 m under the centre, and the
  // middle of a side 0.54 m.
  const depthOf = (particle) => head[1] - cloth.pointAt(particle)[1];
  for (const corner of CORNERS) expect(depthOf(corner)).toBeGreaterThan(0.85);
  for (const side of [(N - 1) / 2, MIDDLE - (N - 1) / 2]) expect(depthOf(side)).toBeLessThan(0.62);
  expect(least(points(cloth.particles()).map((each) => distance(each, head)))).toBeGreaterThan(0.4);
  expect(cloth.metrics().stretchP99).toBeLessThan(0.08);
  expect(selfCrossings(cloth)).toBe(0);

  ghost.dispose();
  world.step(240);
  // Its layers lie a spacing apart, and a heap has up to five.
  expect(most(along(cloth, 1))).toBeLessThan(5 * 0.12);
  expect(Math.hypot(...minus(cloth.pointAt(MIDDLE), [5, 0, 5]))).toBeLessThan(1);
});

test.each([true, false])('heaps all unfold, with selfCollision %s', async (selfCollision) => {
  for (const seed of range(6)) {
    const world = await createWorld({ seed });
    const cloth = hanging(world, { position: [0, 2.45 + 0.15 * seed, 0] });
    world.step(120);
    const ghost = world.addGhost({ cloth, selfCollision });
    world.step(220);
    const [, head] = ghost.metrics().position;
    expect(head - most(CORNERS.map((corner) => cloth.pointAt(corner)[1]))).toBeGreaterThan(0.65);
  }
});

test.each([
  ['a handkerchief', (world) => world.addSheet(sheetOver(12, 0.3, 0.01)), 0.125],
  ['a strip', (world) => world.addSheet(sheetOver(21, 3, 0.01, { height: 0.8, rows: 9 })), 0.36],
  ['an uneven disc', (world) => world.addCloth(discOfTriangles(0.7, 10, 0.4)), 0.52],
])('the head suits %s', async (_name, make, scale) => {
  const { world, cloth, ghost } = await wake(make);
  expect(ghost.scale).toBeCloseTo(scale, 1);
  world.step(200);
  ghost.steer(1, 0);
  world.step(90);
  const { position, hemLag, stretchP99 } = ghost.metrics();
  expect(position[1] / ghost.scale).toBeCloseTo(1.43, 1);
  expect(most(along(cloth, 1)) / ghost.scale).toBeCloseTo(1.84, 1);
  expect(hemLag / ghost.scale).toBeGreaterThan(0.1);
  expect(stretchP99).toBeLessThan(0.12);
});

test.each([1, 2, 3])('it comes whole through rough play among solids, seed %i', async (seed) => {
  const random = seededRandom(seed);
  const { world, cloth, ghost } = await wake();
  const other = world.addGhost({ ...SMALL, position: [3, 0, 3] });
  for (const x of [-2, 2]) {
    world.addCollider({ shape: 'capsule', radius: 0.05, length: 3, position: [x, 1.5, 0] });
    world.addCollider({ shape: 'box', size: [0.8, 0.5 + x / 8, 0.8], position: [0, 0.2, x] });
  }
  for (let turn = 0; turn < 16; turn++) {
    const goal = [6 * random() - 3, 3 * random(), 6 * random() - 3];
    random() < 0.3 ? ghost.flyTo(goal) : ghost.goTo(goal);
    other.goTo(ghost.position);
    if (random() < 0.4) ghost.hop();
    world.step(60);
  }
  other.dispose();
  ghost.goTo([9, 0, 6]);
  world.step(400);
  const { position, stretchMax } = ghost.metrics();
  expect(distance(position, [9, 1.43, 6])).toBeLessThan(0.08);
  expect(stretchMax).toBeLessThan(0.12);
  for (const corner of CORNERS) expect(cloth.pointAt(corner)[1]).toBeLessThan(0.7);
  expect(selfCrossings(cloth)).toBe(0);
});

test.each([
  ['a long sheet', () => ({ rows: 31, height: 3.4 })],
  ['a proxy with no UVs', undefined],
])('the face of %s lies where its map says, in a dash and a hop', async (_name, options) => {
  const fine = new THREE.PlaneGeometry(2.4, 2.4, 60, 60)
    .rotateX(-Math.PI / 2)
    .deleteAttribute('uv');
  const { world, ghost } = await wake((world) =>
    options
      ? lying(world, options())
      : new ClothMesh(world, fine.translate(0, 0.01, 0), { spacing: 0.1 }).body,
  );
  const mesh = new GhostMesh(ghost);
  const map = mesh.geometry.getAttribute('faceMap').array;
  const eye = [0.31, 0.4, 0.86];
  const inEye = range(map.length / 3).filter((vertex) => dot(point(map, vertex), eye) > 0.975);
  expect(inEye.length).toBeGreaterThan(1);
  const worstSlip = () => {
    mesh.updateMatrixWorld();
    const slips = inEye.map((vertex) => {
      const drawn = mesh.localToWorld(mesh.getVertexPosition(vertex, new THREE.Vector3()));
      return mesh.head.worldToLocal(drawn).angleTo(new THREE.Vector3().fromArray(map, 3 * vertex));
    });
    return most(slips);
  };
  world.step(150);
  expect(worstSlip()).toBeLessThan(0.05);
  ghost.steer(-1, 0);
  world.step(45);
  expect(worstSlip()).toBeLessThan(0.07);
  ghost.hop();
  for (let tick = 0; tick < 60; tick++) {
    world.step();
    expect(worstSlip()).toBeLessThan(0.25);
  }
});

test('its mesh stands in for the cloth’s, whose material it follows and leaves alone', async () => {
  const { world, cloth, ghost } = await wake();
  const material = new THREE.MeshLambertMaterial();
  const before = new BodyMesh(cloth, material);
  const mesh = new GhostMesh(ghost);
  material.opacity = 0.5;
  expect([before.visible, mesh.material.opacity]).toEqual([false, 0.5]);
  expect(mesh.material.customProgramCacheKey()).not.toBe(material.customProgramCacheKey());
  expect(Object.hasOwn(material, 'onBeforeCompile')).toBe(false);
  world.step(120);
  expect(mesh.head.position.y).toBeCloseTo(1.43, 1);

  let disposals = 0;
  for (const each of [material, before.geometry])
    each.addEventListener('dispose', () => disposals++);
  mesh.dispose();
  world.step(200);
  expect([before.visible, disposals]).toEqual([true, 0]);
  expect(new THREE.Box3().setFromObject(before).max.y).toBeLessThan(0.6);
});

test('the face map keeps up with a cut', async () => {
  const { world, cloth, ghost } = await wake();
  const mesh = new GhostMesh(ghost);
  world.step(150);
  const whole = mesh.geometry.getAttribute('faceMap').count;
  cloth.cut([-9, 0.8, -9], [9, 0.8, -9], [0, 0.8, 19]);
  world.step(120);
  const { faceMap, position } = mesh.geometry.attributes;
  expect(faceMap.count).toBe(position.count);
  expect(faceMap.count).not.toBe(whole);
  for (const corner of CORNERS) expect(cloth.pointAt(corner)[1]).toBeLessThan(0.2);
});

test('a cape leaves its character, and stays fallen', async () => {
  const world = await createWorld();
  const source = new THREE.Mesh(new THREE.PlaneGeometry(1.2, 1.2, 14, 14).translate(0, 2, 0));
  const cape = new ClothMesh(world, source, { pins: ({ y }) => Math.max(0, (y - 2) / 0.61) });
  const ghost = world.addGhost({ cloth: cape.body });
  ghost.goTo([0, 0, 3]);
  world.step(120);
  source.position.x = 20;
  world.step(120);
  expect(distance(ghost.position, [0, 0, 3])).toBeLessThan(0.05);
  ghost.dispose();
  source.position.x = 40;
  world.step(200);
  expect(most(points(cape.body.particles()).map((at) => distance(at, [0, 0, 3])))).toBeLessThan(1);
});

test('a snapshot in mid-waking replays, and a reset wakes it again from the start', async () => {
  const world = await createWorld();
  const cloth = hanging(world, { pins: [0, N - 1] });
  const ghost = world.addGhost({ cloth });
  const first = world.hash();
  world.step(20);
  const snapshot = world.snapshot();
  const play = () => {
    ghost.flyTo([1, 3, 1]);
    ghost.tune({ maxSpeed: 2 });
    world.step(100);
    return world.hash();
  };
  const played = play();
  world.restore(snapshot);
  expect(play()).toBe(played);
  world.reset();
  expect(world.hash()).toBe(first);
  world.step(20);
  expect(play()).toBe(played);
  ghost.dispose();
  expect(() => world.restore(snapshot)).toThrow(/added or removed/);
  world.reset();
  world.step(60);
  expect(cloth.pointAt(0)).toEqual([0, 3, 0]);
});

test('it has what a body has, and ends with its cloth', async () => {
  const { world, cloth, ghost } = await wake(lying, { windScale: 2 });
  expect([ghost.cloth, ghost.pointCount, cloth.windScale]).toEqual([cloth, N * N, 2]);
  const ball = world.addCollider({ shape: 'sphere', radius: 1, position: [4, 1, 0] });
  const met = new Set();
  ghost.on('collision', ({ collider }) => met.add(collider));
  world.step(120);
  ghost.grab(0, [-1, 1.5, 0]);
  ghost.grab(N - 1, [1.2, 1.6, 0]);
  world.step(60);
  expect(cloth.pointAt(0)[1]).toBeLessThan(1);
  expect(cloth.pointAt(N - 1)[1]).toBeGreaterThan(1.3);
  ghost.release();
  ghost.goTo([4, 0, 0]);
  world.step(120);
  expect(met).toContain(ball);
  ghost.place([50, 0, 0], 2);
  ghost.steer(0, 0);
  world.step(120);
  expect(ghost.metrics().stretchMax).toBeLessThan(0.12);
  expect(cloth.pointAt(MIDDLE)[0]).toBeCloseTo(50, 0);

  ghost.dispose();
  met.clear();
  world.step(120);
  expect(met.size).toBe(0);
  const second = world.addGhost({ cloth });
  cloth.dispose();
  expect(() => second.hop()).toThrow('This body has been disposed.');
  world.step();
});

test('what it cannot wear is refused, and nothing changes', async () => {
  const world = await createWorld();
  const [cloth, worn, gone] = range(3).map(() => lying(world));
  const ghost = world.addGhost({ cloth: worn });
  gone.dispose();
  const foreign = lying(await createWorld());
  const [rope, mesh] = [world.addRope(), new BodyMesh(cloth)];
  const hash = world.hash();
  for (const [options, message] of [
    [{ cloth: rope }, /cloth must be from addSheet or addCloth/],
    [{ cloth: mesh }, /Give this mesh's body/],
    [{ cloth: gone }, /cloth has been disposed/],
    [{ cloth: foreign }, /another world/],
    [{ cloth: worn }, /already wears/],
    [{ cloth, position: [0, 0, 0] }, /takes no position/],
    [{ cloth, rings: 20 }, /rings is for a ghost's own skirt/],
  ]) {
    expect(() => world.addGhost(options)).toThrow(message);
  }
  expect(() => ghost.tune({ creases: 2, maxSpeed: 1 })).toThrow(/own skirt/);
  expect(world.hash()).toBe(hash);
});
