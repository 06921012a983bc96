/** What every engine's version of a scene shows, so that one piece of code can judge them all. */
import type { Triangles } from '../../crossings.js';
import type { Simulation } from '../sheet.js';

/** The mean and the greatest |length / rest − 1| of a cloth's edges. */
export interface Stretch {
  stretchMean: number;
  stretchMax: number;
}

export interface Scene extends Simulation {
  /** Each cloth as it is now, in the world. */
  cloths(): (Triangles & Stretch)[];
  /** The same of each solid, in a scene whose solids have triangles. */
  solids?(): Triangles[];
}
