import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Playback } from '../web/replay/playback.js';
import { MAX_TARGETS } from './bake/basis.js';
import { modelOf } from './bake/body-model.js';
import { recordTracks } from './bake/recording.js';
import { GlbWriter } from './bake/write-glb.js';
import { runCommand } from './lib/command.js';
import { Output } from './lib/output.js';
import { COLOR_FLAG, readColour } from './lib/picture-flags.js';
import { Progress } from './lib/progress.js';
import {
  chooseRoute,
  DURATION_FLAG,
  outputFile,
  ROUTE_FLAGS,
  readDuration,
  readNumber,
} from './lib/values.js';

const TOLERANCE = { usual: '4', limits: { min: 0, max: 100, unit: 'mm' } };

/** Returns what numbers a name from its second use on: `ghost`, `ghost-2`. */
function numbering(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    const number = (uses.get(name) ?? 0) + 1;
    uses.set(name, number);
    return number > 1 ? `${name}-${number}` : name;
  };
}

await runCommand({
  name: 'bake',
  summary: 'Plays a route and saves its ghosts, cloth, ropes and solids as an animated .glb.',
  flags: {
    ...ROUTE_FLAGS,
    ...COLOR_FLAG,
    fps: { value: 'N', help: 'Up to 240. Default: 30.' },
    ...DURATION_FLAG,
    tolerance: {
      value: 'MM',
      help: `The rms error to allow in a frame, as far as ${MAX_TARGETS} morph targets reach. Default: ${TOLERANCE.usual}.`,
    },
    out: { value: 'FILE', help: 'A .glb. Default: shots/SCENE.glb.' },
  },
  async run(given) {
    const { scene, route } = await chooseRoute(given);
    const colour = await readColour(given.color);
    const fps = readNumber('--fps', given.fps ?? '30', { min: 1, max: 240 });
    const tolerance =
      readNumber('--tolerance', given.tolerance ?? TOLERANCE.usual, TOLERANCE.limits) / 1000;
    // The last frame shows the route's very end.
    const frames = Math.max(1, Math.round(readDuration(given.duration, route) * fps)) + 1;
    const path = outputFile(given.out ?? `shots/${scene.name}.glb`, ['.glb']);
    const { output, draft } = Output.forFile(path);

    const playback = await Playback.start(scene, route);
    const options = { frames, fps, colour, tempFolder: dirname(draft) };
    const { bodies, solids } = await recordTracks(playback, options);

    const [writer, unique] = [new GlbWriter(frames, fps), numbering()];
    const shapes = bodies.reduce((sum, { span }) => sum + span.count, 0);
    const progress = new Progress(shapes, 'shapes');
    const report = [];
    for (const track of bodies) {
      const model = await modelOf(track, tolerance, unique, () => progress.step());
      const [{ name, targets }] = model.parts;
      writer.add(model);
      report.push(`${name}: morph targets ${targets.length}. ${model.deviation}`);
    }
    for (const model of solids.models(tolerance, unique)) writer.add(model);
    const bytes = await writer.toBytes();
    writeFileSync(draft, bytes);
    output.commit();
    console.error(`${report.join('\n')}\nSaved ${path} (${(bytes.length / 1e6).toFixed(1)} MB)`);
  },
});
