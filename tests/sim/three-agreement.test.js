// The adapter against three.js's own ways: what it hides, copies, shades and exports.
import * as THREE from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import * as OLDEST from 'three-oldest';
import { expect, test, vi } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { BodyMesh, ClothMesh, GhostMesh } from '../../web/three/index.js';
import { distance, levelBlade, line, most, point, range, SMALL } from '../support.js';
import { drawnPoints, drawnTriangles } from './drawn.js';

const { Group, Mesh, PlaneGeometry, Raycaster, Vector3 } = THREE;
const topEdge = ({ y }) => y > 0.49;
const furthest = (a, b) => most(a.map((each, index) => each.distanceTo(b[index])));

test('a source is neither drawn nor hit, while its children still are', async () => {
  const world = await createWorld({ floor: null });
  const badge = new Mesh(new PlaneGeometry(0.1, 0.1).translate(0, 0, 0.1));
  const source = new Mesh(new PlaneGeometry()).add(badge);
  const scene = new Group().add(source);
  const camera = new THREE.Camera();
  const seen = () => {
    const drawn = [];
    scene.traverseVisible(
      (each) => each.isMesh && each.layers.test(camera.layers) && drawn.push(each),
    );
    const ray = new Raycaster(new Vector3(0.01, 0.02, 1), new Vector3(0, 0, -1));
    expect(
      ray
        .intersectObject(scene)
        .map(({ object }) => object.id)
        .sort(),
    ).toEqual(drawn.map(({ id }) => id).sort());
    return drawn.map(({ id }) => id);
  };
  const cloth = new ClothMesh(world, source);
  scene.add(cloth);
  expect(seen()).toEqual([badge.id, cloth.id]);
  cloth.dispose();
  expect(seen()).toEqual([source.id, badge.id]);
});

test('tangents, with their handedness, and hard edges turn with the cloth', async () => {
  const world = await createWorld({ floor: null });
  const geometry = new THREE.BoxGeometry(1, 1, 1, 2, 2, 2);
  geometry.computeTangents();
  for (const vertex of range(27)) geometry.attributes.tangent.setW(vertex, -1);
  const source = new Mesh(geometry);
  const cloth = new ClothMesh(world, source, { pins: () => true });
  source.rotation.set(0.4, 0.7, 0);
  world.step(2);
  cloth.updateMatrixWorld();
  const inWorld = (mesh, name) =>
    range(54).map((vertex) =>
      new Vector3()
        .fromBufferAttribute(mesh.geometry.attributes[name], vertex)
        .transformDirection(mesh.matrixWorld),
    );
  for (const name of ['normal', 'tangent'])
    expect(furthest(inWorld(cloth, name), inWorld(source, name))).toBeLessThan(1e-4);
  expect(range(54).map((vertex) => cloth.geometry.attributes.tangent.getW(vertex))).toEqual(
    range(54).map((vertex) => geometry.attributes.tangent.getW(vertex)),
  );
});

test("a cloth mesh's clone is in the same place, and can be moved", async () => {
  const world = await createWorld({ floor: null });
  const source = new Mesh(new PlaneGeometry(1, 1, 4, 4));
  const holder = new Group().add(source).translateX(3).rotateY(1);
  const cloth = new ClothMesh(world, source, { pins: topEdge });
  holder.add(cloth).translateY(0.3);
  world.advance(0.04);
  for (const parent of [new Group(), holder]) {
    const still = cloth.clone();
    parent.add(still);
    expect(furthest(drawnPoints(still), drawnPoints(cloth))).toBeLessThan(1e-5);
    still.position.y += 2;
    expect(drawnPoints(still)[0].y - drawnPoints(cloth)[0].y).toBeCloseTo(2, 5);
  }
});

test('a geometry can be cloned just after the memory has grown', async () => {
  const world = await createWorld();
  const { geometry, body } = new BodyMesh(world.addSheet());
  const { buffer } = body.mesh.positions;
  world.addSheet({ columns: 200, rows: 200 });
  expect(buffer.byteLength).toBe(0);
  expect(geometry.clone().attributes.position.array).toEqual(body.smoothMesh.positions);
});

