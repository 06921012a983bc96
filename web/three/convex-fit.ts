/** What the fits of bones and of the meshes on them share. */
import { type Object3D, Vector3 } from 'three';
import type { ColliderOptions } from '../sim/index.js';
import type { Capsule } from './fit-capsule.js';
import type { Fit } from './fitted-collider.js';
import { rotationOf } from './follow.js';
import { worldNow } from './pose-source.js';

/** A shape in an object's axes, but without its scale. */
export interface Convex {
  shape: ColliderOptions;
  centre: Vector3;
}

/** More points than this make a fit slower and no better. */
const POINTS_PER_FIT = 300;

/** Keeps the share of the points that suits a fit to `count` of them. */
export function subsample(points: readonly Vector3[], count = points.length): Vector3[] {
  const stride = Math.ceil(count / POINTS_PER_FIT);
  return points.filter((_, index) => index % stride === 0);
}

export function asConvex({ start, end, radius, endRadius }: Capsule): Convex {
  const length = start.distanceTo(end);
  const axis = length > 0 ? end.clone().sub(start).toArray() : undefined;
  return {
    shape: { shape: 'capsule', radius, endRadius, length, axis },
    centre: start.clone().lerp(end, 0.5),
  };
}

export function placeOn(object: Object3D, { shape, centre }: Convex): Fit {
  const world = worldNow(object);
  const place = centre.clone().applyQuaternion(rotationOf(world));
  place.add(new Vector3().setFromMatrixPosition(world));
  return {
    shape: { ...shape, position: place.toArray() },
    offset: object.worldToLocal(place).toArray(),
  };
}
