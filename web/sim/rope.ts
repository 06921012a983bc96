import { Body, MOST_HANDS } from './body.js';
import {
  COORDINATE,
  checkBlade,
  checkBoolean,
  checkNumber,
  checkOptions,
  checkVector,
  indexBelow,
  quote,
  type Vector,
} from './check.js';
import { Collider } from './collider.js';
import { ALONG } from './curve.js';
import { allocated, type Engine } from './engine.js';
import type { Pointer } from './exports.js';
import { type RopeMetrics, readRopeMetrics } from './metrics.js';
import { buildRope, checkShape } from './rope-build.js';
import { type RopeEvents, RopeReporter } from './rope-events.js';
import { packPin, RopePin, type RopePinOptions, readVector } from './rope-pin.js';
import {
  ROPE_SETTINGS,
  type RopeSettings,
  SharedRopeSettings,
  sampleSettings,
  settingsIn,
} from './rope-settings.js';
import { ROPE_SHAPE, type RopeShape } from './rope-shape.js';

export interface RopeOptions extends RopeShape, RopeSettings {
  /** Those that it shares with other ropes. Any that are given beside them win. */
  settings?: SharedRopeSettings | RopeSettings;
  pins?: readonly RopePinOptions[];
  /** Colliders, the world's or Rapier's, and rigid bodies that it passes through. */
  ignore?: readonly object[];
  /** Whether it passes through what it is pinned to. */
  ignorePinned?: boolean;
}

const SHAPE = [...ROPE_SHAPE, 'spacing', 'substeps', 'iterations', 'prewarm'];
const MOST_PINS = 65_536;

function shapeIn(options: object): RopeShape {
  const given = Object.entries(options).filter(
    ([name, value]) => SHAPE.includes(name) && value !== undefined,
  );
  return Object.fromEntries(given);
}

function checkObjects(name: string, list: unknown, most: number): object[] {
  if (!Array.isArray(list) || Array.from(list).some((each) => typeof each !== 'object' || !each)) {
    throw new TypeError(`${name} must be an array of objects, not ${quote(list)}.`);
  }
  if (list.length <= most) return [...list];
  throw new RangeError(`${name} may hold at most ${most} entries, not ${list.length}.`);
}

function idsOf(objects: Iterable<unknown>): Int32Array {
  return Int32Array.from(
    [...objects].flatMap((each) => (each instanceof Collider ? [each.id] : [])),
  );
}

/** A cable of points. They run from its first control point to its last. */
export class Rope extends Body<RopeMetrics> {
  /** @internal What it does not collide with. */
  ignored: ReadonlySet<unknown> = new Set();
  #pins: readonly RopePin[];
  #shape: RopeShape;
  #built = true;
  #own: RopeSettings;
  #ignoreList: object[];
  readonly #ignoresPinned: boolean;
  readonly #shared: SharedRopeSettings | undefined;
  #reporter: RopeReporter | undefined;

