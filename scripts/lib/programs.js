// Finds and runs other programs. The two libraries know Windows' .exe and .cmd files.
import spawn from 'cross-spawn';
import which from 'which';
import { checkExit, SET_UP } from './shell.js';

/** The programs that have no `--version`, and a flag that each does take. @type {Record<string, string>} */
const HARMLESS_FLAGS = { ffmpeg: '-version', xauth: '-V', 'xvfb-run': '--help' };

/** @param {string} name or a path @returns {readonly string[]} every executable file of that name, in the order of PATH */
export const executablesNamed = (name) => which.sync(name, { all: true, nothrow: true }) ?? [];

/**
 * The path of the program that a name runs, if it starts. A file on PATH proves nothing, because
 * Ubuntu, macOS and Windows all put stubs there that only say how to install the program.
 * @param {string} name @returns {string | undefined}
 */
export function findProgram(name) {
  const [path] = executablesNamed(name);
  const flag = HARMLESS_FLAGS[name] ?? '--version';
  return path && spawn.sync(path, [flag], { stdio: 'ignore' }).status === 0 ? path : undefined;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  checkExit([program, ...args], spawn.sync(program, args, { ...SET_UP, ...options }));
}

/** Runs a check, whose output is a result. @param {string} program @param {string[]} args */
export const report = (program, args) => run(program, args, { stdio: ['ignore', 1, 2] });

/** @param {string} program @param {string[]} args @returns {string} empty if it fails */
export function outputOf(program, args) {
  const result = spawn.sync(program, args, { encoding: 'utf8' });
  return result.status === 0 ? result.stdout : '';
}
