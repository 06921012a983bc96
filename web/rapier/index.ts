/** `cloth-ghost/rapier`: cloth, ropes and ghosts that meet and move Rapier's rigid bodies. It does not load Rapier. */

import { Body } from '../sim/body.js';
import { COORDINATE, checkOptions, checkVector, quote, type Vector } from '../sim/check.js';
import { type Engine, TICK_SECONDS } from '../sim/engine.js';
import { Rope, type RopePin } from '../sim/rope.js';
import { Pin } from '../sim/rope-pin.js';
import { checkWorld, type World } from '../sim/world.js';
import { distance, length, toLocal, toXyz, ZERO } from './algebra.js';
import { Attachment } from './attachment.js';
import { KinematicMoves } from './kinematic-moves.js';
import { Loads } from './loads.js';
import { Mirrors } from './mirrors.js';
import { poseOf } from './motion.js';
import type { Collider, RapierWorld, RigidBody } from './rapier-types.js';
import { ColliderSearch, isSolid, isWithin, reachOf } from './search.js';

/** How far a rope may settle, in metres, before the colliders are searched again. */
const SETTLING_MARGIN = 2;
/** A body this near to a pin, in metres, is about to be attached to it. */
const TOUCHING = 0.05;

/** What you would have given to Rapier's own `step`. */
export interface CouplingOptions {
  /** A frame may run several steps, so make it with `autoDrain` off. */
  eventQueue?: object;
  /** Rapier calls them only if it has an event queue too. */
  hooks?: object;
}

function checkStepArguments(options: CouplingOptions): CouplingOptions {
  checkOptions("a coupling's options", options, ['eventQueue', 'hooks']);
  const { eventQueue, hooks } = options;
  if (eventQueue !== undefined && !('drainCollisionEvents' in Object(eventQueue))) {
    throw new TypeError(`eventQueue must be one of Rapier's, not ${quote(eventQueue)}.`);
  }
  if (hooks !== undefined && (typeof hooks !== 'object' || !eventQueue)) {
    throw new TypeError('hooks must be an object, and Rapier needs an eventQueue to call them.');
  }
  return { eventQueue, hooks };
}

/** Steps a Rapier world once in each tick of ours, and lets every body meet its colliders. */
export class RapierCoupling {
  readonly #engine: Engine;
  readonly #rapier: RapierWorld;
  readonly #options: CouplingOptions;
  readonly #search: ColliderSearch;
  readonly #mirrors: Mirrors;
  readonly #loads = new Loads();
  readonly #moves = new KinematicMoves();
  #removeListener: (() => void) | undefined;
  #attachments: Attachment[] = [];
  #inFrame = false;

  /** It keeps the Rapier world's timestep at a tick. Do not step that world yourself. */
  constructor(world: World, rapier: RapierWorld, options: CouplingOptions = {}) {
    const { engine } = checkWorld(world);
    if (typeof rapier?.propagateModifiedBodyPositionsToColliders !== 'function') {
      throw new TypeError(`rapier must be a Rapier world, of 0.12 or later, not ${quote(rapier)}.`);
    }
    this.#options = checkStepArguments(options);
    if (engine.rigidWorld) throw new Error('This world is already coupled to one of Rapier.');
    this.#engine = engine;
    this.#rapier = rapier;
    this.#search = new ColliderSearch(rapier);
    this.#mirrors = new Mirrors(engine);
    rapier.timestep = TICK_SECONDS;
    engine.rigidWorld = { world: rapier, holdStillFor: (rope) => this.#holdStillFor(rope as Rope) };
    this.#removeListener = engine.listeners.add({
      beforeInput: () => this.#beginFrame(),
      beforeTick: (_, ticksToCome) => this.#beforeTick(ticksToCome),
      afterTick: () => this.#afterTick(),
      reset: () => this.#mirrors.forgetIgnored(),
      save: () => () => this.#mirrors.forgetIgnored(),
      beforeFrame: (blend) => {
        this.#inFrame = false;
        for (const attachment of this.#attachments) if (attachment.alive) attachment.show(blend);
      },
    });
  }

