// A rope's segments against solids.
import { BoxGeometry, CylinderGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { trianglesIn } from '../crossings.js';
import { along, line, most, range, topSpeed } from '../support.js';

const rod = (radius) => ({ shape: 'capsule', radius, length: 4, axis: [0, 0, 1] });
const loads = (...masses) => masses.map((load, at) => ({ at, mode: 'kinematic', load }));

test.each([
  ['a rod of 2 cm', 0, rod(0.02)],
  ['a rod of 2 cm', 10, rod(0.02)],
  ['a wire', 0, rod(0.001)],
  ['a rod of 5 mm', 50, rod(0.005)],
  [
    'a rod of triangles',
    2,
    { shape: 'mesh', ...trianglesIn(new CylinderGeometry(0.02, 0.02, 4, 6).rotateX(Math.PI / 2)) },
  ],
])(
  'a rope stays on %s with %i kg at each end, wherever its points fall',
  async (_name, load, collider) => {
    for (const offset of range(6).map((step) => 0.017 * step - 0.047)) {
      const world = await createWorld({ floor: null });
      world.addCollider({ ...collider, position: [offset, 0, 0], friction: 1 });
      const rope = world.addRope({
        controlPoints: line([-1, 0.055, 0], [1, 0.055, 0]),
        prewarm: false,
        damping: 5,
        pins: loads(load, load),
      });
      world.step(240);
      expect(most(along(rope, 1))).toBeGreaterThan(-0.03);
    }
  },
);

test.each([
  [2, true],
  [3.2, false],
])(
  'a rope over a post holds %f times the load by the capstan equation: %s',
  async (ratio, holds) => {
    // e to the power of 0.3 π is 2.57.
    const world = await createWorld({ floor: null });
    world.addCollider({ ...rod(0.3), friction: 0.3 });
    const bend = 0.325 * 0.5523;
    const rope = world.addRope({
      controlPoints: [
        { position: [-0.325, -1.5, 0] },
        { position: [-0.325, 0, 0], handleOut: [0, bend, 0] },
        { position: [0, 0.325, 0], handleIn: [-bend, 0, 0], handleOut: [bend, 0, 0] },
        { position: [0.325, 0, 0], handleIn: [0, bend, 0] },
        { position: [0.325, -1.5, 0] },
      ],
      spacing: 0.05,
      stretchiness: 0,
      prewarm: false,
      pins: loads(10, 10 * ratio),
    });
    world.step(90);
    expect(along(rope, 1).at(-1) > -1.6).toBe(holds);
  },
);

test.each([
  ['box', 0.5, { shape: 'box', size: [4, 0.2, 0.4] }],
  ['box', 200, { shape: 'box', size: [4, 0.2, 0.4] }],
  ['mesh', 10, { shape: 'mesh', ...trianglesIn(new BoxGeometry(4, 0.2, 0.4)) }],
])(
  'over the sharp edge of a %s, a rope hauls up %f kg and keeps its length',
  async (_name, load, collider) => {
    const world = await createWorld({ floor: null });
    world.addCollider({ ...collider, position: [-2, -0.1, 0] });
    const rope = world.addRope({
      controlPoints: [
        [-1.5, 0.027, 0],
        [0.027, 0.027, 0],
        [0.027, -2, 0],
      ].map((position) => ({ position })),
      pins: [{ at: 0 }, { at: 1, mode: 'kinematic', load }],
    });
    world.step(60);
    const [start, { length }] = [along(rope, 1).at(-1), rope.metrics()];
    for (const tick of range(240)) {
      rope.pins[0].moveTo([-2 + Math.cos((Math.PI * (tick + 1)) / 240) / 2, 0.027, 0]);
      world.step();
      expect(rope.metrics().length / length).toBeLessThan(1.005);
    }
    expect(along(rope, 1).at(-1) - start).toBeCloseTo(1, 1);
  },
);

test('a rope lies still in a groove, against both its sides', async () => {
  const world = await createWorld({ floor: null });
  for (const side of [-1, 1])
    world.addCollider({ shape: 'plane', normal: [0, 1, side], friction: 0 });
  const rope = world.addRope({
    controlPoints: line([-1, 0.2, 0.05], [1, 0.2, 0.05]),
    prewarm: false,
    damping: 5,
  });
  world.step(180);
  for (const y of along(rope, 1)) expect(y).toBeCloseTo(0.025 * Math.SQRT2, 3);
  expect(topSpeed(world, rope)).toBeLessThan(0.02);
});

test('a rope between two pins lets go of a solid that would take it further than it reaches', async () => {
  const world = await createWorld({ floor: null });
  const rope = world.addRope({
    controlPoints: line([-1, 0, 0], [1, 0, 0]),
    pins: [{ at: 0 }, { at: 1 }],
    damping: 2,
  });
  const lifter = world.addCollider({ ...rod(0.05), position: [0, -1, 0] });
  for (const tick of range(300)) {
    lifter.moveTo([0, Math.min(tick / 40 - 1, 4), 0]);
    world.step();
  }
  expect(rope.metrics().length).toBeLessThan(2.21);
});
