import type { Cloth, Vector } from '../../../sim/index.js';
import { gap } from './geometry.js';

export interface Peg {
  /** Where it is now. The flag's pegs ride on the bunting. */
  readonly at: Vector;
  readonly holds: boolean;
}

/** A particle that is further than this from its pin, in metres, has been let go. */
const SLIPPED = 0.005;

/** The particles at the top corners of a square sheet. */
export const topCorners = ({ pointCount }: Cloth) => [0, Math.sqrt(pointCount) - 1] as const;

/** A pin on a line, which can be made to let go. */
export class LinePeg implements Peg {
  readonly at: Vector;
  readonly #cloth: Cloth;
  readonly #particle: number;
  #holds = true;

  constructor(cloth: Cloth, particle: number, at: Vector) {
    this.at = at;
    this.#cloth = cloth;
    this.#particle = particle;
    cloth.pin(particle, at);
  }

  get holds(): boolean {
    return this.#holds;
  }

  /** From now on it lets go at so many newtons. */
  loosen(breakForce: number): void {
    this.#cloth.pin(this.#particle, this.at, { breakForce });
  }

  /** Events come once a frame, so a game that went by `'unpin'` would play differently at each frame rate. */
  tick(): void {
    this.#holds &&= gap(this.#cloth.pointAt(this.#particle), this.at) < SLIPPED;
  }
}
