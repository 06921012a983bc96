import type { Rope, Sheet, Stitch, Vector, World } from '../../../sim/index.js';
import { plus } from './geometry.js';
import { BUNTING } from './layout.js';
import { isHeldAt, type Peg, topCorners } from './pegs.js';
import type { Mount } from './sleeper.js';

/** The rope's ends are this far from the poles' axes, in metres. */
const CLEARANCE = 0.08;
const START: Vector = [BUNTING.x, BUNTING.height, BUNTING.from + CLEARANCE];
const KNOT: Vector = [BUNTING.x, BUNTING.height, BUNTING.to - CLEARANCE];
const KNOT_FORCE = 12; // N
/** A peg holds the flag this far below the rope's axis, in metres. */
const PEG_LENGTH = 0.03;

/** A line between two poles, with a flag pegged to it. A tug slips its knot, and it drops. */
export class Bunting implements Mount {
  readonly rope: Rope;
  pegs: readonly Peg[] = [];
  readonly #world: World;
  #stitch: Stitch | undefined;

  constructor(world: World) {
    this.#world = world;
    this.rope = world.addRope({
      controlPoints: [
        { position: START, handleOut: [0, -0.4, 1.3] },
        { position: KNOT, handleIn: [0, -0.4, -1.3] },
      ],
      pins: [{ at: 0 }, { at: 1 }],
      taper: 0.024,
      mass: 0.05,
      spacing: 0.12,
    });
  }

  /** Pegs a flag's top corners to the nearest points of the rope. */
  hang(flag: Sheet): this {
    const { rope } = this;
    const pairs = topCorners(flag).map((corner): [number, number] => {
      const inwards = corner ? 0.08 : -0.08;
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
    this.rope.pins[1]?.dispose();
    this.rope.addPin({ at: 1, position: KNOT, breakForce: KNOT_FORCE });
  }

  tick(): boolean {
    return !isHeldAt(this.rope.pointAt(this.rope.pointCount - 1), KNOT);
  }

  release(): void {
    this.#stitch?.dispose();
    this.#stitch = undefined;
  }
}
