import { distance, length, minus, plus, times, timesEach, ZERO } from './algebra.js';
import { inverseInertiaOf } from './motion.js';
import type { RigidBody, Xyz } from './rapier-types.js';

/** A body may sleep while it stays within this many metres of one place. */
export const STILL_DISTANCE = 0.002;
/** And while no change of its load would give it more than this, in m/s² and in rad/s². */
const STEADY = { linear: 0.05, angular: 0.5 };

interface Load {
  force: Xyz;
  torque: Xyz;
}

const NO_LOAD: Load = { force: ZERO, torque: ZERO };

/**
 * What cloth and ropes do to the bodies in one tick. They are forces through Rapier's step, as gravity is:
 * an impulse at its start would lift a weight that ought to hang still.
 */
export class Loads {
  readonly #totals = new Map<RigidBody, Load>();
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

  /** Afterwards they are taken off again, and any forces of the caller's own are left on. */
  applyDuring(step: () => void): void {
    this.wakeUnsteady();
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
