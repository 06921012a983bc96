/** The actions that several scenes share, and checks on their values in a route. */
import type { Action } from '../../replay/route.js';
import { CG_MAX_BLADES } from '../../sim/bindings.js';
import {
  COORDINATE,
  checkNumber,
  checkVector,
  indexBelow,
  type Limits,
  quote,
  type Vector,
} from '../../sim/check.js';

export interface CutAction extends Action {
  /** The corners of a triangle that cuts. */
  cut?: readonly [Vector, Vector, Vector];
  /** Moves a numbered knife to the line between two points or, with no points, takes it away. */
  knife?: readonly [number, Vector?, Vector?];
}

/** The range of each coordinate of a point in a route. */
export const SCENE_BOUNDS: Limits = { min: -1000, max: 1000, unit: 'm' };

export function checkGrab(value: unknown, particles: number, limits = COORDINATE): void {
  if (!Array.isArray(value) || value.length !== 4) {
    throw new TypeError(`grab must be [particle, x, y, z], not ${quote(value)}.`);
  }
  checkNumber("grab's particle", value[0], indexBelow(particles));
  for (const axis of [1, 2, 3]) checkNumber(`grab[${axis}]`, value[axis], limits);
}

/** A release is `true` for every grab, or the particle of one grab. */
export function checkRelease(value: unknown, particles: number): void {
  if (typeof value !== 'boolean') checkNumber('release', value, indexBelow(particles));
}

export function checkBlade(value: unknown): void {
  if (!Array.isArray(value) || value.length !== 3) {
    throw new TypeError(`cut must be the three corners of a triangle, not ${quote(value)}.`);
  }
  for (const corner of [0, 1, 2]) checkVector(`cut[${corner}]`, value[corner], SCENE_BOUNDS);
}

export const MAX_KNIVES = CG_MAX_BLADES;

export function checkKnife(value: unknown): void {
  if (!Array.isArray(value) || (value.length !== 1 && value.length !== 3)) {
    throw new TypeError(`knife must be [number, handle, tip] or [number], not ${quote(value)}.`);
  }
  checkNumber("knife's number", value[0], indexBelow(MAX_KNIVES));
  for (let end = 1; end < value.length; end++)
    checkVector(`knife[${end}]`, value[end], SCENE_BOUNDS);
}
