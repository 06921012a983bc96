import type { Bone, Mesh, Object3D } from 'three';
import { checkOptions, quote } from '../sim/check.js';
import type { Collider } from '../sim/index.js';
import { checkWorld, type World } from '../sim/world.js';
import { BodyMesh } from './body-mesh.js';
import { fitBones } from './fit-bones.js';
import { boneAbove, fitRigid } from './fit-rigid.js';
import { FittedCollider } from './fitted-collider.js';
import { checkObject } from './follow.js';
import { isHidden, onceHidden, solidCornersOf } from './hidden-sources.js';
import { isSkinned } from './pose-source.js';

export interface FitOptions {
  /** Says which bones get a collider. By default, all do. */
  bones?: (bone: Bone) => unknown;
  /** As for `addCollider`. */
  layers?: number;
  friction?: number;
}

/** Cloth that gripped a limb would ride up it. */
const FRICTION = 0.1;

/** Those that are drawn under an object, and that are not wholly cloth. */
function findSolidMeshes(object: Object3D): Mesh[] {
  const mesh = object as Mesh;
  const isSolid = mesh.isMesh && !(mesh instanceof BodyMesh) && solidCornersOf(mesh).length > 0;
  const shown = object.children.filter((child) => child.visible || isHidden(child as Mesh));
  return [...(isSolid ? [mesh] : []), ...shown.flatMap(findSolidMeshes)];
}

/**
 * Gives colliders to all that is drawn under `root`, which follow it: a tapered capsule to each bone
 * with skin on it, and a shape of its own to each mesh that is not skinned. What is cloth, or later
 * becomes cloth, is no part of the fit.
 */
export function fitColliders(world: World, root: Object3D, options: FitOptions = {}): Collider[] {
  checkWorld(world);
  checkOptions("fitColliders' options", options, ['bones', 'layers', 'friction']);
  const { bones = () => true, layers, friction = FRICTION } = options;
  if (typeof bones !== 'function') {
    throw new TypeError(`bones must be a function of a bone, not ${quote(bones)}.`);
  }
  const meshes = findSolidMeshes(checkObject('root', root));
  if (meshes.length === 0) throw new TypeError('root has no visible Mesh to fit colliders to.');
  const skinned = meshes.filter(isSkinned);
  const rigid = meshes.filter((mesh) => {
    const bone = boneAbove(mesh);
    return !isSkinned(mesh) && (!bone || bones(bone));
  });

  const fitted = new Map<Object3D, FittedCollider>();
  const colliders = () => [...fitted.values()].map(({ collider }) => collider);
  const onBones = fitBones(skinned, bones);
  try {
    for (const [object, fit] of [
      ...onBones,
      ...rigid.map((mesh) => [mesh, fitRigid(mesh)] as const),
    ]) {
      if (fit) fitted.set(object, new FittedCollider(world, object, fit, { layers, friction }));
    }
  } catch (error) {
    for (const collider of colliders()) collider.dispose();
    throw error;
  }

  const isLive = (object: Object3D) => fitted.get(object)?.collider.alive;
  const refitBones = () => {
    const live = [...onBones.keys()].filter(isLive);
    const fits = live.length > 0 ? fitBones(skinned, bones) : undefined;
    for (const bone of live) fitted.get(bone)?.refit(fits?.get(bone));
  };
  for (const mesh of skinned) onceHidden(mesh, refitBones);
  for (const mesh of rigid) {
    onceHidden(mesh, () => isLive(mesh) && fitted.get(mesh)?.refit(fitRigid(mesh)));
  }
  return colliders();
}
