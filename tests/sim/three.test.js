import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { BodyMesh, ClothMesh, follow, GhostMesh } from '../../web/three/index.js';
import {
  distance,
  levelBlade,
  line,
  most,
  point,
  points,
  range,
  SMALL,
  topSpeed,
} from '../support.js';

const { Bone, Box3, Group, Mesh, MeshBasicMaterial, Object3D, PlaneGeometry, Raycaster, Vector3 } =
  THREE;
const topEdge = ({ y }) => y > 0.49;

function drawnAt(mesh, vertex) {
  mesh.updateMatrixWorld();
  return mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())).toArray();
}

test('bounds and raycasts keep up with each kind of body, also after the memory grows', async () => {
  const world = await createWorld({ floor: null });
  const ghost = world.addGhost(SMALL);
  const rope = world.addRope({
    controlPoints: line([0, 5, 0], [2, 5, 0]),
    prewarm: false,
    taper: 0.3,
  });
  const meshes = [
    new GhostMesh(ghost),
    new BodyMesh(world.addSheet({ orientation: 'horizontal' })),
    new BodyMesh(rope),
  ];
  ghost.steer(1, 0);
  world.step(120);
  world.addSheet({ columns: 200, rows: 200 }).dispose();
  for (const mesh of meshes) {
    const { positions, indices, origin } = mesh.body.smoothMesh;
    const truth = new Box3().setFromArray(positions).translate(new Vector3(...origin));
    const bounds = new Box3().setFromObject(mesh);
    expect(bounds.min.distanceTo(truth.min) + bounds.max.distanceTo(truth.max)).toBeLessThan(1e-5);
    const above = new Vector3(...origin).setY(origin[1] + 50);
    for (const corner of indices.subarray(300, 303))
      above.addScaledVector(new Vector3().fromArray(positions, 3 * corner), 1 / 3);
    const [hit] = new Raycaster(above, new Vector3(0, -1, 0)).intersectObject(mesh);
    expect(truth.distanceToPoint(hit.point)).toBeLessThan(1e-5);
    expect(mesh.castShadow).toBe(true);
  }
});

test('dispose frees the body and what the mesh made, and leaves what it was given', async () => {
  const world = await createWorld();
  const empty = world.hash();
  const source = new Mesh(new PlaneGeometry(), new MeshBasicMaterial());
  const meshes = [new ClothMesh(world, source), new GhostMesh(world.addGhost(SMALL))];
  const scene = new Group().add(...meshes);
  const freed = [];
  for (const part of [
    source.geometry,
    ...meshes.flatMap(({ geometry, material }) => [geometry, material]),
  ]) {
    part.addEventListener('dispose', () => freed.push(part));
  }
  expect(source.visible).toBe(false);
  for (const mesh of [...meshes, ...meshes]) mesh.dispose();
  expect(freed).toEqual([meshes[0].geometry, meshes[1].geometry, meshes[1].material]);
  expect([scene.children, source.visible, world.hash(), world.engine.listeners.entries]).toEqual([
    [],
    true,
    empty,
    [],
  ]);
  expect(() => meshes[0].body.metrics()).toThrow(/disposed/);
});

function interleaved() {
  const { attributes, index } = new PlaneGeometry(1, 1, 4, 4);
  const packed = range(25).flatMap((vertex) => [
    ...point(attributes.position.array, vertex).map((part) => part * 32767),
    0,
  ]);
  const position = new THREE.InterleavedBufferAttribute(
    new THREE.InterleavedBuffer(Int16Array.from(packed), 4),
    3,
    0,
    true,
  );
  const paint = Uint8Array.from(range(25), (vertex) => (vertex < 5 ? 254 : 0));
  return new THREE.BufferGeometry()
    .setIndex(index)
    .setAttribute('position', position)
    .setAttribute('paint', new THREE.BufferAttribute(paint, 1, true));
}

test.each([
  ['by number', () => new PlaneGeometry(1, 1, 4, 4), range(5)],
  ['by predicate, with no index', () => new PlaneGeometry(1, 1, 4, 4).toNonIndexed(), topEdge],
  ['by paint, interleaved and quantised', interleaved, 'paint'],
])(
  'pinned %s under a moved, turned and mirrored parent, it starts in place and follows',
  async (_how, make, pins) => {
    const world = await createWorld();
    const source = new Mesh(make());
    const parent = new Group().add(source);
    parent.position.set(3, 4, 5);
    parent.rotation.set(0.3, 1, 0);
    parent.scale.set(-2, 1.5, 2);
    const cloth = new ClothMesh(world, source, { pins });
    parent.add(cloth).updateMatrixWorld();
    for (const vertex of [0, 7, 24])
      expect(distance(drawnAt(cloth, vertex), drawnAt(source, vertex))).toBeLessThan(1e-4);
    const front = new Vector3(0, 0, 1).applyQuaternion(parent.quaternion);
    expect(
      front.dot(new Vector3().fromBufferAttribute(cloth.geometry.attributes.normal, 0)),
    ).toBeCloseTo(1, 3);

    for (let frame = 0; frame < 100; frame++) {
      parent.position.x += 0.03;
      parent.updateMatrixWorld();
      world.advance(frame % 10 ? 1 / 144 : 1 / 25);
      expect(distance(drawnAt(cloth, 0), drawnAt(source, 0))).toBeLessThan(1e-4);
    }
    expect(distance(drawnAt(cloth, 24), drawnAt(source, 24))).toBeGreaterThan(0.05);
  },
);

