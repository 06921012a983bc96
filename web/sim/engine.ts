import type { Exports, Pointer } from './exports.js';
import type { Rope } from './rope.js';

export const TICK_SECONDS = 1 / 60;

/** JavaScript's own part in a world's time. */
export interface Follower {
  /** The tick ends at this `share` of the time that the call to the world covers. */
  beforeTick?(share: number): void;
  afterTick?(): void;
  /** Before the meshes are written, `blend` of the way from the tick before to the last. */
  beforeFrame?(blend: number): void;
  /** After they are written. A user's listeners run here, where they may call anything. */
  afterFrame?(): void;
  /** After the world is reset. */
  reset?(): void;
}

/** One instance of the module, which holds one world. Dropping it frees everything at once. */
export class Engine {
  /** Replaced on each change, so that a follower may leave while they are being called. */
  followers: readonly Follower[] = [];
  ropes: readonly Rope[] = [];
  /** What a rope can bump into, by the id that the module knows it by. */
  readonly solids = new Map<number, object>();
  /** How many times the meshes have been written. */
  frames = 0;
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

  /** The caller must `exports.release` it. */
  allocate(bytes: number): Pointer {
    return allocated(this.exports.allocate(Math.max(bytes, 1)), `${bytes} bytes`);
  }

  /** Lends `use` some of the module's memory. */
  borrow<Result>(bytes: number, use: (memory: Pointer) => Result): Result {
    const memory = this.allocate(bytes);
    try {
      return use(memory);
    } finally {
      this.exports.release(memory);
    }
  }

  /** Lends `use` a copy of each array in the module's memory. An absent one is a null pointer. */
  lend<const Arrays extends readonly (ArrayBufferView | undefined)[], Result>(
    arrays: Arrays,
    use: (...copies: { -readonly [Index in keyof Arrays]: Pointer }) => Result,
  ): Result {
    const copies: Pointer[] = [];
    try {
      for (const array of arrays) {
        const copy = array ? this.allocate(array.byteLength) : 0;
        copies.push(copy);
        if (!array) continue;
        const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
        new Uint8Array(this.buffer, copy).set(bytes);
      }
      return use(...(copies as Parameters<typeof use>));
    } finally {
      for (const copy of copies) this.exports.release(copy);
    }
  }

  /** Returns what undoes it. */
  addFollower(follower: Follower): () => void {
    this.followers = [...this.followers, follower];
    return () => {
      this.followers = this.followers.filter((other) => other !== follower);
    };
  }

  stop(): void {
    this.followers = [];
    this.#exports = undefined;
  }
}

/** Passes on a pointer, unless the module answered null for want of memory. */
export function allocated(pointer: Pointer, purpose: string): Pointer {
  if (pointer === 0) throw new RangeError(`The world has no memory left for ${purpose}.`);
  return pointer;
}
