// The ghost under frantic steering, among the props, and when a visitor grabs it.
import { beforeAll, describe, expect, test } from 'vitest';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { GHOST_PANEL } from '../../web/demo/ghost/panel.js';
import { PROPS } from '../../web/demo/ghost/props.js';
import { Playback } from '../../web/replay/playback.js';
import { createWorld } from '../../web/sim/index.js';
import { gridIndices, piercings } from '../crossings.js';
import { checkAtRest } from '../soak/checks.js';
import { Random } from '../soak/random.js';
import { distance, mean, minus, point, range, SMALL, seededRandom } from '../support.js';

const start = (changes) =>
  Playback.start(ghostDefinition, { ...ghostDefinition.defaultRoute, ...changes });

function hemOf(ghost) {
  const particles = ghost.particles();
  const first = (ghost.rings - 1) * ghost.segments;
  return Array.from({ length: ghost.segments }, (_, column) => point(particles, first + column));
}

const hemRadius = (ghost) => {
  const hem = hemOf(ghost);
  return mean(hem.map((p, i) => distance(p, hem[(i + hem.length / 2) % hem.length]) / 2));
};

function counterFor({ rings, segments, skirtStartRing }) {
  const indices = gridIndices({
    rows: rings,
    columns: segments,
    wrap: true,
    firstRow: skirtStartRing >> 1,
  });
  return (positions) => piercings({ positions, indices });
}

/** A new direction every fraction of a second, and a hop with every other, for six seconds. */
function franticEvents(seed) {
  const random = seededRandom(seed);
  const events = [];
  for (let t = 0; t < 6; t += 0.13 + 0.5 * random()) {
    const angle = 2 * Math.PI * random();
    events.push({ t, steer: [Math.cos(angle), Math.sin(angle)], hop: random() < 0.5 });
  }
  return [...events, { t: 6, steer: [0, 0] }];
}

describe.each([
  ['the default route', ghostDefinition.defaultRoute.events, 336, false],
  ['frantic play 1', franticEvents(1), 360, true],
  ['frantic play 2', franticEvents(2), 360, true],
])('on %s', (_name, events, lastStop, isFrantic) => {
  async function watch(selfCollision) {
    const play = await start({ events, settings: { selfCollision } });
    const ghost = play.instance;
    const count = counterFor(ghost);
    const seen = { crossings: 0, hemTop: -9, deepest: 0 };
    while (play.world.ticks < lastStop + 30) {
      play.step();
      const { position, headRadius, squash } = ghost.metrics();
      const particles = ghost.particles();
      if (play.world.ticks % 10 === 0) seen.crossings += count(particles);
      seen.hemTop = Math.max(seen.hemTop, ...hemOf(ghost).map((p) => p[1] - position[1]));
      // The head's axis runs through the middle of the first ring.
      const crown = minus(point(particles, 0), position).map(
        (part, axis) => (part + particles[3 * (ghost.segments / 2) + axis] - position[axis]) / 2,
      );
      const [upX, upY, upZ] = crown.map((part) => part / Math.hypot(...crown));
      const width = 1 + 0.2 * (1 - squash);
      for (let i = 0; i < particles.length; i += 3) {
        const [x, y, z] = [
          particles[i] - position[0],
          particles[i + 1] - position[1],
          particles[i + 2] - position[2],
        ];
        const along = (x * upX + y * upY + z * upZ) ** 2;
        const reach = Math.sqrt((x * x + y * y + z * z - along) / width ** 2 + along / squash ** 2);
        seen.deepest = Math.max(seen.deepest, headRadius - reach);
      }
    }
    play.world.step(210);
    return { ...seen, left: count(ghost.particles()) };
  }

  let seen;
  beforeAll(async () => {
    seen = await watch(true);
  });

  test('nothing sinks into the head, and the hem stays below its centre', () => {
    expect(seen.deepest).toBeLessThan(0.01);
    expect(seen.hemTop).toBeLessThan(0);
  });

  if (isFrantic)
    test('self-collision removes nine tenths of the crossings', async () => {
      const { crossings: without } = await watch(false);
      expect(without).toBeGreaterThanOrEqual(50);
      expect(seen.crossings).toBeLessThanOrEqual(0.1 * without);
    });

  test(isFrantic ? 'no crossing outlasts 4 s' : 'the cloth never crosses itself', () => {
    expect(isFrantic ? seen.left : seen.crossings + seen.left).toBe(0);
  });
});

test.each([2, 3, 4])('tangle %i, made with self-collision off, works itself out', async (seed) => {
  const storm = { selfCollision: false, windStrength: 9, pressure: 0, creases: 0, aero: 1 };
  const { world, instance: ghost } = await start({
    seed,
    events: [],
    settings: { ...SMALL, ...storm },
  });
  const count = counterFor(ghost);
  world.step(180);
  expect(count(ghost.particles())).toBeGreaterThan(100);
  ghost.tune({ selfCollision: true, windStrength: 0.6, pressure: 0.18, creases: 1, aero: 0.2 });
  world.step(240);
  expect(count(ghost.particles())).toBe(0);
});

describe('a ghost of 64 substeps', () => {
  const build = { rings: 15, segments: 32, substeps: 64, windStrength: 0 };
  let twin;
  beforeAll(async () => {
    const calm = await createWorld();
    twin = calm.addGhost(build);
    calm.step(300);
  });

  test.each(range(16))('is mauled until it is knotted, and comes undone (%i)', async (seed) => {
    const world = await createWorld();
    const ghost = world.addGhost(build);
    const count = counterFor(ghost);
    const isKnotted = () => count(ghost.particles()) > 100;
    const random = new Random(seed);
    for (let grab = 0; grab < 8 || (grab < 40 && !isKnotted()); grab++) {
      const particle = random.below(ghost.pointCount);
      ghost.grab(particle, random.vector(random.pick([0.5, 1, 3, 100]), [0, 1.2, 0]));
      if (random.chance(0.3)) ghost.hop();
      if (random.chance(0.3)) world.setWind(random.vector(random.pick([20, 200])));
      world.step(10);
    }
    expect(isKnotted()).toBe(true);
    ghost.release();
    world.setWind([0, 0, 0]);
    world.step(300);
    checkAtRest(ghost, twin);
    expect(ghost.metrics().stretchMax).toBeLessThan(0.25);
  });
});

