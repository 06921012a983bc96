// A mesh that is a grid of quads gets a sheet's links, however its vertices are listed.
import { CylinderGeometry, PlaneGeometry, RingGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { distance, meshOf, most, points, range, seededRandom } from '../support.js';

/** Stretch, shear and bend links. A tube has `rows` lines of `columns` particles along it. */
function linksOfGrid(rows, columns, isTube) {
  const down = (rowsApart) => (isTube ? rows : Math.max(0, rows - rowsApart));
  const across = rows * (2 * columns - 3);
  return across + (down(1) + down(2)) * columns + 2 * down(1) * (columns - 1);
}

function shuffled(list, random) {
  const keys = list.map(() => random());
  return range(list.length)
    .sort((a, b) => keys[a] - keys[b])
    .map((index) => list[index]);
}

/** The same surface with its vertices and triangles in a random order. `order` gives the old numbers. */
function scramble({ positions, indices }, random) {
  const order = shuffled(range(positions.length / 3), random);
  const triangles = points(Float64Array.from(indices));
  const rest = points(Float64Array.from(positions));
  return {
    order,
    positions: order.flatMap((vertex) => rest[vertex]),
    indices: shuffled(triangles, random).flatMap((each) => each.map((old) => order.indexOf(old))),
  };
}

test.each([
  ['plane', new PlaneGeometry(1, 2, 9, 30), linksOfGrid(31, 10)],
  ['plane of long cells', new PlaneGeometry(3, 0.2, 6, 8), linksOfGrid(9, 7)],
  ['single quad', new PlaneGeometry(), linksOfGrid(2, 2)],
  ['tube', new CylinderGeometry(0.3, 0.5, 1, 30, 9, true), linksOfGrid(30, 10, true)],
  ['band', new CylinderGeometry(0.3, 0.3, 0.2, 7, 1, true), linksOfGrid(7, 2, true)],
  ['flat ring', new RingGeometry(0.3, 1, 24, 8), linksOfGrid(24, 9, true)],
])(
  'a %s is found in any order, and keeps its vertices, UVs and pins',
  async (_name, geometry, links) => {
    const { order: _order, ...mesh } = scramble(meshOf(geometry), seededRandom(links));
    const uvs = Float32Array.from(range((2 * mesh.positions.length) / 3));
    const world = await createWorld({ floor: null, wind: [1, 0, 2] });
    const cloth = world.addCloth({ ...mesh, uvs, pins: [1] });
    const rest = points(Float64Array.from(mesh.positions));
    const moved = () => points(cloth.particles()).map((now, vertex) => distance(now, rest[vertex]));
    expect(cloth.metrics().links).toBe(links);
    expect(most(moved())).toBeLessThan(1e-6);
    world.step(30);
    expect(moved()[1]).toBeLessThan(1e-6);
    expect(most(moved())).toBeGreaterThan(0.1);
    expect(cloth.mesh.uvs).toEqual(uvs);
    expect([...cloth.mesh.indices]).toEqual(mesh.indices);
  },
);

test('a scrambled plane whose quads are split either way hangs as the sheet does', async () => {
  const [n, random] = [24, seededRandom(2)];
  const fabric = { damping: 4, bendingLength: 0.05, bodyCollision: false };
  const world = await createWorld({ floor: null, wind: [0, 0, 2] });
  const sheet = world.addSheet({ columns: n, rows: n, pins: range(n), ...fabric });
  const indices = range(n * (n - 1))
    .filter((a) => a % n < n - 1)
    .flatMap((a) =>
      random() < 0.5
        ? [a, a + n, a + n + 1, a, a + n + 1, a + 1]
        : [a, a + n, a + 1, a + 1, a + n, a + n + 1],
    );
  const { order, ...mesh } = scramble({ positions: sheet.particles(), indices }, random);
  const cloth = world.addCloth({
    ...mesh,
    pins: range(n).map((pin) => order.indexOf(pin)),
    ...fabric,
  });
  world.step(240);
  const expected = points(sheet.particles());
  expect(cloth.metrics().links).toBe(sheet.metrics().links);
  expect(expected.at(-1)[2]).toBeGreaterThan(0.3);
  const gaps = points(cloth.particles()).map((now, vertex) =>
    distance(now, expected[order[vertex]]),
  );
  expect(most(gaps)).toBeLessThan(0.02);
});

test('quads with a hole in them are no grid, and no link spans the hole', async () => {
  const { positions, indices } = meshOf(new PlaneGeometry(1, 1, 3, 3));
  const world = await createWorld();
  const cloth = world.addCloth({ positions, indices: [...indices].toSpliced(24, 6) });
  // There are 24 sides, two diagonals in each of 8 quads, and a bend link across 8 inner sides.
  expect(cloth.metrics().links).toBe(24 + 16 + 8);
});

test('a tube that is cut along its length opens out', async () => {
  const world = await createWorld({ floor: null });
  const mesh = meshOf(new CylinderGeometry(0.3, 0.3, 0.5, 30, 6, true).rotateX(Math.PI / 2));
  const top = range(7).map((ring) => 31 * ring + 15);
  const tube = world.addCloth({ ...mesh, pins: top, damping: 3, bendingLength: 0.01 });
  expect(points(tube.particles())[15][1]).toBeCloseTo(0.3);
  tube.cut([0, 0, -9], [0, 0, 9], [3, 3, 0]);
  world.step(240);
  // The longer side hangs straight down, by seven eighths of the way round.
  const drop = 0.3 + most(points(tube.particles()).map(([, y]) => -y));
  expect(drop / (2 * Math.PI * 0.3)).toBeCloseTo(7 / 8, 1);
});
