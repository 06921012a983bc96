/** What ten times the bodies, the colliders or the particles costs, at fixed substeps. */
import { createWorld, type World } from '../../../web/sim/index.js';
import { addCommonSheet, firstRow } from '../engines/ours.js';
import { crowd } from '../scenes/crowd.js';
import type { Simulation } from '../sheet.js';
import { type Table, timeInterleaved } from '../timing.js';
import { bytesInUse } from './memory.js';

const FIXED = { substeps: 16 };

type Populate = (world: World, times: number) => void;

/** A sheet of `side` metres that falls on its edge and crumples. */
function addHeap(world: World, n: number, side: number): void {
  const size = { columns: n, rows: n, width: side, height: side };
  world.addSheet({ ...FIXED, ...size, position: [0, side + 0.05, 0] });
  world.setWind([0.1, 0, 0.3]);
  world.step(15);
  world.setWind([0, 0, 0]);
}

const sideFor = (n: number, times: number) => Math.round(n * Math.sqrt(times));

/** Curtains in a breeze, in rows that are `gap` metres apart. Near ones are solved as one island. */
const curtains =
  (gap: number): Populate =>
  (world, times) => {
    world.setWind([1, 0, 1]);
    for (const index of firstRow(30 * times)) {
      const position = [(1 + gap) * (index % 10), 2, gap * Math.floor(index / 10)] as const;
      const grid = { columns: 12, rows: 12, pins: firstRow(12) };
      world.addSheet({ ...FIXED, ...grid, position, gusts: 1 });
    }
  };

const SCENES: Record<string, Populate> = {
  'Bodies: 30 curtains, 2 m apart': curtains(2),
  'Bodies: 30 curtains, 0.3 m apart': curtains(0.3),
  'Colliders: 400 moving balls under a sheet'(world, times) {
    const side = sideFor(20, times);
    const balls = firstRow(400 * times).map((index) => {
      const [x, z] = [(index % side) / side, Math.floor(index / side) / side];
      const ball = world.addCollider({
        shape: 'sphere',
        radius: 0.6 / side,
        position: [x, 0.5, z],
      });
      return (y: number) => ball.moveTo([x, y, z]);
    });
    world.on('tick', () => {
      for (const move of balls) move(0.5 + 0.02 * Math.sin(world.ticks / 10));
    });
    world.addSheet({ ...FIXED, orientation: 'horizontal', position: [0, 0.6, 0] });
  },
  'Particles: a swinging sheet of 64²'(world, times) {
    addCommonSheet(world, sideFor(64, times), { ...FIXED, position: [0, 2, 0] });
  },
  'Particles: a heap of 32², at the same spacing': (world, times) =>
    addHeap(world, sideFor(32, times), Math.sqrt(times)),
  'Particles: a heap of 32², at the same size': (world, times) =>
    addHeap(world, sideFor(32, times), 1),
};

async function compare(work: string, make: (times: number) => Promise<[Simulation, World]>) {
  const empty = bytesInUse(await createWorld());
  const [[few, fewWorld], [many, manyWorld]] = [await make(1), await make(10)];
  const memory = (bytesInUse(manyWorld) - empty) / (bytesInUse(fewWorld) - empty);
  const [ms = 0, tenfold = 0] = timeInterleaved([few, many], 150).map(({ median }) => median);
  return { work, ms, tenfoldMs: tenfold, time: tenfold / ms, memory };
}

export async function growth(): Promise<Table> {
  const rows = [];
  for (const [work, populate] of Object.entries(SCENES)) {
    const make = async (times: number): Promise<[Simulation, World]> => {
      const world = await createWorld();
      populate(world, times);
      return [world, world];
    };
    rows.push(await compare(work, make));
  }
  rows.push(
    await compare('Bodies and colliders: 4 running characters', async (times) => {
      const made = await crowd(4 * times);
      return [made, made.world];
    }),
  );
  return { title: 'Ten times the work: the factor in time, and in memory.', rows };
}
