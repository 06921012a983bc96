import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** By scene. The native tests read the same file. */
export const PINNED = Object.fromEntries(
  readFileSync(new URL('pinned-hashes.txt', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(' ')),
);

/** A quarter of the particles, for tests that are not about the default's figures. */
export const SMALL = { rings: 27, segments: 60 };

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The `index`th xyz of a flat array. */
export const point = (flat, index) => [...flat.subarray(3 * index, 3 * index + 3)];
export const minus = (a, b) => a.map((part, axis) => part - b[axis]);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** With a space in its name, as people's folders have. */
export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'cloth ghost '));

/** Numbers from 0 up to 1, by Park and Miller's generator. */
export function seededRandom(seed) {
  let state = 7919 * seed + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Each xyz of a flat array. */
export const points = (flat) =>
  Array.from({ length: flat.length / 3 }, (_, index) => point(flat, index));
export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const most = (values) => values.reduce((a, b) => Math.max(a, b));
export const least = (values) => values.reduce((a, b) => Math.min(a, b));

/** The corners of each triangle of a body's mesh, in the world. */
export function trianglesOf({ mesh: { positions, indices, origin } }) {
  const corner = (index) =>
    point(positions, indices[index]).map((part, axis) => part + origin[axis]);
  return range(indices.length / 3).map((triangle) =>
    [0, 1, 2].map((i) => corner(3 * triangle + i)),
  );
}

/** Along the front's normal, and as long as the area. */
export const areaOf = ([a, b, c]) => cross(minus(b, a), minus(c, a)).map((part) => part / 2);

/** Of the fastest particle over one more tick, in m/s. */
export function topSpeed(world, body) {
  const before = points(body.particles());
  world.step();
  return 60 * most(points(body.particles()).map((now, index) => distance(now, before[index])));
}

/** A blade in the level plane at height `y`, which reaches as far as `x` on the line z = 0. */
export const levelBlade = (y, x = 100) => [
  [x, y, -300],
  [x, y, 300],
  [-300, y, 0],
];

/** The control points of a straight rope. */
export const line = (from, to) => [{ position: from }, { position: to }];

/** For `addCloth`: n×n vertices, row by row down from (0, 2, 0). The native tests have the same. */
export function gridOfTriangles(n, spacing) {
  const corners = range(n * (n - 1)).filter((vertex) => vertex % n < n - 1);
  return {
    positions: range(n * n).flatMap((vertex) => [
      (vertex % n) * spacing,
      2 - Math.floor(vertex / n) * spacing,
      0,
    ]),
    indices: corners.flatMap((a) => [a, a + n, a + n + 1, a, a + n + 1, a + 1]),
  };
}
