// The shape of the ghost's skirt, measured from its particles alone.
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { along, distance, least, mean, most, points, range, SMALL } from '../support.js';

async function settled(options, seed = 1) {
  const world = await createWorld({ seed });
  const ghost = world.addGhost({ windStrength: 0, ...options });
  world.step(150);
  return { world, ghost };
}

/** A ring seen from above, about its own centroid. */
function ringOf(ghost, ring) {
  const { segments } = ghost;
  const places = points(ghost.particles().subarray(3 * ring * segments, 3 * (ring + 1) * segments));
  const [x, z] = [0, 2].map((axis) => mean(places.map((place) => place[axis])));
  return places.map((place) => [place[0] - x, 0, place[2] - z]);
}

const radiiOf = (ring) => ring.map((place) => Math.hypot(...place));

/** How far the ring turns at each particle, in radians. Ridges are positive. */
function turnsOf(ring) {
  const headings = ring.map(([x, , z], i) =>
    Math.atan2(x - ring.at(i - 1)[0], z - ring.at(i - 1)[2]),
  );
  return headings.map((heading, i) => {
    const turn = heading - headings.at(i - 1);
    return Math.atan2(Math.sin(turn), Math.cos(turn));
  });
}

const countFolds = (ring) =>
  turnsOf(ring).filter((turn, i, turns) => turn < 0 && turns.at(i - 1) >= 0).length;

