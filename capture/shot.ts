import { writeFileSync } from 'node:fs';
import { InputError } from '../web/replay/json-file.js';
import { ROUTE_TIME } from '../web/replay/read-route.js';
import { type Route, type Settings, tickAt, timeOf } from '../web/replay/route.js';
import type { Sample, SceneDefinition } from '../web/replay/scene-definition.js';
import { runCommand } from './lib/command.js';
import { Driver } from './lib/driver.js';
import { nodeRunner, type Runner } from './lib/node-runner.js';
import { Output } from './lib/output.js';
import { PICTURE_FLAGS, readLook, readSize, type Size } from './lib/picture-flags.js';
import {
  chooseRoute,
  ROUTE_FLAGS,
  readAssignment,
  readNumber,
  userPath,
  withSettings,
} from './lib/values.js';
import { contactSheet } from './report/contact-sheet.js';
import { ticksCsv } from './report/csv.js';
import { plotSvg } from './report/plot.js';
import { labelOf, type Run, type Shot } from './report/run.js';
import { textReport } from './report/table.js';

const MAX_MOMENTS = 64;
const MAX_SWEPT_VALUES = 8;
/** How many even steps a route of the user's is cut into, when no moments are asked for. */
const DEFAULT_STEPS = 8;

interface Job {
  scene: SceneDefinition;
  route: Route;
  /** The times of the stills, in seconds, in rising order. */
  moments: number[];
  output: Output;
  runner: Runner;
  /** There is no driver with --no-images. */
  driver: Driver | undefined;
}

function readMoments(text: string): number[] {
  const moments = new Set(
    text.split(',').map((t) => readNumber('Each time in --at', t, ROUTE_TIME)),
  );
  if (moments.size > MAX_MOMENTS) throw new InputError(`--at takes at most ${MAX_MOMENTS} times.`);
  return [...moments].sort((a, b) => a - b);
}

function evenMoments({ duration }: Route): number[] {
  const step = (index: number) => timeOf(tickAt((duration * (index + 1)) / DEFAULT_STEPS));
  return [...new Set(Array.from({ length: DEFAULT_STEPS }, (_, index) => step(index)))];
}

async function readSweep(text: string, scene: SceneDefinition): Promise<Settings[]> {
  const { name, values } = await readAssignment('--sweep', text, scene);
  if (values.length > MAX_SWEPT_VALUES) {
    throw new InputError(`--sweep takes at most ${MAX_SWEPT_VALUES} values.`);
  }
  return [...new Set(values)].map((value) => ({ [name]: value }));
}

/** Plays the whole route, and on to the last moment if that comes later. */
async function playOnce(job: Job, swept: Settings | undefined): Promise<Run> {
  const { scene, route, runner, driver, output } = job;
  let samples = [await runner.load(await withSettings(route, swept ?? {}))];
  const shots: Shot[] = [];
  for (const t of job.moments) {
    samples = samples.concat(await runner.runTo(tickAt(t)));
    const parts = [scene.name, labelOf({ swept }), `${t.toFixed(3).padStart(7, '0')}s`];
    const name = `${parts.filter(Boolean).join('-')}.png`;
    if (driver) writeFileSync(output.draft(name), await driver.picture());
    shots.push({ t, name: driver ? name : null, sample: samples.at(-1) as Sample });
  }
  samples = samples.concat(await runner.runTo(tickAt(route.duration)));
  return { swept, samples, shots, summary: scene.summarise(samples, route) };
}

/** In a sweep, each row is one moment and each column one value. */
async function writeContactSheet(driver: Driver, output: Output, runs: Run[], size: Size) {
  const tiles = runs
    .flatMap((run) => run.shots.map((shot) => ({ ...shot, swept: labelOf(run) })))
    .sort((a, b) => a.t - b.t)
    .map(({ t, name, swept }) => ({ png: output.draft(String(name)), label: `${t} s  ${swept}` }));
  const columns = runs.length > 1 ? runs.length : Math.min(tiles.length, 4);
  const maxSide = tiles.length > 32 ? 200 : 400;
  const sheet = await contactSheet(driver.browser, tiles, { columns, size, maxSide });
  writeFileSync(output.draft('contact-sheet.png'), sheet);
}

function writeDiagnostics({ output, scene, route }: Job, runs: Run[]): void {
  const summaries = runs.map(({ swept, summary }) => ({
    ...(swept && { settings: swept }),
    ...Object.fromEntries(summary.map(({ name, value }) => [name, value])),
  }));
  writeFileSync(output.draft('summary.json'), `${JSON.stringify({ runs: summaries }, null, 2)}\n`);
  writeFileSync(output.draft('ticks.csv'), ticksCsv(runs));
  writeFileSync(output.draft('plot.svg'), plotSvg(runs, scene, route));
}

function jsonReport(runs: Run[], output: Output): string {
  const shots = runs.flatMap(({ swept, shots }) =>
    shots.map(({ t, name, sample }) => ({
      t,
      file: name && output.final(name),
      hash: sample.hash,
      ...sample.metrics,
      ...(swept && { settings: swept }),
    })),
  );
  return JSON.stringify({ shots });
}

await runCommand({
  name: 'shot',
  summary: 'Plays a route, and saves stills, a contact sheet, a CSV, a plot and a summary.',
  flags: {
    ...ROUTE_FLAGS,
    ...PICTURE_FLAGS,
    at: { value: 'T,T', help: `Up to ${MAX_MOMENTS} moments, in seconds. Default: eight.` },
    sweep: { value: 'NAME=A,B', help: `Compares up to ${MAX_SWEPT_VALUES} values of a setting.` },
    out: { value: 'DIR', help: 'Default: shots.' },
    json: { help: 'Print the shots as JSON, and nothing else, on standard output.' },
    'no-images': { help: 'The numbers alone, from Node, with no browser.' },
  },
  async run(given) {
    const { scene, route } = await chooseRoute(given);
    const [size, look] = [readSize(given.size), await readLook(given)];
    const defaultMoments = given.route ? evenMoments(route) : [...scene.highlights];
    const moments = given.at ? readMoments(given.at) : defaultMoments;
    const sweep = given.sweep ? await readSweep(given.sweep, scene) : [undefined];
    const folder = userPath(given.out ?? 'shots');
    const output = new Output(folder);

    const driver = given['no-images'] ? undefined : await Driver.open(scene, size, given.gpu, look);
    if (!driver) console.error('Renderer: none');
    const job = { scene, route, moments, output, driver, runner: driver ?? nodeRunner(scene) };
    const runs = [];
    for (const swept of sweep) runs.push(await playOnce(job, swept));
    if (driver) await writeContactSheet(driver, output, runs, size);
    await driver?.close();
    writeDiagnostics(job, runs);
    output.commit();

    console.log(given.json ? jsonReport(runs, output) : textReport(runs, scene.tabled));
    console.error(`Saved in ${folder}`);
  },
});
