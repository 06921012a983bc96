// The programs that building and testing need, and Debian's package for each.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { CommandError, findProgram, isProgram, run } from './shell.js';

/** @param {string} setting @param {string[]} names @returns {string | undefined} */
function findConfigured(setting, names) {
  const path = process.env[setting];
  if (!path) return names.map(findProgram).find(Boolean);
  const found = isProgram(path) ? resolve(path) : findProgram(path);
  if (!found) throw new CommandError(`${setting} is set to ${path}, which is no program.`);
  return found;
}

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  return findConfigured('CHROMIUM_PATH', names);
}

function findFfmpeg() {
  return findConfigured('FFMPEG_PATH', ['ffmpeg']);
}

function hasGoogleTest() {
  const input = '#if !__has_include(<gtest/gtest.h>)\n#error\n#endif\n';
  return spawnSync('c++', ['-E', '-x', 'c++', '-'], { input }).status === 0;
}

/** @param {string} name */
function isDebianPackageInstalled(name) {
  return spawnSync('dpkg', ['--status', name]).status === 0;
}

const PROBES = {
  'g++': () => findProgram('c++'),
  make: () => findProgram('make'),
  cmake: () => findProgram('cmake'),
  'libgtest-dev': hasGoogleTest,
  'clang-format': () => findProgram('clang-format'),
  'clang-tidy': () => findProgram('clang-tidy'),
  chromium: findChromium,
  ffmpeg: findFfmpeg,
  'firefox-esr': () => findProgram('firefox-esr'),
  xvfb: () => findProgram('xvfb-run'),
  xauth: () => findProgram('xauth'),
  'libgl1-mesa-dri': () => isDebianPackageInstalled('libgl1-mesa-dri'),
  libegl1: () => isDebianPackageInstalled('libegl1'),
  git: () => findProgram('git'),
  python3: () => findProgram('python3'),
};

/** @typedef {keyof typeof PROBES} Package */

/**
 * Installs what is missing where that takes no asking (as root, with apt). Otherwise it fails with
 * the command to run.
 * @param {Package[]} packages
 */
export function ensurePackages(packages) {
  const missing = packages.filter((name) => !PROBES[name]());
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) {
    throw new CommandError(
      `Missing: ${missing.join(', ')}. On Debian, run:\n` +
        `  sudo apt-get update && sudo apt-get install -y ${missing.join(' ')}`,
    );
  }
  console.error(`Installing ${missing.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing], { env });
}

/** @param {'chromium' | 'ffmpeg'} name @returns {string} its path, after installing it if need be */
function ensureProgram(name) {
  const advice = `If it is installed elsewhere, set ${name.toUpperCase()}_PATH to it.`;
  try {
    ensurePackages([name]);
  } catch (error) {
    if (!(error instanceof CommandError) || process.env[`${name.toUpperCase()}_PATH`]) throw error;
    throw new CommandError(`${error.message}\n${advice}`);
  }
  const path = PROBES[name]();
  if (!path) throw new CommandError(`${name} was not found. ${advice}`);
  return path;
}

export const ensureChromium = () => ensureProgram('chromium');
export const ensureFfmpeg = () => ensureProgram('ffmpeg');
