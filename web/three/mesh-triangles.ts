/** Reads a mesh's triangles for a collider. */
import { type InstancedMesh, Matrix4, type Mesh, Vector3 } from 'three';
import { countOf } from './cloth-parts.js';
import { rotationOf } from './follow.js';
import { solidCornersOf } from './hidden-sources.js';
import { worldNow } from './pose-source.js';

function instancesOf(mesh: Mesh): Matrix4[] {
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) return [new Matrix4()];
  return Array.from({ length: instanced.count }, (_, each) =>
    new Matrix4().fromArray(instanced.instanceMatrix.array, 16 * each),
  );
}

/** A mesh's triangles as they are drawn now, with its scale but without its place and its turn. Cloth is left out. */
export function trianglesOf(mesh: Mesh): { positions: number[]; indices: number[] } {
  const vertices = countOf(mesh.geometry);
  const corners = solidCornersOf(mesh);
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
    for (let start = 0; start + 3 <= corners.length; start += 3) {
      // A mirrored mesh would otherwise face inwards, and be a room.
      for (const corner of volume < 0 ? [0, 2, 1] : [0, 1, 2]) {
        indices.push(first + (corners[start + corner] ?? 0));
      }
    }
  }
  return { positions, indices };
}

export function hasArea({ positions, indices }: ReturnType<typeof trianglesOf>): boolean {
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
