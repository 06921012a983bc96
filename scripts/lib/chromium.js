// How a Chromium is found and started, for captures and for tests.
import { existsSync } from 'node:fs';
import { findProgram, run } from './programs.js';
import { CommandError } from './shell.js';
import { configuredProgram, installSomehow, installWithApt } from './system-tools.js';

/** Playwright knows where these browsers are installed on each platform. */
const CHANNELS = ['chrome', 'msedge'];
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
/** @typedef {Pick<import('@playwright/test').BrowserType, 'launch' | 'executablePath'>} Launcher */

/**
 * The user's Chrome or Edge, or else Playwright's own Chromium if that is installed.
 * @param {Launcher} launcher @returns {Promise<Choice | undefined>}
 */
export async function findWithPlaywright(launcher) {
  for (const channel of CHANNELS) {
    const browser = await launcher.launch({ channel, args: QUIET }).catch(() => undefined);
    await browser?.close();
    if (browser) return { channel };
  }
  return existsSync(launcher.executablePath()) ? { channel: 'chromium' } : undefined;
}

/** Gives the options for `launch` that name a browser, after installing one if need be. @returns {Promise<Choice>} */
export async function ensureChromium() {
  const named = configuredProgram('CHROMIUM_PATH') ?? NAMES.map(findProgram).find(Boolean);
  if (named) return { executablePath: named };
  const found = await findWithPlaywright((await import('@playwright/test')).chromium);
  return found ?? installSomehow('chromium', [fromApt, fromPlaywright]);
}

/**
 * Has this process and those that it starts use Debian's headless shell, where that is to be had and
 * no browser is named. It is Chromium without its user interface, and opens a page in half the time.
 */
export function preferHeadlessShell() {
  if (process.env.CHROMIUM_PATH) return;
  try {
    const shell =
      findProgram('chromium-headless-shell') ?? installWithApt('chromium-headless-shell');
    if (shell) process.env.CHROMIUM_PATH = shell;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error; // not every system with apt has the package
  }
}

/** @returns {Choice | undefined} */
function fromApt() {
  const executablePath = installWithApt('chromium');
  return executablePath ? { executablePath } : undefined;
}

/** @returns {Choice} */
function fromPlaywright() {
  run('playwright', ['install', '--no-shell', 'chromium']);
  return { channel: 'chromium' };
}
