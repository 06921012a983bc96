import type { Object3D } from 'three';
import type { Vector } from '../sim/check.js';
import type { Collider, ColliderOptions, World } from '../sim/index.js';
import type { ColliderFromOptions } from './collider-from.js';
import { follow } from './follow.js';
import { worldNow } from './pose-source.js';
import { SceneTracker } from './scene-tracker.js';
import { Transform } from './transform.js';

/** A shape for an object as it is now, and where on the object its centre is. */
export interface Fit {
  shape: ColliderOptions;
  offset: Vector;
}

/** Changes of scale that are below these fractions are ignored. A mesh has to be made anew for each. */
const [LEAST_CHANGE, LEAST_MESH_CHANGE] = [1e-4, 0.02];
/** Games hide things by a scale near zero. */
const MIN_SCALE = 0.02;

const now = new Transform();

/** A collider that follows an object, in its size too. */
export class FittedCollider {
  readonly collider: Collider;
  readonly #object: Object3D;
  readonly #options: ColliderFromOptions;
  #stops: (() => void)[] = [];

  constructor(world: World, object: Object3D, findFit: () => Fit, options: ColliderFromOptions) {
    const { shape, offset } = findFit();
    this.#object = object;
    this.#options = options;
    this.collider = world.addCollider({ ...shape, ...options });
    this.#follow(findFit, shape, offset);
  }

  /** Makes it anew or, with no `findFit`, disposes of it. */
  refit(findFit: (() => Fit) | undefined): void {
    for (const stop of this.#stops) stop();
    if (!findFit) return void this.collider.dispose();
    const { shape, offset } = findFit();
    this.collider.remake({ ...shape, ...this.#options });
    this.#follow(findFit, shape, offset);
  }

  #follow(findFit: () => Fit, { shape }: ColliderOptions, offset: Vector): void {
    const { collider } = this;
    const object = this.#object;
    const first = new Transform().set(worldNow(object));
    const least = shape === 'mesh' ? LEAST_MESH_CHANGE : LEAST_CHANGE;
    let isResized = false;
    const { stop } = SceneTracker.follow(collider.engine, {
      objects: [object],
      beforeTick: (worldOf) => {
        if (!collider.alive) return;
        const { scale } = now.set(worldOf(object));
        isResized ||= scale.distanceToSquared(first.scale) > least * least * first.scale.lengthSq();
        if (!isResized || shape === 'mesh') return;
        collider.setScale(Math.max(scale.length() / first.scale.length(), MIN_SCALE));
      },
      beforeFrame: () => {
        if (!collider.alive) return stop();
        if (!isResized || shape !== 'mesh') return;
        const { scale } = now.set(worldNow(object));
        if (Math.min(...scale.divide(first.scale).toArray().map(Math.abs)) > MIN_SCALE)
          this.refit(findFit);
      },
    });
    this.#stops = [stop, follow(collider, object, offset)];
  }
}
