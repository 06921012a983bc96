// In the package, scripts/build-package.js replaces this file with one that holds the bytes.
import { readBytes } from './read-bytes.js';

export function readModule(): Promise<BufferSource> {
  return readBytes(new URL('../../wasm/prebuilt/cloth-ghost.wasm', import.meta.url));
}