  /**
   * Puts a pin on a body, at an `anchor` in the body's own space: by default, where the pin is now. A
   * force pin pulls on the body, a static one is carried by it, and a kinematic one moves it.
   */
  attach(pin: RopePin, body: RigidBody, anchor?: Vector): void {
    if (!this.#removeListener) throw new Error('This coupling has been disposed.');
    if (!(pin instanceof Pin) || pin.rope.engine !== this.#engine || !pin.alive) {
      throw new TypeError(`pin must be a live one of this world's ropes, not ${quote(pin)}.`);
    }
    if (typeof body?.isValid !== 'function' || this.#rapier.getRigidBody(body.handle) !== body) {
      throw new TypeError(`body must be a rigid body of the coupled world, not ${quote(body)}.`);
    }
    const local =
      anchor === undefined
        ? toLocal(poseOf(body), toXyz(pin.position))
        : toXyz(checkVector('anchor', anchor, COORDINATE));
    this.#attachments = [
      ...this.#attachments.filter((attachment) => attachment.pin !== pin),
      new Attachment(pin, body, local),
    ];
    pin.object = body;
  }

  /**
   * Stops stepping the Rapier world, and disposes of the pins that are on its bodies. A second call
   * does nothing.
   */
  dispose(): void {
    if (!this.#removeListener) return;
    this.#removeListener();
    this.#removeListener = this.#engine.rigidWorld = undefined;
    for (const { pin } of this.#attachments.splice(0)) pin.dispose();
    this.#mirrors.dispose();
    // A world that has been freed has no bodies left to wake.
    if (this.#rapier.bodies) this.#loads.wakeUnsteady();
  }

  /** Returns what keeps the colliders near a rope in the module while it settles. */
  #holdStillFor(rope: Rope): () => void {
    this.#rapier.propagateModifiedBodyPositionsToColliders();
    const pins = rope.pins.map((pin) => toXyz(pin.position));
    const isToBeTied = (collider: Collider) =>
      collider.parent()?.isFixed() === false &&
      pins.some((pin) => isWithin(collider, pin, TOUCHING));
    let searched = { centre: ZERO, radius: 0 };
    return () => {
      const { centre, half } = reachOf(rope);
      if (distance(centre, searched.centre) + length(half) <= searched.radius) return;
      searched = { centre, radius: length(half) + SETTLING_MARGIN };
      const near: Collider[] = [];
      this.#rapier.forEachCollider((collider) => {
        if (isSolid(collider) && isWithin(collider, centre, searched.radius)) near.push(collider);
      });
      this.#mirrors.holdStill(near);
      this.#mirrors.applyIgnored(rope, new Set(near.filter(isToBeTied)));
    };
  }

  #beginFrame(): void {
    if (this.#inFrame) return;
    this.#inFrame = true;
    const riders = this.#attachments.filter(({ alive, pin }) => alive && pin.mode !== 'kinematic');
    this.#moves.beginFrame(riders.map(({ body }) => body));
  }

  #beforeTick(ticksToCome: number): void {
    this.#beginFrame();
    if (this.#attachments.some((attachment) => !attachment.alive)) {
      for (const { pin, alive } of this.#attachments) if (!alive) pin.dispose();
      this.#attachments = this.#attachments.filter((attachment) => attachment.alive);
    }
    this.#moves.beforeTick(ticksToCome);
    const bodies = [...this.#engine.bodies.values()].filter((body) => body instanceof Body);
    const tied = this.#attachments.filter(({ pulls }) => pulls).map(({ body }) => body);
    this.#search.beginTick();
    this.#mirrors.beforeTick(this.#search.near(bodies.map(reachOf)), tied, this.#rapier.gravity);
    for (const attachment of this.#attachments) attachment.beforeTick(this.#mirrors);
    for (const body of bodies) if (body instanceof Rope) this.#mirrors.applyIgnored(body);
  }

  #afterTick(): void {
    const rapier = this.#rapier;
    for (const attachment of this.#attachments) attachment.afterTick(this.#loads, rapier.gravity);
    this.#mirrors.afterTick(this.#loads, rapier.numSolverIterations);
    rapier.timestep = TICK_SECONDS;
    this.#loads.applyDuring(() => rapier.step(this.#options.eventQueue, this.#options.hooks));
    for (const attachment of this.#attachments) attachment.afterStep();
    this.#moves.afterStep();
  }
}
