// Models of the kinds that visitors bring, as the bytes of a .glb.
import { readFileSync } from 'node:fs';
import {
  BoxGeometry,
  CapsuleGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { exportGlb } from '../../scripts/runner/export-glb.js';

export const RUNNER = readFileSync(new URL('../../web/demo/cape/runner.glb', import.meta.url));

const matt = (color) => new MeshStandardMaterial({ color, roughness: 0.8 });
export const part = (name, geometry, material = matt(0x8a6a4a)) =>
  Object.assign(new Mesh(geometry, material), { name });
export const modelOf = (...parts) => exportGlb(new Group().add(...parts));

export const ball = (material) =>
  modelOf(part('ball', new SphereGeometry(1, 48, 24), new MeshStandardMaterial(material)));

/** A figure with no bones, 1.8 m tall, and a cape that flares behind it. Its hem has another material. */
export function capedStatue({ cells = 16 } = {}) {
  const cape = new PlaneGeometry(0.7, 1.1, cells, cells).translate(0, -0.55, 0).rotateX(0.3);
  const upper = 6 * cells * (0.75 * cells);
  cape.addGroup(0, upper, 0);
  cape.addGroup(upper, cape.index.count - upper, 1);
  return modelOf(
    part('figure', new CapsuleGeometry(0.25, 1.3, 8, 24).translate(0, 0.9, 0)),
    part('cape', cape.translate(0, 1.5, -0.28), [matt(0xc03028), matt(0xe8c040)]),
  );
}

/** A level cloth of 1.8 m, a little above a top of 1.2 m that is 0.8 m high. */
export function laidTable() {
  const legs = [-0.5, 0.5].flatMap((x) =>
    [-0.5, 0.5].map((z) => new BoxGeometry(0.08, 0.74, 0.08).translate(x, 0.37, z)),
  );
  const top = new BoxGeometry(1.2, 0.06, 1.2).translate(0, 0.77, 0);
  const cloth = new PlaneGeometry(1.8, 1.8, 30, 30).rotateX(-Math.PI / 2).translate(0, 0.83, 0);
  return modelOf(
    part('table', mergeGeometries([top, ...legs])),
    part('tablecloth', cloth, matt(0xe8e2d4)),
  );
}

/** The runner, with its hips carried `aheadAt(fraction of the clip)` metres forwards. */
export async function travellingRunner(aheadAt) {
  const { scene, animations } = await new GLTFLoader().parseAsync(
    new Uint8Array(RUNNER).buffer,
    '',
  );
  const [run] = animations;
  const { times, values } = run.tracks.find(({ name }) => name === 'hips.position');
  for (const [key, time] of times.entries()) values[3 * key + 2] += aheadAt(time / run.duration);
  return exportGlb(scene, [run]);
}
