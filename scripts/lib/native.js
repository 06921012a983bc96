// Builds the native library and its tests.
import { join } from 'node:path';
import { cmakeBuild, WARNINGS } from './cmake.js';
import { run } from './programs.js';
import { buildFolder } from './shell.js';
import { ensurePackages } from './system-tools.js';

export const installFolder = buildFolder('installed');

/** Builds and installs the library as a user does. */
export function installLibrary() {
  ensurePackages(['g++', 'make', 'cmake']);
  cmakeBuild('library', '.', { CMAKE_CXX_FLAGS: WARNINGS, CMAKE_INSTALL_MESSAGE: 'NEVER' });
  run('cmake', ['--install', buildFolder('library'), '--prefix', installFolder]);
}

const SANITIZERS = '-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all';

/**
 * Gives the tests' program: for the library that has been installed, or under the sanitizers.
 * @param {'native' | 'sanitizers'} name
 */
export function buildNativeTests(name) {
  ensurePackages(['g++', 'make', 'cmake', 'libgtest-dev']);
  if (name === 'native') {
    cmakeBuild(name, 'tests/native', {
      INSTALLED: 'ON',
      CMAKE_PREFIX_PATH: installFolder,
      CMAKE_CXX_FLAGS: `${WARNINGS} -O1 -DNDEBUG`,
    });
  } else {
    cmakeBuild(name, 'tests/native', {
      CMAKE_C_FLAGS: SANITIZERS,
      CMAKE_CXX_FLAGS: `${WARNINGS} ${SANITIZERS} -O2 -g1 -D_GLIBCXX_ASSERTIONS`,
    });
  }
  return join(buildFolder(name), 'native-tests');
}
