// Finds and runs other programs. The two libraries know Windows' .exe and .cmd files.
import spawn from 'cross-spawn';
import which from 'which';
import { checkExit, SET_UP } from './shell.js';

/** @param {string} name or a path @returns {string | undefined} its path, if it can be run */
export function findProgram(name) {
  return which.sync(name, { nothrow: true }) ?? undefined;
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
