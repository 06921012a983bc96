import {
  CG_MAX_TICKS_PER_ADVANCE,
  CG_TICKS_PER_SECOND,
  CgHash,
  CgWork,
  CgWorldDef,
} from './bindings.js';
import { Blade, type BladeOptions } from './blade.js';
import {
  COORDINATE,
  checkChoice,
  checkNumber,
  checkOptions,
  checkVector,
  FINITE,
  type Limits,
  quote,
  type Vector,
} from './check.js';
import type { Cloth } from './cloth.js';
import { Collider, type ColliderOptions } from './collider.js';
import { checkListener } from './dispatcher.js';
import { checked, Engine } from './engine.js';
import { Ghost, type GhostOptions } from './ghost.js';
import { ListenerList } from './listener-list.js';
import { loadModule } from './load.js';
import { addCloth, type ClothOptions } from './mesh-cloth.js';
import { Rope, type RopeOptions } from './rope.js';
import { type RopeSettings, SharedRopeSettings } from './rope-settings.js';
import { Sheet, type SheetOptions } from './sheet.js';
import { Snapshot } from './snapshot.js';
import { Stitch, type StitchOptions } from './stitch.js';
import { canShareMemory } from './threads.js';
import type { TickListener } from './tick-listener.js';
import { type BlastOptions, blast, WIND, WindZone, type WindZoneOptions } from './wind.js';

export interface WorldOptions {
  /** A whole number. The same seed and inputs give the same bits on every machine. */
  seed?: number;
  /** The acceleration of free fall, in m/s². Ghosts have their own. */
  gravity?: Vector;
  /** In m/s. The air is still by default. */
  wind?: Vector;
  /** The floor's height in metres, or null for none. */
  floor?: number | null;
  /** Further threads to share each tick, where they can be had. Any number gives the same bits. */
  workers?: number;
}

export const SEED: Limits = { min: 0, max: 2 ** 32 - 1, multipleOf: 1 };
const GRAVITY: Limits = { min: -1000, max: 1000, unit: 'm/s²' };
const TICKS: Limits = { min: 0, max: 1_000_000, multipleOf: 1 };
export const WORKERS: Limits = { min: 0, max: 64, multipleOf: 1 };
const WALL_TIME: Limits = { min: 0, max: FINITE.max };

/** Bodies that share a clock, a wind and a floor. A tick is 1/60 s. */
export class World {
  readonly #engine: Engine;
  readonly #tickListeners = new ListenerList<() => void>();
  #inTickListener = false;

  /** @internal */
  readonly seed: number;

  /** @internal For the package's other entries. */
  get engine(): Engine {
    return this.#engine;
  }

