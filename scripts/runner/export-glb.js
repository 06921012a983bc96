import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

/** The part of the browser's FileReader that the exporter uses, which Node lacks. */
class BlobReader {
  /** @type {ArrayBuffer | undefined} */
  result;
  onloadend() {}
  /** @param {Blob} blob */
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
}
Object.assign(globalThis, { FileReader: BlobReader });

/** @param {import('three').Object3D} model @param {import('three').AnimationClip[]} animations */
export async function exportGlb(model, animations = []) {
  const glb = await new GLTFExporter().parseAsync(model, { binary: true, animations });
  return Buffer.from(/** @type {ArrayBuffer} */ (glb));
}
