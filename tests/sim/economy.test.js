// The benchmark's claims that need no clock.
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { baseline } from '../bench/engines/baseline.js';
import { addCommonSheet, ours } from '../bench/engines/ours.js';
import { COMMON, meanStretch } from '../bench/sheet.js';
import { mean, range } from '../support.js';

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
