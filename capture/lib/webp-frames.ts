/** Sets what ffmpeg has no options for in an animated WebP. Offsets are the container's own. */
import { closeSync, openSync, readSync, writeSync } from 'node:fs';

const [FILE_HEADER, CHUNK_HEADER] = [12, 8]; // bytes
/** In a frame's chunk, three bytes of milliseconds start here, and a byte of flags follows. */
const DURATION_AT = 12;
const DO_NOT_BLEND = 2;

/**
 * ffmpeg has each frame drawn over the one before, which leaves trails wherever it is clear, and
 * names a white background. Here each replaces the last, and ends on the millisecond nearest its time.
 */
export function separateFrames(path: string, fps: number): void {
  const file = openSync(path, 'r+');
  const header = Buffer.alloc(CHUNK_HEADER);
  const startOf = (frame: number) => Math.round((1000 * frame) / fps);
  let [chunk, frame] = [FILE_HEADER, 0];
  while (readSync(file, header, 0, CHUNK_HEADER, chunk) === CHUNK_HEADER) {
    const [name, size] = [header.toString('latin1', 0, 4), header.readUInt32LE(4)];
    const [body, word] = [chunk + CHUNK_HEADER, Buffer.alloc(4)];
    if (name === 'ANIM') writeSync(file, word, 0, 4, body);
    if (name === 'ANMF') {
      word.writeUIntLE(startOf(frame + 1) - startOf(frame), 0, 3);
      word[3] = DO_NOT_BLEND;
      writeSync(file, word, 0, 4, body + DURATION_AT);
      frame++;
    }
    chunk = body + size + (size % 2);
  }
  closeSync(file);
}
