import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import {
  distance,
  least,
  line,
  points,
  range,
  SMALL,
  seededRandom,
  sheetOver,
} from '../support.js';

const BODIES = {
  sheet: (world) => world.addSheet(sheetOver(12, 0.6, 1.2)),
  rope: (world) =>
    world.addRope({ controlPoints: line([-0.3, 1.2, 0], [0.3, 1.2, 0]), prewarm: false }),
  ghost: (world) => world.addGhost(SMALL),
};

test.each(Object.keys(BODIES))(
  "a %s's points and its nearest agree with brute force",
  async (kind) => {
    const world = await createWorld();
    const body = BODIES[kind](world);
    world.step(40);
    const all = points(body.particles());
    expect(all).toHaveLength(body.pointCount);
    expect(range(body.pointCount).map((index) => [...body.pointAt(index)])).toEqual(all);
    const random = seededRandom(3);
    for (const place of range(20).map(() => range(3).map(() => 4 * random() - 2))) {
      const { index } = body.nearest(place);
      expect(distance(all[index], place)).toBeCloseTo(
        least(all.map((each) => distance(each, place))),
        5,
      );
    }
    expect(() => body.pointAt(body.pointCount)).toThrow(/must be/);
    expect(() => body.nearest([0, 0])).toThrow(/must be/);
    body.dispose();
    expect(() => body.pointAt(0)).toThrow(/disposed/);
  },
);

test.each(['sheet', 'rope'])('a %s says what it lands on, where, and only then', async (kind) => {
  const world = await createWorld();
  const table = world.addCollider({ shape: 'box', size: [2, 0.5, 2], position: [0, 0.25, 0] });
  const body = BODIES[kind](world);
  const heard = [];
  body.on('collision', (event) => heard.push(event));
  world.step(15);
  expect(heard).toEqual([]);
  world.step(165);
  expect(heard.length).toBeGreaterThan(0);
  for (const { collider, index, position } of heard) {
    expect(collider).toBe(table);
    expect(index).toBeLessThan(body.pointCount);
    expect(position[1]).toBeCloseTo(0.5, 1);
  }
  const count = heard.length;
  world.step(60);
  expect(heard).toHaveLength(count);
});

test('a ghost says what it bumps into, and a curtain says that it was the ghost', async () => {
  const world = await createWorld();
  const curtain = world.addSheet({
    columns: 12,
    rows: 12,
    position: [-0.5, 2, 2],
    pins: range(12),
  });
  const wall = world.addCollider({ shape: 'box', size: [9, 4, 0.2], position: [0, 2, 5] });
  const ghost = BODIES.ghost(world);
  const met = [ghost, curtain].map((body) => {
    const others = new Set();
    body.on('collision', ({ collider }) => others.add(collider));
    return others;
  });
  ghost.steer(0, 1);
  world.step(240);
  expect([met[0].has(curtain), met[0].has(wall)]).toEqual([true, true]);
  expect([met[1].has(ghost), met[1].has(wall)]).toEqual([true, false]);
});
