// Writes web/demo/cape/runner.glb: a figure, its run, its standing pose and its clothes.
// Run `node scripts/runner/make.js` after changing it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  AnimationClip,
  DoubleSide,
  Euler,
  Group,
  MeshStandardMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  VectorKeyframeTrack,
} from 'three';
import { root } from '../lib/shell.js';
import { makeCape, makeSkirt } from './clothes.js';
import { exportGlb } from './export-glb.js';
import { bindTo, makeBody, makeBones } from './figure.js';

const STRIDE = { seconds: 0.7, keys: 42 };

function makeRun() {
  const times = Array.from(
    { length: STRIDE.keys + 1 },
    (_, key) => (key * STRIDE.seconds) / STRIDE.keys,
  );
  const phases = times.map((time) => (2 * Math.PI * time) / STRIDE.seconds);
  /** @param {string} bone @param {(phase: number) => [number, number, number]} angles */
  const turning = (bone, angles) =>
    new QuaternionKeyframeTrack(
      `${bone}.quaternion`,
      times,
      phases.flatMap((phase) =>
        new Quaternion().setFromEuler(new Euler(...angles(phase))).toArray(),
      ),
    );
  const { sin, cos, PI } = Math;
  /** @param {string} side @param {number} sign */
  const limbs = (side, sign) => [
    turning(`thigh${side}`, (phase) => [-0.35 + 0.72 * sign * sin(phase), 0, 0]),
    turning(`shin${side}`, (phase) => [0.95 - 0.8 * sign * cos(phase + 0.35), 0, 0]),
    turning(`arm${side}`, (phase) => [-0.1 - 0.6 * sign * sin(phase), 0, 0.14 * sign]),
    turning(`forearm${side}`, (phase) => [-PI / 2 - 0.25 * sign * sin(phase), 0, 0]),
  ];
  return new AnimationClip('run', STRIDE.seconds, [
    new VectorKeyframeTrack(
      'hips.position',
      times,
      phases.flatMap((phase) => [0, 0.895 - 0.035 * cos(2 * phase), 0]),
    ),
    turning('hips', (phase) => [0.12, 0.12 * sin(phase), 0]),
    turning('chest', (phase) => [0.1, -0.26 * sin(phase), 0]),
    turning('head', (phase) => [-0.18, 0.14 * sin(phase), 0]),
    ...limbs('Left', 1),
    ...limbs('Right', -1),
  ]);
}

/** One key for each of the run's tracks, in the same order. The hands clear the skirt. */
function makeStand() {
  /** @param {string} bone @param {[number, number, number]} angles */
  const turned = (bone, angles = [0, 0, 0]) =>
    new QuaternionKeyframeTrack(
      `${bone}.quaternion`,
      [0],
      new Quaternion().setFromEuler(new Euler(...angles)).toArray(),
    );
  /** @param {string} side @param {number} sign */
  const limbs = (side, sign) => [
    turned(`thigh${side}`, [0, 0, 0.03 * sign]),
    turned(`shin${side}`),
    turned(`arm${side}`, [0.05, 0, 0.24 * sign]),
    turned(`forearm${side}`, [-0.5, 0, 0]),
  ];
  return new AnimationClip('stand', 0, [
    new VectorKeyframeTrack('hips.position', [0], [0, 0.88, 0]),
    ...['hips', 'chest', 'head'].map((bone) => turned(bone)),
    ...limbs('Left', 1),
    ...limbs('Right', -1),
  ]);
}

const bones = makeBones();
const skeleton = new Skeleton(bones);
const meshes = {
  body: new SkinnedMesh(
    makeBody(bones),
    new MeshStandardMaterial({ vertexColors: true, roughness: 0.6 }),
  ),
  cape: new SkinnedMesh(
    bindTo(makeCape(), bones, 'chest'),
    new MeshStandardMaterial({ color: 0xd8322c, roughness: 0.62, side: DoubleSide }),
  ),
  skirt: new SkinnedMesh(
    bindTo(makeSkirt(), bones, 'hips'),
    new MeshStandardMaterial({ color: 0xf0b429, roughness: 0.7, side: DoubleSide }),
  ),
};
const runner = new Group().add(...bones.slice(0, 1));
for (const [name, mesh] of Object.entries(meshes)) {
  runner.add(Object.assign(mesh, { name }));
  mesh.bind(skeleton);
}
writeFileSync(
  join(root, 'web', 'demo', 'cape', 'runner.glb'),
  await exportGlb(runner, [makeRun(), makeStand()]),
);
