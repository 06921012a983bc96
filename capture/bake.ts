import { writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../web/replay/json-file.js';
import { Playback } from '../web/replay/playback.js';
import { Body } from '../web/sim/body.js';
import { Ghost } from '../web/sim/ghost.js';
import { Rope } from '../web/sim/rope.js';
import { Track } from './bake/track.js';
import { BYTES_PER_VERTEX, GlbWriter } from './bake/write-glb.js';
import { runCommand } from './lib/command.js';
import { momentOf } from './lib/frames.js';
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

/** Viewers give each morph target a uniform, of which many GPUs have 1,024. */
const MAX_STEPS = 900;
const MAX_MEGABYTES = 500;
const LESS = 'Lower --fps or --duration.';

/** A long route gets fewer frames in a second, down to the least that still reads as motion. */
function defaultFps(seconds: number): number {
  return Math.max(15, Math.min(30, Math.floor(MAX_STEPS / seconds)));
}

function checkSize(vertexCounts: number[], frames: number): void {
  const vertices = vertexCounts.reduce((sum, count) => sum + count);
  const megabytes = Math.ceil((BYTES_PER_VERTEX * vertices * frames) / 1e6);
  if (megabytes <= MAX_MEGABYTES) return;
  throw new InputError(
    `${frames} frames of ${vertices} vertices would take ${megabytes} MB, and the limit is ${MAX_MEGABYTES} MB. ${LESS}`,
  );
}

/** Such as `ghost`, `ghost-2` and `cloth`. */
function namesOf(bodies: readonly Body<unknown>[]): string[] {
  const kinds = bodies.map((body) => {
    if (body instanceof Ghost) return 'ghost';
    return body instanceof Rope ? 'rope' : 'cloth';
  });
  return kinds.map((kind, index) => {
    const number = kinds.slice(0, index + 1).filter((other) => other === kind).length;
    return number > 1 ? `${kind}-${number}` : kind;
  });
}

await runCommand({
  name: 'bake',
  summary: 'Plays a route and saves its ghosts, cloth and ropes as an animated .glb.',
  flags: {
    ...ROUTE_FLAGS,
    ...COLOR_FLAG,
    fps: { value: 'N', help: 'Up to 240. Default: 30, or down to 15 if a long route needs it.' },
    ...DURATION_FLAG,
    out: { value: 'FILE', help: 'A .glb. Default: shots/SCENE.glb.' },
  },
  async run(given) {
    const { scene, route } = await chooseRoute(given);
    const colour = await readColour(given.color);
    const seconds = readDuration(given.duration, route);
    const fps = given.fps
      ? readNumber('--fps', given.fps, { min: 1, max: 240 })
      : defaultFps(seconds);
    const steps = Math.max(1, Math.round(seconds * fps));
    if (steps > MAX_STEPS) {
      throw new InputError(`That is ${steps} frames, and the limit is ${MAX_STEPS}. ${LESS}`);
    }
    const frames = steps + 1; // the last shows the route's very end
    const path = outputFile(given.out ?? `shots/${scene.name}.glb`, ['.glb']);
    const { output, draft } = Output.forFile(path);

    const playback = await Playback.start(scene, route);
    const { world } = playback;
    const bodies = [...world.engine.bodies.values()].filter((body) => body instanceof Body);
    checkSize(
      bodies.map(({ mesh }) => mesh.positions.length / 3),
      frames,
    );
    const names = namesOf(bodies);
    const tracks = bodies.map((body, index) => new Track(body, names[index] ?? ''));
    const progress = new Progress(frames, 'frames');
    for (let frame = 0; frame < frames; frame++) {
      const { tick, blend } = momentOf(frame, fps);
      while (playback.ticks < tick) playback.step();
      world.present(blend);
      for (const track of tracks) track.addFrame();
      progress.step();
      await setImmediate(); // lets Ctrl-C be heard
    }

    const baked = tracks.map((track) => ({ origins: track.origins, parts: track.parts(colour) }));
    // Tears have added vertices.
    checkSize(
      baked.flatMap(({ parts }) => parts.map(({ vertices }) => vertices)),
      frames,
    );
    const writer = new GlbWriter(frames, fps);
    for (const body of baked) writer.add(body);
    const bytes = await writer.toBytes();
    writeFileSync(draft, bytes);
    output.commit();
    console.error(`Saved ${path} (${(bytes.length / 1e6).toFixed(1)} MB)`);
  },
});
