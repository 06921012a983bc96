/** The ghost's quality levels, and the choice of one for a device whose ticks are slow. */
import { createWorld } from '../../sim/index.js';
import type { Suggestion } from '../shared/page/start.js';

export const QUALITY = {
  low: { rings: 27, segments: 60 },
  medium: { rings: 48, segments: 128 },
  high: { rings: 80, segments: 200 },
};

/** The playground's tick takes two to five times the ghost's own, and a frame has 16.7 ms. */
const SLOW_TICK_MILLISECONDS = 5;
/** The first ticks are slow everywhere, until the browser has compiled the module fully. */
const PATIENCE_MILLISECONDS = 600;

/** One quick tick is enough, so only a slow device spends the whole time here. */
async function areTicksSlow(): Promise<boolean> {
  const world = await createWorld();
  world.addGhost(QUALITY.medium);
  const start = performance.now();
  let isSlow = true;
  for (let now = start; isSlow && now - start < PATIENCE_MILLISECONDS; ) {
    const before = now;
    world.step();
    now = performance.now();
    isSlow = now - before > SLOW_TICK_MILLISECONDS;
  }
  world.dispose();
  return isSlow;
}

export async function suggestQuality(): Promise<Suggestion | undefined> {
  if (!(await areTicksSlow())) return undefined;
  return {
    settings: QUALITY.low,
    reason: 'This device is slow, so the cloth is at low quality. You can change that under Tune.',
  };
}
