import { CG_ERROR_MEMORY, CgColliderDef } from '../sim/bindings.js';
import { checked, type Engine } from '../sim/engine.js';
import {
  distance,
  length,
  type Pose,
  poseInWorld,
  poseWithin,
  toQuaternion,
  toVector,
  turnBetween,
} from './algebra.js';
import type { BodyMirror } from './body-mirror.js';
import { poseOf } from './motion.js';
import type { Collider } from './rapier-types.js';
import { type Part, partsOf, shapeKeyOf } from './shapes.js';

/** A collider has been moved on its body if it is off by more than this, in metres or in radians. */
const MOVED = 0.001;
/** Rapier's floats are that precise, as a fraction of the distance from its origin. */
const ROUNDING = 5e-7;

/** One of Rapier's colliders, as one or more of the module's. */
export class ColliderMirror {
  readonly owner: BodyMirror;
  /** Any that the module has no room for, or that have no area, are left out. */
  readonly handles: number[];
  /** Whether it is slow to make. */
  readonly hasMesh: boolean;
  readonly #engine: Engine;
  readonly #collider: Collider;
  readonly #place: Pose;
  readonly #traits: unknown[];

  constructor(engine: Engine, collider: Collider, owner: BodyMirror) {
    this.#engine = engine;
    this.#collider = collider;
    this.owner = owner;
    this.#place = poseWithin(owner.frame, poseOf(collider));
    const parts = partsOf(collider, engine.exports);
    this.hasMesh = parts.some(({ mesh }) => mesh);
    this.handles = parts.map((part) => this.#create(part)).filter((handle) => handle > 0);
    for (const handle of this.handles) engine.colliders.set(handle, collider);
    this.#traits = this.#readTraits();
  }

  /** Whether Rapier's is still as this was made. Its body's frame must be that of now. */
  isCurrent(): boolean {
    const { frame } = this.owner;
    const { position, rotation } = poseWithin(frame, poseOf(this.#collider));
    return (
      distance(position, this.#place.position) < MOVED + ROUNDING * length(frame.position) &&
      length(turnBetween(rotation, this.#place.rotation)) < MOVED &&
      this.#readTraits().every((trait, index) => trait === this.#traits[index])
    );
  }

  dispose(): void {
    for (const handle of this.handles) {
      if (this.#engine.running) this.#engine.exports.cgDestroyCollider(handle);
      this.#engine.colliders.delete(handle);
    }
  }

  #readTraits(): unknown[] {
    const collider = this.#collider;
    return [
      shapeKeyOf(collider),
      collider.friction(),
      collider.collisionGroups(),
      collider.parent(),
    ];
  }

  #create({ kind, core, radius, pose, mesh }: Part): number {
    const engine = this.#engine;
    const { position, rotation } = poseInWorld(this.#place, pose);
    const def = {
      kind,
      core: toVector(core),
      radius,
      taper: 0,
      vertexCount: (mesh?.positions.length ?? 0) / 3,
      indexCount: mesh?.indices.length ?? 0,
      position: toVector(position),
      rotation: toQuaternion(rotation),
      friction: this.#collider.friction(),
      layers: this.#collider.collisionGroups() >>> 16,
      rigidBody: this.owner.handle,
    };
    const arrays = [
      mesh && Float64Array.from(mesh.positions),
      mesh && Uint32Array.from(mesh.indices),
    ] as const;
    const handle = engine.lend(arrays, (positions, indices) =>
      engine.pass(CgColliderDef, { ...def, positions, indices }, (at) =>
        engine.exports.cgCreateCollider(engine.world, at),
      ),
    );
    return handle === CG_ERROR_MEMORY ? checked(handle, "one of Rapier's colliders") : handle;
  }
}
