import { expect, test } from 'vitest';
import { silkDefinition } from '../../web/demo/silk/definition.js';
import { Playback } from '../../web/replay/playback.js';
import { least, mean, most, point, points, range, topSpeed } from '../support.js';

const start = (settings) =>
  Playback.start(silkDefinition, { ...silkDefinition.defaultRoute, events: [], settings });
const depths = ({ instance }) => points(instance.sheet.particles()).map(([, , z]) => z);

test('the curtain has its points and links, and hangs in pleats', async () => {
  const play = await start({ wind: 0 });
  expect(play.sample().metrics).toMatchObject({ particles: 2440, links: 14137, brokenLinks: 0 });
  const row = depths(play).slice(3 * 61, 4 * 61);
  const crests = range(59).filter((i) => row[i + 1] > row[i] && row[i + 1] > row[i + 2]);
  expect(crests.length).toBeGreaterThanOrEqual(5);
  expect(most(row) - least(row)).toBeGreaterThan(0.08);
});

test.each([true, false])('stretch falls as the passes rise, with tethers %s', async (tethers) => {
  const stretches = [];
  for (const passes of [1, 2, 4, 12, 32])
    stretches.push((await start({ passes, tethers, wind: 0 })).sample().metrics.stretchMean);
  expect(stretches[0]).toBeGreaterThan(0.15);
  expect(stretches[3]).toBeLessThan(0.01);
  for (const step of range(4)) expect(stretches[step + 1]).toBeLessThan(0.7 * stretches[step]);
});

test.each([true, false])(
  'gravity and ordinary wind never tear it, with tethers %s, however the slider moves',
  async (tethers) => {
    const play = await start({ tethers, wind: 4, windDirection: 70 });
    for (const passes of [1, 32, 3, 2, 7, 12]) {
      play.act({ tune: { passes } });
      play.world.step(260);
    }
    expect(play.sample().metrics.brokenLinks).toBe(0);
  },
);

test.each([1.2, 1.6, 1.8, 2, 2.5])(
  'in a wind of %s m/s, a hard pull rips a piece off and does not shred the rest',
  async (wind) => {
    const route = { ...silkDefinition.defaultRoute, settings: { wind } };
    const play = await Playback.start(silkDefinition, route);
    for (const _ of range(380)) play.step();
    const { brokenLinks } = play.sample().metrics;
    expect(brokenLinks).toBeGreaterThan(50);
    expect(brokenLinks).toBeLessThan(600);
  },
);

test('wind fills it on the side that it blows to, in gusts', async () => {
  for (const [windDirection, side] of [
    [0, 1],
    [180, -1],
  ]) {
    const play = await start({ wind: 2, windDirection });
    const bellies = range(30).map(() => {
      play.world.step(10);
      return side * mean(depths(play));
    });
    expect(mean(bellies)).toBeGreaterThan(0.25);
    expect(most(bellies) - least(bellies)).toBeGreaterThan(0.1);
  }
});

test('the rings draw it aside, and it falls when they let go', async () => {
  const play = await start({ wind: 0 });
  play.act({ tune: { open: 1 } });
  play.world.step(240);
  const top = points(play.instance.sheet.particles()).slice(0, 61);
  expect(top[60][0] - top[0][0]).toBeCloseTo(0.5, 3);
  play.act({ letGo: true });
  play.world.step(240);
  expect(most(points(play.instance.sheet.particles()).map(([, y]) => y))).toBeLessThan(0.7);
});

test('the ball goes through, and the curtain slides off it whole', async () => {
  const play = await Playback.start(silkDefinition, {
    ...silkDefinition.defaultRoute,
    settings: { wind: 0 },
  });
  while (play.ticks < 150) play.step();
  expect(least(depths(play))).toBeLessThan(-0.9);
  while (play.ticks < 250) play.step();
  expect(Math.abs(mean(depths(play)))).toBeLessThan(0.3);
  expect(play.sample().metrics.brokenLinks).toBe(0);
});

test('the free sheet drapes over the ball and comes to rest', async () => {
  const { world, instance } = await start({ drop: true });
  world.step(720);
  expect(most(points(instance.sheet.particles()).map(([, y]) => y))).toBeCloseTo(1.15, 1);
  expect(topSpeed(world, instance.sheet)).toBeLessThan(0.01);
});

/** Moves a hand from a particle by `way` in so many ticks, holds it there, and lets go. */
function pull(play, particle, way, ticks) {
  const from = point(play.instance.sheet.particles(), particle);
  for (let tick = 1; tick <= ticks + 40; tick++) {
    const part = Math.min(1, tick / ticks);
    play.act({ grab: [particle, ...from.map((each, axis) => each + part * way[axis])] });
    play.step();
  }
  play.act({ release: particle });
  play.world.step(40);
}

test.each([{}, { passes: 3 }, { passes: 32, wind: 0 }, { tethers: false }])(
  'with %j, tugs of 0.45 m leave it whole, and a hard pull rips it',
  async (settings) => {
    const play = await start(settings);
    for (const particle of [61 * 2 + 30, 61 * 12 + 33, 61 * 38 + 2]) {
      pull(play, particle, [0, -0.45, 0], 1);
      pull(play, particle, [0.3, -0.3, 0.15], 30);
    }
    expect(play.sample().metrics.brokenLinks).toBe(0);
    pull(play, 61 * 12 + 33, [0, -1, 0.5], 60);
    expect(play.sample().metrics.brokenLinks).toBeGreaterThan(20);
  },
);

test.each([
  [1, 1.6],
  [2, 0],
  [2, 1.6],
  [3, 3],
  [4, 1.6],
  [9, 1.6],
])(
  'a knife that crosses in %i s, in a wind of %f m/s, leaves nothing hanging',
  async (seconds, wind) => {
    const play = await start({ wind });
    for (let tick = 0; tick <= 60 * seconds; tick++) {
      play.act({ knife: [0, [0, 2.4, 6], [-4 + (8 * tick) / (60 * seconds), 1.3, -6]] });
      play.step();
    }
    play.act({ knife: [0] });
    play.world.step(150);
    const lower = points(play.instance.sheet.particles()).slice(61 * 28);
    expect(most(lower.map(([, y]) => y))).toBeLessThan(0.7);
  },
);

test('a knife that is held still cuts what swings through it, as far as it reaches', async () => {
  const brokenBy = async (tip) => {
    const play = await start({ wind: 0 });
    play.act({ knife: [0, [-1.3, 1, 3], tip], tune: { wind: 3, windDirection: -90 } });
    play.world.step(120);
    return play.sample().metrics.brokenLinks;
  };
  expect(await brokenBy([-1, 1.3, -3])).toBeGreaterThan(10);
  expect(await brokenBy([-1.25, 1.05, 2])).toBe(0);
});