  /** @internal */
  constructor(engine: Engine, options: RopeOptions) {
    checkOptions("a rope's options", options, [
      ...SHAPE,
      ...ROPE_SETTINGS,
      'settings',
      'pins',
      'ignore',
      'ignorePinned',
    ]);
    const { settings = {}, pins = [], ignore = [], ignorePinned = true } = options;
    const shared = settings instanceof SharedRopeSettings ? settings : undefined;
    if (shared && shared.engine !== engine)
      throw new TypeError("settings must be this world's own.");
    const common = shared ? {} : settingsIn(checkOptions('settings', settings, ROPE_SETTINGS));
    const own = { ...common, ...settingsIn(options) };
    const packed = checkObjects('pins', pins, MOST_PINS).flatMap((pin, index) =>
      packPin(`pins[${index}]`, pin),
    );
    const ignoreList = checkObjects('ignore', ignore, MOST_PINS);
    const pinnedTo = checkBoolean('ignorePinned', ignorePinned)
      ? pins.map(({ object }) => object)
      : [];
    const shape = shapeIn(options);
    const ids = idsOf([...ignoreList, ...pinnedTo]);
    super(
      engine,
      buildRope(engine, 0, shape, { ...shared?.values, ...own }, ids, Float64Array.from(packed)),
    );

    this.#shape = structuredClone(shape);
    this.#own = own;
    this.#shared = shared;
    this.#ignoreList = ignoreList;
    this.#ignoresPinned = ignorePinned;
    const addresses = engine.borrow(4 * pins.length, (list) => {
      engine.exports.rope_list_pins(this.handle, list);
      return new Uint32Array(engine.buffer, list, pins.length).slice();
    });
    this.#pins = pins.map((pin, index) => new RopePin(engine, this, addresses[index] ?? 0, pin));
    this.ignore();
    const sharer = (values: RopeSettings) => this.#prepare(values, this.#own);
    shared?.sharers.add(sharer);
    engine.ropes = [...engine.ropes, this];
    this.addFollower({ reset: () => this.#prepare(shared?.values, own)() });
    this.onDispose(() => {
      shared?.sharers.delete(sharer);
      engine.ropes = engine.ropes.filter((rope) => rope !== this);
    });
  }

  /** @internal */
  get address(): Pointer {
    return this.handle;
  }

  /** In the order that they were added. */
  get pins(): readonly RopePin[] {
    return this.#pins;
  }

  /** False from an `edit` until the next `rebuild`. Meanwhile it goes on in its old shape. */
  get built(): boolean {
    return this.#built;
  }

  get pointCount(): number {
    return this.exports.body_particle_count(this.handle);
  }

  /** In the world, at the last tick. */
  pointAt(index: number): Vector {
    return readVector(
      this.engine,
      this.exports.rope_points(this.handle) + 24 * this.#checkPoint(index),
    );
  }

  /** Of the point that is nearest to `at`, from 0 to 1 along it. */
  indexAt(at: number): number {
    return Math.floor(checkNumber('at', at, ALONG) * (this.pointCount - 1) + 0.5);
  }

  /** The point that is nearest to a position in the world. */
  nearest(position: Vector): { index: number; distance: number } {
    const found = this.exports.rope_nearest(
      this.handle,
      ...checkVector('position', position, COORDINATE),
    );
    const [index = 0, distance = 0] = new Float64Array(this.engine.buffer, found, 2);
    return { index, distance };
  }

  addPin(options: RopePinOptions): RopePin {
    const { exports } = this;
    const packed = Float64Array.from(packPin('pin', options));
    if (this.#pins.length === MOST_PINS)
      throw new RangeError(`A rope has at most ${MOST_PINS} pins.`);
    const handle = this.engine.lend([packed], (draft) => exports.rope_add_pin(this.handle, draft));
    const pin = new RopePin(this.engine, this, allocated(handle, 'this pin'), options);
    this.#pins = [...this.#pins, pin];
    if (pin.object) this.ignore();
    return pin;
  }

  /** @internal */
  removePin(pin: RopePin): void {
    this.exports.rope_remove_pin(this.handle, pin.handle);
    this.#pins = this.#pins.filter((other) => other !== pin);
    if (pin.object) this.ignore();
  }

  /** Replaces the list of what it passes through or, with none, refreshes that set from its pins. */
  ignore(list: readonly object[] = this.#ignoreList): void {
    const { exports } = this;
    const ignoreList = checkObjects('list', list, MOST_PINS);
    const pinnedTo = this.#ignoresPinned ? this.#pins.flatMap(({ object }) => object ?? []) : [];
    const ignored = new Set([...ignoreList, ...pinnedTo]);
    const ids = idsOf(ignored);
    allocated(
      this.engine.lend([ids], (at) => exports.rope_ignore(this.handle, at, ids.length)),
      'this list',
    );
    this.#ignoreList = ignoreList;
    this.ignored = ignored;
  }

  /** Changes its own settings from the next tick on. */
  tune(changes: RopeSettings): void {
    const given = settingsIn(checkOptions("a rope's settings", changes, ROPE_SETTINGS));
    this.#prepare(this.#shared?.values, { ...this.#own, ...given })();
  }

  /** Changes its shape, from the next `rebuild` on. */
  edit(changes: RopeShape): void {
    this.#shape = this.#edited(changes);
    this.#built = false;
  }

  /** Lays it out anew, whole, after any further `changes`. Its pins stay. A reset returns to this. */
  rebuild(changes: RopeShape = {}): void {
    const shape = this.#edited(changes);
    buildRope(
      this.engine,
      this.handle,
      shape,
      { ...this.#shared?.values, ...this.#own },
      idsOf(this.ignored),
    );
    this.#shape = shape;
    this.#built = true;
    this.#reporter?.reset();
  }

  /**
   * Settles it, with its pins held, no forces given out and no events, until no point is faster than
   * `settleSpeed` in m/s. Returns the simulated seconds that it took. The world's clock stands still.
   */
  warm(mostSeconds = 10, settleSpeed = 0.005): number {
    checkNumber('mostSeconds', mostSeconds, { min: 0, max: 600, unit: 's' });
    checkNumber('settleSpeed', settleSpeed, { min: 0, max: 100, unit: 'm/s' });
    const seconds = this.exports.rope_warm(this.handle, mostSeconds, settleSpeed);
    this.engine.frames++;
    return seconds;
  }

  /** Parts the segment from point `index` to the next. */
  break(index: number): void {
    this.exports.rope_sever(
      this.handle,
      checkNumber('index', index, indexBelow(this.pointCount - 1)),
    );
    this.#reporter?.queueBreaks();
  }

  /** Parts the segment that holds the place `at`, from 0 to 1 along it. */
  breakAt(at: number): void {
    const segments = this.pointCount - 1;
    this.break(Math.min(Math.floor(checkNumber('at', at, ALONG) * segments), segments - 1));
  }

  /** Parts it wherever it passes through the triangle `a`, `b`, `c`. */
  cut(a: Vector, b: Vector, c: Vector): void {
    this.exports.rope_cut(this.handle, ...checkBlade(a, b, c));
    this.#reporter?.queueBreaks();
  }

  /** Pulls a point towards a position in the world, until `release`. Call it again to move that hand. */
  grab(index: number, position: Vector): void {
    const goal = checkVector('position', position, COORDINATE);
    if (!this.exports.rope_grab(this.handle, this.#checkPoint(index), ...goal)) {
      throw new RangeError(`At most ${MOST_HANDS} points of a rope can be held at once.`);
    }
  }

  /** Lets go of a point, or of all of them. */
  release(index?: number): void {
    this.exports.rope_release(this.handle, index === undefined ? -1 : this.#checkPoint(index));
  }

  /** Listeners are called at the end of the next `step` or `advance`. Returns what removes this one. */
  on<Name extends keyof RopeEvents>(
    event: Name,
    listener: (event: RopeEvents[Name]) => void,
  ): () => void {
    this.assertAlive();
    if (!this.#reporter) {
      this.#reporter = new RopeReporter(this.engine, this.handle);
      this.addFollower(this.#reporter);
    }
    return this.#reporter.add(event, listener);
  }

  metrics(): RopeMetrics {
    return readRopeMetrics(this.exports.rope_metrics(this.handle), this.engine.buffer);
  }

  #checkPoint(index: unknown): number {
    return checkNumber('index', index, indexBelow(this.pointCount));
  }

  #edited(changes: RopeShape): RopeShape {
    this.assertAlive();
    const shape = { ...this.#shape, ...shapeIn(checkOptions("a rope's shape", changes, SHAPE)) };
    checkShape(this.engine, shape);
    return structuredClone(shape);
  }

  /** Checks settings, and returns what puts them in force. */
  #prepare(shared: RopeSettings | undefined, own: RopeSettings): () => void {
    const sampled = sampleSettings({ ...shared, ...own }, this.pointCount);
    return () => {
      this.engine.lend([sampled], (memory) => this.exports.rope_set_settings(this.handle, memory));
      this.#own = own;
    };
  }
}
