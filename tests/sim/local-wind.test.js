import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { along, distance, line, mean, minus, points, range, SMALL } from '../support.js';

const curtain = (world, x, options) =>
  world.addSheet({ columns: 12, rows: 12, position: [x - 0.5, 2, 0], pins: range(12), ...options });
const BODIES = {
  sheet: (world, options) => curtain(world, 0, options),
  ghost: (world, options) => world.addGhost({ ...SMALL, ...options }),
  rope: (world, options) =>
    world.addRope({
      controlPoints: line([0, 2, 0], [0, 1, 0]),
      pins: [{ at: 0 }],
      damping: 1,
      ...options,
    }),
};
const lift = (body) => mean(along(body, 2));

/** How far along z the air has taken a body, over the second second. */
async function liftOf(kind, prepare, options) {
  const world = await createWorld();
  const body = BODIES[kind](world, options);
  prepare(world, body);
  world.step(60);
  return mean(range(60).map(() => world.step() ?? lift(body)));
}

test.each(Object.keys(BODIES))(
  'a %s feels a vast zone and a scaled wind as it does the wind',
  async (kind) => {
    const zone = { position: [0, 0, 0], radius: 1e6, velocity: [0, 0, 3] };
    const still = await liftOf(kind, () => {});
    const wanted = await liftOf(kind, (world) => world.setWind([0, 0, 3]));
    expect(wanted - still).toBeGreaterThan(0.01);
    const others = [
      await liftOf(kind, (world) => world.addWindZone(zone)),
      await liftOf(kind, (world) => world.setWind([0, 0, 6]), { windScale: 0.5 }),
    ];
    for (const each of others) expect((each - still) / (wanted - still)).toBeCloseTo(1, 1);
    const sheltered = await liftOf(kind, (world, body) => {
      world.setWind([0, 0, 20]);
      world.addWindZone(zone);
      body.windScale = 0;
    });
    expect(sheltered).toBeCloseTo(still, 5);
  },
);

test('a zone wakes only what it reaches, as it moves, changes and goes', async () => {
  const world = await createWorld();
  const curtains = [0, 6].map((x) => curtain(world, x));
  const awake = (ticks) => world.step(ticks) ?? curtains.map((each) => !each.asleep);
  expect(awake(300)).toEqual([false, false]);
  const zone = world.addWindZone({ position: [0, 1.5, 0], radius: 2, velocity: [0, 0, 5] });
  expect(awake(30)).toEqual([true, false]);
  expect(curtains.map((each) => lift(each) > 0.1)).toEqual([true, false]);
  zone.moveTo([6, 1.5, 0]);
  expect(awake(900)[0]).toBe(false);
  expect(curtains.map((each) => lift(each) > 0.1)).toEqual([false, true]);
  zone.tune({ velocity: [0, 0, -5] });
  world.step(120);
  expect(lift(curtains[1])).toBeLessThan(-0.1);
  zone.dispose();
  expect(awake(900)).toEqual([false, false]);
  expect(Math.abs(lift(curtains[1]))).toBeLessThan(0.02);
  expect(() => zone.moveTo([0, 0, 0])).toThrow(/disposed/);
});

test.each([
  [2, 3],
  [5, -8],
])(
  'a blast of %f m and %f m/s kicks each point once, by its closed form',
  async (radius, speed) => {
    const world = await createWorld({ floor: null, gravity: [0, 0, 0] });
    // They are short, so that each is kicked as a whole.
    const specks = [0.2, 0.5, 0.8, 1.1].map((share) => {
      const x = share * radius;
      const controlPoints = line([x, -0.005, 0], [x, 0.005, 0]);
      const options = { controlPoints, damping: 0, prewarm: false, taper: 0.002 };
      return { share, body: world.addRope(options) };
    });
    world.step(120);
    world.blast({ position: [0, 0, 0], radius, speed });
    expect(specks.at(-1).body.asleep).toBe(true);
    world.step();
    const before = specks.map(({ body }) => body.pointAt(0));
    world.step();
    for (const [index, { share, body }] of specks.entries()) {
      const wanted = speed * Math.max(0, 1 - share ** 2) ** 2;
      expect(60 * minus(body.pointAt(0), before[index])[0]).toBeCloseTo(wanted, 1);
    }
  },
);

test('a blast swings a sleeping curtain, and leaves its pins', async () => {
  const world = await createWorld();
  const body = curtain(world, 0);
  world.step(300);
  const pins = points(body.particles()).slice(0, 12);
  world.blast({ position: [0, 1.3, -0.5], radius: 2, speed: 4 });
  world.step(15);
  expect(lift(body)).toBeGreaterThan(0.05);
  for (const [index, pin] of pins.entries()) expect(distance(body.pointAt(index), pin)).toBe(0);
});

const ZONE = { position: [0, 1, 0], radius: 1, velocity: [0, 0, 1] };
test.each([
  [({ world }) => world.addWindZone({ ...ZONE, radius: 0 }), /radius must be/],
  [({ world }) => world.addWindZone({ ...ZONE, velocity: undefined }), /velocity must be/],
  [({ zone }) => zone.tune({ radius: 2, velocity: [0, 500, 0] }), /velocity/],
  [({ zone }) => zone.tune({ speed: 1 }), /speed/],
  [({ zone }) => zone.moveTo(), /position must be/],
  [({ world }) => world.blast({ position: [0, 1, 0], radius: 1 }), /speed must be/],
  [({ body }) => Object.assign(body, { windScale: -1 }), /windScale must be/],
  [({ world }) => curtain(world, 0, { windScale: 11 }), /windScale must be/],
])('%s is refused, and changes nothing', async (misuse, message) => {
  const world = await createWorld();
  const made = { world, body: curtain(world, 0), zone: world.addWindZone(ZONE) };
  const before = world.hash();
  expect(() => misuse(made)).toThrow(message);
  expect(world.hash()).toBe(before);
});

test('a world holds 64 zones', async () => {
  const world = await createWorld();
  const zones = range(64).map(() => world.addWindZone(ZONE));
  expect(() => world.addWindZone(ZONE)).toThrow(/at most 64 wind zones/);
  zones[0].dispose();
  world.addWindZone(ZONE);
});
