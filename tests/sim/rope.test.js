import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { checkValid } from '../soak/checks.js';
import {
  areaOf,
  distance,
  dot,
  least,
  line,
  minus,
  most,
  point,
  points,
  range,
  trianglesOf,
} from '../support.js';

const LEVEL = { controlPoints: line([0, 2, 0], [2, 2, 0]), prewarm: false };
const SPAN = { ...LEVEL, pins: [{ at: 0 }, { at: 1 }] };
const volumeOf = (rope) =>
  trianglesOf(rope).reduce((sum, each) => sum + dot(each[0], areaOf(each)) / 3, 0);

test('points are evenly spaced along the Bézier, in its own space', async () => {
  const world = await createWorld();
  const handle = 0.5523; // makes a quarter circle
  const rope = world.addRope({
    controlPoints: [
      { position: [1, 0, 0], handleOut: [0, handle, 0] },
      { position: [0, 1, 0], handleIn: [handle, 0, 0] },
    ],
    ...{
      position: [5, 1, 0],
      rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2],
      scale: 2,
      prewarm: false,
    },
  });
  expect(rope.metrics().restLength).toBeCloseTo(Math.PI, 2);
  expect(rope.pointCount).toBe(32);
  for (const [index, place] of points(rope.particles()).entries()) {
    const angle = ((Math.PI / 2) * index) / 31;
    expect(distance(place, [5, 1 + 2 * Math.sin(angle), -2 * Math.cos(angle)])).toBeLessThan(0.003);
  }
  expect([...rope.mesh.origin]).toEqual(rope.pointAt(0));
  expect(rope.indexAt(0.5)).toBe(16);
  expect(rope.nearest([5, 3.5, 0])).toEqual({ index: 31, distance: expect.closeTo(0.5, 2) });
});

test('a static pin is exactly on its goal, in the mesh too, between ticks and before any', async () => {
  const world = await createWorld();
  const rope = world.addRope({ ...LEVEL, caps: 'none', subdivisions: 1, profile: 4 });
  const pin = rope.addPin({ at: 0.5 });
  for (let frame = 0; frame < 40; frame++) {
    const goal = [1 + Math.sin(frame / 5), 2, frame / 20];
    pin.moveTo(goal);
    world.advance(1 / 144);
    const { positions, origin } = rope.mesh;
    const centre = [0, 1, 2].map(
      (axis) =>
        origin[axis] +
        range(4).reduce((sum, corner) => sum + point(positions, 50 + corner)[axis], 0) / 4,
    );
    expect(distance(centre, goal)).toBeLessThan(1e-5);
  }
  pin.moveTo([1, 2, 2]);
  world.step();
  expect(rope.pointAt(10)).toEqual([1, 2, 2]);
  pin.dispose();
  world.step(30);
  expect(rope.pointAt(10)[1]).toBeLessThan(1.8);
  expect(() => pin.moveTo([0, 0, 0])).toThrow(/disposed/);
});

test('the tube is closed and faces outwards, with its taper, caps, profile and twist', async () => {
  const world = await createWorld();
  const volume = (options) =>
    volumeOf(world.addRope({ ...LEVEL, profile: 64, taper: 0.2, ...options }));
  const cylinder = Math.PI * 0.01 * 2;
  expect(volume({ caps: 'flat' }) / cylinder).toBeCloseTo(1, 2);
  expect(volume({}) / (cylinder + (4 / 3) * Math.PI * 0.001)).toBeCloseTo(1, 1.8);
  expect(volume({ caps: [[0, 3]] }) / (cylinder + 2 * Math.PI * 0.001)).toBeCloseTo(1, 2);
  expect(volume({ caps: 'flat', taper: [0.2, 0] }) / (cylinder / 3)).toBeCloseTo(1, 2);
  const clockwise = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ];
  expect(volume({ caps: 'flat', profile: clockwise })).toBeCloseTo(0.2 * 0.2 * 2, 4);

  const { mesh } = world.addRope({ ...LEVEL, caps: 'none', subdivisions: 1, profile: 4, twist: 9 });
  expect(dot(point(mesh.normals, 0), point(mesh.normals, 5 * 5))).toBeCloseTo(Math.SQRT1_2, 4);
  expect([...mesh.uvs.slice(0, 2), ...mesh.uvs.slice(-2)]).toEqual([0, 0, 1, 1]);
});

test('its frames never flip, from ring to ring or from tick to tick', async () => {
  const world = await createWorld({ floor: null });
  const rope = world.addRope({
    ...LEVEL,
    caps: 'none',
    profile: 4,
    spacing: 0.05,
    pins: [{ at: 0 }],
  });
  const frames = () => points(rope.mesh.normals).filter((_, vertex) => vertex % 5 === 0);
  let before = frames();
  for (let tick = 0; tick < 300; tick++) {
    rope.pins[0].moveTo([0.3 * Math.sin(tick / 12), 2, 0.3 * (1 - Math.cos(tick / 9))]);
    world.step();
    const now = frames();
    expect(least(now.map((normal, ring) => dot(normal, before[ring])))).toBeGreaterThan(0);
    expect(least(now.slice(1).map((normal, ring) => dot(normal, now[ring])))).toBeGreaterThan(0);
    before = now;
  }
});

