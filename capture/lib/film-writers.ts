/** Writes a film's frames as a video or as numbered PNG files. Each writer fails early if it cannot. */
import { mkdtempSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { ensureFfmpeg } from '../../scripts/lib/ffmpeg.js';
import { InputError } from '../../web/replay/json-file.js';
import { Ffmpeg } from './ffmpeg.js';
import { Output } from './output.js';
import type { VideoFormat } from './video-formats.js';

export type FilmWriter = (frames: AsyncIterable<Buffer>) => Promise<void>;

const FRAME_NUMBER = /%(?:0([1-9]))?d/;

export function videoWriter(path: string, format: VideoFormat, fps: number): FilmWriter {
  const { output, draft } = Output.forFile(path);
  const program = ensureFfmpeg(format.encoder);
  return async (frames) => {
    const name = `video${extname(path).toLowerCase()}`;
    const tempFolder = mkdtempSync(join(draft, '..', 'ffmpeg-'));
    const passes = format.passes.map((pass) => [...pass]);
    passes[0]?.unshift('-f', 'image2pipe', '-c:v', 'png', '-framerate', String(fps), '-i', '-');
    passes.at(-1)?.push(name);
    for (const [index, pass] of passes.entries()) {
      const ffmpeg = new Ffmpeg(program, tempFolder, pass);
      if (index === 0) for await (const png of frames) await ffmpeg.write(png);
      await ffmpeg.finish();
    }
    renameSync(join(tempFolder, name), draft);
    format.finish?.(draft, fps);
    output.commit();
  };
}

/** Files are numbered from 0, as frames are. */
export function sequenceWriter(path: string): FilmWriter {
  const pattern = basename(path);
  if (!FRAME_NUMBER.test(pattern)) {
    throw new InputError(`--out needs a place for each frame's number, as in frames/%04d.png.`);
  }
  const nameOf = (frame: number) =>
    pattern.replace(FRAME_NUMBER, (_, digits) => String(frame).padStart(Number(digits ?? 0), '0'));
  const output = new Output(dirname(path));
  return async (frames) => {
    let count = 0;
    for await (const png of frames) writeFileSync(output.draft(nameOf(count++)), png);
    output.commit();
    if (!readdirSync(dirname(path)).includes(nameOf(count))) return;
    console.error(`The files from ${nameOf(count)} on are from an earlier, longer film.`);
  };
}
