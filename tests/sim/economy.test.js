// The benchmark's claims that need no clock.
import { PlaneGeometry, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { baseline } from '../bench/engines/baseline.js';
import { addCommonSheet, ours } from '../bench/engines/ours.js';
import { COMMON, meanStretch } from '../bench/sheet.js';
import { along, mean, meshOf, most, range, sheetOver } from '../support.js';

test('the common sheet stretches as the plain JavaScript one does', async () => {
  const stretches = [];
  for (const engine of [baseline, ours]) {
    const sheet = await engine.sheet(64, COMMON);
    const samples = range(240).map(() => {
      sheet.step();
      return meanStretch(sheet.particles(), 64);
    });
    stretches.push(mean(samples.slice(120)));
  }
  expect(stretches[0]).toBeCloseTo(0.0064, 3);
  expect(stretches[1] / stretches[0]).toBeCloseTo(1, 1);
});

test.each([
  [400, { selfCollision: false, compliance: { bend: 0.5 } }],
  [950, {}],
])(
  'a sheet takes at most %i bytes for each particle, mesh included, with %j',
  async (bytes, fabric) => {
    const world = await createWorld();
    const empty = world.memory.buffer.byteLength;
    addCommonSheet(world, 256, fabric).metrics();
    world.step();
    expect((world.memory.buffer.byteLength - empty) / 256 ** 2).toBeLessThanOrEqual(bytes);
  },
);

test.each([
  [0.2, 'apart', 50],
  [0.02, 'together', 80],
])('two tilted sheets with %f m between them are solved %s', async (gap, _, substepsInAll) => {
  const world = await createWorld({ floor: null, gravity: [0, 0, 0] });
  for (const [index, substeps] of [10, 40].entries()) {
    const sheet = new PlaneGeometry(3, 3, 15, 15).translate(0, 0, gap * index).rotateX(0.8);
    world.addCloth({ ...meshOf(sheet), substeps });
  }
  world.step();
  expect(world.work().freeMotion).toBe(12 * 256 * substepsInAll);
});

describe('cloth that has settled on a mesh', () => {
  async function drape(ticks) {
    const world = await createWorld({ floor: null });
    const ball = world.addCollider({ shape: 'mesh', ...meshOf(new SphereGeometry(0.3, 48, 32)) });
    const sheet = world.addSheet({ ...sheetOver(17, 0.3, 0.31), friction: 1 });
    world.step(ticks);
    return { world, ball, sheet };
  }

  test('keeps what it knows of the mesh in a snapshot', async () => {
    for (const ticks of [15, 30, 45]) {
      const { world } = await drape(ticks);
      const snapshot = world.snapshot();
      const play = () => range(20).map(() => [world.step(), world.hash(), world.work()]);
      const first = play();
      world.restore(snapshot);
      expect(play()).toEqual(first);
    }
  });

  test('rises with a new thickness, follows a mesh that creeps, and falls when it goes', async () => {
    const { world, ball, sheet } = await drape(40);
    const top = () => most(along(sheet, 1));
    sheet.tune({ thickness: 0.02 });
    world.step(30);
    expect(top()).toBeCloseTo(0.32, 2.5);
    for (const tick of range(300)) {
      ball.moveTo([0, -1e-4 * (tick + 1), 0]);
      world.step();
    }
    expect(top()).toBeCloseTo(0.29, 2.5);
    ball.dispose();
    world.step(30);
    expect(top()).toBeLessThan(0);
  });
});
