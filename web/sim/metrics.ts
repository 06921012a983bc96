import type { Vector } from './check.js';
import type { Pointer } from './exports.js';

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
  /** At rest, in metres. */
  headRadius: number;
  /** The head's height over its height at rest: below 1 is squash, above is stretch. */
  squash: number;
  /** Where the body points, in radians: 0 is +z and a quarter turn is +x. */
  yaw: number;
  /** Horizontal, in m/s. */
  speed: number;
  /** Not in a hop. */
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
  /** Of the segments that are whole, in metres. */
  restLength: number;
  length: number;
  /** The greatest |length / rest − 1| of a segment. */
  stretchMax: number;
  /** Of its fastest point, in m/s. */
  speedMax: number;
}

/** Gives the fields of a C++ struct one at a time, in the order of their declaration. */
export function fieldReader(fields: Iterable<number>): () => number {
  const iterator = fields[Symbol.iterator]();
  return () => iterator.next().value;
}

function clothMetrics(next: () => number): ClothMetrics {
  return {
    particles: next(),
    links: next(),
    brokenLinks: next(),
    stretchMean: next(),
    stretchP99: next(),
    stretchMax: next(),
  };
}

export function readClothMetrics(address: Pointer, buffer: ArrayBuffer): ClothMetrics {
  return clothMetrics(fieldReader(new Float64Array(buffer, address)));
}

export function readGhostMetrics(address: Pointer, buffer: ArrayBuffer): GhostMetrics {
  const next = fieldReader(new Float64Array(buffer, address));
  return {
    ...clothMetrics(next),
    position: [next(), next(), next()],
    headRadius: next(),
    squash: next(),
    yaw: next(),
    speed: next(),
    grounded: next() !== 0,
    hemLag: next(),
    hemSpread: next(),
  };
}

export function readRopeMetrics(address: Pointer, buffer: ArrayBuffer): RopeMetrics {
  const next = fieldReader(new Float64Array(buffer, address));
  return {
    particles: next(),
    links: next(),
    brokenLinks: next(),
    restLength: next(),
    length: next(),
    stretchMax: next(),
    speedMax: next(),
  };
}
