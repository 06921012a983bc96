// The choices that depend on the platform, made here for each one.
import { win32 } from 'node:path';
import { expect, test, vi } from 'vitest';
import { missingFolders } from '../../capture/lib/output.js';
import { findChromium, gpuArgumentChoices } from '../../scripts/lib/chromium.js';
import { ffmpegBuilds } from '../../scripts/lib/ffmpeg.js';
import { npmCommand } from '../../scripts/lib/shell.js';
import { installAdvice } from '../../scripts/lib/system-tools.js';

test.each([
  ['linux', 'sudo apt-get install -y ffmpeg', /brew|winget/],
  ['darwin', 'brew install ffmpeg', /apt|winget/],
  ['win32', 'winget install --exact --id Gyan.FFmpeg', /apt|brew|sudo/],
])('advice on %s is to %s', (platform, command, foreign) => {
  expect(installAdvice(['ffmpeg'], platform)).toContain(command);
  for (const packages of [['ffmpeg'], ['chromium'], ['libgtest-dev', 'git']])
    expect(installAdvice(packages, platform)).not.toMatch(foreign);
});

test.each([
  ['linux', 'x64', 'bin/ffmpeg', 'linux-x64/ffmpeg'],
  ['darwin', 'arm64', 'bin/ffmpeg', 'darwin-arm64/ffmpeg'],
  ['win32', 'x64', 'Library/bin/ffmpeg.exe', 'win32-x64/ffmpeg.exe'],
  ['win32', 'arm64', 'Library/bin/ffmpeg.exe', undefined],
])('ffmpeg for %s on %s', (platform, arch, inConda, inNpm) => {
  const { conda, npm } = ffmpegBuilds(platform, arch);
  expect(conda.join('/')).toBe(inConda);
  expect(npm?.path.join('/')).toBe(inNpm && `node_modules/@ffmpeg-installer/${inNpm}`);
});

test('npm is started without its .cmd file where it can be, and else with quoted arguments', () => {
  const args = ['install', '--prefix', 'C:\\My Files'];
  expect(npmCommand(args, 'win32', 'C:\\npm\\npm-cli.js')).toEqual({
    program: process.execPath,
    args: ['C:\\npm\\npm-cli.js', ...args],
  });
  expect(npmCommand(args, 'win32', 'pnpm.cjs')).toEqual({
    program: 'npm "install" "--prefix" "C:\\My Files"',
    args: [],
    shell: true,
  });
  expect(npmCommand(args, 'darwin', 'pnpm.cjs')).toEqual({ program: 'npm', args });
});

test.each([
  [['chrome', 'msedge'], { channel: 'chrome' }],
  [['msedge', 'chromium'], { channel: 'msedge' }],
  [['chromium'], { channel: 'chromium' }],
  [[], undefined],
])('where only %j start, the browser is %j', async (working, choice) => {
  const close = vi.fn();
  const launcher = {
    async launch({ channel }) {
      if (working.includes(channel)) return { close };
      throw new Error('It did not start');
    },
  };
  expect(await findChromium(launcher)).toEqual(choice);
  expect(close).toHaveBeenCalledTimes(Math.min(1, working.length));
});

test("Linux is not sent to apt for Chromium, because Ubuntu's is a stub", () => {
  expect(installAdvice(['chromium'], 'linux')).toMatch(/^Run:\n {2}npx playwright install/);
});

test('only Linux is offered Vulkan', () => {
  const offers = (platform) => gpuArgumentChoices(platform).flat().includes('--use-angle=vulkan');
  expect(['linux', 'darwin', 'win32'].map(offers)).toEqual([true, false, false]);
});

test('the search for folders to make ends at a drive that does not exist', () => {
  expect(missingFolders('Q:\\films\\a', () => false, win32.dirname)).toEqual([
    'Q:\\',
    'Q:\\films',
    'Q:\\films\\a',
  ]);
});
