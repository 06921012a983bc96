import type { Vector } from '../../../sim/index.js';
import { gap, mix } from './geometry.js';

const SPACING = 0.2; // m
/** Enough points for the longest parade. */
const POINTS = 60;

/** The way that a leader has come. */
export class Trail {
  /** The newest is first. */
  #points: Vector[];
  #leader: Vector;

  constructor(leader: Vector) {
    this.#leader = leader;
    this.#points = [leader];
  }

  extend(leader: Vector): void {
    this.#leader = leader;
    if (gap(leader, this.#points[0] ?? leader) < SPACING) return;
    this.#points = [leader, ...this.#points.slice(0, POINTS)];
  }

  /** Where the leader was so many metres ago, or the trail's start if it is shorter. */
  behind(metres: number): Vector {
    let [later, left] = [this.#leader, metres];
    for (const point of this.#points) {
      const length = gap(later, point);
      if (length > left) return mix(later, point, left / length);
      [later, left] = [point, left - length];
    }
    return later;
  }
}
