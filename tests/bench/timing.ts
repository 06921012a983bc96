/** Times simulations in short interleaved turns, so that changes in load affect them all alike. */
import type { Simulation } from './sheet.js';

export type Cell = string | number | boolean | null;

export interface Table {
  title: string;
  rows: Record<string, Cell>[];
}

export interface Timing {
  /** The median and the 99th percentile of a tick's time, in milliseconds. */
  median: number;
  p99: number;
}

const TICKS_PER_TURN = 5;
/** The first ticks are not timed, because compilers are still warming up. */
export const UNTIMED_TICKS = 20;

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function quantile(values: readonly number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(fraction * (values.length - 1))] ?? Number.NaN;
}

/** Runs one tick, and returns its milliseconds on the clock `now`. */
export function timeStep(simulation: Simulation, now = () => performance.now()): number {
  simulation.prepare?.();
  const start = now();
  simulation.step();
  return now() - start;
}

/** Times each simulation for `ticks`, then disposes of it. `afterTurn` is not timed. */
export function timeInterleaved<Entry extends Simulation>(
  entries: readonly Entry[],
  ticks: number,
  afterTurn?: (entry: Entry, index: number, tick: number) => void,
): Timing[] {
  const times = entries.map((): number[] => []);
  for (let done = 0; done < ticks; done += TICKS_PER_TURN) {
    for (const [index, entry] of entries.entries()) {
      for (let tick = done; tick < done + TICKS_PER_TURN; tick++) {
        const time = timeStep(entry);
        if (tick >= UNTIMED_TICKS) times[index]?.push(time);
      }
      afterTurn?.(entry, index, done + TICKS_PER_TURN);
    }
  }
  for (const entry of entries) entry.dispose?.();
  return times.map((each) => ({ median: quantile(each, 0.5), p99: quantile(each, 0.99) }));
}
