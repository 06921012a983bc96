/** The options that hold cloth near its posed place. Each is one number, or one for each vertex. */
import { checkNumber, checkNumbers, isList, type Limits } from './check.js';

export const MOTION_LIMITS = ['maxDistance', 'backstop'] as const;

export type MotionLimit = (typeof MOTION_LIMITS)[number];

/** Infinity is no limit. */
const DISTANCE: Limits = { min: 0, max: Number.POSITIVE_INFINITY, unit: 'm' };

function checkLimit(name: MotionLimit, value: unknown, vertices: number): Float32Array | undefined {
  if (value === undefined) return undefined;
  if (!isList(value)) return new Float32Array(vertices).fill(checkNumber(name, value, DISTANCE));
  if (value.length !== vertices) {
    throw new RangeError(
      `${name} must be one number, or ${vertices}, one for each vertex, not ${value.length}.`,
    );
  }
  return Float32Array.from(checkNumbers(name, value, DISTANCE, vertices));
}

/** Gives the value at each vertex, for those of the options that are given. */
export function checkMotionLimits(
  options: Partial<Record<MotionLimit, unknown>>,
  vertices: number,
): [maxDistances: Float32Array | undefined, backstops: Float32Array | undefined] {
  return [
    checkLimit('maxDistance', options.maxDistance, vertices),
    checkLimit('backstop', options.backstop, vertices),
  ];
}
