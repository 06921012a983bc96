/** Plays a route, and gathers every body and solid that is in any of its frames. */
import { setImmediate } from 'node:timers/promises';
import type { Playback } from '../../web/replay/playback.js';
import { Body } from '../../web/sim/body.js';
import { Ghost } from '../../web/sim/ghost.js';
import { momentOf } from '../lib/frames.js';
import { Progress } from '../lib/progress.js';
import { lookOf } from './looks.js';
import { SolidTracks } from './solids.js';
import { Track } from './track.js';

export interface RecordingOptions {
  frames: number;
  fps: number;
  /** Replaces every body's own, as #rrggbb. */
  colour?: string;
  tempFolder: string;
}

export async function recordTracks(
  playback: Playback,
  { frames, fps, colour, tempFolder }: RecordingOptions,
): Promise<{ bodies: Track[]; solids: SolidTracks }> {
  const { world } = playback;
  const tracks = new Map<Body<unknown>, Track>();
  const solids = new SolidTracks(world.engine);
  const progress = new Progress(frames, 'frames');
  for (let frame = 0; frame < frames; frame++) {
    const { tick, blend } = momentOf(frame, fps);
    while (playback.ticks < tick) {
      playback.step();
      solids.addTick();
    }
    world.present(blend);
    solids.addFrame(frame, blend);
    for (const body of world.engine.bodies.values()) {
      if (!(body instanceof Body)) continue;
      // A ghost that wears a cloth adds only its eyes to that one's track.
      const { simulated } = body;
      if (!tracks.has(simulated)) {
        const look = { ...lookOf(simulated, playback), ...(colour && { colour }) };
        tracks.set(simulated, new Track(simulated, look, frame, tempFolder));
      }
      if (body === simulated) tracks.get(body)?.addFrame();
      if (body instanceof Ghost) tracks.get(simulated)?.addFace(body, frame);
    }
    progress.step();
    await setImmediate(); // lets Ctrl-C be heard
  }
  return { bodies: [...tracks.values()], solids };
}
