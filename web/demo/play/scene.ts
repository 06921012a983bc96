import type { World } from '../../sim/index.js';
import type { Tunable } from '../../sim/tunables.js';
import type { Action, Route, Settings } from './route.js';

/** A scene's metrics at one tick, with the hash of the whole state. */
export interface Sample {
  tick: number;
  hash: string;
  metrics: Readonly<Record<string, number | boolean | readonly number[]>>;
}

export interface Figure {
  name: string;
  /** Null where the route gives no occasion to measure it. */
  value: number | null;
  unit: string;
}

/**
 * What can be simulated, with no DOM or three.js, so that it runs in Node as in the page. The
 * capture tools know a scene only by this description. `Cast` is what its view draws.
 */
export interface Scene<Cast = unknown> {
  name: string;
  /** Its HTML file, in web/demo. */
  page: string;
  defaultRoute: Route;
  /** The seconds of the default route that are most worth a still. */
  highlights: readonly number[];
  /** A check for the value of each action but `tune`. It throws if the value is wrong for those settings. */
  actions: Readonly<Record<string, (value: unknown, settings: Settings) => void>>;
  tunables(): Promise<Tunable[]>;

  populate(world: World, settings: Settings): Cast;
  act(cast: Cast, action: Action): void;
  measure(cast: Cast): Sample['metrics'];

  /** The metrics for a printed table, and the lengths in metres for a plot. */
  tabled: readonly string[];
  plotted: readonly string[];
  /** From a sample for every tick, starting at 0. */
  summarise(samples: readonly Sample[], route: Route): Figure[];
}
