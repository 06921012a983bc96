import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { PNG } from 'pngjs';
import { afterAll } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { scratchFolder } from '../support.js';

/** Flags for a ghost that software rendering draws in half the time of the default one. */
export const COARSE = ['--set', 'rings=16', '--set', 'segments=32'];

/** How ffprobe describes a video of sRGB pixels. */
export const SRGB_TAGS = {
  color_space: 'bt709',
  color_primaries: 'bt709',
  color_transfer: 'iec61966-2-1',
  color_range: 'tv',
};

/** A folder that lasts as long as the test file. */
export function workFolder() {
  const folder = scratchFolder();
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Starts `npm run NAME` from `cwd`, in a process group of its own, as a terminal does. */
export function start(cwd, name, flags, env) {
  return watch('npm', ['run', '-s', '--prefix', root, name, '--', ...flags], cwd, env);
}

function watch(program, args, cwd, env = {}) {
  const mark = randomUUID();
  const child = spawn(program, args, {
    cwd,
    detached: true,
    env: { ...process.env, LAB_GPU: '', ...env, TEST_MARK: mark },
  });
  const result = { child, mark, stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (text) => {
      result[stream] += text;
    });
  }
  result.ended = once(child, 'close').then(([status]) => ({ ...result, status }));
  return result;
}

export const run = (...command) => start(...command).ended;

/** Runs what npm would, which is quicker by npm's own start. */
export function runDirectly(cwd, name, flags, env) {
  const args = ['--import', 'tsx', `capture/${name}.ts`, ...flags];
  return watch(process.execPath, args, root, { ...env, INIT_CWD: cwd }).ended;
}

/** The names of the living processes that a command started. Linux only. */
export function processesOf({ mark }) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const inherited = readFileSync(`/proc/${pid}/environ`, 'latin1').includes(mark);
      return inherited ? [readFileSync(`/proc/${pid}/comm`, 'utf8').trim()] : [];
    } catch {
      return []; // it is no process, or it has just ended
    }
  });
}

export const readPng = (path) => PNG.sync.read(readFileSync(path));
