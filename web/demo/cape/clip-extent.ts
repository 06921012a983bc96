/** Where an animation takes a model. */
import { Box3, type Mesh, type Object3D, Vector3 } from 'three';

export interface ClipExtent {
  /** How far one play of the clip carries the whole model over the floor: its root motion. */
  travel: Vector3;
  /** All that the model sweeps through, once that travel is taken out. */
  bounds: Box3;
}

const MOMENTS = 24;
const VERTICES_PER_MESH = 400;

/** In the space of the root's parent. */
function boundsOf(root: Object3D): Box3 {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  const undo = root.matrix.clone().multiply(root.matrixWorld.clone().invert());
  const [bounds, point] = [new Box3(), new Vector3()];
  for (const mesh of root.getObjectsByProperty('isMesh', true) as Mesh[]) {
    const matrix = undo.clone().multiply(mesh.matrixWorld);
    if ('isInstancedMesh' in mesh) {
      bounds.union(new Box3().setFromObject(mesh).applyMatrix4(undo));
      continue;
    }
    const count = mesh.geometry.attributes.position?.count ?? 0;
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / VERTICES_PER_MESH))
      bounds.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(matrix));
  }
  return bounds;
}

/** What both sides of a box have moved by. One that only reaches out or falls over has gone nowhere. */
function sharedShift(from: Box3, to: Box3, axis: 'x' | 'z'): number {
  const [low, high] = [to.min[axis] - from.min[axis], to.max[axis] - from.max[axis]];
  return Math.max(Math.min(low, high), 0) + Math.min(Math.max(low, high), 0);
}

/** `poseAt` takes the fraction of the clip that has played. */
export function measureClip(root: Object3D, poseAt: (fraction: number) => void): ClipExtent {
  const boxes = Array.from({ length: MOMENTS + 1 }, (_, moment) => {
    poseAt(moment / MOMENTS);
    return boundsOf(root);
  });
  const [first, last] = [boxes[0], boxes[MOMENTS]] as [Box3, Box3];
  const travel = new Vector3(sharedShift(first, last, 'x'), 0, sharedShift(first, last, 'z'));
  const bounds = new Box3();
  for (const [moment, box] of boxes.entries())
    bounds.union(box.translate(travel.clone().multiplyScalar(-moment / MOMENTS)));
  return { travel, bounds };
}