test.each([
  ['by index', (rope) => rope.break(7), 7],
  ['by place', (rope) => rope.breakAt(0.52), 10],
  ['by a blade', (rope) => rope.cut([0.35, 0, -1], [0.35, 0, 1], [0.35, 9, 0]), 3],
  ['at its start', (rope) => rope.breakAt(0), 0],
  ['at its end', (rope) => rope.breakAt(1), 19],
])('it breaks %s, parts, and says where', async (_how, sever, index) => {
  const world = await createWorld({ floor: null });
  const rope = world.addRope(SPAN);
  const created = world.hash();
  const events = [];
  rope.on('break', (event) => events.push(event));
  sever(rope);
  sever(rope);
  world.step(90);
  expect(events).toEqual([{ index }]);
  expect(distance(rope.pointAt(index), rope.pointAt(index + 1))).toBeGreaterThan(0.5);
  expect(most(trianglesOf(rope).map(([a, b]) => distance(a, b)))).toBeLessThan(0.1);
  checkValid(rope);
  world.reset();
  expect([world.hash(), rope.metrics().brokenLinks]).toEqual([created, 0]);
});

test('it snaps where its snap point is lowest, once a load takes it there', async () => {
  for (const [load, expected] of [
    [1, []],
    [4, [{ index: 14 }]],
  ]) {
    const world = await createWorld({ floor: null });
    const snapPoint = [
      [0, 2],
      [0.65, 2],
      [0.7, 0.4],
      [0.75, 2],
    ];
    const pins = [{ at: 0 }, { at: 1, mode: 'kinematic', load }];
    const rope = world.addRope({
      controlPoints: line([0, 0, 0], [0, -2, 0]),
      stretchiness: 0.1,
      stretchCompliance: 1e-3,
      snapPoint,
      pins,
    });
    const events = [];
    rope.on('break', (event) => events.push(event));
    expect(rope.metrics().brokenLinks).toBe(0); // not while it warms
    world.step(60);
    expect(events).toEqual(expected);
  }
});

test('it tells what it bumps, and passes through what it should', async () => {
  const bumps = async (choose) => {
    const world = await createWorld();
    const ball = world.addCollider({
      shape: 'sphere',
      radius: 0.4,
      position: [1, 1, 0],
      layers: 2,
    });
    const rope = world.addRope({ ...LEVEL, ...choose(ball) });
    const events = [];
    rope.on('collision', (event) =>
      events.push({ ...event, collider: event.collider === ball ? 'ball' : event.collider }),
    );
    world.step(50);
    return events;
  };
  const [first] = await bumps(() => ({ layers: 6 }));
  expect(first).toMatchObject({ index: 10, collider: 'ball' });
  expect(distance(first.position, [1, 1.425, 0])).toBeLessThan(0.01);
  const met = async (choose) => [...new Set((await bumps(choose)).map(({ collider }) => collider))];
  expect(await met(() => ({ layers: 1 }))).toEqual([null]);
  expect(await met((ball) => ({ ignore: [ball] }))).toEqual([null]);
  const pinned = (ball) => ({ pins: [{ at: 0, mode: 'kinematic', object: ball }] });
  expect(await met(pinned)).toEqual([null]);
  expect(await met((ball) => ({ ...pinned(ball), ignorePinned: false }))).toContain('ball');
  expect(await met(() => ({ collision: false }))).toEqual([]);
});

test('shared settings change every rope but in what one sets for itself', async () => {
  const world = await createWorld({ floor: null });
  const settings = world.shareRopeSettings({ bodyCollision: false });
  const ropes = [{}, {}, { stretchiness: 0.2 }].map((own) =>
    world.addRope({ ...SPAN, settings, ...own }),
  );
  const lengths = () => {
    world.step(120);
    return ropes.map((rope) => Number(rope.metrics().length.toFixed(2)));
  };
  expect(lengths()).toEqual([2, 2, 2.4]);
  expect(() => settings.tune({ stretchiness: (at) => (at > 0.4 && at < 0.6 ? -1 : 1) })).toThrow(
    /stretchiness\(0.45/,
  );
  settings.tune({ stretchiness: 0.5 });
  expect(lengths()).toEqual([3, 3, 2.4]);
  world.reset();
  expect(lengths()).toEqual([2, 2, 2.4]);
});

test('an edit waits for its rebuild, which keeps the pins; warming leaves the clock alone', async () => {
  const world = await createWorld({ floor: null });
  const rope = world.addRope(SPAN);
  rope.edit({ controlPoints: line([0, 2, 0], [3, 2, 0]) });
  const late = rope.addPin({ at: 0.5 });
  expect([rope.built, rope.pointCount]).toEqual([false, 21]);
  expect(() => rope.rebuild({ spacing: 0 })).toThrow(RangeError);
  rope.rebuild();
  expect([rope.built, rope.pointCount, late.index]).toEqual([true, 31, 15]);
  expect(minus(rope.pins[1].position, [3, 2, 0])).toEqual([0, 0, 0]);

  expect(rope.warm(0.1)).toBeCloseTo(0.1, 6);
  expect(rope.warm()).toBeLessThan(5);
  expect(world.ticks).toBe(0);
  world.step(5);
  expect(rope.metrics().speedMax).toBeLessThan(0.02);
});

test('pins too far apart stretch it evenly and calmly, and a repeated control point is harmless', async () => {
  const world = await createWorld();
  const taut = world.addRope({ ...LEVEL, pins: [{ at: 0 }, { at: 1, position: [5, 2, 0] }] });
  const doubled = world.addRope({
    controlPoints: [...line([0, 1, 0], [0, 1, 0]), ...line([1, 1, 0], [0, 1, 0])],
  });
  world.step(60);
  expect(taut.metrics().length).toBeCloseTo(5, 3);
  expect(taut.metrics().speedMax).toBeLessThan(0.01);
  expect(doubled.metrics().restLength).toBeCloseTo(2, 6);
  for (const rope of [taut, doubled]) checkValid(rope);
});
