// Chromium is held to the same hashes, in tests/browser.

import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { POLE } from '../../web/demo/cape/cape-scene.js';
import { sceneNamed } from '../../web/demo/scenes.js';
import { Playback } from '../../web/replay/playback.js';
import { readRoute } from '../../web/replay/read-route.js';
import { Recorder } from '../../web/replay/recorder.js';
import { formatRoute } from '../../web/replay/route.js';
import { least, levelBlade, PINNED, points, range } from '../support.js';

// The playground's route is long, and Chromium's run of it at 60 Hz is its second rate.
test.each([
  ['playground', [25]],
  ['silk', [25, 144]],
  ['rope', [25, 144]],
  ['cape', [25, 144]],
])('the %s route, through a file, gives its hash at any frame rate', async (name, rates) => {
  const scene = sceneNamed(name);
  const route = await readRoute('route', Buffer.from(formatRoute(scene.defaultRoute)), sceneNamed);
  for (const hertz of rates) {
    const play = await Playback.start(scene, route);
    while (!play.finished) play.advanceAlongRoute(1 / hertz);
    expect(`${name}-scene ${play.hash()}`).toBe(`${name}-scene ${PINNED[`${name}-scene`]}`);
  }
});

test('the cape streams behind its runner, and is never caught on a limb', async () => {
  const play = await Playback.start(sceneNamed('cape'), sceneNamed('cape').defaultRoute);
  while (!play.finished) {
    play.step();
    expect(play.sample().metrics.stretchMean).toBeLessThan(0.03);
  }
});

test.each([0, 18])('at pace 0 the runner stands on both feet, from tick %i', async (tick) => {
  const cape = sceneNamed('cape');
  const play = await Playback.start(cape, { ...cape.defaultRoute, events: [] });
  play.world.step(tick);
  play.instance.tune({ speed: 0 });
  play.world.step(180);
  for (const side of ['Left', 'Right']) {
    const shin = play.instance.character.getObjectByName(`shin${side}`);
    const sole = shin.localToWorld(new Vector3(0, -0.449, 0));
    expect(Math.abs(sole.y)).toBeLessThan(0.01);
  }
});

test('in still air the flag hangs limp, outside its pole', async () => {
  const cape = sceneNamed('cape');
  const play = await Playback.start(cape, {
    ...cape.defaultRoute,
    events: [],
    settings: { wind: 0 },
  });
  for (const _ of range(4)) {
    const flag = points(play.instance.flag.body.particles());
    expect(least(flag.map(([, y]) => y))).toBeLessThan(1.8);
    expect(least(flag.map(([x, , z]) => Math.hypot(x - POLE.x, z - POLE.z)))).toBeGreaterThan(
      POLE.radius - 0.002,
    );
    play.world.step(45);
  }
});

test('a route that is handed over holds nothing', async () => {
  const scene = sceneNamed('ghost');
  const events = [{ t: 0, steer: [1, 0], express: 'happy', grab: [150, 0, 3, 0] }];
  const play = await Playback.start(scene, {
    ...scene.defaultRoute,
    settings: { rings: 12, segments: 16 },
    events,
  });
  for (const _ of range(30)) play.step();
  play.handOver();
  expect(play.finished).toBe(true);
  play.world.step(200);
  expect(play.instance.metrics().speed).toBeLessThan(0.01);
  expect(play.instance.metrics().hemLag).toBeLessThan(0.1);
  expect(play.instance.face.curve).toBeLessThan(0.1);
});

test.each([
  ['rope', { knife: [0, [0, 0, 0]] }, /knife must be/],
  ['silk', { knife: [16] }, /0 to 15/],
  ['silk', { cut: [[0, 0, 0]] }, /three corners/],
  ['silk', { grab: [2440, 0, 0, 0] }, /0 to 2439/],
  ['silk', { tune: { drop: true } }, /cannot change/],
  ['rope', { shape: Array(3).fill({ position: [1, 1, 1] }) }, /must not coincide/],
  ['rope', { rope: 9, release: true }, /0 to 8/],
  ['ghost', { place: [1, 2] }, /place must be \[x, y, z\] or \[x, y, z, yaw\]/],
  ['playground', { goTo: [0, 0] }, /goTo must be/],
  ['playground', { express: 'cross' }, /express must be .*"sleepy"/],
  ['cape', { steer: [1, 0] }, /Unknown key "steer"/],
])('a %s route refuses %j', async (scene, action, message) => {
  const text = JSON.stringify({ version: 1, scene, events: [{ t: 0, ...action }] });
  await expect(readRoute('route', Buffer.from(text), sceneNamed)).rejects.toThrow(message);
});

test('a route that holds too many particles at once is refused before it is played', async () => {
  const grabs = range(17).map((particle) => ({ t: 1, grab: [particle, 0, 1, 0] }));
  const read = (events) =>
    readRoute(
      'route',
      Buffer.from(JSON.stringify({ version: 1, scene: 'silk', events })),
      sceneNamed,
    );
  await expect(read(grabs)).rejects.toThrow(/line 1: At most 16/);
  expect((await read(grabs.toSpliced(5, 0, { t: 1, release: 0 }))).events).toHaveLength(18);
});

test.each([
  ['rope', 'rope'],
  ['cape', 'cloth'],
])('in a %s route, grabs of one particle on two bodies count as two', async (scene, key) => {
  const events = range(17).map((grab) => ({ t: 1, [key]: grab % 2, grab: [grab >> 1, 0, 1, 0] }));
  const text = JSON.stringify({ version: 1, scene, events });
  await expect(readRoute('route', Buffer.from(text), sceneNamed)).rejects.toThrow(/At most 16/);
});

test('a recording keeps only the last of a continuous action in a tick, but every cut', async () => {
  const silk = sceneNamed('silk');
  const recorder = new Recorder(await Playback.start(silk, { ...silk.defaultRoute, events: [] }));
  const balls = [1, 2].map((y) => ({ ball: [0, y, 0] }));
  const cuts = [1, 2].map((y) => ({ cut: levelBlade(y) }));
  for (const action of [...balls, ...cuts]) recorder.record(action);
  expect(recorder.finish().events).toEqual([balls[1], ...cuts].map((each) => ({ t: 0, ...each })));
});
