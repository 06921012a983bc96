/** The toys' finishes, in sRGB. All are darker than the cotton, so that the ghost is the brightest thing. */

export interface Finish {
  colour: number;
  /** How strongly the wood's grain shows, from 0 to 1. */
  grain: number;
  /** Whether the wood shows through at the edges. */
  isWorn?: boolean;
}

const milkPaint = (colour: number): Finish => ({ colour, grain: 0.22, isWorn: true });

export const BEECH: Finish = { colour: 0xd9b583, grain: 1 };
export const WALNUT: Finish = { colour: 0x96694a, grain: 1 };

export const BRICK = milkPaint(0xc46f58);
export const OCHRE = milkPaint(0xdcab55);
export const SAGE = milkPaint(0x8ba888);
export const TEAL = milkPaint(0x5b8d92);
export const SLATE = milkPaint(0x52688a);
export const CREAM = milkPaint(0xe2d7be);

export const BRASS: Finish = { colour: 0xb99a54, grain: 0 };
export const STEEL: Finish = { colour: 0x7d828c, grain: 0 };
export const CORD: Finish = { colour: 0xd9ccb0, grain: 0 };
