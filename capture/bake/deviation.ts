import { MathUtils, Vector3 } from 'three';
import { FLOATS_PER_VERTEX, read, type Shape } from './model.js';

class Tally {
  #count = 0;
  #squares = 0;
  #worst = 0;

  add(value: number): void {
    this.#count++;
    this.#squares += value * value;
    this.#worst = Math.max(this.#worst, value);
  }

  /** `scale` converts the values to `unit`. */
  describe(scale: number, unit: string): string {
    const write = (value: number) => `${(value * scale).toFixed(1)}${unit}`;
    return `${write(Math.sqrt(this.#squares / this.#count))} rms and ${write(this.#worst)} at worst`;
  }
}

/** How far a baked mesh is from the simulation's, over every vertex in every frame. */
export class Deviation {
  readonly #distances = new Tally();
  readonly #angles = new Tally();

  add(played: Shape, original: Shape): void {
    const [a, b] = [new Vector3(), new Vector3()];
    for (let at = 0; at < played.length; at += FLOATS_PER_VERTEX) {
      this.#distances.add(read(played, at, a).distanceTo(read(original, at, b)));
      this.#angles.add(read(played, at + 3, a).angleTo(read(original, at + 3, b)));
    }
  }

  toString(): string {
    const degrees = this.#angles.describe(MathUtils.RAD2DEG, '°');
    return `Error ${this.#distances.describe(1000, ' mm')}, normals ${degrees}.`;
  }
}
