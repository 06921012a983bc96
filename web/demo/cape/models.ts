import { LoadingManager } from 'three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { readBytes } from '../../sim/load.js';

/** A .glb is whole in itself. One that names a file elsewhere gets nothing for it, and no request is made. */
export function parseModel(bytes: ArrayBuffer): Promise<GLTF> {
  const manager = new LoadingManager().setURLModifier((url) =>
    /^(blob|data):/.test(url) ? url : 'data:,',
  );
  return new GLTFLoader(manager).parseAsync(bytes, '');
}

/** scripts/runner/make.js makes it. */
export async function loadRunner(): Promise<GLTF> {
  return parseModel(await readBytes(new URL('./runner.glb', import.meta.url)));
}
