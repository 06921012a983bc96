import { MAX_FRAME_SECONDS, TICK_SECONDS } from '../sim/engine.js';

/** Catching up may take this fraction of the wall time. */
const MAX_LOAD = 0.75;

/** A world's load is its wall time over its simulated time. All share one thread, so each adds it here. */
let runningTotal = 0;

/**
 * Chooses how much time a world simulates in each frame. Where ticks take longer than the time that
 * they stand for, catching up makes each frame slower than the last. The world then runs in slow
 * motion instead, and the page keeps its frames.
 */
export class Pacer {
  #totalBefore = runningTotal;

  /** Calls `advance` with all or a part of the `seconds` since the last frame, and returns that part. */
  run(seconds: number, advance: (seconds: number) => void): number {
    // Since this world's last turn began, every world has had one.
    const load = runningTotal - this.#totalBefore;
    this.#totalBefore = runningTotal;
    const due = Math.min(seconds, MAX_FRAME_SECONDS);
    const affordable = Math.max(due * Math.min(1, MAX_LOAD / load), TICK_SECONDS);
    const simulated = Math.min(due, affordable);

    const started = performance.now();
    advance(simulated);
    // A shorter time may still bring a whole tick.
    runningTotal += (performance.now() - started) / 1000 / Math.max(simulated, TICK_SECONDS);
    return simulated;
  }
}
