import { expect, test } from 'vitest';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { summariseHem } from '../../web/demo/ghost/hem-summary.js';
import { sceneNamed } from '../../web/demo/scenes.js';
import { InputError } from '../../web/replay/json-file.js';
import { Playback } from '../../web/replay/playback.js';
import { readRoute } from '../../web/replay/read-route.js';
import { Recorder } from '../../web/replay/recorder.js';
import { formatRoute, tickAt, timeOf } from '../../web/replay/route.js';
import { SMALL, seededRandom } from '../support.js';

const read = (content) => readRoute('my route.json', Buffer.from(content), sceneNamed);
const ROUTE = ghostDefinition.defaultRoute;

/** Version 1 as first published. It must open for ever. */
const VERSION_1 = `{ "version": 1, "scene": "ghost", "seed": 1, "duration": 9,
  "events": [
    { "t": 0.8, "steer": [1, 0] }, { "t": 2.2, "steer": [0, 0] }, { "t": 2.9, "hop": true },
    { "t": 4.2, "steer": [-0.7, -0.7] }, { "t": 5.6, "steer": [0, 0] } ] }`;

test.each([
  ['as published', VERSION_1],
  ['as the page saves it', formatRoute(ROUTE)],
  ['with a BOM', `\ufeff${VERSION_1}`],
  ['with CRLF', VERSION_1.replaceAll('\n', '\r\n')],
  ['in UTF-16 LE', Buffer.from(`\ufeff${VERSION_1}`, 'utf16le')],
  ['in UTF-16 BE', Buffer.from(`\ufeff${VERSION_1}`, 'utf16le').swap16()],
  ['with its events out of order', JSON.stringify({ ...ROUTE, events: ROUTE.events.toReversed() })],
])('the default route reads the same %s', async (_how, content) => {
  expect(await read(content)).toEqual(ROUTE);
});

test.each([
  [
    `// Typed by hand.
    { "VERSION": "1", " Scene": " Ghost ", "seed": " 2", /* soft */ "Settings": { "AERO": "0.5", "selfcollision": "False", },
      "events": [ { "T": ".5", "Steer": ["1", "-1e0",], "express": "HAPPY ", "tune": { "MaxSpeed": "+2" } }, ], }`,
    { scene: 'ghost', seed: 2, settings: { aero: 0.5, selfCollision: false } },
    { t: 0.5, steer: [1, -1], express: 'happy', tune: { maxSpeed: 2 } },
  ],
  [
    `{ "version": 1, "scene": "ROPE", "events": [{ "t": 1, "Shape": [
      { "Position": [0, "1", 0] }, { "position ": [1, 1, 0], "HandleIn": [0, 1, 0] }, { "POSITION": [2, 1, 0] }] }] }`,
    { scene: 'rope' },
    {
      t: 1,
      shape: [
        { position: [0, 1, 0] },
        { position: [1, 1, 0], handleIn: [0, 1, 0] },
        { position: [2, 1, 0] },
      ],
    },
  ],
])('a route as people type it reads as the clean one does: %#', async (typed, header, event) => {
  const clean = await read(JSON.stringify({ version: 1, ...header, events: [event] }));
  expect(await read(typed)).toEqual(clean);
  expect(await read(Buffer.from(`\ufeff${typed}`, 'utf16le'))).toEqual(clean);
});

test('a route needs only its version and events, and those of one moment keep their order', async () => {
  const events = [
    { t: 2, steer: [1, 0] },
    { t: 2, steer: [0, 1] },
  ];
  expect(await read(JSON.stringify({ version: 1, events }))).toEqual({
    ...ROUTE,
    duration: 5,
    events,
  });
});

const withEvent = (event) => `{"version": 1,\r\n"events": [\r\n${event}]}`;

