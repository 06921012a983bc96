/** The settings by which a visitor makes a ghost of their own. */
import type { Style } from '../../replay/scene-definition.js';

/** In the order in which print.glsl numbers them. */
export const PATTERNS = [
  'plain',
  'stripes',
  'gingham',
  'plaid',
  'dots',
  'stars',
  'flowers',
] as const;
export type Pattern = (typeof PATTERNS)[number];

export const UNDYED = '#f9f8f5';

export const GHOST_STYLES: readonly Style[] = [
  { name: 'color', value: UNDYED },
  { name: 'pattern', value: 'plain', choices: PATTERNS },
];
