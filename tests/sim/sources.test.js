// What a `ClothMesh` is made from, and what a game then does to that.
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { expect, test, vi } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { ClothMesh, fitColliders } from '../../web/three/index.js';
import { least, mean, most, range } from '../support.js';
import { drawnPoints, drawnTriangles, facesOf } from './drawn.js';
import { atTop, atWaist, figure, furthest, panel, play, skirt, solidify } from './garments.js';

const { Group, Mesh, MeshStandardMaterial, Scene, Vector3 } = THREE;

/** From the waist to the hem of a `skirt`, on average. */
function lengthOf(cloth, around = 24, down = 8) {
  const points = drawnPoints(cloth);
  const stepAt = (at) => points[at].distanceTo(points[at + around + 1]);
  return down * mean(range((around + 1) * down).map(stepAt));
}
const SKIRT_LENGTH = Math.hypot(0.5, 0.15);

test.each([
  ['plain', false, undefined],
  ['skinned', true, undefined],
  ['reduced', true, 0.08],
])('a %s group is one cloth, with a list of materials', async (_, isSkinned, spacing) => {
  const world = await createWorld({ wind: [0, 0, 2] });
  const { root, bones, wear } = figure();
  const cape = Object.assign(new Group(), { name: 'cape' });
  root.add(cape);
  const meshes = [1.3, 0.9].map((y) => {
    const geometry = new THREE.PlaneGeometry(0.6, 0.4, 12, 8).translate(0, y, 0);
    const mesh = isSkinned ? wear(geometry, cape) : cape.add(new Mesh(geometry)).children.at(-1);
    return Object.assign(mesh, { material: new MeshStandardMaterial() });
  });
  meshes[1].geometry.setAttribute('color', new THREE.BufferAttribute(new Float32Array(351), 3));
  const cloth = new ClothMesh(world, cape, { pins: (_, index) => index < 13, spacing });
  expect([cloth.name, cloth.material]).toEqual(['cape', meshes.map(({ material }) => material)]);
  expect(cloth.geometry.groups).toEqual(
    [0, 1].map((part) => ({ start: 576 * part, count: 576, materialIndex: part })),
  );
  expect([116, 117].map((vertex) => cloth.geometry.attributes.color.getX(vertex))).toEqual([1, 0]);
  expect(meshes.map(({ visible }) => visible)).toEqual([false, false]);
  play(world, 60, () => {
    root.position.x += 0.01;
    bones[0].rotation.y += 0.01;
  });
  root.updateMatrixWorld(true);
  const points = drawnPoints(cloth);
  expect(furthest(drawnPoints(meshes[0]).slice(0, 13), points)).toBeLessThan(1e-5);
  expect(furthest(points.slice(104, 117), points.slice(117))).toBeLessThan(1e-6);
  cloth.dispose();
  expect(meshes.map(({ visible }) => visible)).toEqual([true, true]);
});

test.each([
  [false, undefined],
  [true, undefined],
  [true, 0.08],
])(
  'morph targets shape the cloth, at first and in play (relative: %s, spacing: %s)',
  async (isRelative, spacing) => {
    const world = await createWorld();
    const geometry = skirt();
    const target = skirt(24, 8, 0.3).translate(0, -1.2, 0).scale(1, 1.4, 1).translate(0, 1.2, 0)
      .attributes.position;
    if (isRelative)
      target.array = target.array.map(
        (value, at) => value - geometry.attributes.position.array[at],
      );
    Object.assign(geometry, {
      morphAttributes: { position: [target] },
      morphTargetsRelative: isRelative,
    });
    const source = new Mesh(geometry).rotateY(1);
    source.morphTargetInfluences[0] = 0.5;
    const cloth = new ClothMesh(world, source, { pins: atWaist, spacing });
    expect(furthest(drawnPoints(source), drawnPoints(cloth))).toBeLessThan(1e-6);
    const playThrough = () =>
      [0.5, 1, 0].map((influence) => {
        source.morphTargetInfluences[0] = influence;
        play(world, 30);
        expect(furthest(drawnPoints(source).slice(0, 25), drawnPoints(cloth))).toBeLessThan(1e-5);
        expect(lengthOf(cloth) / lengthOf(source)).toBeCloseTo(1, 1);
        return world.hash();
      });
    const hashes = playThrough();
    world.reset();
    expect(playThrough()).toEqual(hashes);
  },
);

