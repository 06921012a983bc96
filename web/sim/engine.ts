import {
  CG_ERROR_MEMORY,
  CG_MAX_TICKS_PER_ADVANCE,
  CG_TICKS_PER_SECOND,
  type Exports,
} from './bindings.js';
import { Dispatcher } from './dispatcher.js';
import { ListenerList } from './listener-list.js';
import type { Codec, Pointer } from './struct.js';
import type { TickListener } from './tick-listener.js';
import { type PoolExports, Workers } from './workers.js';

export const TICK_SECONDS = 1 / CG_TICKS_PER_SECOND;
/** A world's default, in m/s². */
export const STANDARD_GRAVITY = 9.81;
/** `World.advance` drops the wall time beyond this in one frame. */
export const MAX_FRAME_SECONDS = CG_MAX_TICKS_PER_ADVANCE / CG_TICKS_PER_SECOND;

/** Bytes that are set aside for arguments and results, so that small calls need no free memory. */
const STACK_BYTES = 4096;

/** In pages of 64 KiB, as CMakeLists.txt has them. */
const MEMORY = { initial: 20, maximum: 32768 };

/** Ends the workers of a world that is dropped without being disposed. */
const dropped = new FinalizationRegistry<Workers>((workers) => workers.stop());

/** Passes on a result of the module, unless it is an error. `purpose` ends "no memory left for". */
export function checked(result: number, purpose = 'this call'): number {
  if (result >= 0) return result;
  if (result === CG_ERROR_MEMORY)
    throw new RangeError(`The world has no memory left for ${purpose}.`);
  throw new Error(`The module refused ${purpose}, with error ${result}.`);
}

interface MemoryViews {
  buffer: ArrayBufferLike;
  view: DataView;
  doubles: Float64Array;
}

