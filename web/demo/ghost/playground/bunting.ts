import type { Rope, RopePin, Sheet, Stitch, Vector, World } from '../../../sim/index.js';
import { lengthOf, plus } from './geometry.js';
import { BUNTING } from './layout.js';
import { type Peg, topCorners } from './pegs.js';
import type { Mount } from './sleeper.js';

/** The rope's ends are this far from the poles' axes, in metres. */
const CLEARANCE = 0.08;
const START: Vector = [BUNTING.x, BUNTING.height, BUNTING.from + CLEARANCE];
const END: Vector = [BUNTING.x, BUNTING.height, BUNTING.to - CLEARANCE];
/** The loop slips off its hook under so many newtons: hardly any across the line, or more along it. */
const HOOK_HOLDS = { across: 0.5, along: 25 };
/** A peg holds the flag this far below the rope's axis, in metres. */
const PEG_LENGTH = 0.03;

/** A line between two poles, with a flag pegged to it. A tug slips its end off a hook, and it drops. */
export class Bunting implements Mount {
  readonly rope: Rope;
  pegs: readonly Peg[] = [];
  readonly #world: World;
  #hook: RopePin | undefined;
  #stitch: Stitch | undefined;

  constructor(world: World) {
    this.#world = world;
    this.rope = world.addRope({
      controlPoints: [
        { position: START, handleOut: [0, -0.75, 1.2] },
        { position: END, handleIn: [0, -0.75, -1.2] },
      ],
      pins: [{ at: 0 }, { at: 1 }],
      taper: 0.024,
      mass: 0.05,
      damping: 1,
      spacing: 0.12,
    });
  }

  /** Pegs a flag's top corners to the nearest points of the rope. */
  hang(flag: Sheet): this {
    const { rope } = this;
    const pairs = topCorners(flag).map((corner): [number, number] => {
      const inwards = corner ? 0.05 : -0.05;
      return [corner, rope.nearest(plus(flag.pointAt(corner), [0, 0, inwards])).index];
    });
    this.#stitch = this.#world.addStitch({ a: flag, b: rope, pairs, length: PEG_LENGTH });
    const isPegged = () => Boolean(this.#stitch);
    this.pegs = pairs.map(([, point]) => ({
      get at() {
        return rope.pointAt(point);
      },
      get holds() {
        return isPegged();
      },
    }));
    return this;
  }

  arm(): void {
    this.#hook = this.rope.pins[1];
  }

  tick(): boolean {
    if (!this.#hook) return true;
    const { force } = this.#hook;
    if (Math.abs(force[0]) < HOOK_HOLDS.across && lengthOf(force) < HOOK_HOLDS.along) return false;
    this.#hook.dispose();
    this.#hook = undefined;
    return true;
  }

  release(): void {
    this.#stitch?.dispose();
    this.#stitch = undefined;
  }
}
