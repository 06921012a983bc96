import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { mean, PINNED } from '../support.js';
import { COARSE, readPng, run, workFolder } from './commands.js';

const folder = workFolder();
const read = (...path) => readFileSync(join(folder, ...path));

async function shot(...flags) {
  const result = await run(folder, 'shot', ['--json', '--size', '321x240', ...flags]);
  expect(result.status, result.stderr).toBe(0);
  return { ...result, shots: JSON.parse(result.stdout).shots };
}

/** The default route as far as its second still. */
const START = ['--route', 'start.json', '--at', '1.8'];

let first;
beforeAll(async () => {
  const start = { ...ghostDefinition.defaultRoute, duration: 1.8 };
  writeFileSync(join(folder, 'start.json'), JSON.stringify(start));
  first = await shot('--at', '9,0.8,1.8', '--out', 'first');
});

test('shot saves stills of the asked size, where the user stands, and names its renderer', () => {
  expect(first.shots.map(({ t }) => t)).toEqual([0.8, 1.8, 9]);
  expect(first.shots[2].hash).toBe(PINNED['ghost-scene']);
  expect(first.shots[0].speed).toBe(0); // before the steering of that very moment
  expect(first.shots[1].file).toBe(join(folder, 'first', 'ghost-001.800s.png'));
  expect(readPng(first.shots[1].file)).toMatchObject({ width: 321, height: 240 });
  expect(readPng(join(folder, 'first', 'contact-sheet.png')).width).toBeGreaterThan(3 * 321);
  expect(first.stderr).toMatch(/Renderer: .*SwiftShader/);
});

test('the CSV has every tick, and the summary and the plot agree with it', () => {
  const [names, ...rows] = String(read('first', 'ticks.csv'))
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const lags = rows.map((row) => Number(row[names.indexOf('hemLag')]));
  expect(rows).toHaveLength(541);
  expect(lags[108]).toBe(first.shots[1].hemLag);

  const [summary] = JSON.parse(read('first', 'summary.json')).runs;
  expect(summary.peakLag).toBe(Math.max(...lags));
  expect(summary.cruiseLag).toBeCloseTo(mean(lags.slice(96, 133)), 9);
  expect(lags[336 + Math.round(60 * summary.settlingTime) - 1]).toBeGreaterThanOrEqual(0.1);

  const plot = String(read('first', 'plot.svg'));
  expect(plot.match(/>(steer|stop|hop)</g).join('')).toBe('>steer<>stop<>hop<>steer<>stop<');
  const lines = [...plot.matchAll(/points="(.*?)"/g)].map(([, points]) => points.split(' '));
  expect(lines.map((line) => line.length)).toEqual([541, 541]);
});

test('a second run gives the same bytes', async () => {
  await shot('--at', '9,0.8,1.8', '--out', 'second');
  const names = readdirSync(join(folder, 'first'));
  expect(names).toHaveLength(7);
  for (const name of names)
    expect(read('second', name).equals(read('first', name)), name).toBe(true);
});

test('a still does not depend on which other moments were drawn', async () => {
  const { shots } = await shot(...START, '--out', 'alone');
  expect(readFileSync(shots[0].file).equals(readFileSync(first.shots[1].file))).toBe(true);
});

test('--no-images gives the same numbers with no browser', async () => {
  const flags = ['--json', '--no-images', '--at', '0.8,1.8,9', '--out', 'numbers'];
  const { stdout } = await run(folder, 'shot', flags, { CHROMIUM_PATH: join(folder, 'absent') });
  expect(JSON.parse(stdout).shots).toEqual(first.shots.map((one) => ({ ...one, file: null })));
  expect(read('numbers', 'ticks.csv').equals(read('first', 'ticks.csv'))).toBe(true);
});

test('--gpu leaves the state as it is, and says what drew', async () => {
  const { shots, stderr } = await shot('--gpu', ...START, '--out', 'gpu');
  expect(shots[0].hash).toBe(first.shots[1].hash);
  expect(stderr).toContain('Renderer: ');
});

test("--seed, --set and --sweep override a route's own", async () => {
  const settings = { rings: 20, segments: 40, maxSpeed: 2 };
  const route = { version: 1, duration: 2, settings, events: [{ t: 0, steer: [1, 0] }] };
  writeFileSync(join(folder, 'my route.json'), `\ufeff${JSON.stringify(route)}`, 'utf16le');
  const base = ['--route', 'my route.json', '--at', '2', '--out', 'tuned'];

  const { shots: swept } = await shot(...base, '--set', 'rings=16', '--sweep', 'maxSpeed=1,3');
  expect(swept.map(({ particles }) => particles)).toEqual([640, 640]);
  expect(swept.map(({ speed }) => Math.round(speed))).toEqual([1, 3]);
  expect(swept.map((one) => one.settings)).toEqual([{ maxSpeed: 1 }, { maxSpeed: 3 }]);
  expect(readFileSync(swept[0].file).equals(readFileSync(swept[1].file))).toBe(false);

  const set = [...base, '--no-images', '--set', 'rings=16', '--set', 'maxSpeed=3'];
  expect((await shot(...set)).shots[0].hash).toBe(swept[1].hash);
  expect((await shot(...set, '--seed', '2')).shots[0].hemLag).not.toBe(swept[1].hemLag);
});

