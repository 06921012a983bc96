// Cloth against itself, and the way out of a tangle.
import { PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { piercings, surfaceOf } from '../crossings.js';
import { Random } from '../soak/random.js';
import { along, distance, mean, meshOf, most, point, range, topSpeed } from '../support.js';

const tangles = (cloth) => piercings(surfaceOf(cloth));

/** A puff of wind makes it fold as it lands on its edge. */
async function dropped(add) {
  const world = await createWorld({ wind: [0.1, 0, 0.3] });
  const cloth = add(world);
  world.step(15);
  world.setWind([0, 0, 0]);
  world.step(400);
  return { world, cloth };
}

test('self-collision removes the crossings from a sheet dropped in a heap', async () => {
  const crossings = async (selfCollision) => {
    const world = await createWorld({ gravity: [0.3, -9.81, 0.2], wind: [0, 0, 0.2] });
    const sheet = world.addSheet({
      columns: 24,
      rows: 48,
      height: 2,
      position: [0, 2.1, 0],
      selfCollision,
    });
    world.addCollider({ shape: 'sphere', radius: 0.15, position: [0.4, 0, 0.03] });
    let total = 0;
    for (let tick = 0; tick < 150; tick++) {
      world.step();
      total += tangles(sheet);
    }
    return total;
  };
  const without = await crossings(false);
  expect(without).toBeGreaterThan(200);
  expect(await crossings(true)).toBe(0);
});

test.each([
  [0.2, 0.2, 0.3],
  [0.05, 0.05, 0.2],
  [0.25, 0.25, 1],
  [0.1, 0.6, 0.3],
  [0.8, 0.1, 0.3],
])(
  'a sheet of %f by %f m that is dropped %f m rests with no crossing',
  async (width, height, drop) => {
    const { world, cloth } = await dropped((each) =>
      each.addSheet({ width, height, position: [0, height + drop, 0], selfCollision: true }),
    );
    expect(tangles(cloth)).toBe(0);
    expect(topSpeed(world, cloth)).toBeLessThan(0.05);
  },
);

test('a mesh of long cells piles up too', async () => {
  const shape = new PlaneGeometry(0.3, 0.9, 30, 18).translate(0, 0.8, 0);
  const { cloth } = await dropped((world) =>
    world.addCloth({ ...meshOf(shape), selfCollision: true }),
  );
  expect(tangles(cloth)).toBe(0);
});

test('a heap that was made with self-collision off works itself out', async () => {
  const { world, cloth } = await dropped((each) =>
    each.addSheet({
      columns: 16,
      rows: 32,
      width: 0.4,
      height: 0.8,
      position: [0, 0.9, 0],
      selfCollision: false,
    }),
  );
  expect(tangles(cloth)).toBeGreaterThan(30);
  cloth.tune({ selfCollision: true });
  world.step(600);
  expect(tangles(cloth)).toBe(0);
});

/** A level strip that is folded back over itself, 6 mm higher, with cells of 30 mm. */
function folded() {
  const shape = new PlaneGeometry(0.3, 1, 10, 21);
  const position = shape.getAttribute('position');
  for (const vertex of range(position.count)) {
    const row = Math.floor(vertex / 11);
    const [y, z] = row <= 10 ? [0.002, 0.03 * row] : [0.008, 0.03 * (21 - row) - 0.011];
    position.setXYZ(vertex, position.getX(vertex) * (row > 10 ? 0.9 : 1), y, z);
  }
  return meshOf(shape);
}

test('layers that start closer than a spacing are neither blown apart nor let through', async () => {
  const settle = async (selfCollision, gravity) => {
    const world = await createWorld({ gravity: [0, gravity, 0] });
    const cloth = world.addCloth({ ...folded(), selfCollision });
    const start = cloth.particles();
    world.step(180);
    const end = cloth.particles();
    return {
      moved: most(range(start.length / 3).map((i) => distance(point(start, i), point(end, i)))),
      gap: mean(along(cloth, 1).slice(-44)) - mean(along(cloth, 1).slice(0, 44)),
      tangles: tangles(cloth),
    };
  };
  expect((await settle(true, 0)).moved).toBeLessThan(0.002);
  expect((await settle(false, -9.81)).gap).toBeLessThan(0.0005);
  const held = await settle(true, -9.81);
  expect(held.gap).toBeGreaterThan(0.002);
  expect(held.gap).toBeLessThan(0.008);
  expect(held.tangles).toBe(0);
});

test('cloth that is forced over its own pinned corner slips off again', async () => {
  for (const vertex of [45, 46, 56, 57, 58, 68, 69, 70]) {
    const world = await createWorld();
    const shape = { columns: 12, rows: 8, position: [0, 2, 0], pins: [0, 11] };
    const sheet = world.addSheet({ ...shape, selfCollision: true, damping: 1 });
    sheet.pin(vertex, [0.9, 2, 0.2]);
    world.step(20);
    sheet.pin(vertex, [1.05, 2.02, -0.03]);
    world.step(20);
    sheet.unpin(vertex);
    world.step(180);
    expect(sheet.metrics().stretchMax).toBeLessThan(0.05);
  }
});

test.each([...range(40), 121, 336])(
  'a fold that is poked through its cloth pulls free (%i)',
  async (seed) => {
    const random = new Random(seed);
    const world = await createWorld();
    const [columns, rows] = [8 + random.below(12), 8 + random.below(12)];
    const shape = {
      columns,
      rows,
      position: [0, 2, 0],
      pins: random.pick([[0], [0, columns - 1]]),
    };
    const sheet = world.addSheet({ ...shape, selfCollision: true, damping: 1 });
    let isKnotted = false;
    for (let poke = 0; poke < 4 || (poke < 60 && !isKnotted); poke++) {
      const held = 1 + random.below(columns - 2) + columns * (1 + random.below(rows - 1));
      const aim = random.below(columns * rows);
      const hold = ([x, y, z], inFront, ticks) => {
        sheet.pin(held, [x, y, z + inFront]);
        world.step(ticks);
      };
      const [from, to] = [held, aim].map((vertex) => point(sheet.particles(), vertex));
      hold(
        from.map((each, axis) => (each + to[axis]) / 2),
        0.25,
        10,
      );
      hold(point(sheet.particles(), aim), 0.2, 6);
      hold(point(sheet.particles(), aim), -0.4, 4);
      isKnotted ||= tangles(sheet) > 0;
      sheet.unpin(held);
      world.step(random.below(10));
    }
    expect(isKnotted).toBe(true);
    world.step(300);
    expect(sheet.metrics().stretchMax).toBeLessThan(0.05);
    expect(tangles(sheet)).toBe(0);
  },
);

test('a heap of elastic cloth is not taken for a knot, and keeps its layers', async () => {
  const shape = { columns: 16, rows: 32, width: 0.6, height: 1.2, position: [0, 2, 0] };
  const fabric = { compliance: { stretch: 1, shear: 100 }, selfCollision: true };
  const { world, cloth } = await dropped((each) => each.addSheet({ ...shape, ...fabric }));
  world.step(500);
  expect(tangles(cloth)).toBeLessThan(5);
});
