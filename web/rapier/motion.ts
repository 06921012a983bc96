/** How Rapier will move a body in its next step. */
import { CG_TELEPORT_DISTANCE } from '../sim/bindings.js';
import { TICK_SECONDS } from '../sim/engine.js';
import {
  cross,
  length,
  minus,
  type Pose,
  plus,
  times,
  timesEach,
  toWorld,
  transform,
  turnBetween,
  ZERO,
} from './algebra.js';
import type { RigidBody, Xyz } from './rapier-types.js';

/** Rapier's `RigidBodyType.KinematicPositionBased`. */
const POSITION_BASED = 2;

export interface Motion {
  centre: Xyz;
  /** Of the centre, in m/s. */
  velocity: Xyz;
  /** In rad/s. */
  spin: Xyz;
}

export const STILL: Motion = { centre: ZERO, velocity: ZERO, spin: ZERO };

export const isPositionBased = (body: RigidBody) => body.bodyType() === POSITION_BASED;

export function poseOf(body: Pick<RigidBody, 'translation' | 'rotation'>): Pose {
  return { position: body.translation(), rotation: body.rotation() };
}

/** Its centre of mass. Rapier 0.12's `worldCom` does not follow a kinematic body. */
export const centreOf = (body: RigidBody): Xyz => toWorld(poseOf(body), body.localCom());

/** Where a position-based kinematic body has been told to go. */
export function nextPoseOf(body: RigidBody): Pose {
  return { position: body.nextTranslation(), rotation: body.nextRotation() };
}

export function motionOf(body: RigidBody | null): Motion {
  if (!body || body.isFixed() || !body.isEnabled()) return STILL;
  if (!isPositionBased(body))
    return { centre: centreOf(body), velocity: body.linvel(), spin: body.angvel() };
  // The velocity that Rapier reports for such a body is that of its last step.
  const [now, next] = [poseOf(body), nextPoseOf(body)];
  const move = minus(next.position, now.position);
  if (length(move) > CG_TELEPORT_DISTANCE) return STILL;
  const spin = times(turnBetween(now.rotation, next.rotation), 1 / TICK_SECONDS);
  return { centre: now.position, velocity: times(move, 1 / TICK_SECONDS), spin };
}

export function velocityAt({ centre, velocity, spin }: Motion, point: Xyz): Xyz {
  return plus(velocity, cross(spin, minus(point, centre)));
}

/** In m/s². An axis that is locked bears its own part. */
export function gravityOn(body: RigidBody, gravity: Xyz): Xyz {
  const { x, y, z } = body.effectiveInvMass();
  const free = { x: Math.sign(x), y: Math.sign(y), z: Math.sign(z) };
  return times(timesEach(gravity, free), body.gravityScale());
}

/** Returns what gives a body's angular acceleration under a torque. */
export function inverseInertiaOf(body: RigidBody): (torque: Xyz) => Xyz {
  const matrix = body.effectiveWorldInvInertia?.() ?? body.effectiveWorldInvInertiaSqrt?.();
  if (!matrix) return () => ZERO;
  const apply = (torque: Xyz) => transform(matrix, torque);
  return body.effectiveWorldInvInertia ? apply : (torque) => apply(apply(torque));
}
