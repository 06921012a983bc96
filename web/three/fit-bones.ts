/** Fits a capsule to each bone of a skinned character. */
import { type Bone, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import { asConvex, placeOn, subsample } from './convex-fit.js';
import { fitCapsule } from './fit-capsule.js';
import type { Fit } from './fitted-collider.js';
import { rotationOf } from './follow.js';
import { worldNow } from './pose-source.js';
import { SAMPLES, sampleSkin } from './skin-samples.js';

/** A bone with less than this fraction of the skin, such as a finger's, is fitted with its parent. */
const MIN_SHARE = 0.008;

function depthOf(object: Object3D): number {
  return object.parent ? 1 + depthOf(object.parent) : 0;
}

/** The points that one collider is to hold, and those of the whole character. All are in the world. */
interface Part {
  points: readonly Vector3[];
  /** How many of those are the bone's own. The rest are of small bones below it. */
  ownCount: number;
  skin: readonly Vector3[];
}

/** Each part, by the bone that its collider follows. */
function findParts(meshes: readonly SkinnedMesh[], accepts: (bone: Bone) => unknown) {
  const samples = [...sampleSkin(meshes)];
  const parts = new Map(samples.filter(([bone]) => accepts(bone)));
  const ownerAbove = ({ parent }: Object3D): Bone | undefined =>
    (parent as Bone | null)?.isBone && accepts(parent as Bone) ? (parent as Bone) : undefined;
  const deepest = Math.max(0, ...[...parts.keys()].map(depthOf));
  for (let depth = deepest; depth > 0; depth--) {
    for (const [bone, points] of [...parts]) {
      const owner = ownerAbove(bone);
      if (!owner || depthOf(bone) !== depth || points.length >= MIN_SHARE * SAMPLES) continue;
      parts.delete(bone);
      parts.set(owner, [...(parts.get(owner) ?? []), ...points]);
    }
  }
  const skin = samples.flatMap(([, points]) => points);
  const counts = new Map(samples.map(([bone, points]) => [bone, points.length]));
  return new Map(
    [...parts].map(([bone, points]): [Bone, Part] => [
      bone,
      { points, ownCount: counts.get(bone) ?? points.length, skin },
    ]),
  );
}

/** A capsule round a part, and where it sits on its bone. */
function fitPart(bone: Bone, { points, ownCount, skin }: Part): Fit {
  const world = worldNow(bone);
  const origin = new Vector3().setFromMatrixPosition(world);
  const undo = rotationOf(world).clone().invert();
  const onBone = (list: readonly Vector3[]) =>
    subsample(list, points.length).map((point) => point.clone().sub(origin).applyQuaternion(undo));
  const own = new Set(points);
  const others = skin.filter((point) => !own.has(point));
  const capsule = fitCapsule(
    onBone(points.slice(0, ownCount)),
    onBone(others),
    onBone(points.slice(ownCount)),
  );
  return placeOn(bone, asConvex(capsule));
}

/** For each bone that has skin, what fits it. That is a search, and so is put off until it is wanted. */
export function fitBones(
  meshes: readonly SkinnedMesh[],
  accepts: (bone: Bone) => unknown,
): Map<Object3D, () => Fit> {
  return new Map(
    [...findParts(meshes, accepts)].map(([bone, part]) => [bone, () => fitPart(bone, part)]),
  );
}
