import {
  COORDINATE,
  checkNumber,
  checkOptions,
  checkVector,
  FINITE,
  type Limits,
  type Vector,
} from './check.js';
import type { Cloth } from './cloth.js';
import { Collider, type ColliderOptions } from './collider.js';
import { allocated, Engine } from './engine.js';
import { Ghost, type GhostOptions } from './ghost.js';
import { loadModule } from './load.js';
import { addCloth, type ClothOptions } from './mesh-cloth.js';
import { Rope, type RopeOptions } from './rope.js';
import { type RopeSettings, SharedRopeSettings } from './rope-settings.js';
import { Sheet, type SheetOptions } from './sheet.js';

export interface WorldOptions {
  /** A whole number. The same seed and inputs give the same bits on every machine. */
  seed?: number;
  /** In m/s². Ghosts have their own. */
  gravity?: Vector;
  /** In m/s. The air is still by default. */
  wind?: Vector;
  /** The floor's height in metres, or null for none. */
  floor?: number | null;
}

export const SEED: Limits = { min: 0, max: 2 ** 32 - 1, multipleOf: 1 };
const GRAVITY: Limits = { min: -1000, max: 1000, unit: 'm/s²' };
const WIND: Limits = { min: -200, max: 200, unit: 'm/s' };
const TICKS: Limits = { min: 0, max: 1_000_000, multipleOf: 1 };
const MOST_TICKS_AT_ONCE = 6;
const WALL_TIME: Limits = { min: 0, max: FINITE.max };

/** Bodies that share a clock, a wind and a floor. A tick is 1/60 s. */
export class World {
  readonly #engine: Engine;

  /** @internal For the package's other entries. */
  get engine(): Engine {
    return this.#engine;
  }

  /** @internal */
  constructor(engine: Engine, options: WorldOptions) {
    checkOptions("a world's options", options, ['seed', 'gravity', 'wind', 'floor']);
    const { seed = 1, gravity = [0, -9.81, 0], wind = [0, 0, 0], floor = 0 } = options;
    engine.exports.world_create(
      checkNumber('seed', seed, SEED),
      ...checkVector('gravity', gravity, GRAVITY),
      ...checkVector('wind', wind, WIND),
      Number(floor !== null),
      floor === null ? 0 : checkNumber('floor', floor, COORDINATE),
    );
    this.#engine = engine;
  }

  /** Adds a ghost, hovering over the point where x and z are 0. */
  addGhost(options: GhostOptions = {}): Ghost {
    return new Ghost(this.#engine, options);
  }

  addSheet(options: SheetOptions = {}): Sheet {
    return new Sheet(this.#engine, options);
  }

  /** Makes cloth of any triangles. */
  addCloth(options: ClothOptions): Cloth {
    return addCloth(this.#engine, options);
  }

  addRope(options: RopeOptions = {}): Rope {
    return new Rope(this.#engine, options);
  }

  /** Makes settings for several ropes to share, as their `settings` option. */
  shareRopeSettings(settings: RopeSettings = {}): SharedRopeSettings {
    return new SharedRopeSettings(this.#engine, settings);
  }

  /** Adds a solid that every cloth and rope in the world meets. */
  addCollider(options: ColliderOptions): Collider {
    return new Collider(this.#engine, options);
  }

  /** Runs whole ticks. Meshes show the last one. */
  step(ticks = 1): void {
    checkNumber('ticks', ticks, TICKS);
    this.#engine.exports.world_stop_clock();
    this.#run(ticks, ticks, 0);
  }

  /**
   * Runs the ticks that are due after `seconds` of wall time, six at most, and drops any time
   * beyond them. Meshes are interpolated between the last two ticks.
   */
  advance(seconds: number): void {
    const { exports } = this.#engine;
    const due = exports.world_spend(checkNumber('seconds', seconds, WALL_TIME));
    this.#run(due, Math.min(seconds * 60, MOST_TICKS_AT_ONCE), exports.world_blend());
  }

  /**
   * The call covers `span` ticks' worth of time, of which `left` comes after its last tick. The loops
   * are plain, because an iterator or a closure would be garbage in every frame.
   */
  #run(ticks: number, span: number, left: number): void {
    const { exports, followers } = this.#engine;
    for (let toCome = ticks - 1; toCome >= 0; toCome--) {
      const share = Math.max(0, 1 - (toCome + left) / span);
      for (let i = 0; i < followers.length; i++) followers[i]?.beforeTick?.(share);
      exports.world_tick();
      for (let i = 0; i < followers.length; i++) followers[i]?.afterTick?.();
    }
    for (let i = 0; i < followers.length; i++) followers[i]?.beforeFrame?.(exports.world_blend());
    exports.world_present();
    this.#engine.frames++;
    for (let i = 0; i < followers.length; i++) followers[i]?.afterFrame?.();
  }

  /** How many ticks have run. */
  get ticks(): number {
    return this.#engine.exports.world_ticks();
  }

  /** In m/s². */
  setGravity(gravity: Vector): void {
    this.#engine.exports.world_set_gravity(...checkVector('gravity', gravity, GRAVITY));
  }

  /** In m/s. */
  setWind(wind: Vector): void {
    this.#engine.exports.world_set_wind(...checkVector('wind', wind, WIND));
  }

  /** Sixteen hexadecimal digits that stand for all simulation state. */
  hash(): string {
    return BigInt.asUintN(64, this.#engine.exports.world_hash()).toString(16).padStart(16, '0');
  }

  /** Puts the bodies, the colliders, gravity, the wind and the clock back as they were created. */
  reset(): void {
    allocated(this.#engine.exports.world_reset(), 'a reset');
    this.#engine.frames++;
    for (const follower of this.#engine.followers) follower.reset?.();
  }

  /** What every mesh's arrays are views on. */
  get memory(): WebAssembly.Memory {
    return this.#engine.exports.memory;
  }

  /** Frees the world and all its bodies. A second call does nothing. */
  dispose(): void {
    this.#engine.stop();
  }
}

/** Makes an empty world, with a memory of its own. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  return new World(await Engine.start(await loadModule()), options);
}
