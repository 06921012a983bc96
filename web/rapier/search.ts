/** Finds the Rapier colliders that are near a body. */
import { CgBounds } from '../sim/bindings.js';
import type { Body } from '../sim/body.js';
import { Ghost } from '../sim/ghost.js';
import { distance, length, minus, plus, times, toXyz } from './algebra.js';
import type { Collider, RapierWorld, Xyz } from './rapier-types.js';

/** What is further than this from a body, in metres, cannot be reached in a tick. */
const NEAR = 1;
/** A ghost of scale 1 sinks towards ground that is up to this many metres beneath it. */
const GHOST_DROP = 128;

export interface Reach {
  centre: Xyz;
  half: Xyz;
}

/** The box round all that a body can reach in a tick. */
export function reachOf(body: Body<unknown>): Reach {
  const { engine, exports, handle } = body;
  const bounds = engine.receive(CgBounds, (out) => exports.cgBodyGetBounds(handle, out));
  const [min, max] = [toXyz(bounds.min), toXyz(bounds.max)];
  if (body instanceof Ghost) min.y -= GHOST_DROP * body.scale;
  const half = plus(times(minus(max, min), 0.5), { x: NEAR, y: NEAR, z: NEAR });
  return { centre: times(plus(min, max), 0.5), half };
}

export function isWithin(collider: Collider, point: Xyz, radius: number): boolean {
  const nearest = collider.projectPoint(point, true);
  return nearest !== null && distance(nearest.point, point) <= radius;
}

export const isSolid = (collider: Collider) => !collider.isSensor() && collider.isEnabled();

export class ColliderSearch {
  readonly #rapier: RapierWorld;
  /** Each collider's place in the order that they were made, which is the same on every machine. */
  readonly #ranks = new WeakMap<Collider, number>();
  #count = 0;
  /** Those that were made since Rapier's last step, which its broad phase does not have yet. */
  #unstepped: Collider[] = [];

  constructor(rapier: RapierWorld) {
    this.#rapier = rapier;
  }

  beginTick(): void {
    this.#unstepped = [];
    this.#rapier.propagateModifiedBodyPositionsToColliders();
    this.#rapier.forEachCollider((collider) => {
      if (this.#ranks.has(collider)) return;
      this.#ranks.set(collider, this.#count++);
      this.#unstepped.push(collider);
    });
  }

  /** The solid ones in any of the boxes, in the order that they were made. */
  near(reaches: readonly Reach[]): Collider[] {
    const found = new Set<Collider>();
    for (const { centre, half } of reaches) {
      for (const each of this.#unstepped) if (isWithin(each, centre, length(half))) found.add(each);
      this.#rapier.collidersWithAabbIntersectingAabb(centre, half, (collider) => {
        found.add(collider);
        return true;
      });
    }
    // The broad phase keeps a removed collider until the next step.
    const rankOf = (collider: Collider) => this.#ranks.get(collider) ?? 0;
    return [...found]
      .filter((each) => this.#ranks.has(each) && isSolid(each))
      .sort((a, b) => rankOf(a) - rankOf(b));
  }
}