test.each([
  [0.4, 1, undefined],
  [2, 30, undefined],
  [0.5, 30, 0.07],
])(
  'a figure that is scaled to %f in %i frames takes its cloth and its colliders along',
  async (scale, frames, spacing) => {
    const world = await createWorld();
    const { root, wear } = figure();
    wear(new THREE.CapsuleGeometry(0.17, 0.6).translate(0, 0.75, 0));
    const cloth = new ClothMesh(world, wear(skirt()), { pins: atWaist, spacing });
    fitColliders(world, root);
    play(world, 60);
    const saved = world.snapshot();
    const playThrough = () => {
      play(world, frames + 60, (frame) => {
        root.scale.setScalar(1 + (scale - 1) * Math.min(1, (frame + 1) / frames));
      });
      return world.hash();
    };
    const hash = playThrough();
    expect(lengthOf(cloth) / scale / SKIRT_LENGTH).toBeCloseTo(1, 1);
    const radii = drawnPoints(cloth)
      .filter(({ y }) => y < scale)
      .map(({ x, z }) => Math.hypot(x, z) / scale);
    expect(least(radii)).toBeGreaterThan(0.165);
    expect(least(radii)).toBeLessThan(0.25);
    root.scale.setScalar(1);
    world.restore(saved);
    expect(playThrough()).toBe(hash);
  },
);

test.each(
  ['x', 'z'].flatMap((axis) => [
    [axis, 0],
    [axis, 0.01],
  ]),
)(
  'a mirror in %s gives the mirror image of a cloth %f m thick, with its front outwards',
  async (axis, thickness) => {
    const world = await createWorld();
    const thin = skirt().rotateZ(0.2).translate(0.3, 0, 0.2);
    thin.computeTangents();
    const source = new Mesh(thickness ? solidify(thin, thickness) : thin);
    const hero = new Group().add(source);
    const cloth = new ClothMesh(world, source, {
      pins: (_, index) => index % 225 < 25,
      damping: 5,
    });
    play(world, 180);
    const mirror = new Vector3(1, 1, 1).setComponent('xyz'.indexOf(axis), -1);
    const normalsOf = () =>
      range(225).map((at) =>
        new Vector3().fromBufferAttribute(cloth.geometry.attributes.normal, at),
      );
    const [image, normals] = [drawnPoints(cloth), normalsOf()].map((list) =>
      list.map((each) => each.multiply(mirror)),
    );
    const handedness = cloth.geometry.attributes.tangent?.getW(0);
    hero.scale.copy(mirror);
    for (const _ of range(20)) {
      world.advance(1 / 60);
      expect(furthest(image, drawnPoints(cloth))).toBeLessThan(0.01);
    }
    expect(furthest(normals, normalsOf())).toBeLessThan(0.2);
    expect(
      drawnTriangles(cloth)[0].getNormal(new Vector3()).dot(normals[facesOf(cloth)[0][0]]),
    ).toBeGreaterThan(0.5);
    if (handedness) expect(cloth.geometry.attributes.tangent.getW(0)).toBe(-handedness);
  },
);

test('a balloon stays full in a mirror, and cloth outlasts a scale of nothing', async () => {
  const world = await createWorld();
  const source = new Mesh(new THREE.SphereGeometry(0.2, 12, 8).translate(0, 1, 0));
  const balloon = new ClothMesh(world, source, { pins: [0], pressure: 20 });
  for (const scale of [
    [-1, 1, 1],
    [0, 0, 0],
    [1, 1, 1],
  ]) {
    source.scale.set(...scale);
    play(world, 60);
    if (scale[0] === 0) continue;
    const size = new THREE.Box3().setFromPoints(drawnPoints(balloon)).getSize(new Vector3());
    for (const side of size) expect(side).toBeCloseTo(0.4, 1);
  }
});

test('a clone of a dressed figure shows its garment, and can be dressed too', async () => {
  const world = await createWorld();
  const { root, wear } = figure();
  const source = Object.assign(wear(skirt()), { name: 'skirt' });
  source.layers.set(3);
  const first = new ClothMesh(world, source, { pins: atWaist });
  const twin = clone(root).translateX(2).getObjectByName('skirt');
  expect([twin.visible, twin.layers.mask, source.visible]).toEqual([true, 8, false]);
  const second = new ClothMesh(world, twin, { pins: atWaist });
  play(world, 10);
  expect([second.visible, second.layers.mask, twin.visible]).toEqual([true, 8, false]);
  expect(drawnPoints(second)[0].x - drawnPoints(first)[0].x).toBeCloseTo(2, 5);
});

