import { setImmediate } from 'node:timers/promises';
import { runCommand } from '../../capture/lib/command.js';
import { Progress } from '../../capture/lib/progress.js';
import { readNumber } from '../../capture/lib/values.js';
import { SEED, WORKERS } from '../../web/sim/world.js';
import { soak, TICKS_PER_EPISODE } from './soak.js';

await runCommand({
  name: 'soak',
  summary: 'Plays random input against every kind of body, and fails if anything breaks.',
  flags: {
    ticks: {
      value: 'N',
      help: `Rounded up to episodes of ${TICKS_PER_EPISODE}. Default: a million.`,
    },
    seed: { value: 'N', help: 'The seed of the first episode. Each later one adds 1. Default: 1.' },
    workers: { value: 'N', help: 'Further threads. Default: 0.' },
  },
  async run(given) {
    const ticks = readNumber('--ticks', given.ticks ?? '1e6', { min: 1, max: 1e9, multipleOf: 1 });
    const episodes = Math.ceil(ticks / TICKS_PER_EPISODE);
    const progress = new Progress(episodes, 'episodes');
    const sizes = [];
    const seed = readNumber('--seed', given.seed ?? '1', SEED);
    const workers = readNumber('--workers', given.workers ?? '0', WORKERS);
    for await (const bytes of soak(seed, episodes, workers)) {
      sizes.push(bytes);
      progress.step();
      await setImmediate(); // lets Ctrl-C be heard
    }
    const mebibytes = (bytes = 0) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
    const memory = `${mebibytes(sizes[Math.floor(episodes / 10)])} after a tenth and ${mebibytes(sizes.at(-1))} at the end`;
    console.log(`${episodes * TICKS_PER_EPISODE} ticks with no fault. The memory was ${memory}.`);
  },
});
