import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { beforeAll, expect, test } from 'vitest';
import { ropeDefinition } from '../../web/demo/rope/definition.js';
import { RapierCoupling } from '../../web/rapier/index.js';
import { Playback } from '../../web/replay/playback.js';
import { createWorld } from '../../web/sim/index.js';
import { distance, line, most, range } from '../support.js';

const { ColliderDesc, RigidBodyDesc } = RAPIER;
const G = 9.81;
beforeAll(() => RAPIER.init());

async function coupledWorlds(gravity = -G) {
  const world = await createWorld({ floor: null, gravity: [0, gravity, 0] });
  const rapier = new RAPIER.World({ x: 0, y: gravity, z: 0 });
  const addBody = (shape, place, description = RigidBodyDesc.dynamic()) => {
    const body = rapier.createRigidBody(description.setTranslation(...place));
    rapier.createCollider(shape, body);
    return body;
  };
  const hang = (from, to, options = {}) =>
    world.addRope({
      controlPoints: line(from, to),
      stretchiness: 0,
      mass: 0.001,
      pins: [{ at: 0 }, { at: 1, mode: 'force', ...options }],
    });
  return { world, rapier, coupling: new RapierCoupling(world, rapier), addBody, hang };
}

test.each([1, 200])(
  'a weight of %i kg hangs still, and loads the pin with its weight',
  async (mass) => {
    const { world, coupling, addBody, hang } = await coupledWorlds();
    const rope = hang([0, 0, 0], [0, -2, 0]);
    const cube = addBody(ColliderDesc.cuboid(0.2, 0.2, 0.2).setMass(mass), [0, -2.2, 0]);
    coupling.attach(rope.pins[1], cube);
    world.step(120);
    expect(rope.pins[0].force[1] / (-mass * G)).toBeCloseTo(1, 2);
    expect(cube.translation().y).toBeCloseTo(-2.2, 2);
    expect(rope.pins[1].position[1]).toBeCloseTo(cube.translation().y + 0.2, 5);
    rope.breakAt(0.5);
    world.step(30);
    expect(cube.linvel().y).toBeCloseTo(-G / 2, 1);
  },
);

test('forceScale scales what the body feels', async () => {
  const { world, coupling, addBody, hang } = await coupledWorlds();
  const rope = hang([0, 0, 0], [0, -2, 0], { forceScale: 4 });
  coupling.attach(rope.pins[1], addBody(ColliderDesc.ball(0.2).setMass(8), [0, -2, 0]));
  world.step(120);
  expect(rope.pins[0].force[1] / (-2 * G)).toBeCloseTo(1, 2);
});

test('a plank held at each corner acts as heavy as it is, and stays calm after a knock', async () => {
  const { world, coupling, addBody, hang } = await coupledWorlds();
  const plank = addBody(ColliderDesc.cuboid(0.5, 0.02, 0.2).setMass(6), [0, -1, 0]);
  const ropes = [-0.5, 0.5].flatMap((x) => [-0.2, 0.2].map((z) => hang([x, 0, z], [x, -1, z])));
  for (const rope of ropes) coupling.attach(rope.pins[1], plank);
  plank.applyImpulseAtPoint({ x: 0, y: -3, z: 0 }, { x: 0.4, y: -1, z: 0.1 }, true);
  world.step(400);
  expect(ropes.reduce((sum, rope) => sum + rope.pins[0].force[1], 0) / (-6 * G)).toBeCloseTo(
    1,
    1.5,
  );
  expect(Math.abs(plank.linvel().y)).toBeLessThan(0.01);
  expect(plank.translation().y).toBeCloseTo(-1, 2);
});

test('a static pin rides on its body, and a kinematic one carries its body', async () => {
  const { world, coupling, addBody } = await coupledWorlds();
  const rope = world.addRope({
    controlPoints: line([0, 0, 0], [0, -1, 0]),
    pins: [{ at: 0 }, { at: 1, mode: 'kinematic' }],
  });
  const cart = addBody(
    ColliderDesc.ball(0.1),
    [0, 0, 0],
    RigidBodyDesc.kinematicVelocityBased().setLinvel(1, 0, 0),
  );
  const lamp = addBody(ColliderDesc.ball(0.1), [0, 0, 0], RigidBodyDesc.kinematicPositionBased());
  coupling.attach(rope.pins[0], cart);
  coupling.attach(rope.pins[1], lamp, [0, 0, 0]);
  world.step(60);
  expect(distance(rope.pointAt(0), [1, 0, 0])).toBeLessThan(1e-4);
  expect(distance(Object.values(lamp.translation()), rope.pointAt(10))).toBeLessThan(1e-4);
});

