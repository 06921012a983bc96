// Placing a ghost, sizing it, and telling it where to go, where to look and what face to make.
import { Group, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { EXPRESSIONS } from '../../web/sim/ghost.js';
import { createWorld } from '../../web/sim/index.js';
import { GhostMesh } from '../../web/three/index.js';
import { along, distance, least, mean, minus, most, points, range, SMALL } from '../support.js';

async function start(options, worldOptions) {
  const world = await createWorld(worldOptions);
  const ghost = world.addGhost({ ...SMALL, ...options });
  /** What `read` gives after each of so many ticks. */
  const watch = (ticks, read) =>
    range(ticks).map(() => {
      world.step();
      return read();
    });
  return { world, ghost, watch };
}

const angleBetween = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b)));

test.each([0.2, 1, 4])('a ghost of scale %f stays where it is put, at its size', async (scale) => {
  const { world, ghost } = await start({ position: [3, 5, -2], yaw: -2, scale, solid: false });
  world.step(120);
  expect(distance(ghost.position, [3, 5, -2])).toBeLessThan(1e-6);
  expect(ghost.yaw).toBeCloseTo(-2, 5);
  expect(ghost.metrics().headRadius).toBeCloseTo(0.42 * scale, 5);
  const heights = along(ghost, 1);
  expect((most(heights) - least(heights)) / scale).toBeCloseTo(1.6, 1);
  expect(Math.abs((least(heights) - 5) / scale - 0.25)).toBeLessThan(0.1);
  expect(ghost.metrics().stretchMean).toBeLessThan(0.002);
});

test('a ghost of a quarter the size does the same in half the time, as under one gravity it must', async () => {
  const [large, small] = await Promise.all(
    [1, 0.25].map(async (scale) => {
      const { ghost, watch } = await start({ scale });
      const ticks = (seconds) => 60 * seconds * Math.sqrt(scale);
      ghost.steer(1, 0);
      const dash = watch(ticks(2), () => ghost.metrics()).slice(ticks(1));
      ghost.steer(0, 0);
      ghost.hop();
      const hop = watch(ticks(2), () => ghost.metrics());
      return {
        way: ghost.position[0] / scale,
        lag: mean(dash.map(({ hemLag }) => hemLag)) / scale,
        top: most(hop.map(({ position }) => position[1])) / scale,
        flight: hop.filter(({ grounded }) => !grounded).length / ticks(1),
      };
    }),
  );
  for (const name of ['way', 'lag', 'top'])
    expect(small[name] / large[name], name).toBeCloseTo(1, 1);
  // The push off the ground takes five ticks at any size.
  expect(Math.abs(small.flight / large.flight - 1)).toBeLessThan(0.15);
});

test('place moves and turns the cloth whole, and the ghost carries on from there', async () => {
  const { world, ghost } = await start({ yaw: Math.PI / 2, solid: false });
  ghost.steer(1, 0);
  world.step(60);
  const local = () => points(ghost.particles()).map((place) => minus(place, ghost.position));
  const before = local();
  ghost.place([100, 7, -50], Math.PI);
  expect(ghost.position).toEqual([100, 7, -50]);
  const errors = local().map(([x, y, z], index) => distance([-z, y, x], before[index]));
  expect(most(errors)).toBeLessThan(1e-4);
  ghost.steer(0, -1);
  world.step(30);
  expect(distance(ghost.position, [100, 7, -51.6])).toBeLessThan(0.05);
  expect(ghost.metrics().stretchMean).toBeLessThan(0.002);
});

test('a ghost that is made or placed under the floor is on it', async () => {
  const world = await createWorld({ floor: -1 });
  const ghost = world.addGhost({ rings: 12, segments: 16, position: [2, -9, 0] });
  expect(ghost.position).toEqual([2, -1, 0]);
  ghost.place([0, -63, 5]);
  expect(ghost.position).toEqual([0, -1, 5]);
});

describe('goTo', () => {
  test.each([
    [{}, 0.1],
    [{}, 9],
    [{ scale: 0.2 }, 2],
    [{ scale: 4 }, 9],
    [{ maxSpeed: 8, accelTime: 1.5 }, 9],
  ])('with %j, stops %f m away without overshooting', async (options, way) => {
    const { ghost, watch } = await start({ rings: 12, segments: 16, ...options });
    ghost.goTo([-0.6 * way, 30, 0.8 * way]);
    const gone = watch(600, () => Math.hypot(...ghost.position));
    expect(most(gone)).toBeLessThan(way + 0.01);
    expect(distance(ghost.position, [-0.6 * way, 0, 0.8 * way])).toBeLessThan(0.02);
  });

  test('is held until steer or null', async () => {
    const { world, ghost } = await start({ rings: 12, segments: 16 });
    ghost.goTo([1, 0, 0]);
    ghost.place([-3, 0, 0]);
    world.step(240);
    expect(ghost.position[0]).toBeCloseTo(1, 1);
    ghost.steer(0, 1);
    world.step(60);
    expect(ghost.position[2]).toBeGreaterThan(2);
    ghost.goTo([50, 0, 0]);
    world.step(30);
    ghost.goTo(null);
    world.step(90);
    expect(ghost.metrics().speed).toBeLessThan(0.01);
  });
});

