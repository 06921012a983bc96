// Clothes stay on where a character asks the impossible: its limbs overlap each other, the pins and
// the floor.
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { ClothMesh, fitColliders, follow } from '../../web/three/index.js';
import { crossings, piercings, segmentsBetween } from '../crossings.js';
import { least, mean, most, range } from '../support.js';
import { drawnPoints, drawnSurface } from './drawn.js';

const { Bone, CylinderGeometry, Group, Mesh, Object3D, PlaneGeometry, SkinnedMesh, Vector3 } =
  THREE;

/** A joint with a capsule that hangs from it. */
function limb(world, parent, place, radius, length, drop = length / 2) {
  const joint = new Object3D();
  parent.add(joint);
  joint.position.set(...place);
  const collider = world.addCollider({ shape: 'capsule', radius, length, friction: 0.1 });
  follow(collider, joint, [0, -drop, 0]);
  const ends = () =>
    [-1, 1].flatMap((end) =>
      joint.localToWorld(new Vector3(0, (end * length) / 2 - drop, 0)).toArray(),
    );
  return Object.assign(joint, { core: () => segmentsBetween(ends(), [[0, 1]]) });
}

/** Gives the stretch that one in a hundred of the yarns exceeds, as a grid of cloth is drawn. */
function stretchGauge(cloth, columns) {
  const lengths = () => {
    const points = drawnPoints(cloth);
    return points.flatMap((point, index) => [
      ...((index + 1) % (columns + 1) ? [point.distanceTo(points[index + 1])] : []),
      ...(points[index + columns + 1] ? [point.distanceTo(points[index + columns + 1])] : []),
    ]);
  };
  const rest = lengths();
  return () => {
    const strains = lengths().map((length, yarn) => length / rest[yarn] - 1);
    return strains.sort((a, b) => b - a)[Math.floor(strains.length / 100)];
  };
}

/** Hips and thighs, in skirts that are a centimetre apart. */
async function skirted(layers, columns, length = 0.5) {
  const world = await createWorld();
  const hips = new Object3D().translateY(0.95);
  limb(world, hips, [0, 0.05, 0], 0.14, 0.06);
  const thighs = [-1, 1].map((side) => limb(world, hips, [0.09 * side, -0.05, 0], 0.1, 0.36));
  const skirts = range(layers).map((layer) => {
    const [waist, hem] = [0.19 + 0.01 * layer, 0.36 + 0.02 * layer];
    const rows = Math.round(0.7 * length * columns);
    const shape = new CylinderGeometry(waist, hem, length, columns, rows, true);
    const source = new Mesh(shape.translate(0, 0.13 - length / 2, 0));
    hips.add(source);
    return new ClothMesh(world, source, { pins: ({ y }) => y > 0.125 });
  });
  const stride = (phase, swing) => {
    for (const [side, thigh] of thighs.entries())
      thigh.rotation.x = swing * Math.sin(phase + side * Math.PI);
  };
  const crossed = () => crossings(...skirts.map((skirt) => drawnSurface(skirt)));
  return { world, hips, thighs, skirts, stride, crossed };
}

/** Swings a hand past a thigh, which it overlaps by so many metres. Gives a sample in each 6 ticks. */
function brush({ world, hips, stride }, overlap, sample) {
  const hand = limb(world, hips, [0.6, 0.5, 0], 0.07, 0.1, 0.62);
  return range(180).flatMap((tick) => {
    hand.position.x = 0.26 - overlap + 0.3 * Math.max(0, 1 - tick / 30);
    hand.rotation.x = 0.4 * Math.sin(tick / 12);
    stride(tick / 12, 0.4);
    hips.position.z += 0.02;
    world.advance(1 / 60);
    return tick % 6 ? [] : [sample()];
  });
}

test.each([
  [32, 0.02],
  [48, 0.04],
])('a skirt of %i columns is not hooked by a hand %f m into a thigh', async (columns, overlap) => {
  const figure = await skirted(1, columns, 0.7);
  const [skirt] = figure.skirts;
  expect(most(brush(figure, overlap, stretchGauge(skirt, columns)))).toBeLessThan(0.15);
  for (const thigh of figure.thighs) expect(piercings(thigh.core(), drawnSurface(skirt))).toBe(0);
});

test.each([
  [28, 0],
  [36, 0.02],
])(
  'skirts of %i columns keep their order under a hand %f m into a thigh',
  async (columns, overlap) => {
    const figure = await skirted(2, columns);
    expect(mean(brush(figure, overlap, figure.crossed))).toBeLessThan(2);
  },
);

