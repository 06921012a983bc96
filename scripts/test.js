// `npm test`: every check, quickest first. `npm test -- native sim` runs only the stages named.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { ensureChromium } from './lib/chromium.js';
import { ensureFfmpeg } from './lib/ffmpeg.js';
import { buildModule, isPrebuiltCurrent } from './lib/module.js';
import { buildNativeTests } from './lib/native.js';
import { report } from './lib/programs.js';
import { CommandError, main, npm } from './lib/shell.js';
import { ensurePackages } from './lib/system-tools.js';

/** @param {'native' | 'sanitizers'} name */
async function nativeTests(name) {
  const program = buildNativeTests(name);
  const shards = availableParallelism();
  const runShard = async (/** @type {number} */ shard) => {
    const env = { ...process.env, GTEST_TOTAL_SHARDS: `${shards}`, GTEST_SHARD_INDEX: `${shard}` };
    const child = spawn(program, ['--gtest_brief=1'], { env, stdio: ['ignore', 1, 2] });
    return (await once(child, 'exit'))[0];
  };
  const statuses = await Promise.all(Array.from({ length: shards }, (_, shard) => runShard(shard)));
  if (statuses.some((status) => status !== 0)) throw new CommandError(`${program} has failed.`);
}

/** @type {Record<string, () => void | Promise<void>>} */
const STAGES = {
  module() {
    if (isPrebuiltCurrent()) return;
    throw new CommandError(
      'The module in wasm/prebuilt, or web/sim/bindings.ts, is stale. Run:\n  npm run build:wasm',
    );
  },
  native: () => nativeTests('native'),
  sanitizers: () => nativeTests('sanitizers'),
  sim() {
    buildModule();
    npm(['run', '--silent', 'build']);
    report('vitest', ['run', 'tests/sim', 'tests/scripts']);
  },
  async browser() {
    await ensureChromium();
    report('playwright', ['test']);
  },
  async package() {
    await ensureChromium();
    ensureFfmpeg();
    ensurePackages(['git']);
    report('vitest', ['run', 'tests/package']);
  },
  async capture() {
    await ensureChromium();
    ensureFfmpeg();
    report('vitest', ['run', 'tests/capture']);
  },
};

await main(async () => {
  const known = Object.keys(STAGES);
  const names = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new CommandError(`"${unknown}" is not a stage: ${known.join(', ')}.`);
  for (const name of names) {
    console.log(`\n== ${name}`);
    await STAGES[name]?.();
  }
  console.log(`\nPassed: ${names.join(', ')}.`);
});
