// `npm run format`: rewrites every source file in the project's style.
import { allCppFiles } from './lib/module.js';
import { run } from './lib/programs.js';
import { main } from './lib/shell.js';
import { ensurePackages } from './lib/system-tools.js';

await main(() => {
  ensurePackages(['clang-format']);
  run('clang-format', ['-i', ...allCppFiles()]);
  run('biome', ['check', '--write']);
});
