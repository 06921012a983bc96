import type { Vector } from './check.js';

/** Stretch is |length / rest − 1| over the links between neighbours. */
export interface ClothMetrics {
  particles: number;
  links: number;
  brokenLinks: number;
  stretchMean: number;
  /** The 99th percentile. */
  stretchP99: number;
  stretchMax: number;
}

/** Stretch is that of the skirt. */
export interface GhostMetrics extends ClothMetrics {
  /** The head's centre. */
  position: Vector;
  /** The head's radius at rest, in metres. */
  headRadius: number;
  /** The head's height over its height at rest: below 1 is squash, above is stretch. */
  squash: number;
  /** Where the body points, in radians: 0 is +z and a quarter turn is +x. */
  yaw: number;
  /** Horizontal, in m/s. */
  speed: number;
  /** Neither in a hop nor in flight. */
  grounded: boolean;
  /** The horizontal distance from the last ring's centroid to `position`, in metres. */
  hemLag: number;
  /** The last ring's highest point minus its lowest, in metres. */
  hemSpread: number;
}

export interface RopeMetrics {
  /** Its points, and the segments between them. */
  particles: number;
  links: number;
  brokenLinks: number;
  /** This and `length` count the unbroken segments only, in metres. */
  restLength: number;
  length: number;
  /** The greatest |length / rest − 1| of a segment. */
  stretchMax: number;
  /** The speed of its fastest point, in m/s. */
  speedMax: number;
}
