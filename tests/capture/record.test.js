import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ensureFfmpeg } from '../../scripts/lib/ffmpeg.js';
import { mean } from '../support.js';
import { COARSE, readPng, runDirectly, SRGB_TAGS, workFolder } from './commands.js';
import { colourError, decodeInChromium } from './decode.js';

const folder = workFolder();
const ffmpeg = ensureFfmpeg();
const ffprobe = join(dirname(ffmpeg), 'ffprobe');
const VIEW = ['--size', '161x121', ...COARSE];
const options = { cwd: folder, maxBuffer: 2 ** 26 };

async function record(name, ...flags) {
  const result = await runDirectly(folder, 'record', [`--out=${name}`, ...VIEW, ...flags]);
  expect(result.status, result.stderr).toBe(0);
  const query = ['-v', 'error', '-count_frames', '-show_streams', '-of', 'json', `file:${name}`];
  return { ...result, stream: JSON.parse(execFileSync(ffprobe, query, options)).streams[0] };
}

/** For each channel, the decoded frame's value less the still's, pixel by pixel. */
function differences(name, frame, still) {
  const filter = `select=eq(n\\,${frame}),scale=flags=accurate_rnd+full_chroma_int,format=rgba,crop=161:121:0:0`;
  const decode = ['-v', 'error', '-i', `file:${name}`, '-vf', filter, '-frames:v', '1'];
  const pixels = execFileSync(ffmpeg, [...decode, '-f', 'rawvideo', '-'], options);
  return [0, 1, 2].map((channel) =>
    Array.from(
      { length: 161 * 121 },
      (_, i) => pixels[4 * i + channel] - still.data[4 * i + channel],
    ),
  );
}
const meanError = (...comparison) =>
  mean(
    differences(...comparison)
      .flat()
      .map(Math.abs),
  );

let still;
beforeAll(async () => {
  const { stdout } = await runDirectly(folder, 'shot', ['--json', '--at', '1.2', ...VIEW]);
  still = readPng(JSON.parse(stdout).shots[0].file);
});

test('an MP4 of an odd size is tagged H.264, starts fast, and matches the still', async () => {
  const name = 'take: 100%d.mp4';
  const { stream, stderr } = await record(name, '--fps', '25', '--duration', '1.4');
  expect(stream).toMatchObject({
    codec_name: 'h264',
    pix_fmt: 'yuv420p',
    ...SRGB_TAGS,
    width: 162,
    height: 122,
    r_frame_rate: '25/1',
    nb_read_frames: '35',
  });
  const bytes = readFileSync(join(folder, name));
  expect(bytes.indexOf('moov')).toBeLessThan(bytes.indexOf('mdat'));
  expect(stderr).toMatch(/\[#+-*\] \d+\/35 frames, \d+:\d\d left/);

  for (const channel of differences(name, 30, still))
    expect(Math.abs(mean(channel))).toBeLessThan(1);
  expect(meanError(name, 30, still)).toBeLessThan(1.5);
  expect(meanError(name, 29, still)).toBeGreaterThan(1.5 * meanError(name, 30, still));
});

test.each([
  ['clip.gif', 'gif', {}],
  ['clip.mov', 'prores', SRGB_TAGS],
  ['-y $(x) %d; concat:<b>.WEBM', 'vp9', SRGB_TAGS],
])('%s is that format, whatever its name holds', async (name, codec, tags) => {
  const { stream } = await record(name, '--fps', '5', '--duration', '1.4');
  expect(stream).toMatchObject({ codec_name: codec, width: 161, height: 121, nb_read_frames: '7' });
  expect(stream).toMatchObject(tags);
  expect(meanError(name, 6, still)).toBeLessThan(2);
});

test("Chromium shows a WebM in the still's colours", async () => {
  await record('shown.webm', '--start', '1.2', '--duration', '0.2', '--fps', '10');
  const { frames } = await decodeInChromium(join(folder, 'shown.webm'), 0);
  expect(colourError(frames[0].data, still.data)).toBeLessThan(2);
});

test('--start films a part of the route', async () => {
  const { stream } = await record('part.mp4', '--start', '1.2', '--duration', '0.2', '--fps', '10');
  expect(stream.nb_read_frames).toBe('2');
  expect(meanError('part.mp4', 0, still)).toBeLessThan(2);
});
