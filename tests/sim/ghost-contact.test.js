// A ghost among colliders: floating through them, and solid.
import { BoxGeometry, PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { trianglesIn } from '../crossings.js';
import { along, distance, least, most, range, SMALL } from '../support.js';

const box = (size, position) => ({ shape: 'box', size, position });
const boxOfTriangles = (size, position) => ({
  shape: 'mesh',
  ...trianglesIn(new BoxGeometry(...size)),
  position,
});

/** Steers for so many ticks, and returns the worst stretch on the way. */
function steer(world, ghost, [x, z], ticks) {
  ghost.steer(x, z);
  return most(
    range(ticks / 2).map(() => {
      world.step(2);
      return ghost.metrics().stretchMax;
    }),
  );
}

describe.each([0.3, 1])('at pace %f, a ghost leaves no strand in', (pace) => {
  test.each([
    ['a wall', box([1, 4, 10], [2, 2, 0])],
    ['a pane', box([0.01, 4, 10], [2, 2, 0])],
    ['a pillar', { shape: 'capsule', radius: 0.3, length: 4, position: [2, 2, 0] }],
    [
      'a rough pole',
      { shape: 'capsule', radius: 0.03, length: 4, position: [2, 2, 0.1], friction: 2 },
    ],
    ['a wall of triangles', boxOfTriangles([1, 4, 10], [2, 2, 0])],
    [
      'an open mesh',
      {
        shape: 'mesh',
        ...trianglesIn(new PlaneGeometry(10, 4).rotateY(Math.PI / 2)),
        position: [2, 2, 0],
      },
    ],
  ])('%s', async (_name, collider) => {
    const world = await createWorld();
    const ghost = world.addGhost({ ...SMALL, solid: false });
    world.addCollider(collider);
    expect(steer(world, ghost, [pace, 0], 120 / pace)).toBeLessThan(0.65);
    steer(world, ghost, [0, 0], 180);
    expect(ghost.metrics().position[0] - least(along(ghost, 0))).toBeLessThan(0.8);
  });
});

test('a ghost comes back whole from inside a plane', async () => {
  const world = await createWorld();
  const ghost = world.addGhost(SMALL);
  world.addCollider({ shape: 'plane', normal: [-1, 0, 0], position: [2, 0, 0] });
  expect(steer(world, ghost, [1, 0], 100)).toBeLessThan(0.65);
  steer(world, ghost, [-1, 0], 120);
  steer(world, ghost, [0, 0], 240);
  expect(ghost.metrics().stretchMax).toBeLessThan(0.05);
  expect(ghost.metrics().hemSpread).toBeLessThan(0.2);
});

describe.each([
  ['boxes', box],
  ['meshes', boxOfTriangles],
])('among %s, a solid ghost', (_name, make) => {
  async function among(...colliders) {
    const world = await createWorld();
    const ghost = world.addGhost({ ...SMALL, solid: true, bobHeight: 0 });
    for (const collider of colliders) world.addCollider(collider);
    const start = ghost.metrics().position[1];
    return { world, ghost, height: () => ghost.metrics().position[1] - start };
  }

  test('stops at a wall, slides along it, and comes to rest in a corner', async () => {
    const { world, ghost } = await among(
      make([0.3, 3, 20], [2.15, 1.5, 0]),
      make([20, 3, 0.3], [0, 1.5, 6.15]),
    );
    expect(steer(world, ghost, [1, 0], 120)).toBeLessThan(0.6);
    expect(ghost.metrics().speed).toBeLessThan(0.05);
    expect(most(along(ghost, 0))).toBeCloseTo(1.97, 1);
    steer(world, ghost, [1, 1], 60);
    expect(ghost.metrics().speed).toBeCloseTo(3.2 * Math.SQRT1_2, 1);
    steer(world, ghost, [1, 1], 180);
    const [x, , z] = ghost.metrics().position;
    expect([x.toFixed(2), z.toFixed(2)]).toEqual(['1.50', '5.50']);
  });

  test('hovers up stairs, and floats down from the top', async () => {
    const steps = range(6).map((step) =>
      make([6 - 0.3 * step, 0.2, 4], [4.5 + 0.15 * step, 0.2 * step + 0.1, 0]),
    );
    const { world, ghost, height } = await among(...steps);
    expect(steer(world, ghost, [1, 0], 120)).toBeLessThan(0.3);
    expect(height()).toBeCloseTo(1.2, 1);
    const heights = range(150).map(() => {
      world.step();
      return height();
    });
    expect(heights.at(-1)).toBeCloseTo(0, 2);
    expect(most(range(149).map((tick) => 60 * (heights[tick] - heights[tick + 1])))).toBeLessThan(
      2,
    );
  });

  test.each([
    [0.5, true],
    [0.8, true],
    [0.95, false],
    [1.2, false],
  ])('goes up a slope of %f rad: %s', async (angle, climbs) => {
    const rotation = [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
    const { world, ghost, height } = await among({ ...make([30, 0.01, 4], [2, 0, 0]), rotation });
    steer(world, ghost, [0.6, 0], 180);
    expect(height() > 1.2).toBe(climbs);
  });

  test('is stopped by a block, and can hop onto it', async () => {
    const { world, ghost, height } = await among(make([6, 0.7, 4], [5, 0.35, 0]));
    steer(world, ghost, [1, 0], 90);
    expect(ghost.metrics().position[0]).toBeLessThan(1.7);
    ghost.hop();
    steer(world, ghost, [1, 0], 50);
    steer(world, ghost, [0, 0], 90);
    expect(height()).toBeCloseTo(0.7, 2);
    ghost.tune({ solid: false });
    world.step(150);
    expect(height()).toBeCloseTo(0, 2);
  });

  test.each([2, 5, 15])('is pushed along by a thin wall at %i m/s', async (speed) => {
    const { world, ghost } = await among();
    const wall = world.addCollider(make([0.02, 3, 40], [-1.5, 1.5, 0]));
    for (const tick of range(90)) {
      wall.moveTo([-1.5 + (speed * (tick + 1)) / 60, 1.5, 0]);
      world.step();
    }
    expect(ghost.position[0] - (1.5 * speed - 1.5)).toBeCloseTo(0.51, 2);
  });

  test.each([
    [0.5, false],
    [0.7, false],
    [0.9, false],
    [1.3, true],
  ])('falls down a slot %f m wide: %s', async (width, falls) => {
    const sides = [-1, 1].map((side) => make([4, 3, 20], [side * (2 + width / 2), 1.5, 0]));
    const { world, ghost } = await among(...sides);
    ghost.place([-2, 3, 0]);
    ghost.goTo([0, 3, 0]);
    world.step(300);
    expect(ghost.position[1] < 2).toBe(falls);
    ghost.goTo([2, 3, 0]);
    world.step(240);
    expect(ghost.position[0] > 1.9).toBe(!falls);
  });

  test.each([3, 5])('queues at a wall with others, %i in all', async (count) => {
    const world = await createWorld();
    world.addCollider(make([0.1, 3, 20], [3, 1.5, 0]));
    const options = { rings: 15, segments: 32, solid: true, bodyCollision: true };
    const ghosts = range(count).map((place) =>
      world.addGhost({ ...options, position: [-1.5 * place, 0, 0] }),
    );
    for (const ghost of ghosts) ghost.steer(1, 0);
    for (const _ of range(200)) {
      world.step();
      const gaps = ghosts
        .slice(1)
        .map((ghost, ahead) => distance(ghost.position, ghosts[ahead].position));
      expect(least(gaps)).toBeGreaterThan(0.95);
    }
  });

  test('does not hop through a ceiling', async () => {
    const { world, ghost } = await among(make([6, 0.2, 6], [0, 2.2, 0]));
    ghost.hop();
    const tops = range(60).map(() => {
      world.step();
      return most(along(ghost, 1));
    });
    expect(most(tops)).toBeGreaterThan(1.95);
    expect(most(tops)).toBeLessThan(2.1);
  });
});

test('on open ground a solid ghost takes the path of any other', async () => {
  const [plain, solid] = await Promise.all(
    [false, true].map(async (solid) => {
      const world = await createWorld();
      const ghost = world.addGhost({ ...SMALL, solid });
      ghost.steer(1, 0.3);
      ghost.hop();
      return range(8).flatMap(() => {
        world.step(10);
        return ghost.metrics().position;
      });
    }),
  );
  for (const [index, part] of plain.entries()) expect(solid[index]).toBeCloseTo(part, 3);
});
