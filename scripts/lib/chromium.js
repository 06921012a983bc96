// How a Chromium is found and started, for captures and for tests.
import { executablesNamed, run } from './programs.js';
import { CommandError } from './shell.js';
import { attempt, configuredProgram, installWithApt, notInstalled } from './system-tools.js';

/** Playwright knows where these browsers are installed on each platform. The last is its own. */
const CHANNELS = ['chrome', 'msedge', 'chromium'];
/** It does not look for the builds that Linux distributions make. */
const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Chromium otherwise calls home from the moment that it starts. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];

export const SOFTWARE_ARGUMENTS = [
  ...QUIET,
  '--use-gl=angle',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];

/** To be tried in turn. With no display, Linux reaches a GPU through Vulkan or EGL. @param {string} platform */
export function gpuArgumentChoices(platform = process.platform) {
  const headless = [['--use-angle=vulkan', '--disable-vulkan-surface'], ['--use-angle=gl-egl']];
  const backends = [...(platform === 'linux' ? headless : []), []];
  return backends.map((backend) => [
    ...QUIET,
    '--enable-gpu',
    '--ignore-gpu-blocklist',
    ...backend,
  ]);
}

/** @typedef {{ executablePath: string } | { channel: string }} Choice */
/** @typedef {Pick<import('@playwright/test').BrowserType, 'launch'>} Launcher */

const loadLauncher = async () => (await import('@playwright/test')).chromium;

/** @param {string[]} names @returns {{ executablePath: string }[]} */
const onPath = (names) =>
  names.flatMap(executablesNamed).map((executablePath) => ({ executablePath }));

/**
 * Only a start shows that a browser works. Ubuntu's is the stub of a snap, which may be missing or
 * may be unable to run, and a download may lack its system libraries.
 * @template {Choice} Kind @param {Launcher} launcher @param {Kind[]} choices
 */
async function firstThatStarts(launcher, choices) {
  // A signal is for the command to handle.
  const options = { args: QUIET, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  for (const choice of choices) {
    const browser = await launcher.launch({ ...choice, ...options }).catch(() => undefined);
    await browser?.close();
    if (browser) return choice;
  }
  return undefined;
}

/** @param {Launcher} launcher @returns {Promise<Choice | undefined>} */
export const findChromium = (launcher) =>
  firstThatStarts(launcher, [...onPath(NAMES), ...CHANNELS.map((channel) => ({ channel }))]);

const INSTALLERS = [
  () => installWithApt('chromium'),
  () => run('playwright', ['install', '--no-shell', 'chromium']),
];

/** Gives the options for `launch` that name a browser, after installing one if need be. @returns {Promise<Choice>} */
export async function ensureChromium() {
  const named = configuredProgram('CHROMIUM_PATH');
  if (named) return { executablePath: named };
  const launcher = await loadLauncher();
  let found = await findChromium(launcher);
  for (const install of INSTALLERS) {
    if (found) break;
    attempt(install);
    found = await findChromium(launcher);
  }
  if (found) return found;
  throw notInstalled('chromium');
}

/**
 * Has this process and those that it starts use Debian's headless shell, where that is to be had and
 * no browser is named. It is Chromium without its user interface, and opens a page in half the time.
 */
export async function preferHeadlessShell() {
  if (process.env.CHROMIUM_PATH) return;
  try {
    installWithApt('chromium-headless-shell');
  } catch (error) {
    if (!(error instanceof CommandError)) throw error; // not every system with apt has the package
  }
  const shell = await firstThatStarts(await loadLauncher(), onPath(['chromium-headless-shell']));
  if (shell) process.env.CHROMIUM_PATH = shell.executablePath;
}
