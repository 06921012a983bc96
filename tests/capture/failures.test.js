import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Driver } from '../../capture/lib/driver.js';
import { ensureFfmpeg } from '../../scripts/lib/ffmpeg.js';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { skipDrawCalls } from '../skip-draw-calls.js';
import { COARSE, processesOf, run, runDirectly, start, workFolder } from './commands.js';

const folder = workFolder();
const patiently = { timeout: 120_000, interval: 100 };
writeFileSync(join(folder, 'plain file'), '');
writeFileSync(join(folder, 'typo.json'), '{"version": 1,\n"sed": 2}');
mkdirSync(join(folder, 'folder.html'));

function program(name, script) {
  const path = join(folder, name);
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return path;
}

test.each(['shot', 'eyes', 'record', 'bake', 'standalone'])('%s has --help', async (name) => {
  const { status, stdout } = await run(folder, name, ['--help']);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`^Usage: npm run ${name}.*--out`, 's'));
});

test.each([
  ['shot', '--sise 80x80', 'Unknown flag "--sise". Did you mean "--size"?'],
  ['shot', '--at --json', '--at needs a value'],
  ['shot', '--at 1,,2', '--at must be a number from 0 to 600 s, not ""'],
  ['shot', '--at -1', '--at must be a number from 0 to 600 s, not -1'],
  ['shot', '--size 5000x100', 'width in --size must be a whole number from 16 to 4096'],
  ['shot', '--seed 0x10', '--seed must be a whole number'],
  ['shot', '--set areo=1', 'Did you mean "aero"?'],
  ['shot', '--sweep aero=1,99', 'aero must be a number from 0 to 10, not 99'],
  ['shot', '--route absent.json', 'Cannot read absent.json: no such file or directory.'],
  ['shot', '--route typo.json', 'typo.json, line 2: Unknown key "sed". Did you mean "seed"?'],
  ['shot', '--out plain_file/inside', 'not a directory'],
  ['record', '--duration 601', '--duration must be a number from 0.01 to 600 s'],
  ['record', '--out a.avi', '--out must end in .mp4 or .webm or .webp or .mov or .gif or .png'],
  ['record', '--out a.png', "needs a place for each frame's number"],
  [
    'record',
    '--transparent --out a.mp4',
    '.mp4 cannot hold alpha. With --transparent, use .webp, .mov, .webm',
  ],
  ['record', '--transparent --out a.gif', '.gif cannot hold alpha'],
  ['shot', '--color blurple', '--color must be an opaque CSS colour'],
  ['shot', '--camera 45', '--camera must be YAW,PITCH,ZOOM'],
  ['shot', '--camera 45,120,1', 'The pitch in --camera must be a number from -90 to 90'],
  ['bake', '--tolerance -1', '--tolerance must be a number from 0 to 100 mm'],
  ['record', '--out a.webp --fps 100', '--fps must be a number from 1 to 90 for .webp'],
  ['record', '--out a.gif --fps 60', '--fps must be a number from 1 to 50 for .gif'],
  ['standalone', '--scene castle', 'scene must be "ghost"'],
  ['standalone', '--out folder.html', 'it is no file'],
  ['eyes', 'stray', '"stray" follows no flag'],
  ['eyes', '', 'CHROMIUM_PATH is set to /absent', { CHROMIUM_PATH: '/absent' }],
  ['eyes', '', 'did not start', { CHROMIUM_PATH: program('broken', 'exit 1') }],
  ['record', '', 'FFMPEG_PATH is set to /absent', { FFMPEG_PATH: '/absent' }],
  ['record', '', 'did not start', { FFMPEG_PATH: program('stub', 'exit 1') }],
  ['record', '', 'has no libx264 encoder', { FFMPEG_PATH: program('bare', 'echo " libvpx "') }],
])('%s %s says: %s', async (name, line, message, env = {}) => {
  const flags = line
    .split(' ')
    .filter(Boolean)
    .map((flag) => flag.replace('_', ' '));
  const { status, stdout, stderr } = await runDirectly(folder, name, flags, env);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  expect(existsSync(join(folder, 'shots'))).toBe(false);
});

test('an ffmpeg on PATH that does not start or lacks the encoder is passed over', async () => {
  const folders = Object.entries({ stubs: 'exit 1', bares: 'echo " libvpx "' }).map(
    ([name, script]) => {
      mkdirSync(join(folder, name));
      return dirname(program(join(name, 'ffmpeg'), script));
    },
  );
  const PATH = [...folders, process.env.PATH, dirname(ensureFfmpeg())].join(delimiter);
  const flags = ['--out', 'found.mp4', '--size', '32x32', '--duration', '0.02', ...COARSE];
  const { status, stderr } = await runDirectly(folder, 'record', flags, { PATH, FFMPEG_PATH: '' });
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/stubs.ffmpeg did not start.*bares.ffmpeg has no libx264 encoder/s);
});

/** Runs a long recording over an earlier one, lets `interfere` end it, and checks what is left. */
async function expectNothingLost(env, interfere) {
  const out = join(folder, 'kept');
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, 'a.mp4'), 'earlier');
  const flags = ['--out', 'kept/a.mp4', '--size', '64x64', '--duration', '600', ...COARSE];
  const command = start(folder, 'record', flags, env);
  await interfere(command);
  const { status, stderr } = await command.ended;
  expect(status).not.toBe(0);
  await vi.waitFor(() => expect(processesOf(command)).toEqual([]), patiently);
  expect(readdirSync(out)).toEqual(['a.mp4']);
  expect(readFileSync(join(out, 'a.mp4'), 'utf8')).toBe('earlier');
  return stderr;
}

test.runIf(process.platform === 'linux').each([
  ['Ctrl-C', ({ pid }) => process.kill(-pid, 'SIGINT')],
  ['a signal to npm alone', ({ pid }) => process.kill(pid, 'SIGTERM')],
])('%s leaves no process and no half-written file', async (_how, interrupt) => {
  await expectNothingLost({}, async (command) => {
    await vi.waitFor(() => {
      expect(command.stderr).toContain('Renderer');
      expect(processesOf(command)).toContain('ffmpeg');
    }, patiently);
    interrupt(command.child);
  });
});

test.runIf(process.platform === 'linux')('an encoder that dies is reported', async () => {
  const list = `[ "$2" = -encoders ] && exec '${ensureFfmpeg()}' "$@"`;
  const dying = program(
    'dying',
    `${list}\nhead -c 9000 >video.mp4; echo 'No space left' >&2; exit 1`,
  );
  const stderr = await expectNothingLost({ FFMPEG_PATH: dying }, () => {});
  expect(stderr).toContain('record: ffmpeg failed: No space left');
});

test.each([
  [
    'an error in the page',
    'setTimeout(() => { throw new Error("boom") })',
    'The page failed: boom',
  ],
  ['a blank frame', `(${skipDrawCalls})()`, 'blank frame'],
])('the driver reports %s', async (_what, sabotage, message) => {
  const driver = await Driver.open(ghostDefinition, { width: 64, height: 64 }, false);
  onTestFinished(() => driver.close());
  await driver.picture();
  const [page] = driver.browser.contexts()[0].pages();
  await page.evaluate(`${sabotage}; new Promise((resolve) => setTimeout(resolve, 50))`);
  await expect(driver.picture()).rejects.toThrow(message);
});