test.each([
  [60, 28],
  [50, 36],
  [144, 28],
])('at %i Hz, an overskirt of %i columns is drawn outside its petticoat', async (hz, columns) => {
  const { world, hips, stride, crossed } = await skirted(2, columns);
  world.step();
  const counts = range(2 * hz).flatMap((frame) => {
    const effort = Math.min(1, (2 * frame) / hz);
    hips.position.z += (3 * effort) / hz;
    stride((9 * frame) / hz, 0.9 * effort);
    world.advance(1 / hz);
    return frame % 5 ? [] : [crossed()];
  });
  expect(mean(counts)).toBeLessThan(2);
});

test.each([28, 40])(
  'a petticoat of %i columns that is pulled out goes back in',
  async (columns) => {
    const { world, skirts, crossed } = await skirted(2, columns);
    const petticoat = skirts[0].body;
    const held = Math.round(0.15 * columns) * (columns + 1);
    petticoat.tune({ bodyCollision: false });
    petticoat.grab(held, [0, 0.9, 0.35]);
    world.step(30);
    petticoat.tune({ bodyCollision: true });
    petticoat.release();
    expect(crossed()).toBeGreaterThan(20);
    world.step(60);
    for (const _ of range(10)) {
      world.step(3);
      expect(crossed()).toBe(0);
    }
  },
);

test.each([
  [32, 2.05],
  [44, 2],
])(
  'a skirt of %i columns is put on over thighs that are raised by %f rad',
  async (columns, angle) => {
    const { world, thighs, skirts } = await skirted(1, columns);
    for (const thigh of thighs) thigh.rotation.x = -angle;
    const pierced = () => thighs.map((thigh) => piercings(thigh.core(), drawnSurface(skirts[0])));
    expect(pierced()).toEqual([1, 1]);
    world.step(180);
    expect(pierced()).toEqual([0, 0]);
  },
);

test.each([
  [14, 0.05],
  [20, 0.07],
])(
  'cloth of %i columns comes off a wrist, where the cores of two capsules are %f m apart',
  async (columns, gap) => {
    const world = await createWorld();
    const arm = new Object3D().translateY(1);
    limb(world, arm, [0, gap / 2 + 0.2, 0], 0.05, 0.2);
    limb(world, arm, [0, -gap / 2, 0], 0.06, 0.12);
    const shape = new PlaneGeometry(0.7, 0.7, columns, columns).rotateX(-Math.PI / 2);
    const cloth = new ClothMesh(world, shape.translate(0.01, 1, 0.06), {
      pins: ({ z }) => z < -0.28,
    });
    const pierced = () =>
      piercings(segmentsBetween([0, 0.85, 0, 0, 1.2, 0], [[0, 1]]), drawnSurface(cloth));
    expect(pierced()).toBe(1);
    world.step(240);
    expect(pierced()).toBe(0);
    expect(
      most(
        drawnPoints(cloth)
          .slice(-columns - 1)
          .map(({ y }) => y),
      ),
    ).toBeLessThan(0.4);
  },
);

/** Rolls head over heels with the thighs tucked in, then stands, and counts crossings in each. */
function roll({ world, hips, thighs, crossed }) {
  const counts = range(240).flatMap((tick) => {
    const phase = Math.min(tick / 80, 1);
    const tuck = Math.sin(Math.PI * phase);
    hips.rotation.x = 2 * Math.PI * THREE.MathUtils.smoothstep(phase, 0.15, 0.85);
    hips.position.set(0, 0.95 - 0.8 * tuck, 2 * phase);
    for (const thigh of thighs) thigh.rotation.x = -2.2 * tuck;
    world.advance(1 / 60);
    return tick < 80 && tick % 10 === 0 ? [crossed()] : [];
  });
  return { during: most(counts), after: crossed() };
}

test('most skirts that a roll forces through each other come apart again', async () => {
  const rolls = [];
  for (const columns of [22, 24, 26, 28, 30]) rolls.push(roll(await skirted(2, columns, 0.48)));
  expect(least(rolls.map(({ during }) => during))).toBeGreaterThan(0);
  expect(rolls.filter(({ after }) => after > 0).length).toBeLessThan(3);
});

function caped(world, columns, z) {
  const shape = new PlaneGeometry(0.5, 1, columns, 2 * columns).translate(0, -0.5, z);
  const chest = new Group().add(new Mesh(shape)).translateY(1.4);
  const cape = new ClothMesh(world, chest.children[0], { pins: ({ y }) => y > -0.01 });
  return { chest, cape, stretch: stretchGauge(cape, columns) };
}

