/** Fetches and compiles the module, once however many worlds use it. */

import { readModule } from './read-module.js';

/** A module that uses SIMD and exceptions: `(module (type (func (param v128))) (tag (type 0)))`. */
const PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0, 13, 3, 1, 0, 0);

let compiled: Promise<WebAssembly.Module> | undefined;

export async function loadModule(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(PROBE)) {
    throw new Error(
      'Cloth Ghost needs WebAssembly with SIMD and exceptions, which this browser does not offer.',
    );
  }
  compiled ??= readModule().then((bytes) => WebAssembly.compile(bytes));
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
