/** The toys' finishes, in sRGB. All are darker than the cotton, so that the ghost is the brightest thing. */

export interface Finish {
  colour: number;
  /** How strongly the wood's grain shows, from 0 to 1. */
  grain: number;
  /** Whether the wood shows through at the edges. */
  isWorn?: boolean;
}

const milkPaint = (colour: number): Finish => ({ colour, grain: 0.22, isWorn: true });

export const BEECH: Finish = { colour: 0xd8bc94, grain: 1 };
export const WALNUT: Finish = { colour: 0x96694a, grain: 1 };

export const BRICK = milkPaint(0xc57f6a);
export const OCHRE = milkPaint(0xdbb46c);
export const SAGE = milkPaint(0x98b195);
export const TEAL = milkPaint(0x739fa1);
export const SLATE = milkPaint(0x6c82a4);
export const CREAM = milkPaint(0xe2d7be);

export const BRASS: Finish = { colour: 0xb99a54, grain: 0 };
export const STEEL: Finish = { colour: 0x7d828c, grain: 0 };
export const CORD: Finish = { colour: 0xd9ccb0, grain: 0 };
