// Measures of three.js meshes as they are drawn, which know nothing of the solver.
import { Triangle, Vector3 } from 'three';
import { range } from '../support.js';

/** Each vertex in the world, skinned if the mesh is. */
export function drawnPoints(mesh) {
  mesh.updateWorldMatrix(true, false);
  return range(mesh.geometry.attributes.position.count).map((vertex) =>
    mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())),
  );
}

/** The vertex numbers of each triangle. */
export function facesOf({ geometry: { index } }) {
  return range(index.count / 3).map((face) => [0, 1, 2].map((side) => index.getX(3 * face + side)));
}

export function drawnTriangles(mesh) {
  const points = drawnPoints(mesh);
  return facesOf(mesh).map((face) => new Triangle(...face.map((vertex) => points[vertex])));
}

/** For `piercings`, with only the faces that `accept` takes. */
export const drawnSurface = (mesh, accept = () => true) => ({
  positions: drawnPoints(mesh).flatMap((each) => each.toArray()),
  indices: facesOf(mesh).filter(accept).flat(),
});

/** Returns what gives the strain of each edge, against the mesh as it is drawn now. */
export function strainGauge(mesh) {
  const edges = facesOf(mesh).flatMap(([a, b, c]) => [
    [a, b],
    [b, c],
    [c, a],
  ]);
  const lengths = (points) => edges.map(([a, b]) => points[a].distanceTo(points[b]));
  const rest = lengths(drawnPoints(mesh));
  return () => lengths(drawnPoints(mesh)).map((length, edge) => length / rest[edge] - 1);
}
