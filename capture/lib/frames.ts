/** Draws the frames of a film. Frame n of a route shows the moment n / fps, interpolated if it falls between ticks. */
import { type Route, TICKS_PER_SECOND } from '../../web/replay/route.js';
import type { Driver } from './driver.js';
import { Progress } from './progress.js';

/** A loop's start is blended with what follows its end, for at most so many seconds. */
const SEAM_SECONDS = 1;

export interface Film {
  route: Route;
  /** The frame of the route that the film starts with. */
  first: number;
  frames: number;
  fps: number;
  loops: boolean;
}

/** The tick that must have run, and how far through it a frame's moment is. */
export function momentOf(frame: number, fps: number): { tick: number; blend: number } {
  const moment = (frame * TICKS_PER_SECOND) / fps;
  const tick = Math.ceil(moment);
  return { tick, blend: 1 - (tick - moment) };
}

/**
 * Gives a PNG for each frame. A loop's first frame is the one that would have come after its last,
 * so the seam is an ordinary step. It then eases into the route's own start.
 */
export async function* drawFrames(driver: Driver, { route, first, frames, fps, loops }: Film) {
  const goTo = async (frame: number) => {
    const { tick, blend } = momentOf(first + frame, fps);
    await driver.runTo(tick);
    return blend;
  };
  const blended = loops ? Math.ceil(Math.min(SEAM_SECONDS * fps, frames / 2)) : 0;
  if (loops) await driver.load(route);
  for (let frame = 0; frame < blended; frame++) await driver.keep(await goTo(frames + frame));

  await driver.load(route);
  const progress = new Progress(frames, 'frames');
  for (let frame = 0; frame < frames; frame++) {
    const blend = await goTo(frame);
    const weight = (1 + Math.cos((Math.PI * frame) / blended)) / 2;
    yield frame < blended ? driver.blendedPicture(blend, frame, weight) : driver.picture(blend);
    progress.step();
  }
}