test.each([
  ['ball', () => ColliderDesc.ball(0.3)],
  ['cylinder', () => ColliderDesc.cylinder(0.3, 0.3)],
])('a rope and a %s that meet keep their momentum', async (_name, shape) => {
  const { world, addBody } = await coupledWorlds(0);
  const rope = world.addRope({
    controlPoints: line([-1, 0, 0], [1, 0, 0]),
    mass: 1,
    stretchiness: 0.1,
    damping: 0,
    prewarm: false,
  });
  const body = addBody(shape().setMass(2), [0, 0, -1], RigidBodyDesc.dynamic().setLinvel(0, 0, 2));
  const bumped = new Set();
  rope.on('collision', ({ collider }) => bumped.add(collider));
  world.step(50);
  const before = rope.particles();
  world.step();
  const momenta = range(21).map(
    (index) => 60 * (rope.pointAt(index)[2] - before[3 * index + 2]) * (index % 20 ? 0.1 : 0.05),
  );
  const ropeMomentum = momenta.reduce((a, b) => a + b);
  expect(ropeMomentum).toBeGreaterThan(1);
  expect(ropeMomentum + 2 * body.linvel().z).toBeCloseTo(4, 1);
  expect([...bumped]).toEqual([body.collider(0)]);
});

test('it skips sensors and its ignore list, which can be replaced', async () => {
  const { world, addBody } = await coupledWorlds();
  const slab = (y) => addBody(ColliderDesc.cuboid(2, 0.1, 2), [0, y, 0], RigidBodyDesc.fixed());
  slab(-0.5).collider(0).setSensor(true);
  const [ignored, last] = [slab(-1), slab(-1.5)];
  const rope = world.addRope({
    controlPoints: line([-1, 0, 0], [1, 0, 0]),
    prewarm: false,
    ignore: [ignored],
  });
  world.step(90);
  expect(rope.pointAt(5)[1]).toBeCloseTo(-1.375, 2);
  rope.ignore([last.collider(0)]);
  world.step(30);
  expect(rope.pointAt(5)[1]).toBeLessThan(-2);
});

test('a body that is removed lets its pin go', async () => {
  const { world, rapier, coupling, addBody, hang } = await coupledWorlds();
  const rope = hang([0, 0, 0], [1, 0, 0]);
  const body = addBody(ColliderDesc.ball(0.1), [1, 0, 0]);
  coupling.attach(rope.pins[1], body);
  world.step(5);
  rapier.removeRigidBody(body);
  world.step(5);
  expect(rope.pins).toHaveLength(1);
  expect(() => coupling.attach(rope.pins[0], body)).toThrow(/rigid body/);
});

test.each([
  [10, { sag: 0.8, speed: 0.3 }],
  [30, { sag: 1, speed: 0.5 }],
])('the bridge carries cubes of %i kg, and calms down when they stop', async (cubeMass, limit) => {
  const play = await Playback.start(ropeDefinition, {
    ...ropeDefinition.defaultRoute,
    events: [],
    settings: { cubeMass },
  });
  const watch = (ticks) =>
    range(ticks).map(() => {
      play.step();
      return ropeDefinition.measure(play.instance);
    });
  expect(most(watch(480).map(({ sag }) => sag))).toBeLessThan(limit.sag);
  play.act({ tune: { rain: false } });
  const last = watch(420).slice(-60);
  expect(most(last.map(({ plankSpeed }) => plankSpeed))).toBeLessThan(limit.speed);
  expect(last.at(-1).brokenLinks).toBe(0);
  expect(play.instance.ropes[0].pins).toHaveLength(2 + 2 * play.instance.planks.length);
});

test('with no snapping, cubes of 100 kg part ties and no rope, and the bridge calms down', async () => {
  const play = await Playback.start(ropeDefinition, {
    ...ropeDefinition.defaultRoute,
    events: [],
    settings: { cubeMass: 100, snapping: false },
  });
  const ties = () => play.instance.ropes[0].pins.length + play.instance.ropes[1].pins.length;
  const whole = ties();
  play.world.step(480);
  play.act({ tune: { rain: false } });
  play.world.step(360);
  const last = range(60).map(() => play.step() ?? ropeDefinition.measure(play.instance));
  expect(most(last.map(({ plankSpeed }) => plankSpeed))).toBeLessThan(1);
  expect(ties()).toBeLessThan(whole);
  expect(last.at(-1).brokenLinks).toBe(0);
});
