import type { Vector } from './check.js';
import type { Engine, Follower } from './engine.js';
import type { Pointer } from './exports.js';
import { Listeners } from './listeners.js';
import { fieldReader } from './metrics.js';

export interface RopeEvents {
  /** The segment from point `index` to the next has parted. */
  break: { index: number };
  /** A point has begun to touch one of the world's colliders or of Rapier's. Null is the floor. */
  collision: { index: number; collider: object | null; position: Vector };
}

/** Reads a rope's events from the module after each tick. */
export class RopeReporter extends Listeners<RopeEvents> implements Follower {
  readonly #engine: Engine;
  readonly #rope: Pointer;
  #breaksHeard: number;

  constructor(engine: Engine, rope: Pointer) {
    super(['break', 'collision']);
    this.#engine = engine;
    this.#rope = rope;
    this.#breaksHeard = engine.exports.rope_break_count(rope);
  }

  queueBreaks(): void {
    const { exports } = this.#engine;
    for (const count = exports.rope_break_count(this.#rope); this.#breaksHeard < count; ) {
      this.queue('break', { index: exports.rope_break(this.#rope, this.#breaksHeard++) });
    }
  }

  afterTick(): void {
    this.queueBreaks();
    const { exports, solids } = this.#engine;
    const count = this.hears('collision') ? exports.rope_bump_count(this.#rope) : 0;
    for (let bump = 0; bump < count; bump++) {
      const next = fieldReader(
        new Float64Array(this.#engine.buffer, exports.rope_bump(this.#rope, bump)),
      );
      this.queue('collision', {
        index: next(),
        collider: solids.get(next()) ?? null,
        position: [next(), next(), next()],
      });
    }
  }

  afterFrame(): void {
    this.tell();
  }

  reset(): void {
    this.#breaksHeard = 0;
    this.clearQueue();
  }
}