test('with full weights, a skinned mesh is just where three.js skins it', async () => {
  const world = await createWorld();
  const geometry = new PlaneGeometry(100, 100, 3, 3);
  const blend = range(16).flatMap((vertex) => [vertex / 15, 1 - vertex / 15, 0, 0]);
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      range(16).flatMap(() => [1, 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(blend, 4));
  const bones = [new Bone(), new Bone()];
  const source = new THREE.SkinnedMesh(geometry).add(bones[0].add(bones[1].translateY(30)));
  source.bind(new THREE.Skeleton(bones));
  source.scale.setScalar(0.01);
  source.position.set(1, 2, 3);
  bones[1].rotation.x = 0.5;
  const cloth = new ClothMesh(world, source, { pins: () => 1 });
  bones[0].rotation.y = 0.7;
  bones[1].rotation.z = -0.4;
  world.step(2);
  source.updateMatrixWorld();
  for (const vertex of range(16))
    expect(distance(drawnAt(cloth, vertex), drawnAt(source, vertex))).toBeLessThan(1e-5);
});

test.each([
  [1000, false],
  [0.8, true],
])(
  'a teleport of %d m, with a turn, carries the cloth without a whip',
  async (metres, announced) => {
    const world = await createWorld();
    const holder = new Object3D();
    const cloth = new ClothMesh(world, new PlaneGeometry(1, 1, 8, 8).translate(0, 2, 0.35), {
      pins: range(9),
      follow: holder,
      damping: 3,
    });
    follow(world.addCollider({ shape: 'sphere', radius: 0.45 }), holder, [0, 1.9, 0]);
    world.step(300);
    const before = points(cloth.body.particles());
    holder.position.x = metres;
    holder.rotation.y = Math.PI;
    if (announced) cloth.teleport();
    world.advance(3 / 60);
    const after = points(cloth.body.particles());
    expect(
      most(before.map(([x, y, z], vertex) => distance([metres - x, y, -z], after[vertex]))),
    ).toBeLessThan(0.005);
    expect(topSpeed(world, cloth.body)).toBeLessThan(0.05);
  },
);

test('material groups and other attributes survive a cut', async () => {
  const world = await createWorld({ floor: null });
  const geometry = new PlaneGeometry(1, 1, 8, 8);
  geometry.addGroup(0, 192, 0);
  geometry.addGroup(192, 192, 1);
  geometry.setAttribute(
    'height',
    new THREE.Float32BufferAttribute(
      range(81).map((vertex) => geometry.attributes.uv.getY(vertex)),
      1,
    ),
  );
  const cloth = new ClothMesh(
    world,
    new Mesh(geometry, [new MeshBasicMaterial(), new MeshBasicMaterial()]),
    { pins: topEdge },
  );
  cloth.body.cut(...levelBlade(0.2));
  world.step(20);
  const { groups, index, attributes, drawRange } = cloth.geometry;
  expect(groups[0].count).toBeGreaterThan(192);
  expect(groups[1]).toEqual({
    start: groups[0].count,
    count: drawRange.count - groups[0].count,
    materialIndex: 1,
  });
  for (const place of range(drawRange.count)) {
    const v = attributes.uv.getY(index.getX(place));
    expect(attributes.height.getX(index.getX(place))).toBeCloseTo(v, 5);
    expect(place < groups[0].count ? v - 0.5 : 0.5 - v).toBeGreaterThanOrEqual(0);
  }
});

test("a rope's pins follow objects, and objects its kinematic pins", async () => {
  const world = await createWorld();
  const rope = world.addRope({
    controlPoints: line([0, 3, 0], [0, 2, 0]),
    pins: [{ at: 0 }, { at: 1, mode: 'kinematic' }],
  });
  const [hook, lamp, mesh] = [new Object3D(), new Object3D(), new BodyMesh(rope)];
  new Group().add(lamp).scale.setScalar(2);
  const stop = follow(rope.pins[0], hook, [0, 3, 0]);
  follow(rope.pins[1], lamp);
  for (let frame = 0; frame < 50; frame++) {
    hook.position.x += 0.02;
    world.advance(1 / 100);
    expect(distance(mesh.position.toArray(), [hook.position.x, 3, 0])).toBeLessThan(1e-9);
    expect(
      distance(lamp.getWorldPosition(new Vector3()).toArray(), rope.pins[1].position),
    ).toBeLessThan(1e-9);
  }
  stop();
  hook.position.x = 1.5;
  world.step();
  expect(rope.pointAt(0)[0]).toBeLessThan(1.01);
});

test.each([
  [(world) => new ClothMesh(world, new THREE.BufferGeometry()), /from 3 to/],
  [(world) => new ClothMesh(world, new Object3D()), /Mesh or a BufferGeometry/],
  [(world) => new ClothMesh(world, new PlaneGeometry(), { pins: 'paint' }), /"paint".*position/],
  [(world) => new ClothMesh(world, new PlaneGeometry(), { pins: [4] }), /pins\[0\]/],
  [(world) => new ClothMesh(world, new PlaneGeometry(), { stiff: 1 }), /"stiff"/],
  [(world) => new ClothMesh(world, new PlaneGeometry(), { follow: 3 }), /follow must be/],
  [(world) => new GhostMesh(world), /ghost must be/],
  [(world) => follow(world, new Object3D()), /collider or rope pin/],
])('%s is refused, and changes nothing', async (misuse, message) => {
  const world = await createWorld();
  const before = world.hash();
  expect(() => misuse(world)).toThrow(message);
  expect(world.hash()).toBe(before);
});
