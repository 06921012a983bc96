import type { World } from '../sim/index.js';
import type { Tunable } from '../sim/tunables.js';
import type { Action, Route, Settings } from './route.js';

/** A scene's metrics at one tick, with the hash of the whole state. */
export interface Sample {
  tick: number;
  hash: string;
  metrics: Readonly<Record<string, number | boolean | readonly number[]>>;
}

export interface Statistic {
  name: string;
  /** The value is null where the route gives no occasion to measure it. */
  value: number | null;
  unit: string;
}

/** A setting that changes only the picture. It is one of its `choices`, or else a colour as #rrggbb. */
export interface Style {
  name: string;
  /** The default. */
  value: string;
  choices?: readonly string[];
}

type ActionCheck = (value: unknown, settings: Settings, event: object) => void;

/**
 * Describes a scene's simulation. It uses no DOM, so it runs in Node as in the page. The capture
 * tools know a scene only by this definition. `Instance` is the running scene, which a view draws.
 */
export interface SceneDefinition<Instance = unknown, SceneAction extends Action = Action> {
  name: string;
  /** The name of the scene's HTML file, in web/demo. */
  page: string;
  defaultRoute: Route<SceneAction>;
  /** The seconds of the default route that are most worth a still. */
  highlights: readonly number[];
  /**
   * A check for each action but `tune`, which throws if the value is wrong for those settings.
   * `event` has the actions of the same event that are listed before it.
   */
  actions: Readonly<Record<string, ActionCheck>>;
  /** The names that an action's value may hold, as text or as keys. A file may have them in any case. */
  namesInActions?: readonly string[];
  /** How many particles may be held at once. Without it, a new grab ends the one before. */
  maxGrabs?: number;
  /** In a scene with several bodies, the key that numbers the body of a `grab` or a `release`. */
  bodyKey?: string;
  /** The actions whose value replaces the one before, so that a tick needs only its last. */
  continuousActions?: readonly string[];
  /** The action that ends every hold, where `release` alone does not. */
  releaseAll?: SceneAction;
  tunables(): Promise<Tunable[]>;
  /** These are stored and tuned as other settings are, but reach only the view. */
  styles?: readonly Style[];
  /** Throws if settings that are each in range are wrong together. */
  checkSettings?(settings: Settings): void;
  /** The settings that an action changes other than by its `tune`, if there are any. */
  settingsIn?(action: SceneAction): Settings | undefined;
  /** The names of those. They are edits and not tuning, so a page's Reset undoes them. */
  editedSettings?: readonly string[];

  /**
   * Builds the scene in an empty world. It may run ticks to settle, and a route's time starts after
   * them.
   */
  populate(world: World, settings: Settings): Instance | Promise<Instance>;
  act(instance: Instance, action: SceneAction): void;
  /** Says how `act` has had to depart from an action that it has just done, if it has. */
  warningFor?(instance: Instance, action: SceneAction): string | undefined;
  measure(instance: Instance): Sample['metrics'];
  /** Replaces the world's hash, for a scene that has state outside the world. */
  hash?(instance: Instance): string;
  /** Frees the memory that the scene holds outside the world. */
  dispose?(instance: Instance): void;

  /** The metrics for a printed table, and those for a plot with their units. */
  tabled: readonly string[];
  plotted: Readonly<Record<string, string>>;
  /** The label in a plot for the key `name` of an action. By default it is that name. */
  actionLabel?(name: string, action: SceneAction): string;
  /** Computes a run's statistics from a sample for every tick, starting at 0. */
  summarise(samples: readonly Sample[], route: Route<SceneAction>): Statistic[];
}

/** Finds the scene that a route names, or throws. `name` is undefined if the route has none. */
export type SceneFinder<Instance = unknown> = (name: unknown) => SceneDefinition<Instance>;

export function peakOf(metric: string, samples: readonly Sample[], unit = ''): Statistic {
  const value = samples.reduce((peak, { metrics }) => Math.max(peak, Number(metrics[metric])), 0);
  return { name: `peak${metric[0]?.toUpperCase()}${metric.slice(1)}`, value, unit };
}