test.each([
  [10, 0.1, false],
  [16, 0.1, true],
  [20, 0.25, true],
])(
  'a cape of %i columns follows pins %f m under the floor (torso: %s)',
  async (columns, depth, hasTorso) => {
    const world = await createWorld();
    const { chest, cape, stretch } = caped(world, columns, -0.17);
    if (hasTorso) limb(world, chest, [0, -0.05, 0], 0.16, 0.4);
    for (const tick of range(150)) {
      const down = Math.sin((Math.PI * Math.min(tick, 120)) / 120);
      chest.rotation.x = -1.5 * down;
      chest.position.set(0, 1.4 - (1.23 + depth) * down, -tick / 60);
      world.advance(1 / 60);
      if (tick % 3 === 0) expect(stretch()).toBeLessThan(0.3);
    }
    expect(least(drawnPoints(cape).map(({ y }) => y))).toBeGreaterThan(0);
  },
);

test.each([12, 20])('a cape of %i columns hangs from the middle of a chest', async (columns) => {
  const world = await createWorld();
  const { chest, cape, stretch } = caped(world, columns, 0);
  limb(world, chest, [0, 0.03, -0.04], 0.17, 0.06);
  for (const side of [-1, 1]) {
    limb(world, chest, [0.07 * side, 0.05, -0.01], 0.12, 0.1);
    limb(world, chest, [0.25 * side, 0.04, -0.06], 0.08, 0.25);
  }
  limb(world, chest, [0, -0.2, 0.02], 0.13, 0.2);
  for (const tick of range(180)) {
    chest.position.z += tick < 90 ? 0.02 : 0;
    world.advance(1 / 60);
  }
  expect(stretch()).toBeLessThan(0.25);
  expect(piercings(drawnSurface(cape))).toBe(0);
});

/** Binds a geometry to bones. `weigh` gives the share of the second for a vertex's position. */
function skinned(root, geometry, bones, weigh) {
  const shares = drawnPoints(new Mesh(geometry)).map(weigh);
  const indices = shares.flatMap(() => [0, 1, 0, 0]);
  const weights = shares.flatMap((share) => [1 - share, share, 0, 0]);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(indices, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  const mesh = new SkinnedMesh(geometry);
  root.add(mesh).updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton(bones));
  return mesh;
}

test.each([0.9, -1.4])(
  'a skinned sleeve starts round an arm that is bent by %f rad',
  async (angle) => {
    const world = await createWorld();
    const bones = [new Bone().translateY(1.5), new Bone().translateY(-0.3)];
    const root = new Group().add(bones[0].add(bones[1]));
    const shape = new CylinderGeometry(0.07, 0.07, 0.6, 14, 20, true).translate(0, 1.2, 0);
    const source = skinned(
      root,
      shape,
      bones,
      ({ y }) => 1 - THREE.MathUtils.smoothstep(y, 1.1, 1.3),
    );
    bones[1].rotation.z = angle;
    root.updateMatrixWorld(true);
    const sleeve = new ClothMesh(world, source, { pins: ({ y }) => y > 1.49 });
    limb(world, bones[0], [0, 0, 0], 0.04, 0.3);
    const forearm = limb(world, bones[1], [0, 0, 0], 0.04, 0.4);
    for (const _ of range(30)) {
      world.step();
      expect(piercings(forearm.core(), drawnSurface(sleeve))).toBe(0);
    }
    const cuff = drawnPoints(sleeve).slice(-14);
    const centre = cuff.reduce((sum, point) => sum.add(forearm.worldToLocal(point)), new Vector3());
    expect(Math.hypot(centre.x, centre.z) / cuff.length).toBeLessThan(0.04);
  },
);

test.each([0.06, 0.09])('fingers that spread by %f m do not fatten a hand', async (reach) => {
  const world = await createWorld();
  const palm = new Bone().translateY(1);
  const root = new Group().add(palm);
  const tube = (radius, length) => new CylinderGeometry(radius, radius, length, 12, 4, true);
  skinned(root, tube(0.04, 0.6).translate(0, 1, 0), [palm, palm], () => 0);
  for (const index of range(6)) {
    const finger = new Bone();
    palm.add(finger);
    const shape = tube(0.002, reach).rotateZ(Math.PI / 2);
    shape.translate(0.04 + reach / 2, 0.8 + 0.08 * index, 0);
    skinned(root, shape, [palm, finger], () => 1);
  }
  const [hand, ...others] = fitColliders(world, root);
  expect(others).toEqual([]);
  expect(hand.outline.radius).toBeLessThan(0.046);
});
