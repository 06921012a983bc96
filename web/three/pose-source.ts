/** Where a cloth's joints come from: one object, or a skeleton. */
import { type Bone, Matrix4, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import type { ClothOptions } from '../sim/index.js';
import { countOf, joinLists } from './cloth-parts.js';
import { readAttribute } from './read-attribute.js';

/** Gives an object's world matrix at some moment. */
export type WorldOf = (object: Object3D) => Matrix4;

export interface PoseSource {
  joints: number;
  /** Every object that `read` asks about. */
  objects: readonly Object3D[];
  /** For each mesh, what puts its geometry in the world as the cloth is made. */
  placements: Matrix4[];
  /** Takes the cloth as it was made to where a joint has it. The first has the most weight. */
  read(joint: number, worldOf: WorldOf, into: Matrix4): Matrix4;
  skin?: ClothOptions['skin'];
}

export const worldNow: WorldOf = (object) => {
  object.updateWorldMatrix(true, false);
  return object.matrixWorld;
};

function inverseOf(placement: Matrix4): Matrix4 {
  if (placement.determinant() !== 0) return placement.clone().invert();
  throw new RangeError('What a cloth follows must not be scaled to nothing.');
}

/** All of the cloth goes with one object. */
export function rigidPose(object: Object3D, meshes: readonly Mesh[]): PoseSource {
  const undo = inverseOf(worldNow(object));
  return {
    joints: 1,
    objects: [object],
    placements: meshes.map((mesh) => worldNow(mesh).clone()),
    read: (_, worldOf, into) => into.multiplyMatrices(worldOf(object), undo),
  };
}

/** Four bone numbers for each vertex, and their weights. */
export function readSkin(mesh: SkinnedMesh): { bones: Float64Array; weights: Float64Array } {
  const bones = readAttribute(mesh.geometry, 'skinIndex', 4);
  const weights = readAttribute(mesh.geometry, 'skinWeight', 4);
  if (bones && weights && mesh.skeleton) return { bones, weights };
  throw new TypeError('A SkinnedMesh needs a skeleton, and skinIndex and skinWeight attributes.');
}

/** One bone of a mesh, and the matrix by which that takes the geometry into the world. */
export function jointOf(mesh: SkinnedMesh, index: number) {
  const [bone, inverse] = [mesh.skeleton.bones[index], mesh.skeleton.boneInverses[index]];
  if (!bone || !inverse)
    throw new RangeError(`skinIndex names bone ${index}, which the skeleton lacks.`);
  const skinning = (worldOf: WorldOf, into: Matrix4) => {
    into.multiplyMatrices(worldOf(bone), inverse).multiply(mesh.bindMatrix);
    if (mesh.bindMode !== 'detached') return into;
    return into.premultiply(mesh.bindMatrixInverse).premultiply(worldOf(mesh));
  };
  return { bone, skinning };
}

export const isSkinned = (mesh: Mesh): mesh is SkinnedMesh => (mesh as SkinnedMesh).isSkinnedMesh;

interface UsedJoint {
  /** Its number in its skeleton. */
  index: number;
  bone: Object3D;
  skinning(worldOf: WorldOf, into: Matrix4): Matrix4;
  /** The sum of its weights. */
  total: number;
}

/** A mesh's joints, and four of them for each vertex. One that is not skinned is its own joint. */
function readJoints(mesh: Mesh): ReturnType<typeof readSkin> & { used: UsedJoint[] } {
  if (!isSkinned(mesh)) {
    const bones = new Float64Array(4 * countOf(mesh.geometry));
    const skinning = (worldOf: WorldOf, into: Matrix4) => into.copy(worldOf(mesh));
    const weights = bones.map((_, slot) => +(slot % 4 === 0));
    return { bones, weights, used: [{ index: 0, bone: mesh, skinning, total: 0 }] };
  }
  const { bones, weights } = readSkin(mesh);
  const totals = new Map<number, number>();
  for (const [slot, bone] of bones.entries()) {
    if (weights[slot]) totals.set(bone, (totals.get(bone) ?? 0) + weights[slot]);
  }
  if (totals.size === 0) totals.set(0, 0);
  const used = [...totals].map(([index, total]) => ({ index, total, ...jointOf(mesh, index) }));
  return { bones, weights, used: used.sort((a, b) => b.total - a.total) };
}

/**
 * The cloth is built in the bind pose, so that its targets are just what three.js would draw, and put
 * where its heaviest bone has that pose now. Several meshes are all put by that bone, if they have it.
 */
export function skinnedPose(meshes: readonly Mesh[]): PoseSource {
  const skins = meshes.map((mesh) => ({ mesh, geometry: mesh.geometry, ...readJoints(mesh) }));
  const [heaviest] = skins.flatMap(({ used }) => used).sort((a, b) => b.total - a.total);
  const parts = skins.map((skin) => {
    const { mesh, used } = skin;
    const index = isSkinned(mesh) ? mesh.skeleton.bones.indexOf(heaviest?.bone as Bone) : -1;
    const placing = index < 0 ? used[0] : jointOf(mesh as SkinnedMesh, index);
    const placement = placing?.skinning(worldNow, new Matrix4()) ?? new Matrix4();
    return { ...skin, placement, undo: inverseOf(placement) };
  });
  const joints = parts
    .flatMap((part) => part.used.map((joint) => ({ ...joint, part })))
    .sort((a, b) => b.total - a.total);
  const jointsOf = (part: (typeof parts)[number]) => {
    const own = joints.flatMap(({ index, part: owner }, number) =>
      owner === part ? [[index, number] as const] : [],
    );
    const numbers = new Map(own);
    return part.bones.map((bone) => numbers.get(bone) ?? 0);
  };
  const detached = meshes.filter((mesh) => isSkinned(mesh) && mesh.bindMode === 'detached');
  return {
    joints: joints.length,
    objects: [...new Set([...joints.map(({ bone }) => bone), ...detached])],
    placements: parts.map(({ placement }) => placement),
    read(number, worldOf, into) {
      const joint = joints[number];
      return joint ? joint.skinning(worldOf, into).multiply(joint.part.undo) : into;
    },
    skin: {
      joints: joinLists(parts, jointsOf) ?? [],
      weights: joinLists(parts, ({ weights }) => weights) ?? [],
      jointCount: joints.length,
    },
  };
}
