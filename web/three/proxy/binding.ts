/** Binds a vertex of the drawn mesh to a triangle of the proxy. */
import { Vector3 } from 'three';
import { append, type Face, isPinned, triangleOf, type Vertex, verticesOf } from './welded-mesh.js';

/** Three corners and their barycentric weights. The first is the particle that stands for the vertex. */
export type Binding = { corner: Vertex; weight: number }[];

const [closest, weights] = [new Vector3(), new Vector3()];

/**
 * Returns what binds a vertex to the nearest triangle round a given `seed`. To search only there keeps
 * it on its own fold, however near another one is.
 */
export function bindingTo(faces: readonly Face[]): (vertex: Vertex, seed: Vertex) => Binding {
  const facesAt = new Map<Vertex, Face[]>();
  for (const face of faces) for (const corner of face.corners) append(facesAt, corner, face);
  const nearSeed = new Map<Vertex, Face[]>();
  const facesNear = (seed: Vertex) => {
    const ring = () => verticesOf(facesAt.get(seed) ?? []);
    const near = nearSeed.get(seed) ?? [
      ...new Set([seed, ...ring()].flatMap((corner) => facesAt.get(corner) ?? [])),
    ];
    nearSeed.set(seed, near);
    return near;
  };

  return (vertex, seed) => {
    let binding: Binding = [1, 0, 0].map((weight) => ({ corner: seed, weight }));
    if (vertex === seed) return binding;
    let least = Number.POSITIVE_INFINITY;
    for (const { corners } of facesNear(seed)) {
      const triangle = triangleOf(corners);
      const gap = triangle.closestPointToPoint(vertex.point, closest).distanceTo(vertex.point);
      if (!(gap < least) || !triangle.getBarycoord(closest, weights)) continue;
      least = gap;
      binding = corners.map((corner, index) => ({ corner, weight: weights.getComponent(index) }));
    }
    // `unpin` on a pinned vertex has to find a pin.
    const rankOf = ({ corner, weight }: Binding[number]) =>
      weight + (isPinned(vertex) && isPinned(corner) ? 1 : 0);
    return binding.sort((a, b) => rankOf(b) - rankOf(a));
  };
}
