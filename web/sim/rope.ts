import {
  CG_EVENT_BREAK,
  CG_MAX_ROPE_PINS,
  CG_TICKS_PER_SECOND,
  CgBlade,
  CgRopeMetrics,
} from './bindings.js';
import { Body } from './body.js';
import {
  checkBlade,
  checkBoolean,
  checkNumber,
  checkOptions,
  indexBelow,
  pickOptions,
  quote,
  type Vector,
} from './check.js';
import { ALONG } from './curve.js';
import { checked, type Engine } from './engine.js';
import { COLLISION, type CollisionEvent, type EventTable, UNPIN } from './events.js';
import type { RopeMetrics } from './metrics.js';
import { buildRope, checkShape } from './rope-build.js';
import { IgnoreSet } from './rope-ignore.js';
import { checkPin, type Pin, type RopePinOptions } from './rope-pin.js';
import { PinSet } from './rope-pins.js';
import {
  ROPE_SETTINGS,
  type RopeSettings,
  SharedRopeSettings,
  sampleSettings,
  settingsIn,
} from './rope-settings.js';
import { DEFAULT_HEIGHT, ROPE_SHAPE, type RopeShape } from './rope-shape.js';
import type { Pointer } from './struct.js';

/** Holds, loads or follows one point of a rope. */
export type RopePin = Pin<Rope>;

export interface RopeOptions extends RopeShape, RopeSettings {
  /** Settings that it shares with other ropes. Any that are given beside them win. */
  settings?: SharedRopeSettings | RopeSettings;
  pins?: readonly RopePinOptions[];
  /** Colliders, the world's or Rapier's, and rigid bodies that it passes through. */
  ignore?: readonly object[];
  /** Whether it passes through what it is pinned to. */
  ignorePinned?: boolean;
}

export interface RopeEvents {
  /** The segment from point `index` to the next has parted. */
  break: { index: number };
  /** A point has begun to touch something. */
  collision: CollisionEvent;
  /** A pin has let go, at its `breakForce`, and has been disposed. */
  unpin: { index: number; position: Vector };
}

const EVENTS: EventTable<RopeEvents> = {
  break: { type: CG_EVENT_BREAK, decode: ({ particle }) => ({ index: particle }) },
  collision: COLLISION,
  unpin: UNPIN,
};

/** How long a prewarm may take, and the speed in m/s under which a rope has settled, as in rope.cpp. */
const PREWARM = { seconds: 10, speed: 0.005 };

const SHAPE = [...ROPE_SHAPE, 'spacing', 'substeps', 'iterations', 'prewarm'];
const OPTIONS = [...SHAPE, ...ROPE_SETTINGS, 'settings', 'pins', 'ignore', 'ignorePinned'];

/** What a rope was last built from, and so what a reset returns to. */
interface Build {
  shape: RopeShape;
  own: RopeSettings;
  shared: RopeSettings | undefined;
  ignore: readonly object[];
}

function checkObjects(name: string, list: unknown): object[] {
  if (!Array.isArray(list) || Array.from(list).some((each) => typeof each !== 'object' || !each)) {
    throw new TypeError(`${name} must be an array of objects, not ${quote(list)}.`);
  }
  if (list.length <= CG_MAX_ROPE_PINS) return [...list];
  throw new RangeError(`${name} may hold at most ${CG_MAX_ROPE_PINS} entries, not ${list.length}.`);
}

/** A rope that is given no place is lifted over a floor that it would start under. */
function aboveFloor(engine: Engine, shape: RopeShape): RopeShape {
  if (shape.controlPoints !== undefined || shape.position !== undefined) return shape;
  return { ...shape, position: [0, engine.groundFor(DEFAULT_HEIGHT), 0] };
}

/** A coupled world's colliders are brought in near a rope that exists, so a rope there is prewarmed once it is built. */
function defersPrewarm(engine: Engine, { prewarm = true }: RopeShape): boolean {
  return prewarm === true && engine.rigidWorld !== undefined;
}

function forModule(engine: Engine, shape: RopeShape): RopeShape {
  return aboveFloor(engine, defersPrewarm(engine, shape) ? { ...shape, prewarm: false } : shape);
}

/** A cable of points. They run from its first control point to its last. */
export class Rope extends Body<RopeMetrics> {
  /** @internal */
  readonly ignored: IgnoreSet;
  readonly #pins: PinSet<Rope>;
  readonly #shared: SharedRopeSettings | undefined;
  #build: Build;
  /** The shape for the next rebuild, once it has been edited. */
  #editedShape: RopeShape | undefined;
  #own: RopeSettings;

