import type { Play } from './play.js';
import {
  type Action,
  LONGEST_ROUTE_SECONDS,
  type Route,
  type RouteEvent,
  tickAt,
  timeOf,
} from './route.js';

function kindOf(event: RouteEvent): string {
  const { t, tune = {}, grab, hop } = event;
  return JSON.stringify([t, Object.keys(event), Object.keys(tune), grab?.[0], hop]);
}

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
    const event = { t: timeOf(this.#play.world.ticks), ...action };
    const last = this.#events.at(-1);
    // A fast display has several frames in a tick, and a later value overwrites one of its kind.
    if (last && kindOf(last) === kindOf(event)) this.#events.pop();
    this.#events.push(event);
  }

  /** Runs one more tick, so that the last action is inside the route and the hashes agree. */
  finish(): Route {
    const { world, route } = this.#play;
    world.step();
    return { ...route, duration: timeOf(world.ticks), events: this.#events };
  }
}
