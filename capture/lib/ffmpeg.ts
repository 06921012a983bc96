import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { CommandError } from '../../scripts/lib/shell.js';

/** A running ffmpeg. It works in `folder` on names of our own, so no user's text reaches it. */
export class Ffmpeg {
  readonly #process: ChildProcessByStdio<Writable, null, Readable>;
  readonly #ended: Promise<void>;

  constructor(program: string, folder: string, args: string[]) {
    const child = spawn(program, ['-v', 'error', '-nostdin', ...args], {
      cwd: folder,
      stdio: ['pipe', 'ignore', 'pipe'],
    });
    this.#process = child;
    // ffmpeg must be killed before the exit handler that removes the folder it writes to.
    process.prependListener('exit', () => child.kill('SIGKILL'));
    let errorText = '';
    child.stderr.on('data', (text) => {
      errorText = (errorText + text).slice(-2000);
    });
    child.stdin.on('error', () => {}); // a broken pipe; the exit status says more
    this.#ended = new Promise((resolve, reject) => {
      const fail = (cause: string) => reject(new CommandError(`ffmpeg failed: ${cause}`));
      child.on('error', (error) => fail(error.message));
      child.on('close', (status, signal) => {
        if (status === 0) resolve();
        else fail(errorText.trim().split('\n').at(-1) || `it ended with ${signal ?? status}`);
      });
    });
    this.#ended.catch(() => {});
  }

  /** Waits until the pipe has taken the bytes, which is what keeps memory flat. */
  async write(bytes: Uint8Array): Promise<void> {
    const broken = await new Promise((resolve) => this.#process.stdin.write(bytes, resolve));
    if (!broken) return;
    await this.#ended;
    throw new CommandError('ffmpeg stopped before the last frame.');
  }

  finish(): Promise<void> {
    this.#process.stdin.end();
    return this.#ended;
  }
}
