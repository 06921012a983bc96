/** A model's meshes as its maker saw them. A loader splits one that has several materials. */
import { Box3, Group, type InstancedMesh, type Mesh, type Object3D, Ray, Vector3 } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { readCorners } from '../../three/read-attribute.js';
import { measureSurface, type Surface } from './surface.js';

export interface Part {
  name: string;
  /** What a `ClothMesh` is made of. */
  source: Mesh | Group;
  meshes: Mesh[];
  /** World xyz for each vertex as the model was saved, numbered through the meshes in order. */
  points: Float32Array;
  surface: Surface;
  /** Whether another part is under its middle, as a table is under a tablecloth's. */
  isSupported: boolean;
}

function partOf(name: string, source: Mesh | Group, meshes: Mesh[]) {
  const counts = meshes.map(({ geometry }) => geometry.attributes.position?.count ?? 0);
  const points = new Float32Array(3 * counts.reduce((a, b) => a + b));
  const corners: number[] = [];
  const point = new Vector3();
  let first = 0;
  for (const [index, mesh] of meshes.entries()) {
    const count = counts[index] ?? 0;
    for (let vertex = 0; vertex < count; vertex++) {
      mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld);
      point.toArray(points, 3 * (first + vertex));
    }
    for (const vertex of readCorners(mesh.geometry)) corners.push(first + vertex);
    first += count;
  }
  return { name, source, meshes, points, surface: measureSurface(points, corners) };
}

/** The parts that have any area. */
export function partsOf({ scene, parser }: GLTF): Part[] {
  scene.updateMatrixWorld(true);
  const byNode = new Map<Object3D, Mesh[]>();
  for (const mesh of scene.getObjectsByProperty('isMesh', true) as Mesh[]) {
    const isNode = parser.associations.get(mesh)?.nodes !== undefined;
    const node = isNode ? mesh : (mesh.parent ?? mesh);
    byNode.set(node, [...(byNode.get(node) ?? []), mesh]);
  }
  const parts = [...byNode].map(([node, meshes]) => {
    if (node === meshes[0]) return partOf(node.name, meshes[0], meshes);
    // The node's own group also holds its child nodes, which are no part of it.
    const group = Object.assign(new Group(), { name: node.name }).add(...meshes);
    node.add(group);
    return partOf(node.name, group, meshes);
  });
  const surfaces = parts.filter(({ surface }) => surface.area > 0);
  const boxes = surfaces.map(({ points }) => new Box3().setFromArray(points));
  return surfaces.map((part, index) => {
    const own = boxes[index] as Box3;
    const downwards = new Ray(own.getCenter(new Vector3()), new Vector3(0, -1, 0));
    const isSupported = boxes.some((box) => box !== own && downwards.intersectsBox(box));
    return { ...part, isSupported };
  });
}

export const canBeCloth = ({ meshes, surface }: Part): boolean =>
  surface.isSheet && !meshes.some((mesh) => (mesh as InstancedMesh).isInstancedMesh);