test('the table shows position, lag, spread, stretch and hash', async () => {
  const { stdout } = await run(folder, 'shot', ['--no-images', ...START]);
  expect(stdout).toMatch(/position +hemLag +hemSpread +stretchMean +stretchP99 +hash/);
  expect(stdout).toContain(`${first.shots[1].hemSpread.toFixed(3)}`);
  expect(stdout).toContain(first.shots[1].hash);
});

test('eyes shows eight faces, each with its own amount of ink', async () => {
  const { status, stderr } = await run(folder, 'eyes', ['--out', 'eyes.png']);
  expect(status, stderr).toBe(0);
  const { data, width, height } = readPng(join(folder, 'eyes.png'));
  const ink = Array(8).fill(0);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const tile =
      Math.floor((4 * (pixel % width)) / width) + 4 * Math.floor((2 * pixel) / width / height);
    if (data[4 * pixel] < 20) ink[tile]++;
  }
  const [neutral, blink, determined, happy, startled, shut, sad, sleepy] = ink;
  expect(sleepy).toBeLessThan(0.7 * sad);
  expect(Math.min(blink, shut, sleepy)).toBeGreaterThan(100);
  expect(blink).toBeLessThan(happy);
  expect(happy).toBeLessThan(0.7 * determined);
  expect(startled).toBeGreaterThan(1.4 * neutral);
});

test('another scene gives its own figures, the same with a browser as without', async () => {
  const flags = ['--scene', 'silk', '--set', 'passes=4', '--at', '7', '--size', '64x64', '--json'];
  const [drawn, bare] = await Promise.all(
    [['--out=silk'], ['--no-images', '--out=bare']].map((more) =>
      run(folder, 'shot', [...flags, ...more]),
    ),
  );
  const [shot] = JSON.parse(drawn.stdout).shots;
  expect(shot.brokenLinks).toBeGreaterThan(100);
  expect(JSON.parse(bare.stdout).shots).toEqual([{ ...shot, file: null }]);
  expect(readFileSync(join(folder, 'silk', 'plot.svg'), 'utf8')).toContain('brokenLinks');
});

test("a preset names the scene, and a grab past a rope's end gets a warning", async () => {
  writeFileSync(
    join(folder, 'silk.json'),
    '{ "version": 1, "scene": "silk", "settings": { "wind": 0 } }',
  );
  const { shots } = await shot(
    '--preset',
    'silk.json',
    '--no-images',
    '--at',
    '0',
    '--out',
    'named',
  );
  expect(shots[0]).not.toHaveProperty('hemLag');

  const events = [0, 0.1].map((t) => ({ t, rope: 2, grab: [9999, 2, 1, 3] }));
  writeFileSync(
    join(folder, 'far.json'),
    JSON.stringify({ version: 1, scene: 'rope', duration: 0.2, events }),
  );
  for (const more of [[], ['--no-images']]) {
    const flags = ['--route', 'far.json', '--at', '0.2', '--size', '32x32', '--out', 'far'];
    const { status, stderr } = await run(folder, 'shot', [...flags, ...more]);
    expect(status, stderr).toBe(0);
    expect(stderr.match(/Warning at 0 s: Rope 2 has no point 9999/g)).toHaveLength(1);
  }
});

test('--camera goes round the ghost and zooms, and --color dyes it', async () => {
  const look = async (camera) => {
    writeFileSync(join(folder, 'idle.json'), '{ "version": 1 }');
    const flags = ['--route', 'idle.json', '--at', '0.3', '--transparent', '--color', 'Orange'];
    const { data } = readPng(
      (await shot(...flags, ...COARSE, '--camera', camera, '--out', 'look')).shots[0].file,
    );
    const count = (accepts) =>
      data.filter((red, at) => at % 4 === 0 && data[at + 3] === 255 && accepts(red, data[at + 2]))
        .length;
    return {
      orange: count((red, blue) => red > 2 * blue && red > 100),
      ink: count((red) => red < 30),
    };
  };
  const [front, back] = [await look('45,10,1'), await look('-135,10,0.5')];
  expect(front.ink).toBeGreaterThan(30);
  expect(back.ink).toBe(0);
  expect(front.orange / back.orange).toBeCloseTo(4, 0);
});
