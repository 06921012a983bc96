// `npm test`: every test, quickest first. `npm test -- native sim` runs only the stages named.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { ensureChromium, preferHeadlessShell } from './lib/chromium.js';
import { ensureFfmpeg } from './lib/ffmpeg.js';
import { buildModule, isPrebuiltCurrent } from './lib/module.js';
import { buildNativeTests, installLibrary } from './lib/native.js';
import { report } from './lib/programs.js';
import { CommandError, main } from './lib/shell.js';
import { ensurePackages } from './lib/system-tools.js';
import { pack } from './lib/tarball.js';

function checkModule() {
  if (isPrebuiltCurrent()) return;
  throw new CommandError(
    'The module in wasm/prebuilt, or web/sim/bindings.ts, is stale. Run:\n  npm run build:wasm',
  );
}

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

const findGit = () => ensurePackages(['git']);
const BROWSER = [preferHeadlessShell, ensureChromium];

/**
 * What a stage `needs` is done once, however many need it. The stages that name Vitest's `folders`
 * share one run of it, which keeps every core busy to the end.
 * @type {Record<string, { needs?: (() => unknown)[], run?: () => unknown, folders?: string[] }>}
 */
const STAGES = {
  module: { run: checkModule },
  native: { needs: [installLibrary], run: () => nativeTests('native') },
  sanitizers: { run: () => nativeTests('sanitizers') },
  sim: { needs: [buildModule, pack], folders: ['tests/sim', 'tests/scripts'] },
  package: {
    needs: [...BROWSER, ensureFfmpeg, findGit, installLibrary, pack],
    folders: ['tests/package'],
  },
  capture: { needs: [...BROWSER, ensureFfmpeg], folders: ['tests/capture'] },
  browser: { needs: BROWSER, run: () => report('playwright', ['test']) },
};

await main(async () => {
  const known = Object.keys(STAGES);
  const asked = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new CommandError(`"${unknown}" is not a stage: ${known.join(', ')}.`);

  const stages = Object.entries(STAGES).filter(([name]) => asked.includes(name));
  const lastWithFolders = stages.findLast(([, { folders }]) => folders)?.[0];
  const done = new Set();
  for (const [name, { needs = [], run }] of stages) {
    console.log(`\n== ${name}`);
    for (const need of needs) {
      if (!done.has(need)) await need();
      done.add(need);
    }
    await run?.();
    if (name === lastWithFolders)
      report('vitest', ['run', ...stages.flatMap(([, { folders = [] }]) => folders)]);
  }
  console.log(`\nPassed: ${asked.join(', ')}.`);
});
