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

const WHITE = 0xf6f1e6;
const [NAVY, POPPY, YOLK] = [0x7391c4, 0xd9705f, 0xf0bd4f];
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
  const isPale = 0.2126 * ground.r + 0.7152 * ground.g + 0.0722 * ground.b > 0.62;
  const repeat = GHOST_REPEATS[pattern] ?? 0.19;
  const accent = isPale && pattern !== 'flowers' ? POPPY : YOLK;
  return { ...printOf(pattern, repeat, 0, isPale ? NAVY : WHITE, accent), ground };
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