test('cloth of a bare geometry goes where its own transform and its parent put it', async () => {
  const world = await createWorld();
  const cloth = new ClothMesh(world, panel(), { pins: atTop });
  const plain = new Mesh(panel());
  const [parent, other] = [new Group().add(cloth, plain), new Group().translateX(-3)];
  new Scene().add(parent, other);
  const expectInPlace = (count, metres) =>
    expect(furthest(drawnPoints(plain).slice(0, count), drawnPoints(cloth))).toBeLessThan(metres);
  for (const each of [cloth, plain]) {
    each.position.set(1, 0.5, 0);
    each.rotation.y = 0.7;
    each.scale.setScalar(1.5);
  }
  expectInPlace(221, 1e-5);
  world.advance(1 / 60);
  expectInPlace(221, 0.005);
  play(world, 30, () => parent.translateZ(0.05));
  expectInPlace(13, 1e-5);
  expect(drawnPoints(plain).at(-1).z - drawnPoints(cloth).at(-1).z).toBeGreaterThan(0.1);
  expect(cloth.position.toArray()).toEqual([1, 0.5, 0]);
  other.attach(cloth);
  play(world, 2);
  expectInPlace(13, 1e-5);
  expect(cloth.position.x).toBeCloseTo(4, 9);
});

test('such a cloth with no pins is moved whole, and one that never moves is as `addCloth` makes it', async () => {
  const [world, other] = [await createWorld(), await createWorld()];
  const geometry = new THREE.PlaneGeometry(1, 1, 8, 8).rotateX(-Math.PI / 2).translate(0, 0.2, 0);
  const cloth = new ClothMesh(world, geometry);
  other.addCloth({ positions: geometry.attributes.position.array, indices: geometry.index.array });
  for (const each of [world, other]) each.step(60);
  expect(world.hash()).toBe(other.hash());
  const moved = drawnPoints(cloth).map((point) => point.add(new Vector3(0.3, 0, 0)));
  cloth.position.x = 0.3;
  play(world, 30);
  expect(furthest(moved, drawnPoints(cloth))).toBeLessThan(0.001);
  expect(cloth.body.pointAt(40)[0]).toBeCloseTo(0.3, 3);
});

test('to set the position of cloth that goes with a mesh gives one warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const world = await createWorld();
  const cloth = new ClothMesh(world, new Mesh(panel()));
  play(world, 5);
  expect(warn).not.toHaveBeenCalled();
  play(world, 5, () => cloth.translateX(1));
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/goes with its source/)]]);
  warn.mockRestore();
});

/** The height at which a handkerchief comes to lie, or falls to, from over a point. */
function dropOn(world, x, y) {
  const size = { columns: 7, rows: 7, width: 0.12, height: 0.12, orientation: 'horizontal' };
  const sheet = world.addSheet({ ...size, position: [x - 0.06, y, -0.06] });
  play(world, 25);
  const height = sheet.pointAt(24)[1];
  sheet.dispose();
  return height;
}

test('a static figure, and what a bone carries, get colliders that follow a scale and a mirror', async () => {
  const world = await createWorld();
  const { root, bones } = figure();
  const helmet = new Mesh(new THREE.SphereGeometry(0.2));
  const shield = new Mesh(new THREE.BoxGeometry(0.4, 0.04, 0.4));
  bones[0].add(helmet, shield.translateX(1));
  const table = new Mesh(new THREE.BoxGeometry(0.5, 0.1, 0.5).translate(2, 0.75, 0));
  root.add(table, Object.assign(new Mesh(new THREE.BoxGeometry(9, 9, 9)), { visible: false }));
  expect(fitColliders(world, root, { friction: 1 })).toHaveLength(3);
  for (const [x, y] of [
    [1, 1],
    [-0.5, 0.5],
  ]) {
    root.scale.set(x, y, y);
    play(world, 2);
    for (const [place, top] of [
      [0, 1.8],
      [1, 1.62],
      [2, 0.8],
    ]) {
      expect(Math.abs(dropOn(world, place * x, top * y + 0.05) - top * y)).toBeLessThan(0.015);
    }
  }
});

test('a part that is not skinned loses its collider when it becomes cloth', async () => {
  const world = await createWorld();
  const [table, cover] = [new Mesh(new THREE.BoxGeometry()), new Mesh(panel())];
  const colliders = fitColliders(world, new Group().add(table, cover));
  new ClothMesh(world, cover);
  expect(colliders.map(({ alive }) => alive)).toEqual([true, false]);
});

test('a body is measured with its morph targets', async () => {
  const { root, wear } = figure();
  const limb = (radius) =>
    new THREE.CylinderGeometry(radius, radius, 0.8, 24, 4, true).translate(0, 0.7, 0);
  const geometry = Object.assign(limb(0.06), {
    morphAttributes: { position: [limb(0.14).attributes.position] },
  });
  wear(geometry).morphTargetInfluences[0] = 0.5;
  const radii = fitColliders(await createWorld(), root).map(({ outline }) => outline.radius);
  expect(most(radii)).toBeCloseTo(0.1, 2);
});
