import type { Rope, World } from '../../../sim/index.js';
import { BUNTING } from './layout.js';

/** A line between two poles, which is tied to one of them with a slip knot. */
export class Bunting {
  readonly rope: Rope;

  constructor(world: World) {
    const { x, height, from, to } = BUNTING;
    this.rope = world.addRope({
      controlPoints: [
        { position: [x, height, from + 0.07], handleOut: [0, -0.4, 1.3] },
        { position: [x, height, to - 0.07], handleIn: [0, -0.4, -1.3] },
      ],
      pins: [{ at: 0 }, { at: 1 }],
      taper: 0.024,
    });
  }
}
