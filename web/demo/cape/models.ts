import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { readBytes } from '../../sim/read-bytes.js';

/** Loads the running figure, which scripts/runner/make.js writes. */
export async function loadRunner(): Promise<GLTF> {
  return new GLTFLoader().parseAsync(await readBytes(new URL('./runner.glb', import.meta.url)), '');
}
