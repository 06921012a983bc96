// The counter that the contact tests rely on, held to three.js's own ray and triangle.
import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { gridIndices, piercings, segmentsBetween } from '../crossings.js';
import { checkUncrossed } from '../soak/checks.js';
import { range, seededRandom } from '../support.js';

function byBruteForce(segments, { positions, indices }) {
  const at = (flat, vertex) => new Vector3().fromArray(flat, 3 * vertex);
  const triangles = range(indices.length / 3).map((face) =>
    range(3).map((corner) => at(positions, indices[3 * face + corner])),
  );
  return range(segments.length / 6).flatMap((segment) => {
    const [from, to] = [at(segments, 2 * segment), at(segments, 2 * segment + 1)];
    const ray = new Ray(from).lookAt(to);
    return triangles.filter(
      (corners) =>
        ray.intersectTriangle(...corners, false, new Vector3())?.distanceTo(from) <
        to.distanceTo(from),
    );
  }).length;
}

test.each([1, 2, 3, 4])('it counts what brute force counts, in crumpled cloth %i', (seed) => {
  const random = seededRandom(seed);
  const cloth = {
    positions: range(400).flatMap((at) => [
      (at % 20) + seed * random(),
      at / 20 + random(),
      seed * random(),
    ]),
    indices: gridIndices({ rows: 20, columns: 20 }),
  };
  const segments = range(150).flatMap(() => {
    const [x, y] = [20 * random(), 20 * random()];
    return [x, y, -1, x + 3 * random(), y - 3 * random(), seed * random()];
  });
  const ends = range(150).map((segment) => [2 * segment, 2 * segment + 1]);
  const expected = byBruteForce(segments, cloth);
  expect(expected).toBeGreaterThan(30);
  expect(piercings(segmentsBetween(segments, ends), cloth)).toBe(expected);
});

test('a strip that is folded does not cross itself, and one that is looped does', () => {
  const strip = (...path) => ({
    positions: [0, 1].flatMap((row) => path.flatMap(([x, y], i) => [x, y, row + 0.07 * i])),
    indices: gridIndices({ rows: 2, columns: 4 }),
  });
  expect(piercings(strip([0, 0], [1, 0], [1, 1], [0, 1]))).toBe(0);
  expect(piercings(strip([0, 0], [1, 1], [1, 0], [0, 1]))).toBeGreaterThan(0);
});

test('the soak refuses cloth that is left crossing cloth that it should meet', async () => {
  const world = await createWorld();
  const meeting = (body) => ({ body, selfCollision: true, bodyCollision: true });
  const ghost = meeting(world.addGhost({ rings: 15, segments: 32 }));
  const level = meeting(world.addSheet({ position: [-0.5, 0.8, -0.5], orientation: 'horizontal' }));
  expect(() => checkUncrossed([ghost, level])).toThrow(/crossings of other cloth/);
  checkUncrossed([ghost, { ...level, bodyCollision: false }]);

  const heap = meeting(world.addSheet({ position: [5, 1.2, 0], selfCollision: false }));
  world.setWind([0.1, 0, 0.3]);
  world.step(90);
  expect(() => checkUncrossed([heap])).toThrow(/crossings of itself/);
  checkUncrossed([{ ...heap, selfCollision: false }]);
});
