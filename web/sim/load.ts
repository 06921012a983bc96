/** Fetches and compiles the module, once however many worlds use it. */

import { readModule } from './read-module.js';

/** A module that uses SIMD and exceptions: `(module (type (func (param v128))) (tag (type 0)))`. */
const PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0, 13, 3, 1, 0, 0);

/** The end of the import of "memory": its name, its kind, and the flags of one that has a maximum. */
const MEMORY_IMPORT = [6, 109, 101, 109, 111, 114, 121, 2, 1];
const SHARED_FLAG = 2;

/** By whether their memory is shared. */
const compiled = new Map<boolean, Promise<WebAssembly.Module>>();

/** A module says whether its memory is shared, so one flag makes the second of the same bytes. */
async function compile(shared: boolean): Promise<WebAssembly.Module> {
  const bytes = await readModule();
  if (shared) {
    const start = bytes.findIndex((_, at) => MEMORY_IMPORT.every((is, i) => bytes[at + i] === is));
    (bytes[start + MEMORY_IMPORT.length - 1] as number) |= SHARED_FLAG;
  }
  return WebAssembly.compile(bytes);
}

export async function loadModule(shared = false): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(PROBE)) {
    throw new Error(
      'Cloth Ghost needs WebAssembly with SIMD and exceptions, which this browser does not offer.',
    );
  }
  const module = compiled.get(shared) ?? compile(shared);
  compiled.set(shared, module);
  try {
    return await module;
  } catch (error) {
    compiled.delete(shared); // a later call tries again
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Error(
      `Cloth Ghost could not compile its WebAssembly. If the page has a content security policy, its script-src needs 'wasm-unsafe-eval'. ${error.message}`,
    );
  }
}