  /** @internal All that can fail comes before the module makes the rope. */
  constructor(engine: Engine, options: RopeOptions) {
    checkOptions("a rope's options", options, OPTIONS);
    const { settings = {}, pins = [], ignore = [], ignorePinned = true } = options;
    const shared = settings instanceof SharedRopeSettings ? settings.unwrap() : undefined;
    if (shared && shared.engine !== engine)
      throw new TypeError("settings must be this world's own.");
    const common = shared ? {} : settingsIn(checkOptions('settings', settings, ROPE_SETTINGS));
    const checkedPins = checkObjects('pins', pins).map((pin, index) =>
      checkPin(`pins[${index}]`, pin),
    );
    const build: Build = {
      shape: pickOptions(options, SHAPE),
      own: { ...common, ...settingsIn(options) },
      shared: shared?.values,
      ignore: checkObjects('ignore', ignore),
    };
    const ignored = new IgnoreSet(checkBoolean('ignorePinned', ignorePinned));
    ignored.listed = build.ignore;
    ignored.recountPins(checkedPins);
    const handle = buildRope(
      engine,
      forModule(engine, build.shape),
      { ...build.shared, ...build.own },
      (def) => engine.exports.cgCreateRope(engine.world, def),
      { pins: checkedPins, ignored: () => ignored.handles(engine) },
    );
    super(engine, handle);

    this.ignored = ignored;
    this.#pins = new PinSet<Rope>(this, ignored, checkedPins);
    this.#shared = shared;
    this.#build = build;
    this.#own = build.own;
    const subscriber = (values: RopeSettings) => this.#prepareSettings(values, this.#own);
    shared?.subscribers.add(subscriber);
    this.onDetach(() => shared?.subscribers.delete(subscriber));
    this.addTickListener({
      afterTick: () => this.#pins.dropReleased(),
      reset: () => this.#reset(),
      save: () => this.#save(),
    });
    this.#finishPrewarm();
  }

  /** In the order that they were added. */
  get pins(): readonly RopePin[] {
    return this.#pins.list;
  }

  /** False from an `edit` until the next `rebuild`. Meanwhile it goes on in its old shape. */
  get built(): boolean {
    return this.#editedShape === undefined;
  }

  /** The number of the point that is nearest to `at`, from 0 to 1 along the rope. */
  indexAt(at: number): number {
    return Math.floor(checkNumber('at', at, ALONG) * (this.pointCount - 1) + 0.5);
  }

  /** Pays it out or reels it in at its start, in the course of the next tick. It keeps its points. */
  setLength(metres: number): void {
    const length = checkNumber('metres', metres, { min: 0, max: 10_000, unit: 'm' });
    this.exports.cgRopeSetLength(this.handle, length);
  }

  /** A pin that is added before the rope's first tick stays through a reset, and a later one goes. */
  addPin(options: RopePinOptions): RopePin {
    this.assertAlive();
    return this.#pins.add(checkPin('pin', options));
  }

  /** Replaces the list of what it passes through or, with none, refreshes that set from its pins. */
  ignore(list?: readonly object[]): void {
    this.assertAlive();
    if (list !== undefined) this.ignored.listed = checkObjects('list', list);
    this.ignored.apply(this.engine, this.handle);
  }

  /** Changes its own settings from the next tick on. */
  tune(changes: RopeSettings): void {
    const given = settingsIn(checkOptions("a rope's settings", changes, ROPE_SETTINGS));
    this.#prepareSettings(this.#shared?.values, { ...this.#own, ...given })();
  }

  /** Changes its shape, from the next `rebuild` on. */
  edit(changes: RopeShape): void {
    const shape = this.#shapeWith(changes);
    checkShape(this.engine, shape);
    this.#editedShape = shape;
  }

  /** Lays it out anew, whole, after any further `changes`. Its pins stay. A reset returns to this. */
  rebuild(changes: RopeShape = {}): void {
    this.#rebuild(this.#shapeWith(changes));
    this.#editedShape = undefined;
  }

