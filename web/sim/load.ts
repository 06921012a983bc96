/** Fetches and compiles the module, once however many worlds use it. */

import { fromBase64 } from '@exodus/bytes/base64.js';
import { moduleUrl } from './module-url.js';

/** A module that uses SIMD and exceptions: `(module (type (func (param v128))) (tag (type 0)))`. */
const PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0, 13, 3, 1, 0, 0);

interface NodeProcess {
  getBuiltinModule?(name: 'node:fs/promises'): { readFile(url: URL): Promise<Uint8Array> };
}

/** Reads a URL, in Node or in a browser. */
export async function readBytes(url: URL): Promise<ArrayBuffer> {
  // By hand, because a content security policy may forbid fetching even this.
  if (url.protocol === 'data:')
    return new Uint8Array(fromBase64(url.pathname.slice(url.pathname.indexOf(',') + 1))).buffer;
  // Asking the process for `fs`, where an import would, keeps it out of bundlers' sight.
  const node = (globalThis as { process?: NodeProcess }).process;
  if (url.protocol === 'file:' && node?.getBuiltinModule) {
    return new Uint8Array(await node.getBuiltinModule('node:fs/promises').readFile(url)).buffer;
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}: HTTP status ${response.status}.`);
  return response.arrayBuffer();
}

let compiled: Promise<WebAssembly.Module> | undefined;

export async function loadModule(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(PROBE)) {
    throw new Error(
      'Cloth Ghost needs WebAssembly with SIMD and exceptions, which this browser does not offer.',
    );
  }
  compiled ??= readBytes(moduleUrl()).then((bytes) => WebAssembly.compile(bytes));
  try {
    return await compiled;
  } catch (error) {
    compiled = undefined; // a later call tries again
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Error(
      `Cloth Ghost could not compile its WebAssembly. If the page has a content security policy, its script-src needs 'wasm-unsafe-eval'. ${error.message}`,
    );
  }
}
