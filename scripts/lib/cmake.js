// Builds with CMake, incrementally, in folders under build.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { run } from './programs.js';
import { buildFolder, root } from './shell.js';

/** The project's own builds allow no warning. A user's build of the library is given no such flags. */
export const WARNINGS = '-Wall -Wextra -Werror';

/**
 * @param {string} name of its folder
 * @param {string} source the folder of a CMakeLists.txt, from the root
 * @param {Record<string, string>} settings
 * @param {NodeJS.ProcessEnv} [env]
 */
export function cmakeBuild(name, source, settings, env) {
  const folder = buildFolder(name);
  const defines = Object.entries(settings).map(([key, value]) => `-D${key}=${value}`);
  const quiet = ['--log-level=WARNING', '-DCMAKE_RULE_MESSAGES=OFF'];
  run('cmake', ['-S', join(root, source), '-B', folder, ...quiet, ...defines], { env });
  run('cmake', ['--build', folder, '--parallel', String(availableParallelism())], { env });
}
