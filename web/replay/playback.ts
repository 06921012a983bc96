import { MAX_FRAME_SECONDS } from '../sim/engine.js';
import { createWorld, type World } from '../sim/index.js';
import {
  type Action,
  type Route,
  type RouteEvent,
  type Settings,
  TICKS_PER_SECOND,
  tickAt,
} from './route.js';
import type { Sample, SceneDefinition } from './scene-definition.js';
import { withoutStyles } from './settings.js';

/** Starts each warning about a route, so that the capture tools can pick those out of a console. */
export const WARNING = 'Warning';

/** One run of a scene from its first tick, driven by its route's events and then by a player. */
export class Playback<Instance = unknown> {
  readonly scene: SceneDefinition<Instance>;
  readonly route: Route;
  readonly world: World;
  readonly instance: Instance;
  /** The settings in force: the route's, and any tuning since. */
  settings: Settings;
  readonly #firstTick: number;
  #lastTick: number;
  #nextEvent = 0;
  readonly #warnings = new Set<string>();

  private constructor(
    scene: SceneDefinition<Instance>,
    route: Route,
    world: World,
    instance: Instance,
  ) {
    this.scene = scene;
    this.route = route;
    this.world = world;
    this.instance = instance;
    this.settings = route.settings;
    this.#firstTick = world.ticks;
    this.#lastTick = tickAt(route.duration);
  }

  static async start<Instance>(
    scene: SceneDefinition<Instance>,
    route: Route,
    { workers = 0 } = {},
  ): Promise<Playback<Instance>> {
    const world = await createWorld({ seed: route.seed, workers });
    try {
      const instance = await scene.populate(world, withoutStyles(scene, route.settings));
      return new Playback(scene, route, world, instance);
    } catch (error) {
      world.dispose(); // or its workers would outlive it
      throw error;
    }
  }

  /** The ticks since the route began, which leaves out those that the scene ran to settle. */
  get ticks(): number {
    return this.world.ticks - this.#firstTick;
  }

  /** Whether the route has run to its end. */
  get finished(): boolean {
    return this.ticks >= this.#lastTick;
  }

  /** Ends the route at this tick, and lets go of whatever it holds, so that a player can take over. */
  handOver(): void {
    this.#lastTick = this.ticks;
    this.act(this.scene.releaseAll ?? { release: true });
  }

  hash(): string {
    return this.scene.hash?.(this.instance) ?? this.world.hash();
  }

  dispose(): void {
    this.scene.dispose?.(this.instance);
    this.world.dispose();
  }

  act(action: Action): void {
    const { tune = {}, ...others } = action;
    const simulated = withoutStyles(this.scene, tune);
    // Even an empty tuning wakes a body, and a change of style must not move the hash.
    const tunes = Object.keys(simulated).length > 0;
    this.scene.act(this.instance, tunes ? { ...others, tune: simulated } : others);
    const edited = this.scene.settingsIn?.(action);
    if (action.tune || edited) this.settings = { ...this.settings, ...action.tune, ...edited };
  }

  /** Applies the events that are due, then runs one tick. */
  step(): void {
    this.#applyDueEvents();
    this.world.step();
  }

  /**
   * Advances by wall time, up to the route's end. It runs one tick at a time, so that no event is
   * late.
   */
  advanceAlongRoute(seconds: number): void {
    let left = Math.min(seconds, MAX_FRAME_SECONDS);
    while (left > 0 && !this.finished) {
      const slice = Math.min(left, 1 / TICKS_PER_SECOND);
      this.#applyDueEvents();
      this.world.advance(slice);
      left -= slice;
    }
  }

  sample(): Sample {
    return { tick: this.ticks, hash: this.hash(), metrics: this.scene.measure(this.instance) };
  }

  #warnAbout(event: RouteEvent): void {
    const warning = this.scene.warningFor?.(this.instance, event);
    if (!warning || this.#warnings.has(warning)) return;
    this.#warnings.add(warning);
    console.warn(`${WARNING} at ${event.t} s: ${warning}`);
  }

  #applyDueEvents(): void {
    for (;;) {
      const event = this.route.events[this.#nextEvent];
      if (!event || tickAt(event.t) > this.ticks) return;
      this.act(event);
      this.#warnAbout(event);
      this.#nextEvent++;
    }
  }
}
