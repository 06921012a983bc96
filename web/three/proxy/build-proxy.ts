/** Builds a proxy: the coarser cloth, one layer thick, that is simulated and carries a drawn mesh. */
import type { CheckedMesh, ClothProxy } from '../../sim/mesh-cloth.js';
import { type Binding, bindingTo } from './binding.js';
import { reduce } from './clusters.js';
import { FaceSearch } from './face-search.js';
import { findOneLayer } from './one-layer.js';
import {
  areaOf,
  type Face,
  isPinned,
  smoothNormals,
  type Vertex,
  verticesOf,
  weld,
} from './welded-mesh.js';

export interface BuiltProxy extends ClothProxy {
  /** The mesh's pin weights, of which welded vertices, and the two sides of a thick mesh, have the greatest. */
  vertexPins: Float32Array<ArrayBuffer>;
  /** In metres, from the middle of a thick mesh to either side. */
  halfThickness: number;
  /** Whether the wholly pinned triangles have no particles. */
  skinsPinned: boolean;
  /** For a mesh that came with no normals. */
  smoothNormals(): Float32Array;
}

/** If more than this share of a mesh is wholly pinned, by triangles or by area, that part is only skinned. */
const MAX_PINNED = 1 / 3;
/** A layer with more vertices than the first is reduced unasked, to about the second. */
const [MAX_UNREDUCED, USUAL_PARTICLES] = [3000, 1500];

const isWhollyPinned = ({ corners }: Face) => corners.every(isPinned);

function usualSpacing(faces: readonly Face[]): number {
  const isFine = verticesOf(faces).length > MAX_UNREDUCED;
  // Equilateral triangles have about 1.2 vertices in a square of their side.
  return isFine ? Math.sqrt((1.2 * areaOf(faces)) / USUAL_PARTICLES) : 0;
}

/** Gives nothing for a mesh that can be simulated as it is, unless there is a `spacing`, in metres. */
export function buildProxy(
  mesh: CheckedMesh,
  { spacing, isInflated }: { spacing: number | undefined; isInflated: boolean },
): BuiltProxy | undefined {
  const { origin, vertexAt, faces: all } = weld(mesh.positions, mesh.indices, mesh.pinWeights);
  const free = all.filter((face) => !isWhollyPinned(face));
  if (!(areaOf(free) > 0)) return undefined;
  const freeShare = Math.min(free.length / all.length, areaOf(free) / areaOf(all));
  const skinsPinned = freeShare < 1 - MAX_PINNED;
  const layer = findOneLayer(skinsPinned ? free : all, isInflated);
  if (!layer && !skinsPinned && spacing === undefined) return undefined;

  const simulated = layer?.faces.filter((face) => !isWhollyPinned(face)) ?? free;
  if (!(areaOf(simulated) > 0)) return undefined;
  const { faces, seedOf } = reduce(simulated, spacing ?? (layer ? usualSpacing(simulated) : 0));
  const carried = new Set(verticesOf(skinsPinned ? free : all));
  const bind = bindingTo(faces);
  let search: FaceSearch | undefined;
  const seedNear = (vertex: Vertex) => {
    const seed = seedOf.get(vertex) ?? seedOf.get(layer?.opposites.get(vertex) ?? vertex);
    if (seed) return seed;
    search ??= new FaceSearch(simulated);
    return seedOf.get(search.nearestCorner(vertex.point) ?? vertex);
  };
  const bindings = new Map<Vertex, Binding>();
  for (const vertex of carried) {
    const seed = seedNear(vertex);
    if (seed) bindings.set(vertex, bind(vertex, seed));
  }

  const seeds = verticesOf(faces).sort((a, b) => a.id - b.id);
  const numbers = new Map(seeds.map((seed, number) => [seed, number]));
  const numberOf = (seed: Vertex) => numbers.get(seed) ?? -1;
  const corners = new Int32Array(3 * vertexAt.length).fill(-1);
  const weights = new Float32Array(corners.length);
  for (const [index, vertex] of vertexAt.entries()) {
    for (const [rank, { corner, weight }] of (bindings.get(vertex) ?? []).entries()) {
      corners[3 * index + rank] = numberOf(corner);
      weights[3 * index + rank] = weight;
    }
  }
  const positions = new Float64Array(3 * seeds.length);
  let halfThickness = 0;
  for (const [number, seed] of seeds.entries()) {
    const way = layer?.waysToMiddle.get(seed);
    const place = seed.point.clone().add(origin);
    (way ? place.add(way) : place).toArray(positions, 3 * number);
    halfThickness += (way?.length() ?? 0) / seeds.length;
  }
  return {
    positions,
    indices: Uint32Array.from(faces.flatMap((face) => face.corners.map(numberOf))),
    pinWeights: Float32Array.from(seeds, ({ pin }) => pin),
    corners,
    weights,
    vertexPins: Float32Array.from(vertexAt, ({ pin }) => pin),
    halfThickness,
    skinsPinned,
    smoothNormals: () => smoothNormals(vertexAt, all),
  };
}