test("an exporter writes a torn sheet's own triangles and no more", async () => {
  const world = await createWorld({ floor: null });
  const sheet = world.addSheet({ columns: 9, rows: 9, position: [0, 1, 0], tearStrain: 1 });
  const mesh = new BodyMesh(sheet);
  sheet.cut(...levelBlade(0.45));
  world.step();
  const lines = new OBJExporter().parse(mesh).split('\n');
  const count = (kind) => lines.filter((each) => each.startsWith(`${kind} `)).length;
  expect([3 * count('v'), 3 * count('f')]).toEqual([
    sheet.mesh.positions.length,
    sheet.mesh.indices.length,
  ]);
  expect(drawnTriangles(mesh).reduce((sum, each) => sum + each.getArea(), 0)).toBeCloseTo(1, 2);
});

test.each([
  ['newest', THREE],
  ['oldest', OLDEST],
])('half floats are read right on the %s three.js', async (_which, three) => {
  const geometry = new three.PlaneGeometry(1, 1, 2, 2);
  const whole = geometry.attributes.position.array;
  const halves = new three.Float16BufferAttribute(new Uint16Array(27), 3);
  for (const vertex of range(9)) halves.setXYZ(vertex, ...point(whole, vertex));
  geometry.setAttribute('position', halves);
  const cloth = new ClothMesh(await createWorld({ floor: null }), geometry);
  expect([...cloth.body.particles()]).toEqual([...whole].map((value) => value + 0));
});

test('an InstancedMesh is refused', async () => {
  const world = await createWorld();
  const source = new THREE.InstancedMesh(new PlaneGeometry(), undefined, 2);
  expect(() => new ClothMesh(world, source)).toThrow(/InstancedMesh/);
});

test('under WebGPURenderer the ghost says once why it has no eyes', async () => {
  const mesh = new GhostMesh((await createWorld()).addGhost(SMALL));
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  mesh.onBeforeRender({ isWebGLRenderer: true });
  expect(warn).not.toHaveBeenCalled();
  for (const _ of range(2)) mesh.onBeforeRender({ isWebGPURenderer: true });
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(/eyes.*WebGPURenderer.*'cloth-ghost\/webgpu'/)],
  ]);
  warn.mockRestore();
});

test("a hook that is given to a ghost's material runs after its own, once each, until it is deleted", async () => {
  const world = await createWorld();
  const cloth = world.addSheet({ columns: 8, rows: 8, orientation: 'horizontal' });
  for (const ghost of [world.addGhost(SMALL), world.addGhost({ cloth })]) {
    const { material } = new GhostMesh(ghost);
    const compile = () => {
      const shader = { ...THREE.ShaderLib.physical, uniforms: {}, calls: [] };
      material.onBeforeCompile(shader);
      return [shader.fragmentShader.match(/vec3 paintEyes/g).length, ...shader.calls];
    };
    const keys = new Set([material.customProgramCacheKey()]);
    material.onBeforeCompile = ({ calls }) => calls.push('first');
    expect(compile()).toEqual([1, 'first']);
    keys.add(material.customProgramCacheKey());
    const replaced = material.onBeforeCompile.bind(material);
    material.onBeforeCompile = (shader) => shader.calls.push('second') && replaced(shader);
    expect(compile()).toEqual([1, 'second', 'first']);
    expect(keys.add(material.customProgramCacheKey()).size).toBe(3);
    delete material.onBeforeCompile; // as CSM does when it is disposed of
    expect(compile()).toEqual([1]);
  }
});

test('particleAt names the nearest particle of a coarse ghost, torn cloth and a rope', async () => {
  const world = await createWorld({ floor: null });
  const sheet = world.addSheet({ columns: 9, rows: 9, position: [0, 1, 0], pins: range(9) });
  sheet.cut(...levelBlade(0.55));
  const rope = world.addRope({ controlPoints: line([0, 3, 0], [2, 3, 0]), pins: [{ at: 0 }] });
  const meshes = [new GhostMesh(world.addGhost(SMALL)), new BodyMesh(sheet), new BodyMesh(rope)];
  world.step(10);
  for (const mesh of meshes) {
    new Group().add(mesh).translateX(5).rotateY(1).scale.setScalar(2);
    const particles = mesh.body.particles();
    const triangles = drawnTriangles(mesh);
    for (const triangle of [triangles.at(-1), triangles[triangles.length >> 1]]) {
      const hit = { point: triangle.getMidpoint(new Vector3()) };
      const place = mesh.parent.worldToLocal(hit.point.clone()).toArray();
      const away = (particle) => distance(point(particles, particle), place);
      expect(away(mesh.particleAt(hit))).toBeCloseTo(
        Math.min(...range(particles.length / 3).map(away)),
        3,
      );
    }
  }
});
