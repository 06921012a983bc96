// The playground's game: freeing the sleepers, the parade, the way back and the dance.
import { describe, expect, test } from 'vitest';
import {
  BUNTING,
  CHAIRS,
  FAN,
  LEDGE_HEIGHT,
  LINE,
  MAST,
  STAIRS,
  TABLE,
} from '../../web/demo/ghost/playground/layout.js';
import { sceneNamed } from '../../web/demo/scenes.js';
import { Playback } from '../../web/replay/playback.js';
import { readRoute } from '../../web/replay/read-route.js';
import { along, distance, least, most, range, SMALL } from '../support.js';
import { start } from './playing.js';

/** The sleepers' grids follow `segments` alone, so few rings give each quality's at little cost. */
const QUALITY = {
  low: SMALL,
  medium: { rings: 16, segments: 128 },
  high: { rings: 16, segments: 200 },
};
const TINY = { rings: 12, segments: 16 };

const named = (game, name) => game.sleepers.find((sleeper) => sleeper.name === name);
const disturbed = (game) =>
  game.sleepers
    .filter(({ isFree, pegs }) => isFree || pegs.some(({ holds }) => !holds))
    .map(({ name }) => name);
const level = ([x, , z]) => [x, 0, z];
const read = (route) =>
  readRoute('route', Buffer.from(JSON.stringify({ version: 1, ...route })), sceneNamed);

/** A place to start from, and the steering with the metres to keep it for. `way` is 1 or -1. */
const APPROACHES = {
  sheet: (way, aside) => [[LINE.x + 1.2 * way, 0, -0.45 + aside], [[-way, 0, 3]]],
  towel: (way, aside) => [[FAN.hub[0] + aside, 0, FAN.hub[2] + 1.5 * way], [[0, -way, 0.8]]],
  blanket: (way, aside) => [[CHAIRS.x + aside, 0, CHAIRS.z + 1.7 * way], [[0, -way, 3.5]]],
  tablecloth: (way, aside) => [
    [TABLE.x + 1.7 * way, 0, TABLE.z + aside],
    [
      [-way, 0, 1.4],
      [way, 0, 2.5],
    ],
  ],
  kerchief: (way, aside) => [[STAIRS.x + aside, LEDGE_HEIGHT, MAST.z + 0.2 * way], []],
  flag: (way, aside) => [[BUNTING.x - 1.2 * way, 0, 1 + 2 * aside], [[way, 0, 3]]],
};
const NAMES = Object.keys(APPROACHES);

describe.each([
  ['low', 0.3, 1, 0.4, 1],
  ['medium', 1, -1, -0.4, 2],
  ['high', 0.6, -1, 0, 3],
])('at %s quality and pace %f', (quality, pace, way, aside, seed) => {
  test.each(NAMES)('steering and hopping free the %s, and no other', async (name) => {
    const { run, runUntil, game } = await start(QUALITY[quality], 'playground', seed);
    const [place, legs] = APPROACHES[name](way, aside);
    const isFree = () => named(game, name).isFree;
    run({ place }, 0.3);
    expect(disturbed(game)).toEqual([]);
    for (const [x, z, metres] of legs)
      runUntil({ steer: [pace * x, pace * z] }, metres / (3.2 * pace) + 0.2, isFree);
    runUntil({ steer: [0, 0], hop: name === 'kerchief' }, 3, isFree);
    expect(isFree()).toBe(true);
    expect(disturbed(game)).toEqual([name]);
  });
});

test('the kerchief is out of reach of a ghost that does not hop', async () => {
  const { run, game } = await start(TINY);
  run({ place: [STAIRS.x, 0, 0.5], goTo: [STAIRS.x, 0, MAST.z - 0.3] }, 3);
  expect(game.ghost.position[1]).toBeCloseTo(LEDGE_HEIGHT, 1);
  expect(disturbed(game)).toEqual([]);
});

test('the sheet rides on the head by friction before it wakes', async () => {
  const { run, runUntil, game, ghost } = await start();
  const sheet = named(game, 'sheet');
  runUntil({ place: [-1, 0, -0.45], steer: [-1, 0] }, 2, () => sheet.isFree);
  run({}, 0.8);
  expect(sheet.ghost).toBeUndefined();
  expect(ghost.position[0]).toBeLessThan(LINE.x - 2);
  expect(sheet.cloth.nearest(ghost.metrics().position).distance).toBeLessThan(0.55);
});

