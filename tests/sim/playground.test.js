// The playground, played by actions as a visitor's keys would send them.
import { CapsuleGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { DOOR, LINE, SOLIDS, STAIRS } from '../../web/demo/ghost/playground/layout.js';
import { PROPS } from '../../web/demo/ghost/props.js';
import { crossings, piercings, surfaceOf, trianglesIn } from '../crossings.js';
import { along, distance, least, mean, most, points, range, SMALL } from '../support.js';
import { start } from './playing.js';

test('the small ghost notices, follows, and bumps a ghost that is left alone', async () => {
  const { run, ghost, friend } = await start();
  const gap = () => distance(ghost.position, friend.ghost.position);
  expect(new Set(run({}, 2, () => friend.state))).toEqual(
    new Set(['asleep', 'noticing', 'giggling']),
  );
  run({ goTo: [9, 0, 4.2] }, 5);
  expect(ghost.position[0]).toBeGreaterThan(8.5);
  expect(gap()).toBeLessThan(2.2);
  const seen = run({ steer: [0, 0] }, 5, () => ({ gap: gap(), eye: ghost.face.width }));
  expect(least(seen.map(({ gap }) => gap))).toBeLessThan(1.05);
  expect(most(seen.map(({ eye }) => eye))).toBeGreaterThan(1.1);
});

test('left alone the ghost dozes off, and the first key startles it awake', async () => {
  const { run, ghost } = await start({ rings: 12, segments: 16 });
  const open = () => ghost.face.open;
  expect(most(run({}, 13, open).slice(-15))).toBeGreaterThan(0.9);
  expect(most(run({}, 5, open).slice(-30))).toBeLessThan(0.4);
  expect(most(run({ steer: [-0.3, 0] }, 0.4, () => ghost.face.width))).toBeGreaterThan(1.1);
});

test('a bump into a pole stops the ghost and startles it', async () => {
  const { run, ghost } = await start();
  run({ place: [LINE.x - 3, 0, LINE.to] }, 0.5);
  const seen = run({ steer: [1, 0] }, 1.4, () => ghost.face.width);
  expect(ghost.position[0]).toBeLessThan(LINE.x);
  expect(most(seen)).toBeGreaterThan(1.1);
});

test.each([0.4, 1])('at pace %f it parts the curtain, which closes behind it', async (pace) => {
  const { run, ghost, curtains } = await start();
  const reach = () =>
    most(curtains.flatMap((half) => along(half, 2)).map((z) => Math.abs(z - DOOR.z)));
  const crossed = () => most(curtains.map((half) => crossings(surfaceOf(ghost), surfaceOf(half))));
  run({ place: [DOOR.x + 0.1, 0, DOOR.z + 1.5] }, 0.2);
  const seen = run({ steer: [0, -pace] }, 1.6 / pace, () => [reach(), crossed()]);
  expect(ghost.position[2]).toBeLessThan(DOOR.z - 2.5);
  expect(most(seen.map(([moved]) => moved))).toBeGreaterThan(0.5);
  expect(most(seen.map(([, count]) => count))).toBe(0);
  run({}, 5);
  expect(reach()).toBeLessThan(0.45);
});

test.each([
  [
    'washing that it runs off with, and that wakes on it',
    [
      [{ steer: [-1, 0] }, 1.6],
      [{ steer: [0, 0] }, 0.3],
      [{ steer: [1, 0] }, 1.5],
      [{ steer: [0, 0] }, 3.7],
      [{ hop: true }, 2],
    ],
  ],
  [
    'the curtain, in a hop in the doorway',
    [
      [{ goTo: [-0.95, 0, -3] }, 2.5],
      [{ hop: true }, 2.5],
    ],
  ],
])('its head stays out of %s', async (_what, actions) => {
  const { run, ghost, curtains, sleepers } = await start({});
  const cloths = [...curtains, sleepers[0].cloth];
  const crossed = () => most(cloths.map((cloth) => crossings(surfaceOf(ghost), surfaceOf(cloth))));
  expect(most(actions.flatMap(([action, seconds]) => run(action, seconds, crossed, 1)))).toBe(0);
});

test('it climbs the steps, and floats down from the ledge with its skirt spread', async () => {
  const { run, ghost } = await start();
  const width = () => {
    const [x, , z] = ghost.position;
    const hem = points(ghost.particles()).slice(-60);
    return mean(hem.map((place) => Math.hypot(place[0] - x, place[2] - z)));
  };
  run({ place: [STAIRS.x, 0, 0.8] }, 1);
  const atRest = width();
  run({ goTo: [STAIRS.x, 0, -4.4] }, 4);
  const top = STAIRS.steps * STAIRS.rise;
  expect(ghost.position[1]).toBeCloseTo(top, 1);
  const fall = run({ goTo: [STAIRS.x + 2, 0, -4.4] }, 4, () => [ghost.position[1], width()]).filter(
    ([height]) => height > 0.1 && height < top - 0.1,
  );
  const freeFall = Math.sqrt(2 / 9.81) * (Math.sqrt(top - 0.1) - Math.sqrt(0.1));
  expect(fall.length / 15).toBeGreaterThan(2 * freeFall);
  expect(most(fall.map(([, spread]) => spread))).toBeGreaterThan(1.3 * atRest);
  expect(ghost.position[1]).toBeCloseTo(0, 1);
});

/** A capsule that is upright, or lies along x. */
const rodOf = ({ radius, length, axis, position }) =>
  new CapsuleGeometry(radius, length, 6, 20).rotateZ(axis ? Math.PI / 2 : 0).translate(...position);

describe.each([
  ['low', SMALL, 10],
  ['medium', {}, 2],
])('at %s quality no prop pierces the cloth', (_quality, settings, passes) => {
  test.each([
    ['ghost', PROPS, [-0.75, -2.3]],
    ['playground', SOLIDS.bar, [-1, 3.9]],
  ])("over the bar's posts in the %s scene", async (name, props, [x, z]) => {
    const { run, ghost } = await start(settings, name);
    const bar = trianglesIn(mergeGeometries(props.slice(-3).map(rodOf)));
    for (const pass of range(passes)) {
      const aside = (pass % 2 ? 1 : -1) * (0.35 + (0.6 * (pass + 1)) / (passes + 1));
      const pace = pass % 4 < 2 ? 1 : 0.5;
      run({ place: [x + aside, 0, z + 1.4], steer: [0, 0] }, 0.3);
      const counts = run({ steer: [0, -pace] }, 1 / pace, () => piercings(bar, surfaceOf(ghost)));
      expect(most(counts), `pass ${pass}`).toBe(0);
    }
  });
});
