import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { checkOptions } from '../sim/check.js';
import type { Collider } from '../sim/index.js';
import { checkWorld, type World } from '../sim/world.js';
import { BodyMesh } from './body-mesh.js';
import { checkObject, follow, rotationOf } from './follow.js';
import { worldNow } from './pose-source.js';

/** As for `addCollider`. */
export interface ColliderFromOptions {
  layers?: number;
  friction?: number;
}

function instancesOf(mesh: Mesh): Matrix4[] {
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) return [new Matrix4()];
  return Array.from({ length: instanced.count }, (_, each) =>
    new Matrix4().fromArray(instanced.instanceMatrix.array, 16 * each),
  );
}

/** A mesh's triangles as they are drawn now, with its scale but without its place and its turn. */
function trianglesOf(mesh: Mesh): { positions: number[]; indices: number[] } {
  const { attributes, index, drawRange } = mesh.geometry;
  const vertices = attributes.position?.count ?? 0;
  const end = Math.min(index?.count ?? vertices, drawRange.start + drawRange.count);
  const world = worldNow(mesh);
  const frame = new Matrix4().makeRotationFromQuaternion(rotationOf(world)).copyPosition(world);
  const scaling = frame.invert().multiply(world);
  const [positions, indices]: [number[], number[]] = [[], []];
  const point = new Vector3();
  for (const instance of instancesOf(mesh)) {
    const volume = instance.premultiply(scaling).determinant();
    const first = positions.length / 3;
    for (let vertex = 0; vertex < vertices; vertex++) {
      positions.push(...mesh.getVertexPosition(vertex, point).applyMatrix4(instance));
    }
    for (let start = drawRange.start; start + 3 <= end; start += 3) {
      // A mirrored mesh would otherwise face inwards, and be a room.
      for (const corner of volume < 0 ? [0, 2, 1] : [0, 1, 2]) {
        indices.push(first + (index?.getX(start + corner) ?? start + corner));
      }
    }
  }
  return { positions, indices };
}

function hasArea({ positions, indices }: ReturnType<typeof trianglesOf>): boolean {
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  const read = (corner: Vector3, at: number) => corner.fromArray(positions, 3 * (indices[at] ?? 0));
  return indices.some(
    (_, at) =>
      at % 3 === 0 &&
      read(b, at + 1)
        .sub(read(a, at))
        .cross(read(c, at + 2).sub(a))
        .lengthSq() > 0,
  );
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
