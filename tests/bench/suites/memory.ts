import { createWorld, type World } from '../../../web/sim/index.js';
import { addCommonSheet, plainFabric } from '../engines/ours.js';
import { COMMON } from '../sheet.js';
import type { Table } from '../timing.js';
import { inWorld } from './bodies.js';

const CHUNK = { bytes: 248, overhead: 8 };

const FABRICS = {
  'Common sheet': plainFabric(COMMON),
  'With no contact': { selfCollision: false, bodyCollision: false },
  'Default fabric, alone': {},
  // Pressure stands for anything that may press its layers together.
  'With all of contact': { pressure: 1 },
  Tearable: { tearStrain: 0.5 },
};

/** Bytes that the module's allocator has given out, found by taking all the rest of its memory. */
export function bytesInUse({ engine, memory }: World): number {
  const size = memory.buffer.byteLength;
  const taken = [];
  for (let address = 0; address < size; taken.push(address)) address = engine.allocate(CHUNK.bytes);
  for (const address of taken) engine.exports.cgFree(address);
  return size - taken.length * (CHUNK.bytes + CHUNK.overhead);
}

export async function memory(): Promise<Table> {
  const empty = bytesInUse(await createWorld({ floor: null }));
  const rows = [];
  for (const [sheet, fabric] of Object.entries(FABRICS)) {
    const worldWith = async (n: number) => {
      const world = await inWorld((each) => addCommonSheet(each, n, fabric));
      world.step(2);
      return world;
    };
    // The memory never shrinks, so its size is the peak. The difference takes out the fixed cost.
    const peakAt = async (n: number) => (await worldWith(n)).memory.buffer.byteLength;
    const kilobytesAt = async (n: number) => (bytesInUse(await worldWith(n)) - empty) / 1000;
    rows.push({
      sheet,
      bytesPerParticle: ((await peakAt(512)) - (await peakAt(128))) / (512 ** 2 - 128 ** 2),
      kBAt20: await kilobytesAt(20),
      kBAt32: await kilobytesAt(32),
      kBAt64: await kilobytesAt(64),
    });
  }
  const ghost = bytesInUse(await inWorld((world) => world.addGhost())) - empty;
  return {
    title: `Memory, mesh included. An empty world takes ${(empty / 1000).toFixed(0)} kB, and the default ghost ${(ghost / 1000).toFixed(0)} kB.`,
    rows,
  };
}
