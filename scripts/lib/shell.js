// What every script shares. It imports no package, because it runs before any is installed.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Where a build or a cache of that name is kept. @param {string} name */
export const buildFolder = (name) => join(root, 'build', name);

/** Set-up talks on standard error, to keep standard output for results. @type {import('node:child_process').SpawnSyncOptions} */
export const SET_UP = { cwd: root, stdio: ['ignore', 2, 2] };

/** A failure whose message says all that the user needs, so no stack trace follows it. */
export class CommandError extends Error {}

/**
 * Runs a command's body, and turns a CommandError into one message and a non-zero exit.
 * @param {() => void | Promise<void>} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** @param {string[]} command @param {import('node:child_process').SpawnSyncReturns<unknown>} result */
export function checkExit(command, { status, error, signal }) {
  if (status === 0) return;
  const cause = error?.message ?? signal ?? `exit code ${status}`;
  throw new CommandError(`This command failed (${cause}):\n  ${command.join(' ')}`);
}

/**
 * How to start the npm that started this script. On Windows `npm` itself is a .cmd file, which needs
 * a shell, and a shell needs its arguments quoted.
 * @param {string[]} args @param {string} platform @param {string | undefined} script
 */
export function npmCommand(args, platform = process.platform, script = process.env.npm_execpath) {
  if (script?.endsWith('npm-cli.js')) return { program: process.execPath, args: [script, ...args] };
  if (platform !== 'win32') return { program: 'npm', args };
  return { program: `npm ${args.map((arg) => `"${arg}"`).join(' ')}`, args: [], shell: true };
}

/** @param {string[]} given */
export function npm(given) {
  const { program, args, shell } = npmCommand(given);
  checkExit(['npm', ...given], spawnSync(program, args, { ...SET_UP, shell }));
}

/** The flags undo those of an outer npm, such as `npm pack --dry-run`, which reach this one. @param {string[]} args */
export function npmInstall(args) {
  const really = ['--dry-run=false', '--global=false', '--package-lock-only=false'];
  npm(['install', ...really, '--no-audit', '--no-fund', ...args]);
}
