/** The game at its dearest moments, as its default route plays them. */
import { playgroundDefinition } from '../../../web/demo/ghost/playground/definition.js';
import { QUALITY } from '../../../web/demo/ghost/quality.js';
import { tickAt } from '../../../web/replay/route.js';
import { baseline } from '../engines/baseline.js';
import { CURTAIN_TIME } from '../scenes/ghosts.js';
import { COMMON } from '../sheet.js';
import { type Table, timeInterleaved } from '../timing.js';
import { onRoute } from './bodies.js';

/** Each is timed for three seconds, from so many seconds into the route. */
const MOMENTS = [
  ['The player and four followers go through the curtain', CURTAIN_TIME],
  ['The sheet rides on the head, with six followers behind', 33.4],
  ['The whole parade gathers, as the last one wakes', 36.6],
  ['The dance', 43],
] as const;

export async function playground(): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const quality of ['medium', 'low'] as const) {
    const play = await onRoute(playgroundDefinition, QUALITY[quality]);
    for (const [work, from] of MOMENTS) {
      if (quality === 'medium' && from === CURTAIN_TIME) continue; // the everyday suite has it
      while (play.ticks < tickAt(from)) play.step();
      const entries = [await baseline.sheet(64, COMMON), { step: () => play.step() }];
      const [unit, timing] = timeInterleaved(entries, tickAt(3));
      const { median = 0, p99 = 0 } = timing ?? {};
      const inB = unit?.median ?? 0;
      rows.push({ work, quality, ms: median, B: median / inB, p99InB: p99 / inB });
    }
    play.dispose();
  }
  return { title: 'The playground, for three seconds.', rows };
}
