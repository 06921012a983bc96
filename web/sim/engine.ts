import type { Exports, Pointer } from './exports.js';

/** One instance of the module, which holds one world. Dropping it frees everything at once. */
export class Engine {
  #exports: Exports | undefined;

  private constructor(exports: Exports) {
    this.#exports = exports;
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    // Growth needs no handler: each view is checked against the live buffer when it is asked for.
    const env = { emscripten_notify_memory_growth() {} };
    const instance = await WebAssembly.instantiate(module, { env });
    const exports = instance.exports as unknown as Exports;
    exports._initialize();
    return new Engine(exports);
  }

  get running(): boolean {
    return this.#exports !== undefined;
  }

  get exports(): Exports {
    if (!this.#exports) throw new Error('This world has been disposed.');
    return this.#exports;
  }

  /** Any call into the module may replace it, so read it afterwards. */
  get buffer(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  /** Lends `use` some of the module's memory. */
  borrow<Result>(bytes: number, use: (memory: Pointer) => Result): Result {
    const memory = allocated(this.exports.allocate(Math.max(bytes, 1)), `${bytes} bytes`);
    try {
      return use(memory);
    } finally {
      this.exports.release(memory);
    }
  }

  stop(): void {
    this.#exports = undefined;
  }
}

/** Passes on a pointer, unless the module answered null for want of memory. */
export function allocated(pointer: Pointer, purpose: string): Pointer {
  if (pointer === 0) throw new RangeError(`The world has no memory left for ${purpose}.`);
  return pointer;
}
