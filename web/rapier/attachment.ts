import { TICK_SECONDS } from '../sim/engine.js';
import type { RopePin } from '../sim/index.js';
import { length, minus, plus, times, toLocal, toVector, toWorld, toXyz } from './algebra.js';
import { type Loads, STILL_DISTANCE } from './loads.js';
import type { Mirrors } from './mirrors.js';
import { gravityOn, isPositionBased, motionOf, nextPoseOf, poseOf, velocityAt } from './motion.js';
import type { RigidBody, Xyz } from './rapier-types.js';

/** A rope's pin on a rigid body. */
export class Attachment {
  readonly pin: RopePin;
  readonly body: RigidBody;
  readonly #anchor: Xyz;
  /** Where the anchor was in the world before the last tick. */
  #before: Xyz;
  /** In m/s, while a kinematic pin takes the body through a step by its velocity. */
  #carriedAt: Xyz | undefined;

  /** `anchor` is in the body's own space. */
  constructor(pin: RopePin, body: RigidBody, anchor: Xyz) {
    this.pin = pin;
    this.body = body;
    this.#anchor = anchor;
    this.#before = this.anchorInWorld();
  }

  get alive(): boolean {
    return this.pin.alive && this.body.isValid();
  }

  /** Whether the rope moves the body, and not only the body the rope. */
  get pulls(): boolean {
    return this.pin.mode === 'force' && this.pin.forceScale > 0 && this.body.isDynamic();
  }

  anchorInWorld(): Xyz {
    return toWorld(poseOf(this.body), this.#anchor);
  }

  /** Tells the rope what it is tied to, for the coming tick. */
  beforeTick(mirrors: Mirrors): void {
    const { pin, body } = this;
    if (pin.mode === 'kinematic') return;
    this.#before = this.anchorInWorld();
    const mirror = this.pulls ? mirrors.of(body) : undefined;
    // A body that the rope cannot move is met where it will be.
    pin.moveTo(toVector(mirror ? this.#before : this.#nextAnchor()));
    pin.tie({
      rigidBody: Math.max(mirror?.handle ?? 0, 0),
      anchor: toVector(mirror ? toLocal(mirror.frame, this.#before) : this.#anchor),
      forceScale: pin.forceScale,
    });
  }

  /** Has a kinematic pin take its body along. */
  afterTick(loads: Loads, gravity: Xyz): void {
    const { pin, body } = this;
    if (pin.mode !== 'kinematic') return;
    this.#carriedAt = undefined;
    const move = this.#offsetToPoint();
    if (body.isDynamic()) loads.add(body, times(gravityOn(body, gravity), -body.mass()));
    if (body.isSleeping() && length(move) < STILL_DISTANCE) return;
    if (isPositionBased(body)) body.setNextKinematicTranslation(plus(body.translation(), move));
    else if (body.isFixed()) body.setTranslation(plus(body.translation(), move), true);
    else {
      this.#carriedAt = times(move, 1 / TICK_SECONDS);
      body.setLinvel(this.#carriedAt, body.isSleeping() || !body.isDynamic());
    }
  }

  /** Undoes what a turn, damping or a contact has done to a body that a kinematic pin carries. */
  afterStep(): void {
    if (!this.#carriedAt || this.body.isSleeping()) return;
    this.body.setTranslation(plus(this.body.translation(), this.#offsetToPoint()), false);
    this.body.setLinvel(this.#carriedAt, false);
  }

  show(blend: number): void {
    if (this.pin.mode === 'kinematic') return;
    const now = this.anchorInWorld();
    this.pin.show(toVector(plus(now, times(minus(this.#before, now), 1 - blend))));
  }

  #nextAnchor(): Xyz {
    if (isPositionBased(this.body)) return toWorld(nextPoseOf(this.body), this.#anchor);
    return plus(this.#before, times(velocityAt(motionOf(this.body), this.#before), TICK_SECONDS));
  }

  #offsetToPoint(): Xyz {
    return minus(toXyz(this.pin.rope.pointAt(this.pin.index)), this.anchorInWorld());
  }
}
