/** Reads a visitor's file as a model, or says in plain words why it cannot be used. */
import type { Light, WebGLRenderer } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { findDamage } from './check-model.js';

const MAX_MODEL_BYTES = 128 * 2 ** 20;
/** A .glb starts with "glTF", a version and its whole length, four bytes each. */
const HEADER_BYTES = 12;

const damaged = (part: string) =>
  new Error(`It is damaged: ${part} cannot be read. Download or export it again.`);

async function checkHeader(file: File): Promise<void> {
  if (file.size > MAX_MODEL_BYTES) throw new Error(`It is over ${MAX_MODEL_BYTES / 2 ** 20} MiB.`);
  if ((await file.slice(0, 4).text()) !== 'glTF')
    throw new Error('It is not a binary glTF file. Export the model as .glb.');
  const header = new DataView(await file.slice(0, HEADER_BYTES).arrayBuffer());
  if (header.byteLength < HEADER_BYTES || header.getUint32(8, true) > file.size)
    throw new Error('It is cut short. Download or export it again.');
  if (header.getUint32(4, true) === 1) throw new Error('It is glTF 1. Export it as glTF 2.');
}

export async function readModel(file: File, renderer: WebGLRenderer): Promise<GLTF> {
  await checkHeader(file);
  const { parseModel } = await import('./parse-model.js');
  const missing: string[] = [];
  const model = await parseModel(await file.arrayBuffer(), renderer, missing).catch((error) => {
    if (missing.length > 0)
      throw new Error(`It needs ${missing.join(', ')} beside it. Export it as one .glb.`);
    throw damaged(error instanceof SyntaxError ? 'its list of contents' : 'its data');
  });
  if (!model.scene) throw new Error('It has no scene.');
  const damage = await findDamage(model);
  if (damage) throw damaged(damage);
  // The stage has its own lights. A model's are put out, and stay only as parents of its parts.
  for (const light of model.scene.getObjectsByProperty('isLight', true) as Light[])
    light.layers.disableAll();
  return model;
}
