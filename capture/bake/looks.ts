import {
  CURTAIN_PRINT,
  FRIEND_PRINT,
  SLEEPER_LOOKS,
} from '../../web/demo/ghost/drawing/wardrobe.js';
import { Playground } from '../../web/demo/ghost/playground/playground.js';
import { UNDYED } from '../../web/demo/ghost/styles.js';
import type { Playback } from '../../web/replay/playback.js';
import type { Body } from '../../web/sim/body.js';
import type { EyeOptions } from '../../web/three/eye-options.js';

export interface Look {
  /** As #rrggbb. */
  colour: string;
  eyes?: Pick<EyeOptions, 'size' | 'spacing'>;
}

/** As much of a body's look on its page as a plain material can hold. */
export function lookOf(body: Body<unknown>, { instance, route }: Playback): Look {
  const player = instance instanceof Playground ? instance.ghost : instance;
  if (body === player) return { colour: String(route.settings.color ?? UNDYED) };
  if (!(instance instanceof Playground)) return { colour: UNDYED };

  const sleeper = instance.sleepers.find(({ cloth }) => cloth === body);
  const { print, eyes } = sleeper ? SLEEPER_LOOKS[sleeper.name] : {};
  const isCurtain = instance.curtains.some((cloth) => cloth === body);
  const own = body === instance.friend.ghost ? FRIEND_PRINT : isCurtain ? CURTAIN_PRINT : print;
  return { colour: own ? `#${own.ground.getHexString()}` : UNDYED, eyes };
}
