import { join } from 'node:path';
import { ensureFfmpeg } from '../../scripts/lib/ffmpeg.js';
import { run } from '../../scripts/lib/programs.js';
import { root } from '../../scripts/lib/shell.js';

/** The manual ships in the package, so its pictures are WebP, at a tenth of the size of a PNG. */
function saveAsWebp(name: string, args: string[], input?: Buffer): void {
  const out = ['-c:v', 'libwebp', '-compression_level', '6', join(root, 'docs', `${name}.webp`)];
  run(ensureFfmpeg('libwebp'), ['-v', 'error', '-y', ...args, ...out], {
    input,
    stdio: ['pipe', 2, 2],
  });
}

export function saveStill(name: string, png: Buffer): void {
  saveAsWebp(name, ['-i', '-', '-quality', '90'], png);
}

/** `frames` is a pattern, such as `%04d.png`. Each is stored whole: libwebp_anim would leave trails. */
export function saveFilm(name: string, frames: string, fps: string): void {
  saveAsWebp(name, ['-framerate', fps, '-i', frames, '-quality', '72', '-loop', '0']);
}
