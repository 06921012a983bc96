import { Color } from 'three';
import { PATTERNS, type Pattern } from '../styles.js';

/** A pattern in one or two colours, on a ground. */
export interface Print {
  pattern: Pattern;
  /** The distance from one stripe or motif to the next, in metres. */
  repeat: number;
  ground: Color;
  ink: Color;
  accent: Color;
}

export const WHITE = 0xf6f1e6;
const [CORNFLOWER, POPPY, YOLK] = [0x7391c4, 0xd9705f, 0xf0bd4f];
/** Luminances. White would not show on a cloth that is paler than the first. */
const [PALE, DARK] = [0.62, 0.15];
const GHOST_REPEATS: Partial<Record<Pattern, number>> = { stars: 0.26, flowers: 0.26, dots: 0.2 };

export function printOf(
  pattern: Pattern,
  repeat: number,
  ground: number,
  ink = WHITE,
  accent = ink,
): Print {
  return {
    pattern,
    repeat,
    ground: new Color(ground),
    ink: new Color(ink),
    accent: new Color(accent),
  };
}

/** A visitor chooses one colour, so the others are chosen to show on it. */
export function ghostPrint(colour: string, pattern: Pattern): Print {
  const ground = new Color(colour);
  const luminance = 0.2126 * ground.r + 0.7152 * ground.g + 0.0722 * ground.b;
  const isPale = luminance > PALE;
  const ink = new Color(isPale ? CORNFLOWER : WHITE);
  // A plaid is woven tone on tone.
  if (pattern === 'plaid' && !isPale) ink.lerp(ground, luminance < DARK ? 0.86 : 0.35);
  const accent = new Color(isPale && pattern !== 'flowers' ? POPPY : YOLK);
  return { pattern, repeat: GHOST_REPEATS[pattern] ?? 0.19, ground, ink, accent };
}

/** The uniforms that print.glsl reads. The ground is the material's own colour. */
export class PrintUniforms {
  readonly pattern = { value: 0 };
  readonly repeat = { value: 1 };
  readonly ink = { value: new Color() };
  readonly accent = { value: new Color() };

  set({ pattern, repeat, ink, accent }: Print): this {
    this.pattern.value = PATTERNS.indexOf(pattern);
    this.repeat.value = repeat;
    this.ink.value.copy(ink);
    this.accent.value.copy(accent);
    return this;
  }
}
