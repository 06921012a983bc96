import { ammo } from '../engines/ammo.js';
import { baseline } from '../engines/baseline.js';
import { jolt } from '../engines/jolt.js';
import { ours, oursAsMesh, oursByDefault, oursIrregular } from '../engines/ours.js';
import { COMMON, type Engine, meanStretch, type Settings } from '../sheet.js';
import { type Table, timeInterleaved } from '../timing.js';

const SIZES = [40, 64, 100, 128, 256];
/** ammo.js's fixed heap does not hold a larger sheet. */
const MAX_SIZE_FOR_AMMO = 128;
const STRETCH_GOAL = 0.001;

/** Runs each engine's sheet for four seconds. Stretch is averaged over the last two. */
async function run(entries: readonly [Engine, Settings][], n: number) {
  const sheets = [];
  for (const [engine, settings] of entries) sheets.push(await engine.sheet(n, settings));
  const stretches = sheets.map((): number[] => []);
  const timings = timeInterleaved(sheets, 240, (sheet, index, tick) => {
    if (tick > 120)
      stretches[index]?.push(sheet.meanStretch?.() ?? meanStretch(sheet.particles(), n));
  });
  return sheets.map(({ links }, index) => {
    const samples = stretches[index] ?? [];
    return {
      links,
      ms: timings[index]?.median ?? 0,
      stretch: samples.reduce((a, b) => a + b) / samples.length,
    };
  });
}

export async function sheets(): Promise<Table> {
  const rows = [];
  for (const n of SIZES) {
    const engines = [baseline, ours, oursAsMesh, oursIrregular, oursByDefault, jolt];
    if (n <= MAX_SIZE_FOR_AMMO) engines.push(ammo);
    const results = await run(
      engines.map((engine) => [engine, COMMON]),
      n,
    );
    const [plain] = results;
    for (const [index, { links, ms, stretch }] of results.entries()) {
      rows.push({
        size: n,
        engine: engines[index]?.name ?? '',
        ms,
        speed: (plain?.ms ?? 0) / ms,
        speedPerLink: (plain?.ms ?? 0) / (plain?.links ?? 1) / (ms / links),
        nsPerParticle: (1e6 * ms) / (n * n),
        stretchPercent: 100 * stretch,
      });
    }
  }
  return { title: 'The common sheet, 12 passes. Speed is against JavaScript.', rows };
}

/**
 * The fewest passes that meet the goal, to within a twentieth. Stretch falls about as their square,
 * which gives each guess. An engine that cannot meet it gets those with which it came nearest.
 */
async function cheapest(engine: Engine, fixed: Omit<Settings, 'substeps'>, n: number) {
  const most = engine === ours ? 64 : 128;
  let [fails, passes] = [0, Number.POSITIVE_INFINITY];
  let nearest = { substeps: 0, stretch: Number.POSITIVE_INFINITY };
  for (let substeps = 12; fails < most && passes - fails > Math.max(1, fails / 20); ) {
    const [{ stretch = 1 } = {}] = await run([[engine, { ...fixed, substeps }]], n);
    if (stretch < STRETCH_GOAL) passes = substeps;
    else if (stretch > nearest.stretch && passes > most) break;
    else fails = substeps;
    if (stretch < nearest.stretch) nearest = { substeps, stretch };
    const guess = Math.ceil(substeps * Math.sqrt(stretch / STRETCH_GOAL));
    substeps = Math.min(
      Math.max(guess, Math.floor(1.05 * fails), fails + 1),
      Math.ceil(passes / 1.05),
      passes - 1,
      most,
    );
  }
  return { ...fixed, substeps: passes > most ? nearest.substeps : passes };
}

export async function accuracy(): Promise<Table> {
  const rows = [];
  for (const n of [64, 128]) {
    const found: [Engine, Settings][] = [];
    for (const [engine, fixed] of [
      [baseline, { tethers: false }],
      [jolt, { tethers: true }],
      [ours, { tethers: false, inextensible: true }],
    ] as const) {
      found.push([engine, await cheapest(engine, fixed, n)]);
    }
    const results = await run(found, n);
    for (const [index, { ms, stretch }] of results.entries()) {
      rows.push({
        size: n,
        engine: found[index]?.[0].name ?? '',
        substeps: found[index]?.[1].substeps ?? 0,
        stretchPercent: 100 * stretch,
        ms,
        speed: (results[0]?.ms ?? 0) / ms,
        speedOverJolt: (results[1]?.ms ?? 0) / ms,
      });
    }
  }
  return {
    title: 'The least work that keeps mean stretch under 0.1%, or that comes nearest.',
    rows,
  };
}
