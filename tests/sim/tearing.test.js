import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { checkValid } from '../soak/checks.js';
import {
  areaOf,
  distance,
  dot,
  least,
  levelBlade,
  most,
  point,
  points,
  range,
  seededRandom,
  trianglesOf,
} from '../support.js';

const SIDE = 21;
const SPACING = 1 / (SIDE - 1);

/** A metre square that hangs from its whole top edge, which is at y = 2. */
async function hanging(fabric = {}, worldOptions = {}) {
  const world = await createWorld({ floor: null, ...worldOptions });
  const sheet = world.addSheet({
    columns: SIDE,
    rows: SIDE,
    position: [0, 2, 0],
    pins: range(SIDE),
    ...fabric,
  });
  return { world, sheet };
}

const totalArea = (body) =>
  trianglesOf(body).reduce((sum, each) => sum + Math.hypot(...areaOf(each)), 0);
const longestSide = (body) =>
  most(trianglesOf(body).flatMap(([a, b, c]) => [distance(a, b), distance(b, c), distance(c, a)]));

test('a full cut gives two pieces, and the unpinned one falls freely from the very next tick', async () => {
  const { world, sheet } = await hanging({ damping: 0, aero: 0 });
  const slope = (x) => 1.33 + 0.3 * x;
  const before = points(sheet.particles());
  sheet.cut([-9, slope(-9), -9], [-9, slope(-9), 9], [9, slope(9), 0]);
  world.step(60);
  for (const [index, [, y]] of points(sheet.particles()).entries()) {
    const [startX, startY] = before[index];
    expect(startY - y).toBeCloseTo(startY < slope(startX) ? 9.81 / 2 : 0, 1);
  }
});

test('a level cut breaks just the links that cross it, and says so once for each yarn', async () => {
  const { world, sheet } = await hanging();
  const events = [];
  const stop = sheet.on('break', (event) => events.push(event));
  sheet.cut(...levelBlade(1.52));
  world.step();
  // Down, two diagonals, and two apart from either of two rows.
  expect(sheet.metrics().brokenLinks).toBe(SIDE + 2 * (SIDE - 1) + 2 * SIDE);
  expect(events).toHaveLength(2 * SIDE - 1);
  for (const { particles, position } of events) {
    expect(particles.map((particle) => Math.floor(particle / SIDE))).toEqual([9, 10]);
    expect(position[1]).toBeCloseTo(1.52, 5);
  }
  stop();
  sheet.cut(...levelBlade(1.82));
  world.step();
  expect(events).toHaveLength(2 * SIDE - 1);
});

test('the surface opens along the stroke with all its area, its UVs and its normals', async () => {
  const { world, sheet } = await hanging({ damping: 0, aero: 0 });
  sheet.cut(...levelBlade(1.512));
  world.step(30);
  expect(totalArea(sheet)).toBeCloseTo(1, 2);
  expect(longestSide(sheet)).toBeLessThan(1.5 * SPACING);
  const { positions, normals, uvs, indices, origin } = sheet.mesh;
  const heights = [];
  for (const vertex of new Set(indices)) {
    const [x, y] = point(positions, vertex);
    expect(uvs[2 * vertex]).toBeCloseTo(x + origin[0], 2);
    expect(dot(point(normals, vertex), [0, 0, 1])).toBeCloseTo(1, 3);
    if (y + origin[1] < 1.3) continue;
    expect(uvs[2 * vertex + 1]).toBeCloseTo(y + origin[1] - 1, 2);
    heights.push(y + origin[1]);
  }
  expect(least(heights)).toBeCloseTo(1.512, 2);
  for (const triangle of trianglesOf(sheet)) expect(areaOf(triangle)[2]).toBeGreaterThan(0);
});

test('cloth sags round a wound, and the tethers that go round it come back', async () => {
  const lowest = async (tethers) => {
    const { world, sheet } = await hanging({
      tethers,
      inextensible: false,
      substeps: 2,
      damping: 3,
      compliance: { stretch: 3, shear: 30, bend: 30 },
    });
    sheet.cut(...levelBlade(1.72, 0.6));
    world.step(240);
    return [SIDE * (SIDE - 1), SIDE * SIDE - 1].map(
      (corner) => point(sheet.particles(), corner)[1],
    );
  };
  const [cutSide, wholeSide] = await lowest(true);
  expect(wholeSide).toBeGreaterThan(0.99);
  expect(cutSide).toBeLessThan(0.93);
  // The way round the tip of the cut, from the pin above it.
  expect(cutSide).toBeGreaterThan(2 - 0.3 - Math.hypot(0.65, 0.7) - 0.03);
  expect((await lowest(false))[1]).toBeLessThan(0.95);
});

