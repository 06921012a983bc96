/** `cloth-ghost/rapier`: ropes that carry and bump into Rapier's rigid bodies. It does not load Rapier. */
import type {
  Collider,
  World as RapierWorld,
  RigidBody,
} from '@dimforge/rapier3d-deterministic-compat';
import { COORDINATE, checkVector, quote, type Vector } from '../sim/check.js';
import { type Engine, TICK_SECONDS } from '../sim/engine.js';
import { RopePin } from '../sim/rope-pin.js';
import { World } from '../sim/world.js';
import { toLocal, toXyz } from './algebra.js';
import { Loads } from './loads.js';
import { massAtEachPin } from './pin-mass.js';
import { type Obstacle, offerStandIns, readObstacle } from './stand-ins.js';
import { Tie } from './tie.js';

const coupled = new WeakSet<Engine>();

/** Steps a Rapier world once in each tick of ours, and lets every rope meet its colliders. */
export class RapierCoupling {
  readonly #engine: Engine;
  readonly #rapier: RapierWorld;
  readonly #loads = new Loads();
  readonly #leave: () => void;
  #ties: Tie[] = [];
  /** The masses that the ties' shares were found for. */
  readonly #weighed = new Map<RigidBody, number>();
  #collectors: ((loads: Loads, seconds: number) => void)[] = [];
  #obstacleCount = 0;

  /** It sets the Rapier world's timestep to a tick. Do not step that world yourself. */
  constructor(world: World, rapier: RapierWorld) {
    if (!(world instanceof World))
      throw new TypeError(`world must be one from createWorld, not ${quote(world)}.`);
    if (typeof rapier?.forEachCollider !== 'function') {
      throw new TypeError(`rapier must be a Rapier world, not ${quote(rapier)}.`);
    }
    if (coupled.has(world.engine))
      throw new Error('This world is already coupled to one of Rapier.');
    coupled.add(world.engine);
    this.#engine = world.engine;
    this.#rapier = rapier;
    rapier.timestep = TICK_SECONDS;
    this.#leave = this.#engine.addFollower({
      beforeTick: () => this.#offer(),
      afterTick: () => this.#collect(),
      beforeFrame: (blend) => {
        for (const tie of this.#ties) if (tie.alive) tie.show(blend);
      },
    });
  }

  /**
   * Puts a pin on a body, at an `anchor` in the body's own space: by default, where the pin is now. A
   * force pin pulls on the body, a static one is carried by it, and a kinematic one moves it.
   */
  attach(pin: RopePin, body: RigidBody, anchor?: Vector): void {
    if (!(pin instanceof RopePin) || !this.#engine.ropes.includes(pin.rope) || !pin.alive) {
      throw new TypeError(`pin must be a live one of this world's ropes, not ${quote(pin)}.`);
    }
    if (typeof body?.isValid !== 'function' || this.#rapier.getRigidBody(body.handle) !== body) {
      throw new TypeError(`body must be a rigid body of the coupled world, not ${quote(body)}.`);
    }
    const local =
      anchor === undefined
        ? toLocal(body, toXyz(pin.position))
        : toXyz(checkVector('anchor', anchor, COORDINATE));
    this.#ties = [...this.#ties.filter((tie) => tie.pin !== pin), new Tie(pin, body, local)];
    this.#weighed.clear();
    pin.object = body;
    pin.rope.ignore();
  }

  /** Stops stepping the Rapier world, and disposes of the pins that are on its bodies. */
  dispose(): void {
    this.#leave();
    for (const { pin } of this.#ties.splice(0)) pin.dispose();
    if (!coupled.delete(this.#engine) || !this.#engine.running) return;
    for (const rope of this.#engine.ropes) offerStandIns(this.#engine, rope, []);
    this.#register([]);
  }

  #offer(): void {
    if (this.#ties.some((tie) => !tie.alive)) {
      for (const { pin, alive } of this.#ties) if (!alive) pin.dispose();
      this.#ties = this.#ties.filter((tie) => tie.alive);
      this.#weighed.clear();
    }
    for (const tie of this.#ties) {
      if (tie.pulls && this.#weighed.get(tie.body) !== tie.body.mass()) this.#weigh(tie.body);
      tie.offer(this.#rapier.gravity, TICK_SECONDS);
    }
    const colliders: Collider[] = [];
    this.#rapier.forEachCollider((collider) => {
      if (!collider.isSensor() && collider.isEnabled()) colliders.push(collider);
    });
    const obstacles = colliders.map((collider, index) => readObstacle(collider, -1 - index));
    this.#register(obstacles);
    this.#collectors = this.#engine.ropes.map((rope) =>
      offerStandIns(this.#engine, rope, obstacles),
    );
  }

  #collect(): void {
    for (const tie of this.#ties) tie.collect(this.#loads);
    for (const collect of this.#collectors) collect(this.#loads, TICK_SECONDS);
    this.#loads.applyDuring(() => this.#rapier.step());
  }

  #weigh(body: RigidBody): void {
    const ties = this.#ties.filter((tie) => tie.body === body && tie.pulls);
    const mass = massAtEachPin(
      body,
      ties.map((tie) => tie.place()),
    );
    for (const tie of ties) tie.share = { mass, ofWeight: 1 / ties.length };
    this.#weighed.set(body, body.mass());
  }

  /** So that a collision event can name its collider. */
  #register(obstacles: readonly Obstacle[]): void {
    for (; this.#obstacleCount > obstacles.length; this.#obstacleCount--)
      this.#engine.solids.delete(-this.#obstacleCount);
    for (const { id, collider } of obstacles) this.#engine.solids.set(id, collider);
    this.#obstacleCount = obstacles.length;
  }
}