  /**
   * Settles it, with its pins held, no forces given out and no events, until no point is faster than
   * `settleSpeed` in m/s. Returns the simulated seconds that it took. The world's clock stands still.
   */
  warm(maxSeconds: number = PREWARM.seconds, settleSpeed: number = PREWARM.speed): number {
    return this.#settle(
      checkNumber('maxSeconds', maxSeconds, { min: 0, max: 600, unit: 's' }),
      checkNumber('settleSpeed', settleSpeed, { min: 0, max: 100, unit: 'm/s' }),
      false,
    );
  }

  /** Parts the segment from point `index` to the next. */
  break(index: number): void {
    checkNumber('index', index, indexBelow(this.pointCount - 1));
    this.exports.cgRopeBreak(this.handle, index);
    this.events?.collect();
  }

  /** @internal Whether the segment from point `index` to the next has parted. */
  isBroken(index: number): boolean {
    return this.exports.cgRopeIsBroken(this.handle, index) > 0;
  }

  /** Parts the segment that holds the place `at`, from 0 to 1 along it. */
  breakAt(at: number): void {
    const segments = this.pointCount - 1;
    this.break(Math.min(Math.floor(checkNumber('at', at, ALONG) * segments), segments - 1));
  }

  /** Parts it wherever it passes through the triangle `a`, `b`, `c`. */
  cut(a: Vector, b: Vector, c: Vector): void {
    this.engine.pass(CgBlade, checkBlade(a, b, c), (blade) =>
      this.exports.cgRopeCut(this.handle, blade),
    );
    this.events?.collect();
  }

  /** Pulls a point towards a position in the world, until `release`. Call it again to move that. */
  grab(index: number, position: Vector): void {
    this.grabParticle(this.checkParticle('index', index), position, 'points of a rope');
  }

  /** Lets go of a point, or of all of them. */
  release(index?: number): void {
    this.releaseParticle('index', index);
  }

  /** Listeners are called at the end of the next `step` or `advance`. Returns what removes this one. */
  on<Name extends keyof RopeEvents>(
    event: Name,
    listener: (event: RopeEvents[Name]) => void,
  ): () => void {
    return this.listen(EVENTS, event, listener);
  }

  metrics(): RopeMetrics {
    return this.engine.receive(CgRopeMetrics, (out) =>
      this.exports.cgRopeMeasure(this.handle, out),
    );
  }

  #shapeWith(changes: RopeShape): RopeShape {
    this.assertAlive();
    const given = pickOptions(checkOptions("a rope's shape", changes, SHAPE), SHAPE);
    return { ...(this.#editedShape ?? this.#build.shape), ...given };
  }

  #rebuild(shape: RopeShape): void {
    const build = {
      shape,
      own: this.#own,
      shared: this.#shared?.values,
      ignore: [...this.ignored.listed],
    };
    const rebuild = (def: Pointer) => this.exports.cgRopeRebuild(this.handle, def);
    buildRope(
      this.engine,
      forModule(this.engine, shape),
      { ...build.shared, ...build.own },
      rebuild,
    );
    this.#build = build;
    this.#pins.onRebuilt();
    this.#finishPrewarm();
    this.events?.discard();
  }

  #finishPrewarm(): void {
    if (defersPrewarm(this.engine, this.#build.shape))
      this.#settle(PREWARM.seconds, PREWARM.speed, true);
  }

  /** Returns the simulated seconds. With `asBuilt`, a reset returns to the result. */
  #settle(maxSeconds: number, speed: number, asBuilt: boolean): number {
    const { engine, exports, handle } = this;
    const sendObstacles = engine.rigidWorld?.holdStillFor(this);
    let ticks = 0;
    for (let calm = 0; !calm && ticks + 1 <= maxSeconds * CG_TICKS_PER_SECOND; ticks++) {
      sendObstacles?.();
      calm = checked(exports.cgRopeSettleTick(handle, speed), 'warming');
    }
    checked(exports.cgRopeEndSettling(handle, Number(asBuilt)), 'warming');
    return ticks / CG_TICKS_PER_SECOND;
  }

  /** Checks settings, and returns what puts them in force. */
  #prepareSettings(shared: RopeSettings | undefined, own: RopeSettings): () => void {
    const { bytes, count, layers, bodyCollision, windScale } = sampleSettings(
      { ...shared, ...own },
      this.pointCount,
    );
    return () => {
      checked(
        this.exports.cgRopeSetFilter(this.handle, layers, Number(bodyCollision)),
        'these settings',
      );
      const send = (at: Pointer) => this.exports.cgRopeSetSettings(this.handle, at, count);
      checked(this.engine.lend([bytes], send), 'these settings');
      this.exports.cgRopeSetWindScale(this.handle, windScale);
      this.#own = own;
    };
  }

  /** The module has already put its own part back. */
  #reset(): void {
    const { shape, own, shared, ignore } = this.#build;
    this.#own = own;
    this.#pins.onReset();
    this.ignore(ignore);
    // It was built while its shared settings were tuned, so it must be laid out for their first values.
    if (shared === this.#shared?.values) return;
    this.#prepareSettings(this.#shared?.values, own)();
    this.#rebuild(shape);
  }

  #save(): () => void {
    const [build, editedShape, own] = [this.#build, this.#editedShape, this.#own];
    const [listed, restorePins] = [[...this.ignored.listed], this.#pins.save()];
    return () => {
      [this.#build, this.#editedShape, this.#own] = [build, editedShape, own];
      this.ignored.listed = listed;
      restorePins();
    };
  }
}
