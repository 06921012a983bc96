// What the recipe in docs/filming.md leaves in a project, against its own stills.
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { ensureFfmpeg } from '../../scripts/lib/ffmpeg.js';
import { readPng, SRGB_TAGS } from '../capture/commands.js';
import { colourError, countWrongAlphas, decodeInChromium } from '../capture/decode.js';
import { runIn } from './consumer.js';

export async function checkFilms(project) {
  const ffprobe = join(dirname(ensureFfmpeg()), 'ffprobe');
  const probed = await runIn(project, ffprobe, '-show_streams', '-of', 'json', 'film.webm');
  expect(JSON.parse(probed).streams[0]).toMatchObject(SRGB_TAGS);

  const [first, last] = ['0000', '0021'].map((name) =>
    readPng(join(project, `frames/${name}.png`)),
  );
  const video = await decodeInChromium(join(project, 'film.webm'), 0);
  expect(colourError(video.frames[0].data, first.data)).toBeLessThan(3);

  const { frames, repetitionCount } = await decodeInChromium(join(project, 'film.webp'));
  expect([frames.length, repetitionCount]).toEqual([22, Number.POSITIVE_INFINITY]);
  expect(countWrongAlphas(frames[21].data, last.data)).toBe(0);
  expect(colourError(frames[21].data, last.data)).toBe(0);
}
