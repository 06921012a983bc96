/** The threads that share a world's ticks. wasm/api/worker_pool.cpp gives them their jobs. */
import type { Pointer } from './struct.js';
import { startThread, type Thread } from './threads.js';

/** As for the module's own stack, in CMakeLists.txt. */
const STACK_BYTES = 65536;
const MAX_START_SECONDS = 20;
/**
 * A worker that is killed says nothing while a tick waits for it, so it is given up on after so many
 * seconds, and so many more for each byte of memory. That is several times the longest job.
 */
const MAX_WAIT_SECONDS = 5;
const MAX_WAIT_SECONDS_PER_BYTE = 2.5e-7;

/** `signals` has a flag that any worker sets if it fails, and then the top of each one's stack. */
const SOURCE = `port.onmessage = ({ data: [module, memory, signals, index] }) => {
  const env = { memory, onLongWait() {}, emscripten_notify_memory_growth() {} };
  const { exports } = new WebAssembly.Instance(module, { env });
  port.postMessage(0);
  Atomics.wait(signals, index, 0);
  exports._emscripten_stack_restore(Atomics.load(signals, index));
  try { exports.poolServe() } finally { Atomics.store(signals, 0, 1) }
}`;

export interface PoolExports {
  poolAttach(world: number): void;
  poolStop(): void;
}

export class Workers {
  readonly #memory: WebAssembly.Memory;
  readonly #signals: Int32Array;
  readonly #threads = new Set<Thread>();
  #pool: PoolExports | undefined;
  /** Why one has ended, until that has been reported. */
  #loss: string | undefined;
  #waited = 0;
  #lastCheck = 0;

  private constructor(memory: WebAssembly.Memory, count: number) {
    this.#memory = memory;
    this.#signals = new Int32Array(new SharedArrayBuffer(4 * (count + 1)));
  }

  /** Each new instance writes the module's data anew, so call this before any of its code. */
  static async start(
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    count: number,
  ): Promise<Workers> {
    const workers = new Workers(memory, count);
    try {
      await Promise.all(Array.from({ length: count }, (_, at) => workers.#add(module, at + 1)));
      return workers;
    } catch (error) {
      workers.stop();
      throw new Error(`A worker failed to start. ${error}`);
    }
  }

  get count(): number {
    return this.#threads.size;
  }

  /** Gives each its stack, and sets them waiting for jobs. */
  serve(pool: PoolExports, allocate: (bytes: number) => Pointer): void {
    this.#pool = pool;
    for (let index = 1; index < this.#signals.length; index++) {
      Atomics.store(this.#signals, index, (allocate(STACK_BYTES) + STACK_BYTES) & -16);
      Atomics.notify(this.#signals, index);
    }
  }

  /** Throws once, if one has ended between ticks. */
  reportLoss(): void {
    const cause = this.#loss;
    if (cause === undefined) return;
    this.#loss = undefined;
    throw new Error(`A worker has died, and the world can go on without it. ${cause}`);
  }

  /** Called while a tick waits for a worker's job. */
  onLongWait(earlierCalls: number): void {
    const now = performance.now() / 1000;
    // A long gap between two calls is a machine that slept, and the worker slept with it.
    this.#waited = earlierCalls === 0 ? 0 : this.#waited + Math.min(now - this.#lastCheck, 0.1);
    this.#lastCheck = now;
    const limit = MAX_WAIT_SECONDS + MAX_WAIT_SECONDS_PER_BYTE * this.#memory.buffer.byteLength;
    if (Atomics.load(this.#signals, 0) || this.#waited > limit)
      throw new Error('A worker died in the middle of a tick, so its world has been disposed.');
  }

  stop(): void {
    this.#pool?.poolStop();
    this.#pool = undefined;
    for (const thread of this.#threads) thread.terminate();
    this.#threads.clear();
  }

  #add(module: WebAssembly.Module, index: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<void>((resolve, reject) => {
      const onReady = () => {
        thread.unref?.();
        resolve();
      };
      const thread = startThread(SOURCE, onReady, (cause) => {
        if (this.#threads.delete(thread)) this.#loss = cause;
        reject(cause);
      });
      this.#threads.add(thread);
      thread.postMessage([module, this.#memory, this.#signals, index]);
      timer = setTimeout(
        reject,
        1000 * MAX_START_SECONDS,
        `It was silent for ${MAX_START_SECONDS} s.`,
      );
    }).finally(() => clearTimeout(timer));
  }
}