describe('a tug', () => {
  /** Drags a sleeper's middle along straight lines, each in so many seconds. */
  function drag({ run, game }, sleeper, legs) {
    const [cloth, particle] = [game.numberOf(sleeper.cloth), sleeper.cloth.pointCount >> 1];
    let from = sleeper.middle;
    for (const [to, seconds] of legs) {
      for (const step of range(15 * seconds)) {
        const point = from.map((x, axis) => x + ((to[axis] - x) * (step + 1)) / (15 * seconds));
        run({ cloth, grab: [particle, ...point] }, 1 / 15);
      }
      from = to;
    }
    run({ release: true }, 0);
  }

  test.each([
    ['sheet', 'against a pole', [LINE.x + 0.2, 0.3, -1.8]],
    ['towel', 'far away', [-30, 1, 12]],
    ['blanket', 'behind the doorway', [-0.5, 0.3, -5]],
    ['tablecloth', 'under its table', [TABLE.x, 0.1, TABLE.z]],
    ['kerchief', 'behind the steps', [STAIRS.x, 0.2, -5.4]],
    ['flag', 'on the ledge', [STAIRS.x, LEDGE_HEIGHT + 0.3, -3.6]],
  ])('frees the %s, which wakes %s and comes to the player', async (name, _where, to) => {
    const playing = await start(TINY);
    const { runUntil, game, ghost } = playing;
    const sleeper = named(game, name);
    const [x, y, z] = sleeper.middle;
    const [towards, over] = [
      [x + 1.2, y + 0.3, z - 1.2],
      [to[0] + 1, to[1] + 0.2, to[2] - 1],
    ];
    drag(playing, sleeper, [
      [towards, 0.4],
      [over, 0.4],
      [to, 0.4],
    ]);
    expect(sleeper.isFree).toBe(true);
    const hasCome = () => sleeper.ghost && distance(sleeper.ghost.position, ghost.position) < 2.7;
    expect(runUntil({}, 14, hasCome)).toBe(true);
    expect(game.left).toBe(5);
    expect(runUntil({}, 2, () => sleeper.cloth.metrics().stretchP99 < 0.1)).toBe(true);
  });

  test('moves a curtain or a follower, and lets go of the one before', async () => {
    const { run, game, ghost, curtains, friend } = await start(TINY);
    const hem = curtains[0].pointCount - 1;
    run({ cloth: game.numberOf(curtains[0]), grab: [hem, -1.2, 1, -2] }, 0.7);
    expect(curtains[0].pointAt(hem)[2]).toBeGreaterThan(-2.2);
    const skirt = friend.ghost.pointCount - 1;
    const [x, y, z] = friend.ghost.pointAt(skirt);
    run({ cloth: game.numberOf(friend.ghost), grab: [skirt, x, 1.5, z] }, 1);
    expect(friend.ghost.pointAt(skirt)[1]).toBeGreaterThan(y + 0.4);
    expect(curtains[0].pointAt(hem)[1]).toBeLessThan(0.7);
    run({ grab: [ghost.pointCount - 1, 0, 2.2, 1] }, 0.5);
    expect(ghost.pointAt(ghost.pointCount - 1)[1]).toBeGreaterThan(1);
  });
});

test('left alone in the strongest breeze, nothing comes free, and what is far away sleeps', async () => {
  const { run, game } = await start({ ...TINY, windStrength: 20 });
  run({}, 20, undefined, 60);
  expect(disturbed(game)).toEqual([]);
  const awake = game.sleepers.filter(({ cloth }) => !cloth.asleep).map(({ name }) => name);
  expect(awake.filter((name) => name !== 'sheet')).toEqual([]);
});

test('the ghost glances towards the nearest sleeper', async () => {
  const { run, ghost } = await start(TINY);
  const yaws = run({ place: [TABLE.x, 0, TABLE.z + 5] }, 7, () => ghost.yaw);
  expect(most(yaws.map(Math.abs))).toBeGreaterThan(2.4);
  expect(yaws.at(-1)).toBeCloseTo(Math.PI / 4, 0);
});

test('the friend finds its way round the steps', async () => {
  const { run, ghost, friend } = await start(TINY);
  run({ goTo: [1.9, 0, -3.6] }, 2.5);
  run({ goTo: [1.9, 0, -5.8] }, 0.8);
  run({ goTo: [5.5, 0, -5.8] }, 1.1);
  run({ goTo: [5.8, 0, -3] }, 3);
  expect(distance(friend.ghost.position, ghost.position)).toBeLessThan(2);
  // A player that is put on their other side leaves no trail.
  run({ place: [1.5, 0, -3.6], goTo: null }, 3.4);
  expect(distance(friend.ghost.position, ghost.position)).toBeLessThan(2);
});

