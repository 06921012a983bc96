import type { RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { cross, minus, plus, times, type Xyz, ZERO } from './algebra.js';

/**
 * What the ropes do to the bodies in one tick. They are forces through Rapier's step, as gravity is:
 * an impulse at its start would lift a weight that ought to hang still.
 */
export class Loads {
  readonly #totals = new Map<RigidBody, { force: Xyz; torque: Xyz }>();

  add(body: RigidBody, force: Xyz, at: Xyz, torque = ZERO): void {
    const total = this.#totals.get(body) ?? { force: ZERO, torque: ZERO };
    this.#totals.set(body, {
      force: plus(total.force, force),
      torque: plus(plus(total.torque, torque), cross(minus(at, body.worldCom()), force)),
    });
  }

  /** Afterwards they are taken off again, and any forces of the caller's own are left on. */
  applyDuring(step: () => void): void {
    this.#apply(1);
    step();
    this.#apply(-1);
    this.#totals.clear();
  }

  #apply(sign: number): void {
    for (const [body, { force, torque }] of this.#totals) {
      if (!body.isValid()) continue;
      body.addForce(times(force, sign), sign > 0);
      body.addTorque(times(torque, sign), sign > 0);
    }
  }
}
