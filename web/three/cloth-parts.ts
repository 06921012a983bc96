/** The geometries that one cloth is made of. Its vertices are numbered through them in order. */
import {
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
  type Matrix4,
  type Mesh,
  type Object3D,
  Vector3,
} from 'three';
import { quote } from '../sim/check.js';
import { BodyMesh } from './body-mesh.js';

export interface Part {
  geometry: BufferGeometry;
  mesh: Mesh | undefined;
  /** Puts the geometry in the world as the cloth is made. */
  placement: Matrix4;
  /** The number of its first vertex. */
  first: number;
}

export const countOf = (geometry: BufferGeometry) => geometry.getAttribute('position')?.count ?? 0;

/** It is empty for a bare geometry. A mesh's children are no part of it. */
export function findMeshes(source: unknown): Mesh[] {
  if ((source as BufferGeometry | undefined)?.isBufferGeometry) return [];
  const meshes: Mesh[] = [];
  if ((source as Mesh | undefined)?.isMesh) meshes.push(source as Mesh);
  else if ((source as Object3D | undefined)?.isObject3D) {
    (source as Object3D).traverse((each) => {
      if ((each as Mesh).isMesh && !(each instanceof BodyMesh)) meshes.push(each as Mesh);
    });
  }
  if (meshes.length === 0) {
    throw new TypeError(
      `source must be a Mesh or a BufferGeometry, or a Group with a Mesh in it, not ${quote(source)}.`,
    );
  }
  if (
    meshes.some(
      (mesh) => (mesh as InstancedMesh).isInstancedMesh || (mesh as BatchedMesh).isBatchedMesh,
    )
  ) {
    throw new TypeError(
      'source must not be an InstancedMesh or a BatchedMesh. Make a Mesh and a cloth for each instance.',
    );
  }
  return meshes;
}

export function numberParts(parts: readonly Omit<Part, 'first'>[]): Part[] {
  let next = 0;
  return parts.map((part) => {
    const first = next;
    next += countOf(part.geometry);
    return { ...part, first };
  });
}

/** The parts' lists end to end, or nothing if none has one. One that has none gets `size` times `fill` for each vertex. */
export function joinLists<Item extends Pick<Part, 'geometry'>>(
  parts: readonly Item[],
  read: (part: Item) => Float64Array | undefined,
  size = 1,
  fill = 0,
): Float64Array | undefined {
  const lists = parts.map(read);
  if (!lists.some(Boolean)) return undefined;
  const whole = parts.map(
    ({ geometry }, index) => lists[index] ?? new Float64Array(size * countOf(geometry)).fill(fill),
  );
  const joined = new Float64Array(whole.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const list of whole) {
    joined.set(list, at);
    at += list.length;
  }
  return joined;
}

/** Edits the first three of the `size` numbers at each vertex, in place. */
export function changeVectors<List extends Float64Array | undefined>(
  values: List,
  size: number,
  change: (vector: Vector3) => Vector3,
): List {
  const vector = new Vector3();
  for (let first = 0; values && first < values.length; first += size) {
    change(vector.fromArray(values, first)).toArray(values, first);
  }
  return values;
}
