import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { ClothHelper, ClothMesh, fitColliders } from '../../web/three/index.js';
import { least, most, range } from '../support.js';
import { drawnPoints } from './drawn.js';

const { Bone, CylinderGeometry, Group, Quaternion, Skeleton, SkinnedMesh, Vector3 } = THREE;

/** A leg of two meshes that taper from 0.1 m to 0.04 m, modelled in `unit` metres. */
function leg(unit = 1) {
  const bones = [new Bone(), new Bone()];
  bones[0].add(bones[1].translateY(-0.5 / unit)).translateY(1.2 / unit);
  const root = new Group().add(bones[0]);
  root.updateMatrixWorld(true);
  const skeleton = new Skeleton(bones);
  const skin = (geometry, bone) => {
    const each = (values) => range(geometry.attributes.position.count).flatMap(() => values);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each([bone, 0, 0, 0]), 4));
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4));
    const mesh = new SkinnedMesh(geometry.scale(1 / unit, 1 / unit, 1 / unit));
    mesh.bind(skeleton, mesh.matrixWorld);
    root.add(mesh);
    return mesh;
  };
  const meshes = [
    skin(new CylinderGeometry(0.1, 0.07, 0.5, 24, 4, true).translate(0, 0.95, 0), 0),
    skin(new CylinderGeometry(0.07, 0.04, 0.5, 24, 4, true).translate(0, 0.45, 0), 1),
  ];
  root.scale.setScalar(unit);
  return { root, bones, meshes, skin };
}

/** How far each vertex of a mesh is outside a capsule, in metres. */
function distancesTo({ outline: { core, radius, taper }, shownPose }, mesh) {
  const undo = new Quaternion(...shownPose.rotation).invert();
  mesh.parent.updateMatrixWorld(true);
  return drawnPoints(mesh).map((point) => {
    const { x, y, z } = point.sub(new Vector3(...shownPose.position)).applyQuaternion(undo);
    const spheres = range(101).map((step) => step / 100);
    return least(
      spheres.map((t) => Math.hypot(x, y - (2 * t - 1) * core[1], z) - radius - t * taper),
    );
  });
}

test.each([1, 0.01])(
  'in units of %f m, tapered capsules hug each part and follow it',
  async (unit) => {
    const world = await createWorld();
    const { root, bones, meshes } = leg(unit);
    bones[1].rotation.x = 0.3;
    const colliders = fitColliders(world, root);
    expect(colliders).toHaveLength(2);
    root.position.set(1, 0, 0.5);
    bones[0].rotation.z = 0.5;
    bones[1].rotation.x = 1;
    world.advance(1 / 144);
    for (const [part, collider] of colliders.entries()) {
      const distances = distancesTo(collider, meshes[part]);
      expect(most(distances)).toBeLessThan(0.008);
      expect(least(distances)).toBeGreaterThan(-0.015);
      expect(Math.abs(collider.outline.taper)).toBeGreaterThan(0.015);
    }
  },
);

test('`bones` chooses the parts, and `layers` what meets them', async () => {
  const restingHeight = async (options) => {
    const world = await createWorld();
    const { root, bones } = leg();
    root.rotation.z = Math.PI / 2;
    root.position.y = 1;
    fitColliders(world, root, options(bones));
    const position = [-1.1, 1.15, -0.15];
    const size = { columns: 9, rows: 9, width: 0.3, height: 0.3 };
    const sheet = world.addSheet({ ...size, orientation: 'horizontal', position, layers: 2 });
    world.step(25);
    return sheet.particles()[3 * 40 + 1];
  };
  expect(await restingHeight(() => ({ layers: 2 }))).toBeCloseTo(1.09, 1);
  expect(await restingHeight(() => ({ layers: 4 }))).toBeLessThan(0.9);
  const shinOnly = (bones) => ({ layers: 2, bones: (bone) => bone === bones[1] });
  expect(await restingHeight(shinOnly)).toBeLessThan(0.9);
});

test.each(['before', 'after'])(
  'a garment that becomes cloth %s the fit is no part of it',
  async (when) => {
    const world = await createWorld();
    const { root, skin } = leg();
    const skirt = skin(new CylinderGeometry(0.15, 0.4, 0.5, 12, 3, true).translate(0, 0.95, 0), 0);
    const dress = () => new ClothMesh(world, skirt, { pins: ({ y }) => y > 1.19 });
    if (when === 'before') dress();
    const [thigh] = fitColliders(world, root);
    if (when === 'after') dress();
    expect(thigh.outline.radius).toBeLessThan(0.11);
  },
);

test('the helper draws each collider and each pin where it is', async () => {
  const world = await createWorld();
  world.addCollider({ shape: 'capsule', radius: 0.1, length: 1, position: [3, 1, 0] });
  const helper = new ClothHelper(world);
  const bounds = () => {
    helper.updateMatrixWorld();
    const { min, max } = new THREE.Box3().setFromBufferAttribute(
      helper.geometry.attributes.position,
    );
    return [...min, ...max].map((value) => Number(value.toFixed(1)) + 0);
  };
  expect(bounds()).toEqual([2.9, 0.4, -0.1, 3.1, 1.6, 0.1]);
  world.addSheet({ position: [-2, 3, 0], pins: [0] });
  expect(bounds()).toEqual([-2, 0.4, -0.1, 3.1, 3, 0.1]);
});

test.each([
  [(world) => fitColliders(world, new Group()), /no visible Mesh/],
  [(world) => fitColliders(world, leg().root, { bones: ['hips'] }), /bones must be a function/],
  [(world) => fitColliders(world, leg().root, { layers: -1.5 }), /layers/],
  [(world) => fitColliders(leg().root, world), /world must be/],
])('%s is refused, and changes nothing', async (misuse, message) => {
  const world = await createWorld();
  const before = world.hash();
  expect(() => misuse(world)).toThrow(message);
  expect(world.hash()).toBe(before);
});
