// Grabs, pins and live tuning on a sheet.
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { distance, point, range, topSpeed } from '../support.js';

const CURTAIN = { columns: 21, rows: 21, position: [0, 2, 0], pins: range(21), damping: 1.5 };

test('two grabs each hold their point, and the cloth swings back when they let go', async () => {
  const world = await createWorld();
  const sheet = world.addSheet(CURTAIN);
  const grabs = [
    [420, [0.1, 1.4, 0.6]],
    [440, [0.9, 1.5, 0.5]],
  ];
  for (const grab of grabs) sheet.grab(...grab);
  world.step(90);
  for (const [particle, goal] of grabs)
    expect(distance(point(sheet.particles(), particle), goal)).toBeLessThan(0.03);
  sheet.release(420);
  world.step(120);
  expect(point(sheet.particles(), 420)[1]).toBeLessThan(1.15);
  expect(distance(point(sheet.particles(), 440), grabs[1][1])).toBeLessThan(0.03);
  sheet.release();
  world.step(600);
  expect(distance(point(sheet.particles(), 440), [1, 1, 0])).toBeLessThan(0.02);
  expect(topSpeed(world, sheet)).toBeLessThan(0.01);
});

test('a tug travels across the sheet as a wave', async () => {
  const world = await createWorld();
  const sheet = world.addSheet({ ...CURTAIN, columns: 41, width: 2, pins: range(41), damping: 0 });
  const bottom = 41 * 20;
  sheet.grab(bottom, [0, 1.1, 0.35]);
  const arrivals = [];
  for (let tick = 1; tick < 200; tick++) {
    world.step();
    for (const [place, column] of [5, 15, 28].entries()) {
      if (Math.abs(point(sheet.particles(), bottom + column)[2]) > 0.02) arrivals[place] ??= tick;
    }
  }
  expect(arrivals[0]).toBeLessThan(arrivals[1]);
  expect(arrivals[1]).toBeLessThan(arrivals[2]);
});

test('a grab cannot pull cloth that does not tear out of shape, and a seventeenth is refused', async () => {
  const world = await createWorld();
  const sheet = world.addSheet(CURTAIN);
  sheet.grab(430, [0.5, -50, 50]);
  world.step(60);
  expect(sheet.metrics().stretchMax).toBeLessThan(0.4);
  for (const particle of range(15)) sheet.grab(100 + particle, [0, 0, 0]);
  expect(() => sheet.grab(200, [0, 0, 0])).toThrow(/At most 16/);
});

test('pins move, come and go, and a reset puts them back', async () => {
  const world = await createWorld({ floor: null });
  const sheet = world.addSheet({ ...CURTAIN, pins: [0, 20] });
  const created = world.hash();
  sheet.pin(20, [0.7, 2.2, 0.1]);
  world.step();
  expect(distance(point(sheet.particles(), 20), [0.7, 2.2, 0.1])).toBeLessThan(1e-6);
  const corner = point(sheet.particles(), 440);
  sheet.pin(440);
  sheet.unpin(0);
  sheet.unpin(20);
  world.step(400);
  expect(distance(point(sheet.particles(), 440), corner)).toBeLessThan(1e-6);
  expect(point(sheet.particles(), 0)[1]).toBeLessThan(corner[1] - 1.2);
  world.reset();
  expect(world.hash()).toBe(created);
});

test('a new pin draws in cloth that has sheared beyond its tethers, and does not throw it', async () => {
  const world = await createWorld({ floor: null, gravity: [0, 0, 0] });
  const sheet = world.addSheet({
    ...CURTAIN,
    pins: [],
    compliance: { shear: 1000, bend: 1000 },
    selfCollision: false,
  });
  const diagonal = () => distance(point(sheet.particles(), 0), point(sheet.particles(), 440));
  const atRest = diagonal();
  sheet.grab(0, point(sheet.particles(), 0));
  sheet.grab(440, [1.3, 0.7, 0]);
  world.step(180);
  sheet.release(0);
  sheet.release(440);
  world.step(60);
  const excess = diagonal() - atRest;
  expect(excess).toBeGreaterThan(0.2);
  sheet.pin(0);
  const speeds = range(60).map(() => topSpeed(world, sheet));
  // That is the speed which 60 m/s² gives over the excess, and half as much again.
  expect(Math.max(...speeds)).toBeLessThan(1.5 * Math.sqrt(2 * 60 * excess));
  expect(diagonal()).toBeLessThan(1.01 * atRest);
});

test('tuning a sheet is the same as making it so', async () => {
  const fabric = {
    inextensible: false,
    substeps: 5,
    iterations: 2,
    compliance: { bend: 3 },
    aero: 2,
    gusts: 0.5,
    selfCollision: true,
    tetherSlack: 0.1,
  };
  const hashes = [];
  for (const tuned of [false, true]) {
    const world = await createWorld({ wind: [1, 0, 3] });
    const sheet = world.addSheet({ ...CURTAIN, inextensible: true, ...(!tuned && fabric) });
    if (tuned) sheet.tune(fabric);
    world.step(60);
    hashes.push(world.hash());
  }
  expect(hashes[0]).toBe(hashes[1]);
});
