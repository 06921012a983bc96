import { expect, test } from 'vitest';
import { distanceTo, findPath } from '../../web/demo/ghost/playground/paths.js';
import { least, range } from '../support.js';

const box = (x, z, halfX, halfZ) => ({ x, z, halfX, halfZ, top: 1 });

/** The least distance from any obstacle, along a path. */
function clearanceOf(points, obstacles) {
  const samples = points.slice(1).flatMap((to, leg) => {
    const from = points[leg];
    return range(101).map((step) => from.map((x, axis) => x + ((to[axis] - x) * step) / 100));
  });
  return least(samples.flatMap((point) => obstacles.map((each) => distanceTo(each, point))));
}

test('a path takes the shorter way round a wall, and has no corners in the open', () => {
  const wall = [box(0, 1, 0.1, 3)];
  expect(findPath([-3, 0, 0], [3, 0, 0], wall, 0.5).map(([, , z]) => Math.sign(z))).toEqual([
    -1, -1,
  ]);
  expect(findPath([-3, 0, 6], [3, 0, 6], wall, 0.5)).toEqual([]);
});

test('it goes through a gap that is wide enough, and round one that is not', () => {
  const walls = [box(0, 2.6, 0.1, 2), box(0, -2.6, 0.1, 2)];
  const [from, to] = [
    [-3, 0, 0],
    [3, 0, 0],
  ];
  expect(findPath(from, to, walls, 0.5)).toEqual([]);
  expect(clearanceOf([from, ...findPath(from, to, walls, 0.7), to], walls)).toBeGreaterThan(0.69);
});

test('it leads out of a dead end, from against its wall', () => {
  const walls = [box(1, 0, 0.1, 2), box(-1, 2, 2, 0.1), box(-1, -2, 2, 0.1)];
  const [from, to] = [
    [0.7, 0, 0],
    [4, 0, 0],
  ];
  expect(clearanceOf([from, ...findPath(from, to, walls, 0.5), to], walls)).toBeGreaterThan(0.19);
});