test('a link breaks at its tearStrain and not before', async () => {
  for (const [reach, broken] of [
    [1.48, false],
    [1.52, true],
  ]) {
    const world = await createWorld({ gravity: [0, 0, 0] });
    const sheet = world.addSheet({
      columns: 2,
      rows: 2,
      position: [0, 2, 0],
      pins: [0, 1, 2, 3],
      tearStrain: 0.5,
    });
    sheet.pin(1, [reach, 2, 0]);
    sheet.pin(3, [reach, 1, 0]);
    world.step(2);
    expect(sheet.metrics().brokenLinks > 0).toBe(broken);
  }
});

test('a rip runs from a nick across cloth that would have borne the load whole', async () => {
  const bottomAfter = async (nicked) => {
    const { world, sheet } = await hanging(
      { tearStrain: 0.25, tethers: false, compliance: { stretch: 0.05, bend: 5 } },
      { gravity: [0, 0, 0] },
    );
    if (nicked) sheet.cut(...levelBlade(1.52, 0.22));
    for (let tick = 1; tick <= 120; tick++) {
      for (const column of range(SIDE))
        sheet.pin(SIDE * (SIDE - 1) + column, [column * SPACING, 1 - (0.14 * tick) / 120, 0]);
      world.step();
    }
    for (const column of range(SIDE)) sheet.unpin(SIDE * (SIDE - 1) + column);
    world.setGravity([0, -9.81, 0]);
    world.step(120);
    // The middle of the hem, because a rip may slant and leave a corner behind.
    return point(sheet.particles(), SIDE * SIDE - (SIDE + 1) / 2)[1];
  };
  expect(await bottomAfter(false)).toBeGreaterThan(0.9);
  expect(await bottomAfter(true)).toBeLessThan(0);
});

test('shredding every link leaves finite numbers and valid buffers, and a reset repairs it', async () => {
  const { world, sheet } = await hanging({ selfCollision: true }, { floor: 0, wind: [0, 0, 2] });
  const whole = { hash: world.hash(), indices: [...sheet.mesh.indices] };
  world.step(30);
  const played = world.hash();
  world.reset();
  for (const line of range(SIDE - 1)) {
    const x = (line + 0.5) * SPACING;
    sheet.cut(...levelBlade(1 + x));
    sheet.cut([x, -99, -99], [x, -99, 99], [x, 99, 0]);
  }
  world.step(120);
  const { links, brokenLinks } = sheet.metrics();
  expect(brokenLinks).toBe(links);
  checkValid(sheet);
  expect(sheet.mesh.indices).toHaveLength(0);

  world.reset();
  expect({ hash: world.hash(), indices: [...sheet.mesh.indices] }).toEqual(whole);
  world.step(30);
  expect(world.hash()).toBe(played);
});

test.each([1, 2, 3])(
  'random slashes %i leave no slivers, and nothing that hangs on to a free piece',
  async (seed) => {
    const random = seededRandom(seed);
    const { world, sheet } = await hanging({ aero: 0 });
    for (let slash = 0; slash < 6; slash++) {
      const somewhere = () => [3 * random() - 1, 3 * random(), -5];
      sheet.cut([0.5, 1.5, 5], somewhere(), somewhere());
    }
    sheet.cut(...levelBlade(1.91));
    world.step(90);
    expect(longestSide(sheet)).toBeLessThan(2.5 * SPACING);
    expect(
      most(
        points(sheet.particles())
          .slice(2 * SIDE)
          .map(([, y]) => y),
      ),
    ).toBeLessThan(-5);
  },
);

test.each([1, 2, 3])(
  'after any cuts and rips, nothing hangs by one particle (seed %i)',
  async (seed) => {
    const { world, sheet } = await hanging({ tearStrain: 0.3 });
    const corners = [...sheet.mesh.indices];
    const key = (a, b) => String([Math.min(a, b), Math.max(a, b)]);
    const broken = new Set();
    sheet.on('break', ({ particles }) => broken.add(key(...particles)));
    const random = seededRandom(seed);
    for (const _ of range(25)) {
      const [x, y] = [random(), 1 + random()];
      sheet.cut([x, y, 1], [x, y, -1], [x + 0.5 * (random() - 0.5), y + 0.5 * (random() - 0.5), 0]);
    }
    sheet.grab(SIDE * 8 + 10, [0.5, 0, 1]);
    world.step(40);
    expect(broken.size).toBeGreaterThan(150);

    // Round a particle, an open fan has one more edge than it has triangles, and a closed one as many.
    const around = range(SIDE * SIDE).map(() => ({ triangles: 0, edges: new Set() }));
    for (let first = 0; first < corners.length; first += 3) {
      const [a, b, c] = corners.slice(first, first + 3);
      if ([key(a, b), key(b, c), key(c, a)].some((edge) => broken.has(edge))) continue;
      for (const [own, ...others] of [
        [a, b, c],
        [b, c, a],
        [c, a, b],
      ]) {
        around[own].triangles++;
        for (const other of others) around[own].edges.add(other);
      }
    }
    expect(most(around.map(({ edges, triangles }) => edges.size - triangles))).toBe(1);
  },
);