/** One instance of the module, which holds one world. Dropping it frees everything at once. */
export class Engine {
  readonly module: WebAssembly.Module;
  /** The module's handle for the world, once it has been made. */
  world = 0;
  /** The height of the world's floor, if it has one. */
  floor: number | null = null;
  /** By handle. Each is told when the world is disposed, and must then let go of the memory. */
  readonly bodies = new Map<number, { events?: { collect(): void }; detach(): void }>();
  /** Each is told when one of its bodies ends. */
  readonly stitches = new Set<{ a: object; b: object; detach(): void }>();
  readonly windZones = new Set<object>();
  /** What a contact event can name, by the id that the module knows it by. */
  readonly colliders = new Map<number, object>();
  readonly listeners = new ListenerList<TickListener>();
  readonly dispatcher = new Dispatcher();
  /** Set while a rigid-body world is coupled. A settling rope calls the result before each tick. */
  rigidWorld: { world: object; holdStillFor(rope: object): () => void } | undefined;
  readonly #weakListeners = new Set<WeakRef<TickListener>>();
  readonly #collected = new FinalizationRegistry<WeakRef<TickListener>>((reference) =>
    this.#weakListeners.delete(reference),
  );
  readonly workers: Workers | undefined;
  #exports: (Exports & PoolExports) | undefined;
  #views: MemoryViews | undefined;
  #stackTop: Pointer;
  readonly #stackEnd: Pointer;

  private constructor(
    module: WebAssembly.Module,
    exports: Exports & PoolExports,
    workers?: Workers,
  ) {
    this.module = module;
    this.#exports = exports;
    this.#stackTop = this.allocate(STACK_BYTES);
    this.#stackEnd = this.#stackTop + STACK_BYTES;
    this.workers = workers;
    workers?.serve(exports, (bytes) => this.allocate(bytes));
    if (workers) dropped.register(this, workers);
  }

  /** With any `workerCount`, it must be the module whose memory is shared. */
  static async start(module: WebAssembly.Module, workerCount = 0): Promise<Engine> {
    const memory = new WebAssembly.Memory({ ...MEMORY, shared: workerCount > 0 });
    let workers: Workers | undefined;
    const env = {
      memory,
      onLongWait: (earlierCalls: number) => workers?.onLongWait(earlierCalls),
      // Growth needs no handler: each view is checked against the live buffer when it is asked for.
      emscripten_notify_memory_growth() {},
    };
    const instance = await WebAssembly.instantiate(module, { env });
    if (workerCount > 0) workers = await Workers.start(module, memory, workerCount);
    const exports = { ...instance.exports, memory } as unknown as Exports & PoolExports;
    exports._initialize();
    return new Engine(module, exports, workers);
  }

  get running(): boolean {
    return this.#exports !== undefined;
  }

  get exports(): Exports & PoolExports {
    return this.assertRunning();
  }

  assertRunning(): Exports & PoolExports {
    if (!this.#exports) throw new Error('This world has been disposed.');
    return this.#exports;
  }

  /** Any call into the module may replace it, so read it afterwards. */
  get buffer(): ArrayBufferLike {
    return this.#currentViews().buffer;
  }

  /** Any call into the module may replace this too. */
  get view(): DataView {
    return this.#currentViews().view;
  }

  /** The memory as numbers. Any call into the module may replace this too. */
  get doubles(): Float64Array {
    return this.#currentViews().doubles;
  }

  /**
   * Growth empties the old views, and that is far cheaper to see than asking for the buffer. Those
   * on shared memory stay as they were, so there only the buffer shows it.
   */
  #currentViews(): MemoryViews {
    if (
      !this.#views?.doubles.length ||
      (this.workers && this.#views.buffer !== this.exports.memory.buffer)
    ) {
      const { buffer } = this.exports.memory;
      this.#views = { buffer, view: new DataView(buffer), doubles: new Float64Array(buffer) };
    }
    return this.#views;
  }

  /** Makes a call that runs jobs. If that fails with workers, its jobs may be half done, which ends the world. */
  runJobs(
    call: (world: number, first: number, second: number) => number,
    first = 0,
    second = 0,
  ): void {
    try {
      call(this.world, first, second);
    } catch (error) {
      if (this.workers) this.stop();
      throw error;
    }
  }

  /** Where a call may put a small result, which is to be read before any other call. */
  get spare(): Pointer {
    return this.#stackTop;
  }

  /** Like `lend` for one array, without the garbage. `call` takes a handle, the copy and `last`. */
  send(
    call: (handle: number, copy: Pointer, last: number) => number,
    handle: number,
    values: Float64Array,
    last = 0,
  ): number {
    const fits = this.#stackTop + values.byteLength < this.#stackEnd;
    const copy = fits ? this.#stackTop : this.allocate(values.byteLength);
    this.doubles.set(values, copy / 8);
    const result = call(handle, copy, last);
    if (!fits) this.exports.cgFree(copy);
    return result;
  }

  /** The caller must `exports.cgFree` it. */
  allocate(bytes: number): Pointer {
    const address = this.exports.cgAllocate(Math.max(bytes, 1));
    return checked(address || CG_ERROR_MEMORY, `${bytes} bytes`);
  }

  /** Lends `use` some of the module's memory. */
  borrow<Result>(bytes: number, use: (memory: Pointer) => Result): Result {
    const top = this.#stackTop;
    const fits = top + bytes < this.#stackEnd;
    const memory = fits ? top : this.allocate(bytes);
    if (fits) this.#stackTop += 8 * Math.ceil(bytes / 8);
    try {
      return use(memory);
    } finally {
      this.#stackTop = top;
      if (!fits) this.exports.cgFree(memory);
    }
  }

  /** Lends `use` a copy of each array in the module's memory. An absent one is a null pointer. */
  lend<const Arrays extends readonly (ArrayBufferView | undefined)[], Result>(
    arrays: Arrays,
    use: (...copies: { -readonly [Index in keyof Arrays]: Pointer }) => Result,
  ): Result {
    const copies: Pointer[] = [];
    const next = (copy?: Pointer): Result => {
      if (copy !== undefined) copies.push(copy);
      if (copies.length === arrays.length) return use(...(copies as Parameters<typeof use>));
      const array = arrays[copies.length];
      if (!array) return next(0);
      return this.borrow(array.byteLength, (memory) => {
        const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
        new Uint8Array(this.buffer, memory).set(bytes);
        return next(memory);
      });
    };
    return next();
  }

  /** Hands a struct to a call of the module, and returns that call's unchecked result. */
  pass<Value>(codec: Codec<Value>, value: Value, call: (address: Pointer) => number): number {
    return this.borrow(codec.size, (address) => {
      codec.write(this.view, address, value);
      return call(address);
    });
  }

  /** Returns the struct that a call of the module fills in. */
  receive<Value>(codec: Codec<Value>, call: (out: Pointer) => unknown, purpose?: string): Value {
    return this.borrow(codec.size, (address) => {
      checked(Number(call(address) ?? 0), purpose);
      return codec.read(this.view, address);
    });
  }

  /**
   * The height that a body's default position is measured from: 0, unless the body, whose lowest
   * point is `lowest` above that, would then start under the floor.
   */
  groundFor(lowest: number): number {
    return this.floor !== null && this.floor >= lowest ? this.floor : 0;
  }

  /** Adds a listener to resets and snapshots alone, which the world does not keep alive. */
  addWeakListener(listener: Pick<TickListener, 'reset' | 'save'>): void {
    const reference = new WeakRef(listener);
    this.#weakListeners.add(reference);
    this.#collected.register(listener, reference);
  }

  /** Everything that takes part in a reset or a snapshot, with the weak listeners first. */
  stateListeners(): TickListener[] {
    const weak = [...this.#weakListeners].flatMap((reference) => reference.deref() ?? []);
    return [...weak, ...this.listeners.entries.map(({ listener }) => listener)];
  }

  stop(): void {
    this.workers?.stop();
    this.#exports = this.#views = undefined;
    for (const body of this.bodies.values()) body.detach();
    this.windZones.clear();
    this.listeners.clear();
    this.colliders.clear();
  }
}
