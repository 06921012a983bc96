import { TICK_SECONDS } from '../sim/engine.js';
import { distance, dot, length, minus, plus, times, timesEach, ZERO } from './algebra.js';
import { inverseInertiaOf } from './motion.js';
import type { RigidBody, Xyz } from './rapier-types.js';

/** A body may sleep while it stays within this many metres of one place. */
export const STILL_DISTANCE = 0.002;
/** And while no change of its load would give it more than this, in m/s² and in rad/s². */
const STEADY = { linear: 0.3, angular: 6 };

interface Load {
  force: Xyz;
  torque: Xyz;
}

const NO_LOAD: Load = { force: ZERO, torque: ZERO };

/** In m/s and rad/s. See `limitKick`. */
const FREE_KICK = { linear: 0.15, angular: 1 };

/**
 * A kick may be any part of a tick's load. Only a little may go beyond that, because the force has
 * to take it back: if the floor had stopped the body meanwhile, that would throw it.
 */
function limitKick(kick: Xyz, load: Xyz, sizeOf: (beyond: Xyz) => number): Xyz {
  const seconds = Math.min(Math.max(dot(kick, load) / (dot(load, load) || 1), 0), TICK_SECONDS);
  const beyond = minus(kick, times(load, seconds));
  return plus(times(load, seconds), times(beyond, 1 / Math.max(1, sizeOf(beyond))));
}

/**
 * What cloth and ropes do to the bodies in one tick. They are forces through Rapier's step, as gravity is:
 * an impulse at its start would lift a weight that ought to hang still.
 */
export class Loads {
  readonly #totals = new Map<RigidBody, Load>();
  readonly #kicks = new Map<RigidBody, { linear: Xyz; angular: Xyz }>();
  /** Each loaded body's load and place when it was last woken. */
  readonly #whenWoken = new Map<RigidBody, Load & { position: Xyz }>();

  /** The torque is about its centre of mass. */
  add(body: RigidBody, force: Xyz, torque = ZERO): void {
    const total = this.#totals.get(body) ?? NO_LOAD;
    this.#totals.set(body, {
      force: plus(total.force, force),
      torque: plus(total.torque, torque),
    });
  }

  /** Has so much of the load that a body has been given, in N s and N m s, come as the step starts. */
  advance(body: RigidBody, linear: Xyz, angular: Xyz): void {
    const { force, torque } = this.#totals.get(body) ?? NO_LOAD;
    const inverseMass = body.effectiveInvMass();
    this.#kicks.set(body, {
      linear: limitKick(
        linear,
        force,
        (kick) => length(timesEach(kick, inverseMass)) / FREE_KICK.linear,
      ),
      angular: limitKick(
        angular,
        torque,
        (kick) => length(inverseInertiaOf(body)(kick)) / FREE_KICK.angular,
      ),
    });
  }

  /** Afterwards they are taken off again, and any forces of the caller's own are left on. */
  applyDuring(step: () => void): void {
    this.wakeUnsteady();
    for (const [body, { linear, angular }] of this.#kicks) {
      if (body.isSleeping()) continue;
      body.applyImpulse(linear, false);
      body.applyTorqueImpulse(angular, false);
      this.add(body, times(linear, -1 / TICK_SECONDS), times(angular, -1 / TICK_SECONDS));
    }
    this.#kicks.clear();
    this.#apply(1);
    try {
      step();
    } finally {
      this.#apply(-1);
      this.#totals.clear();
    }
  }

  /** Wakes each body that has moved, or whose load has changed or gone. The rest may sleep. */
  wakeUnsteady(): void {
    for (const body of this.#whenWoken.keys()) {
      if (this.#totals.has(body)) continue;
      if (body.isValid() && !this.#isSteady(body, NO_LOAD)) body.wakeUp();
      this.#whenWoken.delete(body);
    }
    for (const [body, load] of this.#totals) {
      if (this.#isSteady(body, load)) continue;
      body.wakeUp();
      this.#whenWoken.set(body, { ...load, position: body.translation() });
    }
  }

  #isSteady(body: RigidBody, { force, torque }: Load): boolean {
    const position = body.translation();
    const before = this.#whenWoken.get(body) ?? { ...NO_LOAD, position };
    return (
      distance(position, before.position) < STILL_DISTANCE &&
      length(timesEach(minus(force, before.force), body.effectiveInvMass())) < STEADY.linear &&
      length(inverseInertiaOf(body)(minus(torque, before.torque))) < STEADY.angular
    );
  }

  #apply(sign: number): void {
    for (const [body, { force, torque }] of this.#totals) {
      if (!body.isValid()) continue;
      body.addForce(times(force, sign), false);
      body.addTorque(times(torque, sign), false);
    }
  }
}
