import type { Mesh, Object3D } from 'three';
import { checkOptions } from '../sim/check.js';
import type { Collider } from '../sim/index.js';
import { checkWorld, type World } from '../sim/world.js';
import { BodyMesh } from './body-mesh.js';
import { checkObject, follow } from './follow.js';
import { hasArea, trianglesOf } from './mesh-triangles.js';

/** As for `addCollider`. */
export interface ColliderFromOptions {
  layers?: number;
  friction?: number;
}

/**
 * Makes a mesh collider of each mesh that is drawn under an object, other than cloth. Each follows its
 * mesh, and keeps the shape and the size that that has now.
 */
export function colliderFrom(
  world: World,
  object: Object3D,
  options: ColliderFromOptions = {},
): Collider[] {
  checkWorld(world);
  checkObject('object', object).updateWorldMatrix(true, false);
  checkOptions("a collider's options", options, ['layers', 'friction']);
  object.updateMatrixWorld(true);
  const meshes: Mesh[] = [];
  object.traverseVisible((each) => {
    if ((each as Mesh).isMesh && !(each instanceof BodyMesh)) meshes.push(each as Mesh);
  });
  const colliders: Collider[] = [];
  try {
    for (const mesh of meshes) {
      const triangles = trianglesOf(mesh);
      if (!hasArea(triangles)) continue;
      const collider = world.addCollider({ shape: 'mesh', ...triangles, ...options });
      colliders.push(collider);
      follow(collider, mesh);
    }
  } catch (error) {
    for (const collider of colliders) collider.dispose();
    throw error;
  }
  if (colliders.length === 0)
    throw new TypeError('object has no visible Mesh to make a collider of.');
  return colliders;
}
