import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ensureFfmpeg } from '../../scripts/lib/ffmpeg.js';
import { least, mean, most, range, SMALL } from '../support.js';
import { COARSE, readPng, runDirectly, workFolder } from './commands.js';
import { colourError, countWrongAlphas, decodeInChromium } from './decode.js';

const folder = workFolder();
const SIDE = 128;

async function record(...flags) {
  const result = await runDirectly(folder, 'record', ['--size', `${SIDE}x${SIDE}`, ...flags]);
  expect(result.status, result.stderr).toBe(0);
}

const framesIn = (name) =>
  readdirSync(join(folder, name)).map((file) => readPng(join(folder, name, file)).data);
const pixelsOf = (data) =>
  range(SIDE * SIDE).map((pixel) => data.subarray(4 * pixel, 4 * pixel + 4));

const CUT_OUT = [
  '--transparent',
  '--color',
  '#ff4020',
  '--fps',
  '5',
  '--duration',
  '0.4',
  ...COARSE,
];
let still;
beforeAll(async () => {
  await record(...CUT_OUT, '--out', 'cut out/%04d.png');
  still = pixelsOf(framesIn('cut out')[1]);
});

/** The ghost's outline, above its shadow. */
const onOutline = ([, , , alpha], pixel) => pixel < (SIDE * SIDE) / 2 && alpha > 20 && alpha < 235;

test("a sequence has a clear background, a shadow in its alpha, and the cloth's own colour at its edge", () => {
  expect(readdirSync(join(folder, 'cut out'))).toEqual(['0000.png', '0001.png']);
  const border = still.filter(
    (_, pixel) => pixel < SIDE || pixel % SIDE === 0 || (pixel + 1) % SIDE === 0,
  );
  expect(most(border.map(([, , , alpha]) => alpha))).toBe(0);
  expect(
    still.filter(([red, , , alpha]) => red === 0 && alpha > 25 && alpha < 130).length,
  ).toBeGreaterThan(200);
  const outline = still.filter(onOutline);
  expect(outline.length).toBeGreaterThan(30);
  const inside = still.slice(0, (SIDE * SIDE) / 2).filter(([, , , alpha]) => alpha === 255);
  const redOf = (pixels) => mean(pixels.map(([red]) => red));
  expect(redOf(outline)).toBeGreaterThan(0.95 * redOf(inside));
});

test.each([
  ['a.mov', [], /prores \(4444\).*yuva444p/, 2],
  ['a.webm', ['-c:v', 'libvpx-vp9'], /vp9.*yuva420p/, 15], // ffmpeg's own decoder drops the alpha
])('%s decodes to that picture', async (name, decoder, format, tolerance) => {
  await record(...CUT_OUT, '--out', name);
  const decode = `-vf select=eq(n\\,1),scale=flags=accurate_rnd+full_chroma_int,format=rgba -frames:v 1 -f rawvideo -`;
  const { stdout, stderr } = spawnSync(
    ensureFfmpeg(),
    [...decoder, '-i', name, ...decode.split(' ')],
    { cwd: folder },
  );
  expect(String(stderr)).toMatch(format);
  const decoded = pixelsOf(stdout);
  const errors = (channel, accepts) =>
    still.flatMap((pixel, at) => (accepts(pixel, at) ? decoded[at][channel] - pixel[channel] : []));
  expect(mean(errors(3, () => true).map(Math.abs))).toBeLessThan(0.5);
  for (const channel of [0, 1, 2])
    expect(mean(errors(channel, onOutline).map(Math.abs))).toBeLessThan(tolerance);
  expect(mean(errors(0, onOutline))).toBeGreaterThan(-3); // a grey fringe takes some 20 off the red
});

test('a WebP loops in Chromium, on time, with no trail and no halo', async () => {
  const flags = ['--transparent', '--color', '#ff4020', '--start', '1', '--duration', '0.3'];
  await record(...flags, ...COARSE, '--fps', '24', '--out', 'moving.webp');
  await record(...flags, ...COARSE, '--fps', '24', '--out', 'moving/%d.png');
  const stills = framesIn('moving');
  const { frames, repetitionCount } = await decodeInChromium(join(folder, 'moving.webp'));
  expect(repetitionCount).toBe(Number.POSITIVE_INFINITY);
  const ends = frames.map(({ endMilliseconds }) => endMilliseconds);
  expect(ends).toEqual([42, 83, 125, 167, 208, 250, 292]);
  expect(countWrongAlphas(stills.at(-1), stills[0])).toBeGreaterThan(500);
  for (const [index, { data }] of frames.entries()) {
    expect(countWrongAlphas(data, stills[index])).toBe(0);
    expect(colourError(data, stills[index])).toBeLessThan(4);
    const reds = (pixels) =>
      pixelsOf(stills[index]).flatMap((pixel, at) => (onOutline(pixel, at) ? pixels[4 * at] : []));
    expect(mean(reds(data)) - mean(reds(stills[index]))).toBeGreaterThan(-4);
  }
});

/** It goes out and back, and so ends where it began but faces the other way, with another face. */
const THERE_AND_BACK = {
  version: 1,
  duration: 3.2,
  settings: { ...SMALL, maxSpeed: 1 },
  events: [
    { t: 1, steer: [0.7, -0.7] },
    { t: 1.6, steer: [-0.7, 0.7], express: 'happy' },
    { t: 2.2, steer: [0, 0] },
  ],
};

test("a loop's seam is an ordinary step, and the ghost keeps its size through the blend", async () => {
  writeFileSync(join(folder, 'loop.json'), JSON.stringify(THERE_AND_BACK));
  const flags = ['--route', 'loop.json', '--fps', '10', '--transparent'];
  await record(...flags, '--loop', '--out', 'loop/%02d.png');
  const frames = framesIn('loop');
  const change = (a, b) =>
    mean(range(a.length).map((at) => Math.abs(a[at] * a[at | 3] - b[at] * b[at | 3]) / 255));
  const [seam, ...others] = frames.map((frame, index) => change(frames.at(index - 1), frame));
  expect(seam).toBeLessThan(mean(others));
  const areas = frames.map(
    (frame) => pixelsOf(frame).filter(([, , , alpha]) => alpha === 255).length,
  );
  expect(least(areas)).toBeGreaterThan(0.8 * mean(areas));

  await record(...flags, '--duration', '0.1', '--out', 'plain/%02d.png');
  expect(change(frames.at(-1), framesIn('plain')[0])).toBeGreaterThan(2 * seam);
});

test.each([
  [['--duration', '2.5', ...COARSE], /a ghost ends \d\.\d m from where it began/],
  [['--scene', 'silk', '--duration', '6', '--set', 'passes=4'], /cut or torn/],
])('--loop %j is refused, and leaves no file', async (flags, reason) => {
  const { status, stderr } = await runDirectly(folder, 'record', [
    '--loop',
    '--size',
    '32x32',
    '--fps',
    '2',
    '--out',
    'no/a.gif',
    ...flags,
  ]);
  expect([status, readdirSync(folder).includes('no')]).toEqual([1, false]);
  expect(stderr).toMatch(reason);
});