function deviation(values) {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

/** The root mean square gap between two ghosts' radii round the hem, in metres. */
const unlikeness = (a, b) => distance(a, b) / Math.sqrt(a.length);
const hemOf = (ghost) => radiiOf(ringOf(ghost, ghost.rings - 1));

test.each([1, 2])('with seed %i folds merge and deepen, and valleys are sharper', async (seed) => {
  const { ghost } = await settled({}, seed);
  const rings = [19, 28, 37, 46].map((ring) => ringOf(ghost, ring));
  const depths = rings.map((ring) => deviation(radiiOf(ring)));
  expect(depths).toEqual(depths.toSorted((a, b) => a - b));
  expect(depths[3]).toBeGreaterThan(3 * depths[0]);
  expect(countFolds(rings[0])).toBeGreaterThan(countFolds(rings[3]));
  const turns = rings.flatMap(turnsOf).sort((a, b) => a - b);
  const tenth = Math.floor(turns.length / 10);
  expect(-mean(turns.slice(0, tenth))).toBeGreaterThan(1.5 * mean(turns.slice(-tenth)));
});

test('the folds come from the seed, keep still in calm air, and settle anew after a dash', async () => {
  const [{ world, ghost }, same, other] = await Promise.all(
    [1, 1, 2].map((seed) => settled(SMALL, seed)),
  );
  expect(hemOf(same.ghost)).toEqual(hemOf(ghost));
  expect(unlikeness(hemOf(other.ghost), hemOf(ghost))).toBeGreaterThan(0.05);
  for (const _ of range(2)) {
    const before = hemOf(ghost);
    world.step(120);
    const calm = unlikeness(hemOf(ghost), before);
    ghost.steer(1, 1);
    world.step(90);
    ghost.steer(0, 0);
    world.step(300);
    expect(unlikeness(hemOf(ghost), before)).toBeGreaterThan(Math.max(0.02, 2 * calm));
  }
});

test("a world's second ghost has its own folds, scallops and bob", async () => {
  const world = await createWorld();
  const [first, second] = range(2).map(() => world.addGhost(SMALL));
  const scallops = (ghost) =>
    along(ghost, 1)
      .slice(-60)
      .map((y) => y - ghost.metrics().position[1]);
  expect(unlikeness(scallops(first), scallops(second))).toBeGreaterThan(0.01);
  expect(unlikeness(hemOf(first), hemOf(second))).toBeGreaterThan(0.05);
  const gaps = range(12).map(() => {
    world.step(10);
    return Math.abs(first.metrics().position[1] - second.metrics().position[1]);
  });
  expect(most(gaps)).toBeGreaterThan(0.01);
});

test('at speed the sheet streams from the head with no neck', async () => {
  const { world, ghost } = await settled({ windStrength: 0.6 });
  ghost.steer(1, 0);
  world.step(90);
  const widths = range(12).map(() => {
    world.step(5);
    const across = along(ghost, 2);
    return range(ghost.rings - ghost.skirtStartRing).map((down) => {
      const start = (ghost.skirtStartRing + down) * ghost.segments;
      const ring = across.slice(start, start + ghost.segments);
      return most(ring) - least(ring);
    });
  });
  const usual = widths[0].map((_, down) => mean(widths.map((each) => each[down])));
  expect(least(usual)).toBeGreaterThan(0.9 * usual[0]);
});

/**
 * The depth in metres of the deepest dent in the outline of a ghost that dashes along +x, from the
 * top of its head to 0.8 m down its back. It is seen from the side, and `pitch` radians above.
 */
function dentInBack(ghost, pitch) {
  const [step, slope] = [0.02, 0.6]; // m between samples, and rad at which the back falls away
  const [centreX, centreY, centreZ] = ghost.metrics().position;
  const seen = points(ghost.particles()).map(([x, y, z]) => {
    const back = centreX - x;
    const up = (y - centreY) * Math.cos(pitch) - (z - centreZ) * Math.sin(pitch);
    const [cos, sin] = [Math.cos(slope), Math.sin(slope)];
    return [(back * cos - up * sin + 0.2) / step, back * sin + up * cos];
  });
  const outline = range(40).map(() => -1);
  for (let lower = ghost.segments; lower < seen.length; lower++) {
    const [[a, atA], [b, atB]] = [seen[lower - ghost.segments], seen[lower]];
    for (let i = Math.max(0, Math.ceil(Math.min(a, b))); i < Math.min(40, Math.max(a, b)); i++)
      outline[i] = Math.max(outline[i], atA + ((atB - atA) * (i - a)) / (b - a));
  }
  let deepest = 0;
  for (let from = 0; from < 40; from++)
    for (let to = from + 2; to < 40; to++)
      for (let i = from + 1; i < to; i++) {
        const chord = outline[from] + ((outline[to] - outline[from]) * (i - from)) / (to - from);
        deepest = Math.max(deepest, chord - outline[i]);
      }
  return deepest;
}

test.each([
  [1, 27, 60, 3.2],
  [2, 27, 60, 2],
  [3, 27, 60, 4],
  [4, 48, 128, 3.2],
  [5, 48, 128, 2.5],
  [6, 80, 200, 3.2],
])(
  'with seed %i, a %i×%i skirt flows from the dome at %d m/s',
  async (seed, rings, segments, maxSpeed) => {
    const world = await createWorld({ seed });
    const ghost = world.addGhost({ rings, segments, maxSpeed });
    ghost.steer(1, 0);
    world.step(24);
    const dents = range(10).map(() => {
      world.step(6);
      return [dentInBack(ghost, 0), dentInBack(ghost, 0.6)];
    });
    const [level, fromAbove] = [0, 1].map((view) => mean(dents.map((each) => each[view])));
    expect(level).toBeLessThan(0.007);
    expect(fromAbove).toBeLessThan(0.005 * maxSpeed);
  },
);

test('no updraught blows the skirt over the head, and it falls again', async () => {
  const { world, ghost } = await settled(SMALL);
  const hemOverHead = () => most(along(ghost, 1).slice(-60)) - ghost.metrics().position[1];
  world.setWind([0, 30, 0]);
  const heights = range(40).map(() => {
    world.step(3);
    return hemOverHead();
  });
  expect(most(heights)).toBeGreaterThan(-0.4);
  expect(most(heights)).toBeLessThan(0.2);
  world.setWind([0, 0, 0]);
  world.step(180);
  expect(hemOverHead()).toBeLessThan(-1);
});
