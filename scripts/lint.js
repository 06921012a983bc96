// `npm run lint`: the formatters, the linters and the type checker, quickest first.
import { cmakeBuild, WARNINGS } from './lib/cmake.js';
import { allCppFiles } from './lib/module.js';
import { report } from './lib/programs.js';
import { main } from './lib/shell.js';
import { ensurePackages } from './lib/system-tools.js';

await main(() => {
  ensurePackages(['clang-format', 'clang-tidy', 'g++', 'make', 'cmake', 'libgtest-dev']);
  report('clang-format', ['--dry-run', '--Werror', ...allCppFiles()]);
  report('biome', ['ci', '--error-on-warnings']);
  report('tsc', []);
  // A build runs clang-tidy only on what has changed. With no unity build, it also shows that each
  // file includes what it needs.
  cmakeBuild('lint', 'tests/native', {
    CMAKE_UNITY_BUILD: 'OFF',
    CMAKE_C_FLAGS: `${WARNINGS} -std=c99 -pedantic`,
    CMAKE_CXX_FLAGS: WARNINGS,
    CMAKE_C_CLANG_TIDY: 'clang-tidy;--quiet',
    CMAKE_CXX_CLANG_TIDY: 'clang-tidy;--quiet',
  });
  console.log('No formatter, linter or type checker has a complaint.');
});
