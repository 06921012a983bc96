import type { Play } from './play.js';
import {
  type Action,
  LONGEST_ROUTE_SECONDS,
  type Route,
  type RouteEvent,
  tickAt,
  timeOf,
} from './route.js';

/** Writes down what is done to a play, from its first tick. */
export class Recording {
  readonly #play: Play;
  readonly #events: RouteEvent[] = [];

  constructor(play: Play) {
    this.#play = play;
  }

  /** A second short of the limit, which one more frame therefore cannot pass. */
  get full(): boolean {
    return this.#play.world.ticks >= tickAt(LONGEST_ROUTE_SECONDS - 1);
  }

  note(action: Action): void {
    const t = timeOf(this.#play.world.ticks);
    const last = this.#events.at(-1);
    if (last?.t !== t) {
      this.#events.push({ t, ...action });
      return;
    }
    // A fast display has several frames in a tick. Only their sum reaches the simulation.
    const tune = action.tune && { tune: { ...last.tune, ...action.tune } };
    Object.assign(last, action, tune);
  }

  /** Runs one more tick, so that the last action is inside the route and the hashes agree. */
  finish(): Route {
    const { world, route } = this.#play;
    world.step();
    return { ...route, duration: timeOf(world.ticks), events: this.#events };
  }
}
