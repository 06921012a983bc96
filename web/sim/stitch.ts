import {
  CG_ERROR_DEGENERATE,
  CG_ERROR_LIMIT,
  CG_EVENT_BREAK,
  CG_MAX_STITCH_PAIRS,
  CG_MAX_STITCHES,
  CgStitchDef,
  CgStitchPair,
  type Exports,
} from './bindings.js';
import { type Body, checkBody } from './body.js';
import {
  BREAK_FORCE,
  checkNumber,
  checkOptions,
  indexBelow,
  isList,
  quote,
  type Vector,
} from './check.js';
import { checked, type Engine } from './engine.js';
import { Events } from './events.js';
import type { Pointer, ValueOf } from './struct.js';

export interface StitchOptions {
  a: Body<unknown>;
  /** It may be `a` again. */
  b: Body<unknown>;
  /** Each is a particle of `a`, and one of `b`. */
  pairs: readonly (readonly [number, number])[];
  /** Metres that a pair may be apart. */
  length?: number;
  /** The force at which a pair parts, in newtons. Zero is never. */
  breakForce?: number;
}

export interface StitchBreak {
  /** Its place in `pairs`. */
  pair: number;
  position: Vector;
}

function checkPairs(pairs: unknown, counts: readonly number[]): Int32Array {
  if (!Array.isArray(pairs)) throw new TypeError(`pairs must be an array, not ${quote(pairs)}.`);
  if (pairs.length === 0 || pairs.length > CG_MAX_STITCH_PAIRS) {
    throw new RangeError(
      `pairs must hold from 1 to ${CG_MAX_STITCH_PAIRS} pairs, not ${pairs.length}.`,
    );
  }
  const particles = Array.from(pairs, (pair, index) => {
    if (!isList(pair) || pair.length !== 2) {
      throw new TypeError(`pairs[${index}] must be two particles, not ${quote(pair)}.`);
    }
    return counts.map((count, side) =>
      checkNumber(`pairs[${index}][${side}]`, pair[side], indexBelow(count)),
    );
  });
  return Int32Array.from(particles.flat());
}

/** Holds pairs of particles together. It ends when either of its bodies does. */
export class Stitch {
  /** @internal */
  readonly a: Body<unknown>;
  /** @internal */
  readonly b: Body<unknown>;
  /** @internal */
  readonly pairCount: number;
  readonly #engine: Engine;
  readonly #handle: number;
  #events: { events: Events; stop(): void } | undefined;

  /** @internal */
  constructor(engine: Engine, options: StitchOptions) {
    const { exports, world } = engine;
    checkOptions("a stitch's options", options, ['a', 'b', 'pairs', 'length', 'breakForce']);
    const { length = 0, breakForce = 0 } = options;
    this.a = checkBody('a', options.a, engine);
    this.b = checkBody('b', options.b, engine);
    const pairs = checkPairs(options.pairs, [this.a.pointCount, this.b.pointCount]);
    this.pairCount = pairs.length / 2;
    const def = {
      a: this.a.handle,
      b: this.b.handle,
      pairCount: this.pairCount,
      length: checkNumber('length', length, { min: 0, max: 1000, unit: 'm' }),
      breakForce: checkNumber('breakForce', breakForce, BREAK_FORCE),
    };
    const handle = engine.lend([pairs], (at) =>
      engine.pass(CgStitchDef, { ...def, pairs: at }, (given) =>
        exports.cgCreateStitch(world, given),
      ),
    );
    if (handle === CG_ERROR_LIMIT)
      throw new RangeError(`A world holds at most ${CG_MAX_STITCHES} stitches.`);
    if (handle === CG_ERROR_DEGENERATE)
      throw new RangeError('pairs must not name a vertex that is in no triangle.');
    this.#handle = checked(handle, 'this stitch');
    this.#engine = engine;
    engine.stitches.add(this);
  }

  /** What all its pairs bore together in the last tick, in newtons. */
  get force(): number {
    return this.#exports.cgStitchGetForce(this.#handle);
  }

  /** Calls a listener for each pair that parts, at the end of the next `step` or `advance`. Returns what removes it. */
  on(event: 'break', listener: (event: StitchBreak) => void): () => void {
    const exports = this.#exports;
    if (!this.#events) {
      const poll = (out: Pointer) => exports.cgStitchPollEvent(this.#handle, out);
      const decode = ({ particle, position }: { particle: number; position: Vector }) => ({
        pair: particle,
        position,
      });
      const events = new Events(
        this.#engine,
        { poll, enable: () => 0 },
        { break: { type: CG_EVENT_BREAK, decode } },
      );
      // The module has kept the breaks from before anyone listened.
      events.collect();
      events.discard();
      this.#events = { events, stop: this.#engine.listeners.add(events) };
    }
    return this.#events.events.add(event, listener);
  }

  /** Sets all its pairs free. A second call does nothing. */
  dispose(): void {
    if (this.#engine.stitches.has(this)) this.#exports.cgDestroyStitch(this.#handle);
    this.detach();
  }

  /** @internal */
  pairAt(pair: number): ValueOf<typeof CgStitchPair> {
    return this.#engine.receive(CgStitchPair, (out) =>
      this.#exports.cgStitchGetPair(this.#handle, pair, out),
    );
  }

  /** @internal For when the module no longer has it. */
  detach(): void {
    this.#engine.stitches.delete(this);
    this.#events?.stop();
    this.#events?.events.close();
  }

  get #exports(): Exports {
    const { exports, stitches } = this.#engine;
    if (!stitches.has(this)) throw new Error('This stitch has been disposed.');
    return exports;
  }
}
