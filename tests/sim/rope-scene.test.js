import { expect, test } from 'vitest';
import { ropeDefinition } from '../../web/demo/rope/definition.js';
import { POLE, polesFor } from '../../web/demo/rope/poles.js';
import { sceneNamed } from '../../web/demo/scenes.js';
import { Playback } from '../../web/replay/playback.js';
import { presetOf } from '../../web/replay/preset.js';
import { readRoute } from '../../web/replay/read-route.js';
import { distance, least, most, points, range } from '../support.js';

const start = (settings, seed = ropeDefinition.defaultRoute.seed) =>
  Playback.start(ropeDefinition, {
    ...ropeDefinition.defaultRoute,
    seed,
    events: [],
    settings: { rain: false, ...settings },
  });
/** Cuts what is near the point (x, z) of the plan. */
const cutAt = (x, z) => ({
  cut: [
    [x, 4, z - 0.3],
    [x, -1, z - 0.3],
    [x, 1, z + 0.45],
  ],
});
const RAISED = [
  { position: [-3, 2, 2], handleOut: [0.2, -0.5, 0] },
  { position: [-2.2, 1.4, 2.8] },
  { position: [-1.6, 1.8, 3.5] },
];

test.each(range(12).map((place) => [(37 * place - 220) / 100, [0, 0.3, -0.5, 1.1][place % 4]]))(
  'cut at x = %f, and the other rope %f m further, the bridge parts and falls',
  async (x, offset) => {
    const play = await start();
    play.act(cutAt(x, -0.5));
    play.act(cutAt(Math.min(x + offset, 2.4), 0.5));
    play.world.step(150);
    expect(play.sample().metrics.brokenLinks).toBeGreaterThanOrEqual(2);
    const middle = play.instance.planks.slice(10, 16).map((plank) => plank.translation().y);
    expect(most(middle)).toBeLessThan(0.7);
    play.dispose();
  },
);

// A cut between two planks breaks no tie, and their ties resist the twist.
test.each([
  [-1.5, 0.7],
  [-0.1, 0.7],
  [0, 0.45],
  [0.08, 0.7],
  [1, 0.7],
])('with one rope cut at x = %f, it tips', async (x, slope) => {
  const play = await start();
  play.act(cutAt(x, 0.5));
  play.world.step(180);
  // The height of each plank's long axis, which is level at 0 and upright at 1.
  const slopes = play.instance.planks
    .map((plank) => plank.rotation())
    .map((q) => Math.abs(2 * (q.y * q.z - q.w * q.x)));
  expect(most(slopes)).toBeGreaterThan(slope);
  expect(play.sample().metrics.brokenLinks).toBe(1);
  play.dispose();
});

test.each([undefined, RAISED])("the blue rope's halves hang clear of its poles", async (shape) => {
  const play = await start();
  if (shape) play.act({ shape });
  const rope = play.instance.ropes[3];
  rope.breakAt(0.5);
  const gaps = range(240).flatMap(() => {
    play.step();
    return polesFor(play.instance.shape).map(({ top: [x, , z] }) =>
      least(points(rope.particles()).map((each) => Math.hypot(each[0] - x, each[2] - z))),
    );
  });
  expect(least(gaps)).toBeGreaterThan(POLE.radius);
  play.dispose();
});

test.each([1, 2, 3])('the heaviest cubes part a rope of the bridge (%i)', async (seed) => {
  const play = await start({ rain: true, cubeMass: 100 }, seed);
  const breaks = [];
  for (const rope of play.instance.ropes.slice(0, 2)) rope.on('break', (at) => breaks.push(at));
  for (let tick = 0; tick < 600 && breaks.length === 0; tick++) play.step();
  expect(breaks).not.toEqual([]);
  play.dispose();
});

test.each([
  [1, 1],
  [10, 2],
  [30, 3],
])('the hammock catches a cube of %i kg', async (cubeMass, seed) => {
  const play = await start({ rain: true, cubeMass }, seed);
  // The second cube is the first to fall on it.
  play.world.step(50);
  play.act({ tune: { rain: false } });
  const cube = play.instance.cubes.bodies[1];
  const heights = range(300).map(() => play.step() ?? cube.translation().y);
  expect(least(heights)).toBeGreaterThan(0.3);
  expect(heights.at(-1)).toBeLessThan(1.2);
  play.dispose();
});

test("planks that fall on the blue rope's pole stop at it", async () => {
  const play = await start();
  play.act({ shape: [{ position: [0.1, 0.7, 0.3] }, { position: [0.1, 0.7, 3] }] });
  play.world.step(30);
  play.act(cutAt(-2, -0.5));
  play.act(cutAt(-2, 0.5));
  const [x, top, z] = polesFor(play.instance.shape)[0].top;
  const gaps = range(120).flatMap(() => {
    play.step();
    return play.instance.planks.map((plank) => {
      const { point } = plank.collider(0).projectPoint({ x, y: top, z }, true);
      return distance(Object.values(point), [x, top, z]);
    });
  });
  expect(least(gaps)).toBeGreaterThan(0);
  expect(least(gaps)).toBeLessThan(POLE.radius + 0.01);
  play.dispose();
});

test('the red rope whirls against the blue one, and never into it', async () => {
  const play = await start();
  play.act({ shape: [{ position: [1.2, 1.3, 1.5] }, { position: [1.2, 1.3, 4.5] }] });
  const [, , red, blue] = play.instance.ropes;
  const met = new Set();
  red.on('collision', ({ collider }) => met.add(collider));
  play.world.step(30);
  const gaps = range(300).map(() => {
    play.step();
    return least(points(red.particles()).map((each) => blue.nearest(each).distance));
  });
  expect(met.has(blue)).toBe(true);
  // Their radii add up to at least 0.05 m.
  expect(least(gaps)).toBeGreaterThan(0.035);
  play.dispose();
});

test('an edit becomes settings, which a preset carries', async () => {
  const read = (preset) => readRoute('preset', Buffer.from(JSON.stringify(preset)), sceneNamed);
  const edited = await start();
  edited.act({ shape: RAISED });
  const preset = await presetOf(ropeDefinition, edited.settings);
  const opened = await Playback.start(ropeDefinition, await read(preset));
  const lengthOf = ({ instance }) => instance.ropes[3].metrics().restLength;
  expect(opened.instance.shape).toMatchObject(RAISED);
  expect(lengthOf(opened)).toBe(lengthOf(edited));

  for (const name of Object.keys(preset.settings))
    if (/[XYZ]$/.test(name)) preset.settings[name] = 1;
  await expect(read(preset)).rejects.toThrow(/line 1: .*must not coincide/);
});