test('Back leads home from every side, and frees nothing', async () => {
  const { run, runUntil, game, ghost, friend } = await start(TINY);
  const places = range(10).map((side) => [8 * Math.cos(0.63 * side), 0, 8 * Math.sin(0.63 * side)]);
  for (const place of [...places, [-7.5, 0, -0.5], [-300, 0, 100]]) {
    run({ place, steer: [0, 0] }, 0);
    friend.ghost.place(place.map((x) => 1.2 * x));
    const isHome = () => distance(ghost.position, [0, 0, 0]) < 0.5;
    run({ back: true }, 0.1);
    expect(runUntil({}, 9, isHome), `from ${place}`).toBe(true);
    expect(disturbed(game), `from ${place}`).toEqual([]);
  }
  expect(runUntil({}, 2, () => distance(friend.ghost.position, ghost.position) < 2)).toBe(true);
});

test('a stored goTo still goes straight, through the washing', async () => {
  const { run, game } = await start(TINY);
  run({ place: [-6, 0, -0.5], goTo: [0, 0, 0] }, 2);
  expect(disturbed(game)).toEqual(['sheet']);
});

test('the default route wakes all six, who dance round a player that is still in control', async () => {
  const scene = sceneNamed('playground');
  const play = await Playback.start(scene, { ...scene.defaultRoute, settings: SMALL });
  const { instance: game, world } = play;
  expect(play.sample().metrics.left).toBe(6);
  while (game.left > 0 && !play.finished) play.step();
  expect(game.dusk).toBeLessThan(0.01);
  while (!play.finished) play.step();
  expect([play.sample().metrics.left, game.dusk]).toEqual([0, 1]);

  // A cloth that had stayed folded would leave one side of its head bare.
  for (const { name, cloth, ghost } of game.sleepers) {
    const { position, headRadius } = ghost.metrics();
    const [x, y, z] = position;
    const equator = range(8).map((side) => [
      x + headRadius * Math.cos((side * Math.PI) / 4),
      y,
      z + headRadius * Math.sin((side * Math.PI) / 4),
    ]);
    expect(most(equator.map((point) => cloth.nearest(point).distance)), name).toBeLessThan(
      0.7 * headRadius,
    );
  }

  play.act({ goTo: [2, 0, 9] });
  world.step(300);
  const dancers = game.sleepers.map(({ ghost }) => ghost);
  const heights = range(20).map(() => {
    world.step(6);
    for (const { position } of dancers) {
      expect(distance(level(position), [2, 0, 9])).toBeGreaterThan(1);
      // The ring is up to 2.65 m from the player, and dancers push each other off it.
      expect(distance(level(position), [2, 0, 9])).toBeLessThan(3.3);
    }
    return dancers.map(({ cloth }) => most(along(cloth, 1)));
  });
  const bobs = dancers.map((_, dancer) => heights.map((each) => each[dancer]));
  expect(most(bobs.map((each) => most(each) - least(each)))).toBeGreaterThan(0.6);
});

test.each(['ghost', 'playground'])('a %s route flies, until it is handed over', async (scene) => {
  const events = [{ t: 0, flyTo: [1, 4, 0.5] }];
  const route = await read({ scene, settings: TINY, duration: 3, events });
  const play = await Playback.start(sceneNamed(scene), route);
  while (!play.finished) play.step();
  expect(distance(play.sample().metrics.position, [1, 4, 0.5])).toBeLessThan(0.15);
  play.handOver();
  play.world.step(180);
  expect(play.sample().metrics.position[1]).toBeLessThan(1.6);
});

test.each([
  ['playground', { cloth: 11, release: true }, /cloth must be .* 0 to 10/],
  ['playground', { grab: [192, 0, 0, 0] }, /0 to 191/],
  ['playground', { cloth: 2, grab: [4096, 0, 0, 0] }, /0 to 4095/],
  ['playground', { back: 'home' }, /back must be/],
  ['ghost', { flyTo: [0, 1] }, /flyTo must be/],
  ['ghost', { back: true }, /Unknown key "back"/],
])('a %s route refuses %j', async (scene, action, message) => {
  await expect(read({ scene, settings: TINY, events: [{ t: 0, ...action }] })).rejects.toThrow(
    message,
  );
});
