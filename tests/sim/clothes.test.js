// Cloth on characters: it stays on, outside and calm, at any frame rate.
import {
  Box3,
  CylinderGeometry,
  Group,
  Matrix4,
  Mesh,
  Object3D,
  PlaneGeometry,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { CapeScene } from '../../web/demo/cape/cape-scene.js';
import { loadRunner } from '../../web/demo/cape/models.js';
import { createWorld } from '../../web/sim/index.js';
import { ClothMesh, follow } from '../../web/three/index.js';
import { piercings, segmentsBetween } from '../crossings.js';
import { along, least, mean, most, range, topSpeed } from '../support.js';
import { drawnPoints, drawnSurface, strainGauge } from './drawn.js';

/** Hips in a calf-length skirt, with a capsule on each thigh and shin. */
async function skirted({ columns = 32, rows = 16 } = {}) {
  const world = await createWorld();
  const shape = new CylinderGeometry(0.2, 0.42, 0.75, columns, rows, true).translate(0, -0.275, 0);
  const source = new Mesh(shape);
  const hips = new Object3D().translateY(0.95).add(source);
  const colliders = [];
  const legs = [-1, 1].map((side) => {
    const shin = new Object3D().translateY(-0.44);
    const thigh = new Object3D().translateX(0.085 * side).add(shin);
    hips.add(thigh);
    for (const [bone, radius] of [
      [thigh, 0.09],
      [shin, 0.065],
    ]) {
      colliders.push(world.addCollider({ shape: 'capsule', radius, length: 0.44 }));
      follow(colliders.at(-1), bone, [0, -0.22, 0]);
    }
    return [thigh, shin];
  });
  const skirt = new ClothMesh(world, source, { pins: ({ y }) => y > 0.09 });
  const coreOf = (bone) =>
    [0, -0.44].flatMap((y) => bone.localToWorld(new Vector3(0, y, 0)).toArray());
  const cores = () =>
    segmentsBetween(
      legs.flat().flatMap(coreOf),
      range(4).map((bone) => [2 * bone, 2 * bone + 1]),
    );
  const pierced = () => piercings(cores(), drawnSurface(skirt));
  return { world, hips, legs, source, skirt, colliders, pierced };
}

test.each([30, 60, 144])('at %i Hz, running legs stay in a skirt as it is drawn', async (hz) => {
  const { world, hips, legs, source, skirt, pierced } = await skirted();
  for (const frame of range(3 * hz)) {
    const effort = Math.min(1, frame / hz);
    hips.position.z += (3 * effort) / hz;
    for (const [side, [thigh, shin]] of legs.entries()) {
      const phase = (2.6 * Math.PI * frame) / hz + side * Math.PI;
      thigh.rotation.x = -0.7 * effort * Math.sin(phase);
      shin.rotation.x = 1.2 * effort * Math.max(0, Math.cos(phase)) ** 2;
    }
    world.advance(1 / hz);
    if (frame % 5) continue;
    expect(pierced()).toBe(0);
    const points = drawnPoints(skirt);
    expect(points[3].distanceTo(drawnPoints(source)[3])).toBeLessThan(1e-5);
    for (const [thigh] of legs) {
      const knee = thigh.localToWorld(new Vector3(0, -0.44, 0));
      expect(least(points.map((point) => point.distanceTo(knee)))).toBeGreaterThan(0.08);
    }
  }
});

test.each([
  ['forwards', 'x', -1.4, {}],
  ['backwards', 'x', 0.8, {}],
  ['sideways', 'z', -0.9, {}],
  ['forwards, in coarse cloth', 'x', -1, { columns: 20, rows: 9 }],
])('a leg that is put through a skirt %s comes out', async (_how, axis, angle, size) => {
  const { world, legs, colliders, pierced } = await skirted(size);
  world.step(40);
  legs[0][0].rotation[axis] = angle;
  for (const collider of colliders) collider.teleport();
  world.step();
  expect(pierced()).toBeGreaterThan(0);
  world.step(90);
  expect(pierced()).toBe(0);
});

function caped(world, options = {}, place = [0, 0, 0]) {
  const source = new Mesh(new PlaneGeometry(0.6, 1, 8, 12).translate(0, 1.5, -0.2));
  const hero = new Group().add(source);
  hero.position.set(...place);
  const cape = new ClothMesh(world, source, { pins: ({ y }) => y > 1.99, ...options });
  /** How far each vertex is from where the source has it. */
  const offsets = () => {
    const posed = drawnPoints(source);
    return drawnPoints(cape).map((point, vertex) => point.sub(posed[vertex]));
  };
  return { hero, cape, offsets };
}

test.each([30, 120, 144])('an instant half turn at %i Hz leaves a cape its size', async (hz) => {
  for (const phase of range(4)) {
    const world = await createWorld();
    const { hero, cape } = caped(world);
    world.advance(phase / 250);
    for (const frame of range(10)) {
      if (frame === 5) hero.rotation.y = Math.PI;
      world.advance(1 / hz);
      const bounds = new Box3().setFromPoints(drawnPoints(cape));
      expect(bounds.getSize(new Vector3()).length()).toBeCloseTo(Math.hypot(0.6, 1), 1);
    }
  }
});

test('a cape that turns swings the same 100 m from the origin as at it', async () => {
  const swingAt = async (x) => {
    const world = await createWorld();
    const { hero, offsets } = caped(world, {}, [x, 0, 0]);
    for (const _ of range(25)) {
      hero.rotation.y += 1.5 / 60;
      world.advance(1 / 60);
    }
    return offsets().at(-1).length();
  };
  const near = await swingAt(0);
  expect(near).toBeGreaterThan(0.03);
  expect(await swingAt(100)).toBeCloseTo(near, 2);
});

test("a teleport takes that character's colliders along, and no other's", async () => {
  const pushedBy = async (sharesHero) => {
    const world = await createWorld({ floor: null, gravity: [0, 0, 0] });
    const { hero, cape } = caped(world, {}, [20, 0, 0]);
    const holder = sharesHero ? hero : new Object3D().translateX(20);
    follow(world.addCollider({ shape: 'sphere', radius: 0.2 }), holder, [-19.5, 1.5, -0.5]);
    const sheet = world.addSheet({ columns: 12, rows: 12, position: [0, 2, 0] });
    world.step(2);
    holder.position.z += 1;
    cape.teleport();
    world.step();
    return most(along(sheet, 2));
  };
  expect(await pushedBy(true)).toBeLessThan(0.01);
  expect(await pushedBy(false)).toBeGreaterThan(0.4);
});

test('adding a moving character to a scene changes nothing', async () => {
  const hashAfter = async (isAdded) => {
    const world = await createWorld();
    const { hero } = caped(world);
    const holder = new Group().add(hero);
    for (const tick of range(10)) {
      if (isAdded && tick === 5) new Group().add(holder);
      hero.position.z += 0.05;
      world.step();
    }
    return world.hash();
  };
  expect(await hashAfter(true)).toBe(await hashAfter(false));
});

test('by default a sudden start throws a cape far less than full inertia does', async () => {
  const throwOf = async (options) => {
    const world = await createWorld();
    const { hero, offsets } = caped(world, { aero: 0, ...options });
    const reaches = range(40).map(() => {
      hero.position.z += 8 / 60;
      world.advance(1 / 60);
      return offsets().at(-1).y;
    });
    return most(reaches);
  };
  expect(await throwOf({ inertia: { linear: 1, angular: 1 } })).toBeGreaterThan(1.3);
  expect(await throwOf({})).toBeLessThan(1);
});

test('a painted maxDistance and a backstop hold in a gale', async () => {
  const world = await createWorld();
  const reach = ({ y }) => 0.4 * (2 - y);
  const { cape, offsets } = caped(world, { maxDistance: reach, backstop: 0.05 });
  world.setWind([0, 0, 10]);
  world.step(90);
  for (const [vertex, offset] of offsets().entries())
    expect(offset.length()).toBeLessThan((0.4 * Math.floor(vertex / 9)) / 12 + 1e-3);
  expect(offsets().at(-5).z).toBeGreaterThan(0.25);
  world.setWind([0, 0, -10]);
  world.step(90);
  expect(least(offsets().map(({ z }) => z))).toBeCloseTo(-0.05, 2);
  cape.body.tune({ backstop: Number.POSITIVE_INFINITY });
  world.step(60);
  expect(offsets().at(-5).z).toBeLessThan(-0.25);
  cape.body.tune({ backstop: 0.05 });
  expect(topSpeed(world, cape.body)).toBeLessThan(5);
  world.step(30);
  expect(least(offsets().map(({ z }) => z))).toBeCloseTo(-0.05, 2);
});

test.each([
  ['is turned on', (sheet) => sheet.tune({ backstop: 0.05 }), Number.POSITIVE_INFINITY],
  ['turns', (sheet) => sheet.pose(new Matrix4().makeRotationY(1).elements), 0.05],
])('a backstop that %s does not throw cloth that is far behind it', async (_, change, backstop) => {
  const world = await createWorld({ gravity: [0, 0, 0], floor: null });
  const sheet = world.addSheet({ columns: 4, rows: 4, pins: [], aero: 0, damping: 0, backstop });
  world.setGravity(backstop < 1 ? [-20, 0, 0] : [0, 0, -20]);
  world.step(60);
  world.setGravity([0, 0, 0]);
  change(sheet);
  world.step();
  // It was falling at 20 m/s, and the posed places move at under 60, in a direction that turns.
  expect(topSpeed(world, sheet)).toBeLessThan(20 + 2 * 60);
});

test.each([
  [3, 5],
  [16, 24],
])(
  'a cape of %i by %i cells that is pinned inside a chest hangs out of it calmly',
  async (columns, rows) => {
    const world = await createWorld();
    const source = new Mesh(new PlaneGeometry(0.5, 1, columns, rows).translate(0, 1, -0.12));
    const hero = new Group().add(source);
    follow(world.addCollider({ shape: 'capsule', radius: 0.2, length: 0.3 }), hero, [0, 1.3, 0]);
    const cape = new ClothMesh(world, source, { pins: ({ y }) => y > 1.49, damping: 2 });
    const strains = strainGauge(cape);
    for (const tick of range(420)) {
      hero.position.z += tick < 90 ? 0.05 : 0;
      world.step();
      expect(most(strains())).toBeLessThan(0.5);
    }
    expect(mean(strains().map(Math.abs))).toBeLessThan(0.02);
    expect(topSpeed(world, cape.body)).toBeLessThan(0.05);
  },
);

test.each([
  ['at a sprint in a gale', { speed: 5, wind: 10 }],
  ['standing with the wind behind', { speed: 0, wind: 5 }],
  ['with its cape dragged over its head', { speed: 0.6, wind: 2 }, [0, 662, [0.2, 2, 1]]],
  ['with its skirt dragged between its legs', { speed: 2, wind: 2 }, [2, 630, [0, 0.5, -2]]],
])("the cape page's runner keeps its clothes outside it, %s", async (_how, settings, drag) => {
  const world = await createWorld();
  const scene = new CapeScene(world, await loadRunner(), settings);
  const runner = scene.character;
  for (const tick of range(120)) {
    const held = drag && scene.cloths[drag[0]].body;
    if (tick < 60) held?.grab(drag[1], runner.localToWorld(new Vector3(...drag[2])).toArray());
    else held?.release();
    world.step();
    if (tick % 20 !== 19) continue;
    scene.updateMatrixWorld(true);
    const body = drawnSurface(runner.getObjectByName('body'));
    // The rows that are sewn on are left out, because they start inside the neck and the waist.
    for (const [cloth, firstFree] of [
      [runner.cape, 100],
      [runner.skirt, 45],
    ]) {
      const { count } = cloth.geometry.getAttribute('position');
      const sewn = new Float32Array(count).fill(1, 0, firstFree);
      cloth.body.interpolate(sewn);
      const free = drawnSurface(cloth, (face) => face.every((vertex) => sewn[vertex] < 0.01));
      expect(piercings(free, body)).toBe(0);
    }
  }
  const hem = runner.worldToLocal(drawnPoints(runner.cape)[662]);
  expect(hem.z).toBeLessThan(-0.1);
});
