/** The mean cost of a scene's tick in B, with no tick left out. */
import { baseline } from './engines/baseline.js';
import { COMMON, type Simulation } from './sheet.js';
import { mean, quantile, timeStep } from './timing.js';

const BASELINE_WARM_UP_TICKS = 30;

/** In milliseconds. Node gives the process's CPU time, which other programs disturb less. */
function now(): number {
  const usage = globalThis.process?.cpuUsage?.();
  return usage ? (usage.user + usage.system) / 1000 : performance.now();
}

/** Times a simulation, then disposes of it. B is the median of a baseline tick after every second tick. */
export async function measureCost(simulation: Simulation, ticks: number) {
  const reference = await baseline.sheet(64, COMMON);
  for (let tick = 0; tick < BASELINE_WARM_UP_TICKS; tick++) reference.step();
  const [times, units]: [number[], number[]] = [[], []];
  for (let tick = 0; tick < ticks; tick++) {
    times.push(timeStep(simulation, now));
    if (tick % 2 === 1) units.push(timeStep(reference, now));
  }
  simulation.dispose?.();
  const [ms, unit] = [mean(times), quantile(units, 0.5)];
  return { ms, B: ms / unit, p99InB: quantile(times, 0.99) / unit };
}
