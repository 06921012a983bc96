import type { Bone, Object3D } from 'three';
import type { Engine } from '../sim/engine.js';
import { ListenerList } from '../sim/listener-list.js';
import type { WorldOf } from './pose-source.js';
import { parentOf, TrackedObject } from './tracked-object.js';

/** A cloth, a collider or a pin that goes with objects of a scene. */
export interface Follower {
  readonly objects: readonly Object3D[];
  readonly isCloth?: boolean;
  /** Takes the objects as they are at the end of the coming tick, and whether they jump there. */
  beforeTick(worldOf: WorldOf, jumps: boolean): void;
  /** Takes them as they are drawn in this frame. */
  beforeFrame(worldOf: WorldOf): void;
}

interface Entry {
  follower: Follower;
  /** The lowest object that holds all of the follower's. It jumps when this does. */
  carrier: TrackedObject | undefined;
  /** It has had no tick since it was made or reset, so it has no path to move along. */
  isNew: boolean;
  wantsTeleport: boolean;
}

/** A change counts as part of a teleport if it is at least this fraction of the largest. */
const TELEPORT_SHARE = 0.25;

const trackers = new WeakMap<Engine, SceneTracker>();

function isRehung({ object, parent }: TrackedObject): boolean {
  return parentOf(object) !== (parent?.object ?? null);
}

function ancestry(tracked: TrackedObject | undefined): TrackedObject[] {
  return tracked ? [...ancestry(tracked.parent), tracked] : [];
}

/** What a teleport of `carrier` has moved: the highest ancestor that has changed much, or its rig. */
function findTeleported(carrier: TrackedObject): TrackedObject {
  const chain = ancestry(carrier);
  const largest = Math.max(...chain.map(({ change }) => change));
  let moved = chain.find(({ change }) => change > TELEPORT_SHARE * largest) ?? carrier;
  while ((moved.parent?.object as Bone | undefined)?.isBone) moved = moved.parent ?? moved;
  return moved;
}

/**
 * The objects that a world's bodies follow, as each tick should see them. A scene sets them once in
 * a frame, which may run several ticks or none, so they are interpolated. What a `'tick'` listener
 * has changed is meant for that very tick, and is taken as it stands.
 *
 * An object that jumps takes all that hangs from it along, so a character's cloth and colliders jump
 * together, and nothing else does.
 */
export class SceneTracker {
  readonly #entries = new ListenerList<Entry>();
  readonly #stop: () => void;
  #tracked = new Map<Object3D, TrackedObject>();
  /** Parents come before their children. */
  #order: TrackedObject[] = [];
  #hasUnused = false;
  #sampled = false;
  #hadInput = false;

  /** Keeps a follower on its objects, until `stop`. `teleport` has its next tick be a jump. */
  static follow(engine: Engine, follower: Follower): { stop(): void; teleport(): void } {
    const tracker = trackers.get(engine) ?? new SceneTracker(engine);
    const entry: Entry = { follower, carrier: undefined, isNew: true, wantsTeleport: false };
    const remove = tracker.#entries.add(entry);
    tracker.#link(entry, new Map());
    return {
      stop() {
        remove();
        tracker.#hasUnused = true;
        if (tracker.#entries.size === 0) tracker.#stop();
      },
      teleport() {
        entry.wantsTeleport = true;
      },
    };
  }

  private constructor(engine: Engine) {
    const removeListener = engine.listeners.add({
      beforeInput: () => {
        if (!this.#sampled) this.#sample();
        this.#hadInput = true;
      },
      beforeTick: (fraction) => this.#beginTick(fraction),
      beforeFrame: () => this.#endFrame(),
      reset: () => {
        for (const { listener } of this.#entries.entries) listener.isNew = true;
        for (const tracked of this.#order) tracked.mustJump = true;
      },
      save: () => this.#save(),
    });
    trackers.set(engine, this);
    this.#stop = () => {
      removeListener();
      if (trackers.get(engine) === this) trackers.delete(engine);
    };
  }

  readonly #atTick: WorldOf = (object) =>
    this.#tracked.get(object)?.worldAtTick ?? object.matrixWorld;

  readonly #inFrame: WorldOf = (object) =>
    this.#tracked.get(object)?.worldInFrame ?? object.matrixWorld;

  /** Tracks an object and its ancestors, with what is `known` of them. */
  #track(object: Object3D, known: Map<Object3D, TrackedObject>): TrackedObject {
    const present = this.#tracked.get(object);
    if (present) return present;
    const above = parentOf(object);
    const parent = above ? this.#track(above, known) : undefined;
    const tracked = known.get(object) ?? new TrackedObject(object);
    const isSame = known.has(object) && tracked.parent === parent;
    Object.assign(tracked, { parent, carriesCloth: false });
    if (!isSame) tracked.restart();
    // What is newly followed has no path yet. A new ancestor, such as a scene, moves nothing.
    tracked.mustJump ||= known.size === 0;
    this.#tracked.set(object, tracked);
    this.#order.push(tracked);
    return tracked;
  }

  #link(entry: Entry, known: Map<Object3D, TrackedObject>): void {
    const { objects, isCloth = false } = entry.follower;
    const [first = [], ...others] = objects.map((object) => ancestry(this.#track(object, known)));
    const common = first.filter((tracked, depth) =>
      others.every((chain) => chain[depth] === tracked),
    );
    entry.carrier = common.at(-1);
    for (const tracked of common) tracked.carriesCloth ||= isCloth;
  }

  /** Reads the scene. With `forThisTick`, what has changed is not interpolated. */
  #sample(forThisTick = false): void {
    if (this.#hasUnused || this.#order.some(isRehung)) {
      const known = this.#tracked;
      [this.#tracked, this.#order, this.#hasUnused] = [new Map(), [], false];
      for (const { listener } of this.#entries.entries) this.#link(listener, known);
    }
    for (const tracked of this.#order) {
      if (tracked.sample() && forThisTick) tracked.skipInterpolation();
    }
    this.#sampled = true;
  }

  #beginTick(fraction: number): void {
    if (this.#hadInput || !this.#sampled) this.#sample(this.#hadInput);
    const { entries } = this.#entries;
    for (const { listener: entry } of entries) {
      if (entry.wantsTeleport && entry.carrier) findTeleported(entry.carrier).mustJump = true;
    }
    for (const tracked of this.#order) tracked.beginTick(fraction);
    for (const { listener: entry, removed } of entries) {
      const jumps = entry.isNew || entry.wantsTeleport || entry.carrier?.jumps === true;
      entry.isNew = entry.wantsTeleport = false;
      if (!removed) entry.follower.beforeTick(this.#atTick, jumps);
    }
  }

  #endFrame(): void {
    // What is posed for each tick may since have been posed again, to be drawn between two ticks.
    if (this.#hadInput || !this.#sampled) this.#sample();
    this.#sampled = this.#hadInput = false;
    for (const tracked of this.#order) tracked.endFrame();
    for (const { listener, removed } of this.#entries.entries) {
      if (!removed) listener.follower.beforeFrame(this.#inFrame);
    }
  }

  #save(): () => void {
    const restores = this.#order.map((tracked) => tracked.save());
    const flags = this.#entries.entries.map(({ listener: entry }) => {
      const { isNew, wantsTeleport } = entry;
      return () => Object.assign(entry, { isNew, wantsTeleport });
    });
    return () => {
      for (const restore of [...restores, ...flags]) restore();
    };
  }
}