test.each([
  ['', 'my route.json is empty.'],
  [Buffer.from(VERSION_1, 'utf16le'), 'is not text in UTF-8, or in UTF-16 with a byte order mark.'],
  [Buffer.from(VERSION_1, 'utf16le').swap16(), 'is not text in UTF-8'],
  ['{"version": 1,\n"seed": 2\n"duration": 3}', 'line 3: This is not valid JSON: comma expected.'],
  ['{"version": 1,\n"events": [', 'line 2: This is not valid JSON'],
  ['[]', 'A route must be an object.'],
  ['{}', 'A route needs "version": 1.'],
  ['{"version": 2, "novelty": 1}', 'needs a newer Cloth Ghost'],
  ['{"version": 1,\n"durration": 3}', 'line 2: Unknown key "durration". Did you mean "duration"?'],
  ['{"verison": 1}', 'Did you mean "version"?'],
  ['{"version": 1, "__proto__": {}}', 'Unknown key "__proto__"'],
  ['{"version": 1, "seed": 1, "seed": 2}', '"seed" is given twice.'],
  ['{"version": 1, "scene": "castle"}', 'scene must be "ghost"'],
  ['{"version": 1, "duration": 601}', 'duration must be a number from 0 to 600 s'],
  ['{"version": 1, "events": {}}', 'events must be an array.'],
  ['{"version": 1, "settings": {"areo": 1}}', 'Did you mean "aero"?'],
  ['{"version": 1, "settings": {"segments": 30}}', 'segments must be a multiple of 4'],
  [withEvent('{"t": 1, "stear": [1, 0]}'), 'line 3: Unknown key "stear". Did you mean "steer"?'],
  [withEvent('{"hop": true}'), 'line 3: This event needs "t"'],
  [withEvent('{"t": 1}'), 'needs one of steer, hop'],
  [
    withEvent('{"t": "1,5", "hop": true}'),
    'line 3: t must be a number from 0 to 600 s, not "1,5".',
  ],
  [withEvent('{"t": "", "hop": true}'), 't must be a number from 0 to 600 s, not "".'],
  [withEvent('{"t": 1, "hop": true, " Hop": false}'), 'line 3: "hop" is given twice.'],
  [withEvent('{"t": 1, "express": "Cross"}'), 'not "Cross"'],
  [withEvent('{"t": 1, "steer": [1,, 0]}'), 'line 3: This is not valid JSON'],
  ['{"Version": "2", "novelty": 1}', 'needs a newer Cloth Ghost'],
  [
    '{"version": 1, "scene": "silk", "events": [{"t": 1, "steer": [1, 0]}]}',
    'Unknown key "steer". An event of the silk scene may have t, grab,',
  ],
  [withEvent('{"t": 1, "steer": [1]}'), 'steer must be [x, z]'],
  [withEvent('{"t": 1, "steer": [1e999, 0]}'), 'steer[0] must be a finite number'],
  [
    withEvent('{"t": 1, "grab": [6144, 0, 0, 0]}'),
    'particle must be a whole number from 0 to 6143',
  ],
  [withEvent('{"t": 1, "tune": {"rings": 20}}'), 'rings cannot change on the way'],
])('%j is refused', async (content, message) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('a huge or bottomless file is refused', async () => {
  await expect(read(' '.repeat(2 ** 23 + 1))).rejects.toThrow('may take 8 MiB');
  await expect(read('['.repeat(200_000))).rejects.toThrow('nested too deeply');
});

test('every tick of the longest route survives being written as a time', () => {
  for (let tick = 0; tick <= 36_000; tick++) expect(tickAt(timeOf(tick))).toBe(tick);
});

test.each([1, 2, 3])('random play %i, at uneven frame rates, replays to its hash', async (seed) => {
  const random = seededRandom(seed);
  const live = await Playback.start(ghostDefinition, {
    ...ROUTE,
    seed,
    settings: SMALL,
    events: [],
  });
  const recorder = new Recorder(live);
  for (let frame = 0; frame < 300; frame++) {
    const action = [
      { steer: [random() - 0.5, -0] },
      { steer: [2 * random() - 1, 2 * random() - 1], hop: true },
      { tune: { aero: random() } },
      { tune: { shapeMemory: 2 * random(), hoverHeight: random() } },
      { grab: [900 + Math.floor(2 * random()), random(), 1, random()] },
      { release: true },
      { tune: { creases: random(), selfCollision: random() < 0.5 } },
    ][Math.floor(7 * random())];
    live.act(action);
    recorder.record(action);
    live.world.advance(0.04 * random() ** 3);
  }
  const replay = await Playback.start(ghostDefinition, await read(formatRoute(recorder.finish())));
  while (!replay.finished) replay.step();
  expect(replay.world.ticks).toBeGreaterThan(100);
  expect(replay.world.hash()).toBe(live.world.hash());
});

test('the summary finds the peak, the cruise and the settling of a known curve', () => {
  const summarise = (lagAt, route = ROUTE) => {
    const samples = Array.from({ length: 541 }, (_, tick) => ({
      metrics: { hemLag: lagAt(tick) },
    }));
    return summariseHem(samples, route).map(({ value }) => value);
  };
  const [peak, cruise, settling] = summarise((tick) => (tick < 426 ? tick / 1000 : 0.05));
  expect([peak, settling]).toEqual([0.425, 1.5]);
  expect(cruise).toBeCloseTo(0.114);
  expect(summarise(() => 0.2)[2]).toBeNull();
  const swingingThroughCentre = (tick) => 0.3 * Math.abs(Math.sin((tick - 538) / 21));
  expect(summarise(swingingThroughCentre)[2]).toBeNull();
  expect(summarise(() => 0, { ...ROUTE, events: [] })).toEqual([0, null, null]);
});
