/** Fits a collider to a mesh that is not skinned. */
import { type Bone, Box3, type Mesh, type Object3D, Vector3 } from 'three';
import { asConvex, type Convex, placeOn, subsample } from './convex-fit.js';
import { fitCapsule } from './fit-capsule.js';
import type { Fit } from './fitted-collider.js';
import { hasArea, trianglesOf } from './mesh-triangles.js';

const MIN_SIDE = 0.004; // m
/** A box's edges are rounded by this fraction of its shortest side, so that cloth slides off them. */
const ROUNDING = 0.3;

export function boneAbove({ parent }: Object3D): Bone | undefined {
  return (parent as Bone | null)?.isBone
    ? (parent as Bone)
    : parent
      ? boneAbove(parent)
      : undefined;
}

/** The capsule or the box round these points, whichever is smaller. */
function fitConvex(points: readonly Vector3[]): Convex {
  const capsule = fitCapsule(subsample(points), []);
  const length = capsule.start.distanceTo(capsule.end);
  const middle = (capsule.radius + capsule.endRadius) / 2;
  const box = new Box3().setFromPoints(points as Vector3[]);
  const size = box.getSize(new Vector3()).max(new Vector3().setScalar(MIN_SIDE));
  if (size.x * size.y * size.z < Math.PI * middle * middle * (length + (4 / 3) * middle)) {
    const rounding = ROUNDING * Math.min(size.x, size.y, size.z);
    return {
      shape: { shape: 'box', size: size.toArray(), radius: rounding },
      centre: box.getCenter(new Vector3()),
    };
  }
  return asConvex(capsule);
}

/**
 * What a bone carries, such as a helmet or a sword, gets a convex shape, because it moves fast and its
 * details would catch cloth. Anything else keeps its own triangles. A mesh with no area gets nothing.
 */
export function fitRigid(mesh: Mesh): (() => Fit) | undefined {
  const triangles = trianglesOf(mesh);
  if (!hasArea(triangles)) return undefined;
  if (!boneAbove(mesh))
    return () => ({ shape: { shape: 'mesh', ...trianglesOf(mesh) }, offset: [0, 0, 0] });
  return () => {
    const { positions, indices } = triangles;
    const points = [...new Set(indices)].map((vertex) =>
      new Vector3().fromArray(positions, 3 * vertex),
    );
    return placeOn(mesh, fitConvex(points));
  };
}
