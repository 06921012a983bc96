import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { COORDINATE, checkVector, quote, type Vector } from '../sim/check.js';
import { Collider } from '../sim/collider.js';
import type { RopePin } from '../sim/rope.js';
import { Pin } from '../sim/rope-pin.js';
import { carry, type Particle, placeInWorld } from './carry.js';
import { type WorldOf, worldNow } from './pose-source.js';
import { type Follower, SceneTracker } from './scene-tracker.js';
import { Transform } from './transform.js';

export function checkObject(name: string, value: unknown): Object3D {
  if ((value as Object3D | undefined)?.isObject3D) return value as Object3D;
  throw new TypeError(`${name} must be an Object3D, not ${quote(value)}.`);
}

const [position, rotation, parts] = [new Vector3(), new Quaternion(), new Transform()];

/** Following is done in every frame, so it makes no garbage. */
function findPoint(world: Matrix4, offset: Vector3, pose: Float64Array): void {
  position.copy(offset).applyMatrix4(world);
  pose[0] = position.x;
  pose[1] = position.y;
  pose[2] = position.z;
}

/** A world matrix's rotation. The next call overwrites it. */
export function rotationOf(world: Matrix4): Quaternion {
  return parts.set(world).rotation;
}

function moveCollider(collider: Collider, object: Object3D, offset: Vector3): Follower {
  const own = new Quaternion().fromArray(collider.outline.rotation);
  // three.js takes any mirror to be one of x, and then a turn.
  const mirrored = new Quaternion(own.x, -own.y, -own.z, own.w);
  const wasMirrored = worldNow(object).determinant() < 0;
  /** A position, and then a rotation, for the world matrix `posedFor`. */
  const pose = new Float64Array(7);
  const posedFor = new Matrix4().multiplyScalar(Number.NaN);
  const findPose = (world: Matrix4) => {
    posedFor.copy(world);
    findPoint(world, offset, pose);
    parts.set(world);
    rotation.multiplyQuaternions(
      parts.rotation,
      parts.scale.x < 0 === wasMirrored ? own : mirrored,
    );
    pose[3] = rotation.x;
    pose[4] = rotation.y;
    pose[5] = rotation.z;
    pose[6] = rotation.w;
  };
  const send = (call: 'cgColliderPose' | 'cgColliderShow', world: Matrix4) => {
    if (!world.equals(posedFor)) findPose(world);
    collider.send(call, pose);
  };
  const beforeTick = (worldOf: WorldOf, jumps: boolean) => {
    if (!collider.alive) return;
    send('cgColliderPose', worldOf(object));
    if (jumps) collider.teleport();
  };
  const beforeFrame = (worldOf: WorldOf) => send('cgColliderShow', worldOf(object));
  beforeTick(worldNow, true);
  beforeFrame(worldNow);
  return { objects: [object], beforeTick, beforeFrame };
}

function movePin(pin: RopePin, object: Object3D, offset: Vector3): Follower {
  const point = new Float64Array(3);
  const sender = (call: 'cgRopeMovePin' | 'cgRopeShowPin') => (worldOf: WorldOf) => {
    if (!pin.alive) return;
    findPoint(worldOf(object), offset, point);
    pin.send(call, point);
  };
  return {
    objects: [object],
    beforeTick: sender('cgRopeMovePin'),
    beforeFrame: sender('cgRopeShowPin'),
  };
}

function moveObject(pin: RopePin, object: Object3D, offset: Vector3): void {
  object.position.set(...pin.position);
  placeInWorld(object, offset);
}

const isParticle = (target: unknown): target is Particle => 'body' in Object(target);

/**
 * Keeps a collider or a rope's pin on an object or a bone, at an `offset` in the object's own space.
 * A collider turns with it too, and keeps its size. Move the object before the world advances.
 *
 * With a kinematic pin, or a particle of a cloth or a ghost, it is the object that follows. On a
 * particle it turns with the surface too. Returns what ends it.
 */
export function follow(
  target: Collider | RopePin | Particle,
  object: Object3D,
  offset: Vector = [0, 0, 0],
): () => void {
  checkObject('object', object);
  const arm = new Vector3(...checkVector('offset', offset, COORDINATE));
  if (isParticle(target)) return carry(target, object, arm);
  if (!(target instanceof Collider || target instanceof Pin) || !target.alive) {
    throw new TypeError(
      `target must be a live collider or rope pin, or { body, index }, not ${quote(target)}.`,
    );
  }
  const isCollider = target instanceof Collider;
  const { engine } = isCollider ? target : target.rope;
  if (!isCollider && target.mode === 'kinematic') {
    const end = engine.listeners.add({
      afterFrame: () => (target.alive ? moveObject(target, object, arm) : end()),
    });
    return end;
  }
  const follower = isCollider ? moveCollider(target, object, arm) : movePin(target, object, arm);
  const { stop } = SceneTracker.follow(engine, {
    ...follower,
    beforeFrame: (worldOf) => (target.alive ? follower.beforeFrame(worldOf) : stop()),
  });
  return stop;
}
