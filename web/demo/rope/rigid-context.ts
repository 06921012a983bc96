import type Rapier from '@dimforge/rapier3d-deterministic-compat';
import type { RapierCoupling } from '../../rapier/index.js';
import type { Vector } from '../../sim/index.js';

/** The scene's solids are all Rapier's, so that cubes and planks meet them as well as ropes and cloth. */
export interface RigidContext {
  api: typeof Rapier;
  world: Rapier.World;
  coupling: RapierCoupling;
}

/** An upright capsule that stands still, with a straight part of `length` under its `top`. */
export function addPost(
  { api, world }: RigidContext,
  [x, y, z]: Vector,
  length: number,
  radius: number,
): Rapier.Collider {
  return world.createCollider(
    api.ColliderDesc.capsule(length / 2, radius).setTranslation(x, y - length / 2, z),
  );
}

/** A level capsule that reaches from its body's origin to `length` along x. */
export function addArm(
  { api, world }: RigidContext,
  body: Rapier.RigidBody,
  length: number,
  radius: number,
): Rapier.Collider {
  const level = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
  const shape = api.ColliderDesc.capsule(length / 2, radius)
    .setRotation(level)
    .setTranslation(length / 2, 0, 0);
  return world.createCollider(shape, body);
}
