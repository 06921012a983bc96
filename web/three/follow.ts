import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { COORDINATE, checkVector, quote, type Vector } from '../sim/check.js';
import { Collider } from '../sim/collider.js';
import type { Engine, Follower } from '../sim/engine.js';
import { RopePin } from '../sim/rope-pin.js';
import { Tracker } from './tracker.js';

/** Of each world's colliders, which jump when a cloth there is teleported. */
const colliderTrackers = new WeakMap<Engine, Set<Tracker>>();

export function jumpColliders(engine: Engine): void {
  for (const tracker of colliderTrackers.get(engine) ?? []) tracker.jump();
}

export function checkObject(name: string, value: unknown): Object3D {
  if ((value as Object3D | undefined)?.isObject3D) return value as Object3D;
  throw new TypeError(`${name} must be an Object3D, not ${quote(value)}.`);
}

function track(engine: Engine, object: Object3D, offset: Vector): Tracker {
  const shift = new Matrix4().makeTranslation(...offset);
  return new Tracker(engine, 1, (_, into) => {
    object.updateWorldMatrix(true, false);
    into.multiplyMatrices(object.matrixWorld, shift);
  });
}

function carryCollider(collider: Collider, tracker: Tracker): Follower {
  const own = new Quaternion().fromArray(collider.firstRotation);
  const [matrix, position, rotation, scale] = [
    new Matrix4(),
    new Vector3(),
    new Quaternion(),
    new Vector3(),
  ];
  const move = (jumps: boolean) => {
    matrix.fromArray(tracker.matrices).decompose(position, rotation, scale);
    // An object that is scaled to nothing has no rotation.
    if (Number.isNaN(rotation.w)) rotation.identity();
    collider.moveTo(position.toArray(), rotation.multiply(own).normalize().toArray());
    if (jumps) collider.teleport();
  };
  move(true);
  return {
    beforeTick(share) {
      tracker.beginTick(share);
      if (collider.alive) move(tracker.jumps);
    },
    beforeFrame: () => tracker.endFrame(),
    reset: () => tracker.jump(),
  };
}

function carryPin(pin: RopePin, tracker: Tracker, object: Object3D, offset: Vector): Follower {
  const point = new Vector3();
  return {
    beforeTick(share) {
      tracker.beginTick(share);
      if (pin.alive) pin.moveTo(point.fromArray(tracker.matrices, 12).toArray());
    },
    beforeFrame() {
      tracker.endFrame();
      if (pin.alive)
        pin.show(
          point
            .set(...offset)
            .applyMatrix4(object.matrixWorld)
            .toArray(),
        );
    },
  };
}

function carryObject(pin: RopePin, object: Object3D, offset: Vector): Follower {
  const arm = new Vector3();
  return {
    afterFrame() {
      if (!pin.alive) return;
      object.position.set(...pin.position);
      object.parent?.updateWorldMatrix(true, false);
      object.parent?.worldToLocal(object.position);
      object.position.sub(
        arm
          .set(...offset)
          .multiply(object.scale)
          .applyQuaternion(object.quaternion),
      );
    },
  };
}

/**
 * Keeps a collider or a rope's pin on an object or a bone, at an `offset` in the object's own space.
 * A collider turns with it too, and keeps its size. With a kinematic pin it is the object that
 * follows. Move the object before the world advances. Returns what ends it.
 */
export function follow(
  target: Collider | RopePin,
  object: Object3D,
  offset: Vector = [0, 0, 0],
): () => void {
  checkObject('object', object);
  const arm = checkVector('offset', offset, COORDINATE);
  if (!(target instanceof Collider || target instanceof RopePin) || !target.alive) {
    throw new TypeError(`target must be a live collider or rope pin, not ${quote(target)}.`);
  }
  const { engine } = target;
  const tracker = track(engine, object, arm);
  const trackers = colliderTrackers.get(engine) ?? new Set();
  let follower: Follower;
  if (target instanceof Collider) {
    colliderTrackers.set(engine, trackers.add(tracker));
    follower = carryCollider(target, tracker);
  } else {
    follower =
      target.mode === 'kinematic'
        ? carryObject(target, object, arm)
        : carryPin(target, tracker, object, arm);
  }
  const leave = engine.addFollower({
    ...follower,
    afterFrame: () => (target.alive ? follower.afterFrame?.() : end()),
  });
  const end = () => {
    leave();
    trackers.delete(tracker);
  };
  return end;
}
