import { Matrix4 } from 'three';
import type { Engine } from '../sim/engine.js';

/** A longer move from one frame to the next is a jump, in metres. The module has the same figure. */
const LONGEST_SWEEP = 2;

/** Worlds whose owner moves things before each tick, and not once in a frame. */
export const inLockstep = new WeakSet<Engine>();

/**
 * Matrices that a scene sets once in a frame, as each tick should see them. A frame may run several
 * ticks or none, so they are interpolated: taken as they stand, they would move in jerks.
 */
export class Tracker {
  /** For the tick that is about to run, 16 numbers each. */
  readonly matrices: Float64Array;
  /** Whether that tick gets there by a jump. */
  jumps = false;
  readonly #engine: Engine;
  readonly #read: (index: number, into: Matrix4) => void;
  readonly #scratch = new Matrix4();
  readonly #lastFrame: Float64Array;
  readonly #thisFrame: Float64Array;
  #sampled = false;
  #jumpAsked = false;

  constructor(engine: Engine, count: number, read: (index: number, into: Matrix4) => void) {
    this.#engine = engine;
    this.#read = read;
    this.matrices = new Float64Array(16 * count);
    this.#lastFrame = this.matrices.slice();
    this.#thisFrame = this.matrices.slice();
    this.endFrame();
    this.matrices.set(this.#lastFrame);
  }

  jump(): void {
    this.#jumpAsked = true;
  }

  /** The tick ends at this `share` of the frame. */
  beginTick(share: number): void {
    const lockstep = inLockstep.has(this.#engine);
    if (lockstep || !this.#sampled) this.#sample();
    const [from, to] = [this.#lastFrame, this.#thisFrame];
    let squared = 0;
    for (let axis = 12; axis < 15; axis++)
      squared += ((to[axis] ?? 0) - (this.matrices[axis] ?? 0)) ** 2;
    this.jumps = this.#jumpAsked || squared > LONGEST_SWEEP ** 2;
    this.#jumpAsked = false;
    if (lockstep || this.jumps) from.set(to);
    for (let i = 0; i < to.length; i++) {
      this.matrices[i] = (to[i] ?? 0) + ((from[i] ?? 0) - (to[i] ?? 0)) * (1 - share);
    }
  }

  endFrame(): void {
    if (!this.#sampled) this.#sample();
    this.#lastFrame.set(this.#thisFrame);
    this.#sampled = false;
  }

  #sample(): void {
    for (let index = 0; 16 * index < this.matrices.length; index++) {
      this.#read(index, this.#scratch);
      this.#thisFrame.set(this.#scratch.elements, 16 * index);
    }
    this.#sampled = true;
  }
}
