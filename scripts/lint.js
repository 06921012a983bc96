// `npm run lint`: the formatters, the linters and the type checker, quickest first.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cmakeBuild, WARNINGS } from './lib/cmake.js';
import { allCppFiles } from './lib/module.js';
import { report } from './lib/programs.js';
import { main, root } from './lib/shell.js';
import { ensurePackages } from './lib/system-tools.js';

await main(() => {
  ensurePackages(['clang-format', 'clang-tidy', 'g++', 'make', 'cmake', 'libgtest-dev']);
  report('clang-format', ['--dry-run', '--Werror', ...allCppFiles()]);
  report('biome', ['ci', '--error-on-warnings']);
  report('tsc', []);
  const rules = createHash('sha256')
    .update(readFileSync(join(root, '.clang-tidy')))
    .digest('hex');
  // A build runs clang-tidy only on what has changed, and on everything when a flag has, so the
  // rules' hash is among the flags. With no unity build, each file must include what it needs.
  cmakeBuild('lint', 'tests/native', {
    CMAKE_UNITY_BUILD: 'OFF',
    CMAKE_C_FLAGS: `${WARNINGS} -DTIDY_RULES=${rules} -std=c99 -pedantic`,
    CMAKE_CXX_FLAGS: `${WARNINGS} -DTIDY_RULES=${rules}`,
    CMAKE_C_CLANG_TIDY: 'clang-tidy;--quiet',
    CMAKE_CXX_CLANG_TIDY: 'clang-tidy;--quiet',
  });
  console.log('No formatter, linter or type checker has a complaint.');
});