  /** @internal */
  constructor(engine: Engine, options: WorldOptions) {
    const usual = engine.receive(CgWorldDef, engine.exports.cgInitWorldDef);
    const {
      seed = usual.seed,
      gravity = usual.gravity,
      wind = usual.wind,
      floor = usual.floorHeight,
    } = options;
    const def = {
      seed: checkNumber('seed', seed, SEED),
      gravity: checkVector('gravity', gravity, GRAVITY),
      wind: checkVector('wind', wind, WIND),
      hasFloor: floor !== null,
      floorHeight: floor === null ? 0 : checkNumber('floor', floor, COORDINATE),
    };
    engine.world = checked(engine.pass(CgWorldDef, def, engine.exports.cgCreateWorld), 'itself');
    if (engine.workers) engine.exports.poolAttach(engine.world);
    engine.floor = floor;
    this.#engine = engine;
    this.seed = seed;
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

  /** Holds pairs of particles together, of two bodies or of one. */
  addStitch(options: StitchOptions): Stitch {
    return new Stitch(this.#engine, options);
  }

  addWindZone(options: WindZoneOptions): WindZone {
    return new WindZone(this.#engine, options);
  }

  addBlade(options: BladeOptions): Blade {
    return new Blade(this.#engine, options);
  }

  /** Gives one outward kick to all cloth and ropes that are near a point. */
  blast(options: BlastOptions): void {
    blast(this.#engine, options);
  }

  /**
   * Calls a listener before each tick, also inside `advance`, and before followed objects are read.
   * It may give the world input, but may not step it. Returns what removes the listener.
   */
  on(event: 'tick', listener: () => void): () => void {
    this.#engine.assertRunning();
    checkChoice('event', event, ['tick']);
    checkListener(listener);
    return this.#tickListeners.add(listener);
  }

  /** Runs whole ticks. Meshes show the last one. */
  step(ticks = 1): void {
    if (ticks !== 1) checkNumber('ticks', ticks, TICKS); // the check may box its limits
    this.#assertCanStep();
    this.#runTicks(ticks, ticks, 0);
    this.#endFrame(1);
  }

  /**
   * Runs the ticks that are due after `seconds` of wall time, six at most, and drops any time
   * beyond them. Meshes are interpolated between the last two ticks.
   */
  advance(seconds: number): void {
    const elapsed = checkNumber('seconds', seconds, WALL_TIME);
    this.#assertCanStep();
    const { exports, world } = this.#engine;
    const due = exports.cgWorldAdvanceClock(world, elapsed);
    const span = Math.min(elapsed * CG_TICKS_PER_SECOND, CG_MAX_TICKS_PER_ADVANCE);
    this.#runTicks(due, span, exports.cgWorldGetRemainder(world));
    this.#endFrame(exports.cgWorldGetBlend(world));
  }

  /** @internal Shows the moment `blend` of the way through the last tick, for a film's frame. Sleeping bodies are meshed too. */
  present(blend: number): void {
    this.#endFrame(blend, true);
  }

  /** How many ticks have run. */
  get ticks(): number {
    return this.#engine.exports.cgWorldGetTicks(this.#engine.world);
  }

  /** In m/s². */
  setGravity(gravity: Vector): void {
    const { exports, world } = this.#engine;
    exports.cgWorldSetGravity(world, ...checkVector('gravity', gravity, GRAVITY));
  }

  /** In m/s. */
  setWind(wind: Vector): void {
    const { exports, world } = this.#engine;
    exports.cgWorldSetWind(world, ...checkVector('wind', wind, WIND));
  }

  /** Sixteen hexadecimal digits that stand for all simulation state. */
  hash(): string {
    const { exports, world } = this.#engine;
    const { high, low } = this.#engine.receive(CgHash, (out) => exports.cgWorldHash(world, out));
    return [high, low].map((half) => half.toString(16).padStart(8, '0')).join('');
  }

  /** What the last tick cost, in counted units: its bodies' free motion alone, and with contact. */
  work(): { freeMotion: number; total: number } {
    const { exports, world } = this.#engine;
    return this.#engine.receive(CgWork, (out) => exports.cgWorldGetWork(world, out));
  }

  /** Puts all that is in it, gravity, the wind and the clock back as they were created. */
  reset(): void {
    const engine = this.#engine;
    engine.exports.cgWorldReset(engine.world);
    // A rope's curves are the caller's code, and one that throws must not keep others from resetting.
    for (const listener of engine.stateListeners()) {
      engine.dispatcher.guard((each) => each.reset?.(), listener);
    }
    if (!this.#inTickListener) engine.dispatcher.throwIfFailed();
  }

  /** Saves all state, for `restore`. */
  snapshot(): Snapshot {
    return new Snapshot(this.#engine);
  }

  /**
   * Goes back to a snapshot of this world, which must have had nothing added or removed. A
   * snapshot can be restored any number of times.
   */
  restore(snapshot: Snapshot): void {
    Snapshot.restore(this.#engine, snapshot);
  }

  /** What every mesh's arrays are views on. */
  get memory(): WebAssembly.Memory {
    return this.#engine.exports.memory;
  }

  /** How many further threads it has. A page that is not cross-origin isolated gets none. */
  get workers(): number {
    return this.#engine.workers?.count ?? 0;
  }

  /** Frees the world and all its bodies, and ends its workers. A second call does nothing. */
  dispose(): void {
    this.#tickListeners.clear();
    this.#engine.stop();
  }

  #assertCanStep(): void {
    this.#engine.assertRunning();
    if (this.#inTickListener) {
      throw new Error("A 'tick' listener cannot step or advance its world, which is in mid-step.");
    }
    this.#engine.workers?.reportLoss();
  }

  /** The call covers `span` ticks' worth of time, of which `remainder` comes after its last tick. */
  #runTicks(ticks: number, span: number, remainder: number): void {
    const engine = this.#engine;
    for (let toCome = ticks - 1; toCome >= 0; toCome--) {
      if (this.#tickListeners.size > 0) this.#takeInput();
      if (!engine.running) return; // a listener has disposed of the world
      this.#callHooks('beforeTick', Math.max(0, 1 - (toCome + remainder) / span), toCome);
      engine.runJobs(engine.exports.cgWorldTick);
      this.#callHooks('afterTick');
    }
  }

  #takeInput(): void {
    this.#callHooks('beforeInput');
    this.#inTickListener = true;
    this.#engine.dispatcher.call(this.#tickListeners, undefined);
    this.#inTickListener = false;
  }

  #endFrame(blend: number, writesAll = false): void {
    const engine = this.#engine;
    if (engine.running) {
      this.#callHooks('beforeFrame', blend);
      engine.runJobs(engine.exports.cgWorldPresent, blend, Number(writesAll));
      this.#callHooks('afterFrame');
    }
    engine.dispatcher.finish();
  }

  /** The loop is plain, because an iterator or a closure would be garbage in every tick. */
  #callHooks(hook: Exclude<keyof TickListener, 'reset' | 'save'>, first = 0, second = 0): void {
    const { entries } = this.#engine.listeners;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      if (entry && !entry.removed) entry.listener[hook]?.(first, second);
    }
  }
}

export function checkWorld(world: unknown): World {
  if (world instanceof World) return world;
  throw new TypeError(`world must be one from createWorld, not ${quote(world)}.`);
}

/** Makes an empty world, with a memory of its own. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  checkOptions("a world's options", options, ['seed', 'gravity', 'wind', 'floor', 'workers']);
  const { workers: asked = 0 } = options;
  const workers = checkNumber('workers', asked, WORKERS) > 0 && canShareMemory() ? asked : 0;
  const engine = await Engine.start(await loadModule(workers > 0), workers);
  try {
    return new World(engine, options);
  } catch (error) {
    engine.stop();
    throw error;
  }
}