test.each([0.25, 1.5, -3])(
  'told to look %f rad round, it turns only as far as its eyes need',
  async (bearing) => {
    const { world, ghost } = await start({ yaw: 0 });
    ghost.lookAt([9 * Math.sin(bearing), 4, 9 * Math.cos(bearing)]);
    world.step(150);
    expect(angleBetween(ghost.yaw, bearing)).toBeLessThan(0.5);
    if (bearing === 0.25) expect(ghost.yaw).toBeCloseTo(0, 5);
    const left = Math.sin(bearing - ghost.yaw);
    if (Math.abs(left) > 0.05) expect(ghost.face.lookAcross / left).toBeGreaterThan(0.4);
    expect(ghost.face.lookUp).toBeGreaterThan(0.05);
    expect(distance(ghost.position, [0, 0, 0])).toBeLessThan(1e-6);
  },
);

test('each expression is its own, is blended into, blinks, and outlasts a hop', async () => {
  const { ghost, watch } = await start({ rings: 12, segments: 16 });
  const shapes = EXPRESSIONS.map((name) => {
    const before = ghost.face;
    ghost.express(name);
    const faces = [before, ...watch(120, () => ghost.face)];
    const jumps = faces.slice(1).map(({ tilt }, tick) => Math.abs(tilt - faces[tick].tilt));
    const last = faces.at(-1);
    expect(most(jumps)).toBeLessThanOrEqual(0.3 * Math.abs(last.tilt - before.tilt));
    ghost.hop();
    const held = watch(600, () => ghost.face);
    const opens = held.map(({ open }) => open);
    expect(least(opens)).toBeLessThanOrEqual(0.2 * most(opens));
    expect(most(held.map(({ curve }) => Math.abs(curve - last.curve)))).toBeLessThan(0.01);
    return [most(opens), last.tilt, last.curve, last.width];
  });
  for (const [index, shape] of shapes.entries()) {
    for (const other of shapes.slice(0, index)) expect(distance(shape, other)).toBeGreaterThan(0.2);
  }
  ghost.express(null);
  expect(most(watch(60, () => ghost.face.open))).toBeGreaterThan(0.95);
});

test('bad directions are refused by name, and change nothing', async () => {
  const { world, ghost } = await start();
  const before = world.hash();
  for (const [call, message] of [
    [() => world.addGhost({ scale: 5 }), /scale must be .*0\.2 to 4/],
    [() => world.addGhost({ position: [0, 0] }), /position must be/],
    [() => world.addGhost({ yaw: Number.NaN }), /yaw must be/],
    [() => ghost.tune({ scale: 2 }), /"scale"/],
    [() => ghost.place([1, 0, 0], 'north'), /yaw must be/],
    [() => ghost.goTo(), /point must be/],
    [() => ghost.lookAt([0, Number.NaN, 0]), /point\[1\] must be/],
    [() => ghost.express('cross'), /"sleepy"/],
    [() => new GhostMesh(ghost, { eyes: { size: 0 } }), /eyes\.size must be/],
    [() => new GhostMesh(ghost, { eyes: { colour: 'red' } }), /among eyes: color/],
  ]) {
    expect(call).toThrow(message);
  }
  expect(world.hash()).toBe(before);
});

test.each([0.3, 2])('at scale %f a hat stays on the crown, between ticks too', async (scale) => {
  const { world, ghost } = await start({ scale, position: [40, 1, 0] });
  const mesh = new GhostMesh(ghost);
  const scene = new Group().add(mesh);
  ghost.steer(-1, 1);
  ghost.hop();
  for (const _ of range(150)) {
    world.advance(1 / 144);
    scene.updateMatrixWorld();
    const [back, front] = [0, 30].map((vertex) => mesh.getVertexPosition(vertex, new Vector3()));
    const crown = mesh.localToWorld(back.lerp(front, 0.5));
    const hat = mesh.head.localToWorld(new Vector3(0, 0.42, 0));
    expect(hat.distanceTo(crown)).toBeLessThan(0.015 * scale);
  }
  const facing = mesh.head.getWorldDirection(new Vector3());
  expect(Math.atan2(facing.x, facing.z)).toBeCloseTo(-Math.PI / 4, 1);
});
