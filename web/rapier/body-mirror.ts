import { CG_ERROR_LIMIT, CgImpulses, CgRigidState } from '../sim/bindings.js';
import type { Vector } from '../sim/check.js';
import { checked, type Engine, TICK_SECONDS } from '../sim/engine.js';
import type { ValueOf } from '../sim/struct.js';
import {
  distance,
  dot,
  length,
  minus,
  type Pose,
  plus,
  times,
  timesEach,
  toQuaternion,
  toVector,
  toXyz,
  ZERO,
} from './algebra.js';
import type { Loads } from './loads.js';
import {
  centreOf,
  gravityOn,
  inverseInertiaOf,
  isPositionBased,
  motionOf,
  STILL,
} from './motion.js';
import type { Collider, RigidBody, Xyz } from './rapier-types.js';

/** A dynamic body that is this many metres further on than its speed could take it has been put there. */
const JUMP = 0.05;

/** One of Rapier's bodies, or a collider that has none, as a rigid body of the module. */
export class BodyMirror {
  /** Negative if the module has as many as it may. */
  readonly handle: number;
  readonly body: RigidBody | null;
  /** At its centre of mass, if it has one. Its colliders and ties are placed in this. */
  frame!: Pose;
  readonly #engine: Engine;
  readonly #source: RigidBody | Collider;
  /** In m/s, as the last tick began. It is undefined if nothing is known of that tick. */
  #velocity: Xyz | undefined;
  /** What cloth and ropes added to that in the tick. */
  #gained = ZERO;
  /** In m/s², as the module was told it. */
  #acceleration = ZERO;

  constructor(engine: Engine, body: RigidBody | null, source: RigidBody | Collider) {
    this.#engine = engine;
    this.body = body;
    this.#source = source;
    const create = (state: number) => engine.exports.cgCreateRigidBody(engine.world, state);
    this.handle = engine.pass(CgRigidState, this.#readStill(), create);
    if (this.handle !== CG_ERROR_LIMIT) checked(this.handle, 'a rigid body');
  }

  /** For a rope that is settling. */
  holdStill(): void {
    this.#send(this.#readStill());
    this.#velocity = undefined;
  }

  /** Tells the module where it is and how it moves. */
  beforeTick(gravity: Xyz): void {
    const { body } = this;
    const before = this.frame.position;
    const state = this.#readStill();
    const { velocity, spin } = body?.isDynamic() && body.isSleeping() ? STILL : motionOf(body);
    const fastest = Math.max(length(velocity), length(this.#velocity ?? ZERO));
    const isPut = distance(before, this.frame.position) > JUMP + 2 * fastest * TICK_SECONDS;
    const jumps = !this.#velocity || (body?.isDynamic() === true && isPut);
    this.#send({
      ...state,
      ...(body?.isDynamic() && this.#readMass(body, gravity, velocity)),
      velocity: toVector(velocity),
      spin: toVector(spin),
      jumps,
    });
    this.#velocity = velocity;
  }

  /**
   * Passes on what cloth and ropes did to it in the tick. Most is a steady force, and the rest is a
   * kick before the step, which has the body end where the module left it. A steady force alone moves
   * a body by `carry` times what a kick of the same impulse does.
   */
  afterTick(loads: Loads, carry: number): void {
    const { body, handle } = this;
    if (!body?.isDynamic() || handle < 0) return;
    const engine = this.#engine;
    const { total, lead } = engine.receive(CgImpulses, (out) =>
      engine.exports.cgRigidBodyGetImpulses(handle, out),
    );
    const [linear, angular] = [toXyz(total.linear), toXyz(total.angular)];
    this.#gained = timesEach(linear, body.effectiveInvMass());
    if (dot(linear, linear) + dot(angular, angular) === 0) return;
    const kickFor = (net: Xyz, ahead: Vector) =>
      carry === 1 ? ZERO : times(minus(toXyz(ahead), times(net, carry - 0.5)), 1 / (1 - carry));
    const weight = times(this.#acceleration, body.mass() * TICK_SECONDS);
    loads.add(body, times(linear, 1 / TICK_SECONDS), times(angular, 1 / TICK_SECONDS));
    loads.advance(body, kickFor(plus(linear, weight), lead.linear), kickFor(angular, lead.angular));
  }

  dispose(): void {
    if (this.#engine.running) this.#engine.exports.cgDestroyRigidBody(this.handle);
  }

  #send(state: ValueOf<typeof CgRigidState>): void {
    this.#engine.pass(CgRigidState, state, (at) =>
      this.#engine.exports.cgRigidBodySetState(this.handle, at),
    );
  }

  #readStill(): ValueOf<typeof CgRigidState> {
    const { body } = this;
    const hasCentre = body !== null && !body.isFixed() && !isPositionBased(body);
    const position = hasCentre ? centreOf(body) : this.#source.translation();
    this.frame = { position, rotation: this.#source.rotation() };
    const none = toVector(ZERO);
    return {
      pose: { position: toVector(position), rotation: toQuaternion(this.frame.rotation) },
      velocity: none,
      spin: none,
      acceleration: none,
      inverseMass: none,
      inverseInertia: none,
      inverseProducts: none,
      jumps: true,
    };
  }

  #readMass(body: RigidBody, gravity: Xyz, velocity: Xyz) {
    const spinUnder = inverseInertiaOf(body);
    const [x, y, z] = [
      { ...ZERO, x: 1 },
      { ...ZERO, y: 1 },
      { ...ZERO, z: 1 },
    ].map(spinUnder) as [Xyz, Xyz, Xyz];
    const falling = gravityOn(body, gravity);
    this.#acceleration = times(falling, this.#fractionOfFall(body, falling, velocity));
    return {
      acceleration: toVector(this.#acceleration),
      inverseMass: toVector(body.effectiveInvMass()),
      inverseInertia: [x.x, y.y, z.z] as const,
      inverseProducts: [y.z, z.x, x.y] as const,
    };
  }

  /**
   * The module knows nothing of what a body rests on. So it is told only as much of gravity as acted
   * in the last step. Under a sleeping body, the ground bears the cloth on top too.
   */
  #fractionOfFall(body: RigidBody, falling: Xyz, velocity: Xyz): number {
    const squared = dot(falling, falling);
    if (!this.#velocity || squared === 0) return body.isSleeping() ? 0 : 1;
    const gained = minus(minus(velocity, this.#velocity), this.#gained);
    const fraction = Math.min(dot(gained, falling) / (squared * TICK_SECONDS), 1);
    return body.isSleeping() ? fraction : Math.max(fraction, 0);
  }
}
