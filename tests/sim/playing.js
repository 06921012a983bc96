// Plays one of the ghost's scenes by actions, as a visitor's keys would send them.
import { sceneNamed } from '../../web/demo/scenes.js';
import { Playback } from '../../web/replay/playback.js';
import { range, SMALL } from '../support.js';

export async function start(settings = SMALL, name = 'playground', seed = 1) {
  const scene = sceneNamed(name);
  const play = await Playback.start(scene, { ...scene.defaultRoute, seed, settings, events: [] });
  /** Acts, and then gives what `read` gives every `ticks` for so many seconds. */
  const run = (action, seconds, read = () => {}, ticks = 4) => {
    play.act(action);
    return range(Math.round((60 / ticks) * seconds)).map(() => {
      play.world.step(ticks);
      return read();
    });
  };
  /** Acts, and says whether `isDone` holds within so many seconds. */
  const runUntil = (action, seconds, isDone) => {
    play.act(action);
    for (let tick = 0; tick < 60 * seconds && !isDone(); tick += 4) play.world.step(4);
    return Boolean(isDone());
  };
  return { run, runUntil, game: play.instance, ghost: play.instance, ...play.instance };
}
