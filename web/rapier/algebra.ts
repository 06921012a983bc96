/** The little vector algebra that the adapter needs, in Rapier's own `{ x, y, z }`. */
import type { RigidBody, Vector as Xyz } from '@dimforge/rapier3d-deterministic-compat';
import type { Vector } from '../sim/check.js';
import { rotate } from '../sim/rope-shape.js';

export type { Xyz };

export const ZERO: Xyz = Object.freeze({ x: 0, y: 0, z: 0 });

export const toXyz = ([x, y, z]: Vector): Xyz => ({ x, y, z });
export const toVector = ({ x, y, z }: Xyz): Vector => [x, y, z];
export const plus = (a: Xyz, b: Xyz): Xyz => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const minus = (a: Xyz, b: Xyz): Xyz => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
export const times = (a: Xyz, scale: number): Xyz => ({
  x: a.x * scale,
  y: a.y * scale,
  z: a.z * scale,
});
export const dot = (a: Xyz, b: Xyz): number => a.x * b.x + a.y * b.y + a.z * b.z;

export function cross(a: Xyz, b: Xyz): Xyz {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function toWorld(body: RigidBody, local: Xyz): Xyz {
  const { x, y, z, w } = body.rotation();
  return plus(body.translation(), toXyz(rotate(toVector(local), [x, y, z, w])));
}

export function toLocal(body: RigidBody, point: Xyz): Xyz {
  const { x, y, z, w } = body.rotation();
  return toXyz(rotate(toVector(minus(point, body.translation())), [-x, -y, -z, w]));
}
