// In the package, scripts/build-package.js replaces this file with one that holds the bytes.
import { readBytes } from './read-bytes.js';

export async function readModule(): Promise<Uint8Array<ArrayBuffer>> {
  const url = new URL('../../wasm/prebuilt/cloth-ghost.wasm', import.meta.url);
  return new Uint8Array(await readBytes(url));
}