test('at rest the skirt hangs in folds of spare fabric, clear of the floor', async () => {
  const play = await start({ events: [] });
  play.world.step(300);
  const hem = hemOf(play.instance);
  const radii = hem.map(([x, , z]) => Math.hypot(x, z));
  const ridges = radii.filter((r, i) => r > radii.at(i - 1) && r > radii[(i + 1) % hem.length]);
  const edge = hem.reduce((sum, p, i) => sum + distance(p, hem.at(i - 1)), 0);
  expect(ridges.length).toBeGreaterThanOrEqual(7);
  expect(edge / (2 * Math.PI * mean(radii))).toBeGreaterThan(1.2);
  expect(Math.min(...hem.map((p) => p[1]))).toBeGreaterThan(0.15);
});

test('in a hop the skirt draws in, opens as it falls, and closes again', async () => {
  const play = await start({ events: [{ t: 2, hop: true }] });
  const radii = [];
  while (play.world.ticks < 240) {
    play.step();
    radii.push(hemRadius(play.instance));
  }
  const atRest = radii[119];
  expect(Math.min(...radii.slice(120, 150))).toBeLessThan(0.95 * atRest);
  expect(Math.max(...radii.slice(150, 180))).toBeGreaterThan(1.15 * atRest);
  expect(radii.at(-1)).toBeCloseTo(atRest, 1);
});

test('cruise lag and settling time hold within 25% across the quality levels', async () => {
  const summaries = {};
  for (const [name, settings] of Object.entries(GHOST_PANEL.restarts.Quality)) {
    const play = await start({ settings });
    const samples = [play.sample()];
    while (!play.finished) {
      play.step();
      samples.push(play.sample());
    }
    summaries[name] = ghostDefinition.summarise(samples, play.route).slice(1);
  }
  for (const figures of [summaries.low, summaries.high]) {
    for (const [index, { value }] of figures.entries()) {
      expect(Math.abs(value / summaries.medium[index].value - 1)).toBeLessThan(0.25);
    }
  }
});

/** In metres. The ghost's cloth keeps 22 mm from a solid, and is lifted by its sag on a round one. */
const TOUCHING = 0.035;

/** From the nearest particle to a prop, which is a rounded box: a ball, a block or a level bar. */
function gapTo({ position: [x, y, z], radius, size, length = 0 }, ghost) {
  const core = size?.map((side) => side / 2 - radius) ?? [length / 2, 0, 0];
  const beyond = (offset, axis) => Math.max(Math.abs(offset) - core[axis], 0) ** 2;
  const p = ghost.particles();
  let least = Infinity;
  for (let i = 0; i < p.length; i += 3)
    least = Math.min(
      least,
      beyond(p[i] - x, 0) + beyond(p[i + 1] - y, 1) + beyond(p[i + 2] - z, 2),
    );
  return Math.sqrt(least) - radius;
}

describe.each([
  ['low', SMALL, 8],
  ['medium', {}, 3],
])('at %s quality', (_quality, settings, directions) => {
  test.each(PROPS.slice(0, 3))('the skirt drapes over the $shape and slides off', async (prop) => {
    for (let turn = 0; turn < directions; turn++) {
      const play = await start({ events: [], settings });
      const { world, instance: ghost } = play;
      const way = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * turn) / directions));
      const pace = turn % 2 ? 1 : 0.4;
      ghost.place([
        prop.position[0] - 1.3 * way[0],
        ghost.position[1],
        prop.position[2] - 1.3 * way[1],
      ]);
      ghost.steer(pace * way[0], pace * way[1]);
      let nearest = Infinity;
      let worstStretch = 0;
      while (world.ticks < 40 + 70 / pace) {
        world.step(2);
        nearest = Math.min(nearest, gapTo(prop, ghost));
        worstStretch = Math.max(worstStretch, ghost.metrics().stretchP99);
      }
      expect(nearest, `direction ${turn}`).toBeLessThan(TOUCHING);
      expect(worstStretch, `direction ${turn}`).toBeLessThan(0.1);
      expect(Math.min(...hemOf(ghost).map((p) => distance(p, prop.position)))).toBeGreaterThan(1);
    }
  });
});

test('a grab pulls the cloth, is watched, cannot tear it, and lets it swing back', async () => {
  const play = await start({ events: [] });
  const { world, instance: ghost } = play;
  const particle = 42 * ghost.segments + 90;
  const held = () => point(ghost.particles(), particle);
  const home = held();

  ghost.grab(particle, [0.8, 0.8, -0.6]);
  world.step(45);
  expect(distance(held(), [0.8, 0.8, -0.6])).toBeLessThan(0.06);
  expect(ghost.face.lookAcross).toBeGreaterThan(0.2);
  expect(ghost.face.lookUp).toBeLessThan(0);

  ghost.grab(particle, [-1e6, 1e6, 1e6]);
  world.step(90);
  expect(ghost.face.lookAcross).toBeLessThan(-0.2);
  expect(ghost.metrics().stretchP99).toBeLessThan(0.1);

  ghost.release();
  world.step(240);
  expect(distance(held(), home)).toBeLessThan(0.2);
});
