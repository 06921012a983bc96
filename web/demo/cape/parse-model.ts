/** It is loaded only when a visitor brings a model, and each decoder only when a model needs it. */
import { LoadingManager, type WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

/** Parses a .glb. Any external file that it names is added to `missing` and read as empty, with no request. */
export async function parseModel(
  bytes: ArrayBuffer,
  renderer: WebGLRenderer,
  missing: string[],
): Promise<GLTF> {
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    missing.push(url);
    return 'data:,';
  });
  const draco = new DRACOLoader();
  const ktx2 = new KTX2Loader().detectSupport(renderer);
  // That manager would keep this loader from its own decoder, so it is asked about textures alone.
  const load = ktx2.load.bind(ktx2);
  ktx2.load = (url, ...callbacks) => load(manager.resolveURL(url), ...callbacks);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setKTX2Loader(ktx2);
  try {
    return await loader.setMeshoptDecoder(MeshoptDecoder).parseAsync(bytes, '');
  } finally {
    draco.dispose();
    ktx2.dispose();
  }
}
