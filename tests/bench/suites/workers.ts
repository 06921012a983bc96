/** What a second thread gains, in wall time. */
import { playgroundDefinition } from '../../../web/demo/ghost/playground/definition.js';
import { tickAt } from '../../../web/replay/route.js';
import type { World } from '../../../web/sim/index.js';
import { JOLT_FABRICS } from '../engines/jolt-cloth.js';
import { joltOutfits } from '../engines/jolt-scenes.js';
import { crowd } from '../scenes/crowd.js';
import { CURTAIN_TIME, gathering, playgroundAt, separateGhosts } from '../scenes/ghosts.js';
import type { Simulation } from '../sheet.js';
import { mean, type Table, timeStep, UNTIMED_TICKS } from '../timing.js';

/** A worker polls for a while after a tick, so each turn is long and starts after a pause. */
const TICKS_PER_TURN = 30;
const PAUSE_MILLISECONDS = 10;
const PROJECTED_CORES = 8;

type Make = (threads: { workers: number }) => Promise<Simulation & { world?: World }>;

const capes: Make = (threads) => crowd(20, threads);
const joltCapes: Make = async ({ workers }) =>
  joltOutfits(await crowd(20), JOLT_FABRICS.cape, workers);

const WORKS: [work: string, seconds: number, make: Make][] = [
  ['Twelve default ghosts, far apart', 4, separateGhosts],
  ['Twenty runners with capes', 4, capes],
  ['Jolt: twenty runners with capes', 4, joltCapes],
  ['Ten ghosts that gather', 4, gathering],
  ['Playground, at the curtain', 3, (threads) => playgroundAt(CURTAIN_TIME, threads)],
  [
    'Playground, the whole route',
    playgroundDefinition.defaultRoute.duration,
    (threads) => playgroundAt(0, threads),
  ],
];

/** The mean tick of each, in milliseconds. */
async function timeInLongTurns(entries: Simulation[], ticks: number): Promise<number[]> {
  const times = entries.map((): number[] => []);
  for (let done = 0; done < ticks; done += TICKS_PER_TURN) {
    for (const [index, entry] of entries.entries()) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      for (let tick = 0; tick < TICKS_PER_TURN; tick++) times[index]?.push(timeStep(entry));
    }
  }
  return times.map((each) => mean(each.slice(UNTIMED_TICKS)));
}

/** By Amdahl's law, from the speed-up on two threads. */
function project(speedUp: number) {
  const serialShare = Math.min(Math.max(2 / speedUp - 1, 0), 1);
  const projected = 1 / (serialShare + (1 - serialShare) / PROJECTED_CORES);
  return { serialShare, [`projectedOn${PROJECTED_CORES}Cores`]: projected };
}

async function compare(work: string, ticks: number, make: Make) {
  const [one, two] = [await make({ workers: 0 }), await make({ workers: 1 })];
  try {
    if (two.world && two.world.workers !== 1) throw new Error(`${work}: no worker was started.`);
    const [oneThreadMs = 0, twoThreadsMs = 0] = await timeInLongTurns([one, two], ticks);
    if (one.world?.hash() !== two.world?.hash()) throw new Error(`${work}: the hashes differ.`);
    const speedUp = oneThreadMs / twoThreadsMs;
    const sameHash = two.world ? true : null;
    return { work, oneThreadMs, twoThreadsMs, speedUp, sameHash, ...project(speedUp) };
  } finally {
    one.dispose?.();
    two.dispose?.();
  }
}

export async function workers(): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const [work, seconds, make] of WORKS) rows.push(await compare(work, tickAt(seconds), make));
  return { title: 'One thread and two: the mean tick. The last column is not measured.', rows };
}
