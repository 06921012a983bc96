/**
 * The playground's arithmetic. It keeps to operations that every JavaScript engine rounds alike,
 * which `Math.sin` and `Math.hypot` are not, so that a route has one hash everywhere.
 */
import type { Vector } from '../../../sim/index.js';

export const plus = (a: Vector, b: Vector, times = 1): Vector => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];

export const lengthOf = ([x, y, z]: Vector): number => Math.sqrt(x * x + y * y + z * z);

export const gap = (a: Vector, b: Vector): number => lengthOf(plus(a, b, -1));

/** The level part of the way from one point to another. */
export const levelWay = (from: Vector, to: Vector): Vector => [to[0] - from[0], 0, to[2] - from[2]];

export const levelGap = (a: Vector, b: Vector): number => lengthOf(levelWay(a, b));

/** The cosine of the angle between two vectors, or 0 if either has no length. */
export const cosine = (a: Vector, b: Vector): number =>
  (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (lengthOf(a) * lengthOf(b) || 1);

/** A wave from -1 to 1 with a period of 1, which is nearly a sine. */
export function wave(cycles: number): number {
  const centred = cycles - Math.round(cycles);
  return centred * (8 - 16 * Math.abs(centred));
}

/** Moves `value` towards `goal` by at most `step`. */
export const towards = (value: number, goal: number, step: number): number =>
  Math.min(Math.max(goal, value - step), value + step);

/** Eases from 0 to 1 as `x` does, and stays there outside that range. */
export function smoothstep(x: number): number {
  const t = Math.min(Math.max(x, 0), 1);
  return t * t * (3 - 2 * t);
}

export const mix = (a: Vector, b: Vector, share: number): Vector => plus(a, plus(b, a, -1), share);
