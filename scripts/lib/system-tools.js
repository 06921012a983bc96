// The programs that building and testing need, and Debian's package for each.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { executablesNamed, findProgram, outputOf, run } from './programs.js';
import { CommandError } from './shell.js';

/** The program that an environment variable names, if it is set. @param {string} setting */
export function configuredProgram(setting) {
  const path = process.env[setting];
  if (!path) return undefined;
  const [found] = executablesNamed(path);
  if (!found) throw new CommandError(`${setting} is set to ${path}, which is no program.`);
  return resolve(found);
}

function hasGoogleTest() {
  const input = '#if !__has_include(<gtest/gtest.h>)\n#error\n#endif\n';
  return spawnSync('c++', ['-E', '-x', 'c++', '-'], { input }).status === 0;
}

/** dpkg also knows a package that has been removed and has left its settings. @param {string} name */
function isDebianPackageInstalled(name) {
  return /^Status: .* installed$/m.test(outputOf('dpkg', ['--status', name]));
}

const PROBES = {
  'g++': () => findProgram('c++'),
  make: () => findProgram('make'),
  cmake: () => findProgram('cmake'),
  'libgtest-dev': hasGoogleTest,
  'clang-format': () => findProgram('clang-format'),
  'clang-tidy': () => findProgram('clang-tidy'),
  chromium: () => findProgram('chromium'),
  'chromium-headless-shell': () => findProgram('chromium-headless-shell'),
  ffmpeg: () => findProgram('ffmpeg'),
  'firefox-esr': () => findProgram('firefox-esr'),
  'libwebkit2gtk-4.1-0': () => isDebianPackageInstalled('libwebkit2gtk-4.1-0'),
  xvfb: () => findProgram('xvfb-run'),
  xauth: () => findProgram('xauth'),
  'libgl1-mesa-dri': () => isDebianPackageInstalled('libgl1-mesa-dri'),
  libegl1: () => isDebianPackageInstalled('libegl1'),
  git: () => findProgram('git'),
  python3: () => findProgram('python3'),
};

/** @typedef {keyof typeof PROBES} Package */

/** What Homebrew and winget call those of the packages that they have. @type {Record<string, Partial<Record<Package, string>>>} */
const OTHER_NAMES = {
  darwin: {
    chromium: 'google-chrome',
    ffmpeg: 'ffmpeg',
    cmake: 'cmake',
    'clang-format': 'clang-format',
    git: 'git',
  },
  win32: { chromium: 'Google.Chrome', ffmpeg: 'Gyan.FFmpeg', git: 'Git.Git' },
};

/** How to install packages by hand. @param {Package[]} packages @param {string} platform */
export function installAdvice(packages, platform = process.platform) {
  const apt = `sudo apt-get update && sudo apt-get install -y ${packages.join(' ')}`;
  const known = OTHER_NAMES[platform];
  // Ubuntu's package of that name is the stub of a snap.
  if (!known && packages.includes('chromium'))
    return 'Run:\n  npx playwright install --with-deps --no-shell chromium';
  if (!known) return `Use your system's package manager. On Debian or Ubuntu, run:\n  ${apt}`;
  const names = packages.map((name) => known[name]);
  if (names.includes(undefined)) {
    const where = platform === 'win32' ? 'under WSL' : 'in a container';
    return `This step is set up for Debian, so run it there, for instance ${where}.`;
  }
  if (platform === 'darwin') return `Run:\n  brew install ${names.join(' ')}`;
  return `Run:${names.map((name) => `\n  winget install --exact --id ${name}`).join('')}`;
}

const canUseApt = () => process.getuid?.() === 0 && findProgram('apt-get') !== undefined;

/**
 * Installs what is missing where that takes no asking (as root, with apt). Otherwise it fails with
 * the command to run.
 * @param {Package[]} packages
 */
export function ensurePackages(packages) {
  const missing = packages.filter((name) => !PROBES[name]());
  if (missing.length === 0) return;
  if (!canUseApt())
    throw new CommandError(`Missing: ${missing.join(', ')}. ${installAdvice(missing)}`);
  console.error(`Installing ${missing.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing], { env });
}

/**
 * Tries one way to get a program. If that fails, it prints why and gives undefined.
 * @template Result @param {() => Result} way
 */
export function attempt(way) {
  try {
    return way();
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    console.error(error.message);
    return undefined;
  }
}

/** @param {'chromium' | 'ffmpeg'} name */
export const notInstalled = (name) =>
  new CommandError(
    `${name} was not found, and could not be installed. ${installAdvice([name])}\n` +
      `If it is installed elsewhere, set ${name.toUpperCase()}_PATH to it.`,
  );

/**
 * Gives the first result of the ways to get a program, any of which may fail.
 * @template Result
 * @param {'chromium' | 'ffmpeg'} name @param {(() => Result | false | undefined)[]} ways
 * @returns {Result}
 */
export function installSomehow(name, ways) {
  for (const way of ways) {
    const result = attempt(way);
    if (result) return result;
  }
  throw notInstalled(name);
}

/** @param {Package} name a package and its program @returns {string | undefined} its path */
export function installWithApt(name) {
  if (!canUseApt()) return undefined;
  ensurePackages([name]);
  return findProgram(name);
}
