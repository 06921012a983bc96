/** What the playground's cloths look like. No dye is so dark that an eye would need an outline on it. */
import type { EyeOptions } from '../../../three/eye-options.js';
import type { SleeperName } from '../playground/sleeper.js';
import { type Print, printOf, WHITE } from './print.js';

export const CURTAIN_PRINT = printOf('plain', 1, 0xeab09c, 0xf3dcc8);
export const FRIEND_PRINT = printOf('plain', 1, 0xfbe9df);

interface SleeperLook {
  print: Print;
  eyes: EyeOptions;
  /** Its colour in the count, as CSS. */
  badge: string;
}

export const SLEEPER_LOOKS: Record<SleeperName, SleeperLook> = {
  sheet: {
    print: printOf('stripes', 0.19, WHITE, 0x90b5de),
    eyes: { size: 1.2 },
    badge: '#6f9fd8',
  },
  towel: {
    print: printOf('dots', 0.15, 0xf5d07c),
    eyes: { size: 1.4, spacing: 1.15 },
    badge: '#eeb93c',
  },
  blanket: {
    print: printOf('plaid', 0.2, 0xcfe2c2, 0x74ab98, 0xfbeec4),
    eyes: { size: 1.1, spacing: 0.95 },
    badge: '#62a584',
  },
  tablecloth: {
    print: printOf('gingham', 0.2, WHITE, 0xe2705f),
    eyes: { size: 1.25, spacing: 1.1 },
    badge: '#e06553',
  },
  kerchief: {
    print: printOf('flowers', 0.17, 0xf0a3b8, WHITE, 0xf0bd4f),
    eyes: { size: 1.5, spacing: 1.2 },
    badge: '#ec8ca8',
  },
  flag: {
    print: printOf('stars', 0.22, 0xa9a2dc, 0xfbe9a8),
    eyes: { size: 1.3 },
    badge: '#8c80d2',
  },
};
