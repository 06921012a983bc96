/** Tells a thick mesh, such as a Solidify modifier makes, from a thin one and from a balloon. */
import { Ray, Vector3 } from 'three';
import { FaceSearch } from './face-search.js';
import {
  areaOf,
  type Edge,
  type Face,
  isPinned,
  leastBy,
  lengthOf,
  triangleOf,
  type Vertex,
} from './welded-mesh.js';

/** What is behind a face of a thick mesh. */
export interface Backing {
  face: Face;
  /** In metres along the first face's normal, so it is negative unless the mesh is inside out. */
  depth: number;
}

/** A cloth's greatest thickness, over the side of a square with its area. */
const MAX_THICKNESS = 0.1;
/** The two sides of a cloth face within 45° of opposite ways. */
const OPPOSITE_COSINE = -0.7;
/** The share of a thick mesh's area that has a backing, at least. The rest is rims and details. */
const MIN_BACKED = 0.6;
/** A square's border is 4 times its side. A shell that is open for more than this is thin cloth. */
const MAX_BORDER = 1;

/** Those of a mesh's connected pieces that are closed. They may be open where they are pinned. */
export function findClosed(pieces: readonly Face[][], edges: readonly Edge[]): Face[][] {
  const borders = new Map<Face, number>();
  for (const edge of edges) {
    const [face, other] = edge.faces;
    if (face && !other && !edge.ends.every(isPinned))
      borders.set(face, (borders.get(face) ?? 0) + lengthOf(edge));
  }
  const borderOf = (piece: Face[]) =>
    piece.reduce((sum, face) => sum + (borders.get(face) ?? 0), 0);
  return pieces.filter((piece) => borderOf(piece) < MAX_BORDER * Math.sqrt(areaOf(piece)));
}

/** It is empty if the closed piece is not thick. */
export function findBackings(faces: readonly Face[]): Map<Face, Backing> {
  const search = new FaceSearch(faces);
  const area = areaOf(faces);
  const reach = MAX_THICKNESS * Math.sqrt(area / 2);
  const ray = new Ray();
  const backingsTowards = (sign: number) => {
    const backings = new Map<Face, Backing>();
    for (const face of faces) {
      triangleOf(face.corners).getMidpoint(ray.origin);
      ray.direction.copy(face.normal).multiplyScalar(sign);
      const hit = search.cast(ray, 1e-4 * reach, reach);
      if (hit && hit.face.normal.dot(face.normal) < OPPOSITE_COSINE)
        backings.set(face, { face: hit.face, depth: sign * hit.distance });
    }
    return areaOf([...backings.keys()]) > MIN_BACKED * area ? backings : undefined;
  };
  return backingsTowards(-1) ?? backingsTowards(1) ?? new Map();
}

/** In metres. Nine tenths of the faces are no thicker. */
export function thicknessOf(backings: ReadonlyMap<Face, Backing>): number {
  const depths = Float64Array.from(backings.values(), ({ depth }) => Math.abs(depth)).sort();
  return depths[Math.floor(0.9 * depths.length)] ?? 0;
}

/** For each vertex of the side that is not kept, the nearest corner of the kept faces behind it. */
export function findOpposites(
  backings: ReadonlyMap<Face, Backing>,
  isKept: (face: Face) => boolean,
): Map<Vertex, Vertex> {
  const opposites = new Map<Vertex, Vertex>();
  for (const [face, { face: behind }] of backings) {
    if (isKept(face) || !isKept(behind)) continue;
    for (const vertex of face.corners) {
      const candidates = [opposites.get(vertex) ?? behind.corners[0], ...behind.corners];
      opposites.set(
        vertex,
        leastBy(candidates, ({ point }) => point.distanceToSquared(vertex.point)),
      );
    }
  }
  return opposites;
}

/** The way from each vertex of one side to the surface that is halfway to the other. */
export function findWaysToMiddle(
  faces: readonly Face[],
  backings: ReadonlyMap<Face, Backing>,
): Map<Vertex, Vector3> {
  const sums = new Map<Vertex, { way: Vector3; area: number }>();
  for (const face of faces) {
    const backing = backings.get(face);
    for (const corner of backing ? face.corners : []) {
      const sum = sums.get(corner) ?? { way: new Vector3(), area: 0 };
      sum.way.addScaledVector(face.normal, (face.area * (backing?.depth ?? 0)) / 2);
      sum.area += face.area;
      sums.set(corner, sum);
    }
  }
  return new Map([...sums].map(([vertex, { way, area }]) => [vertex, way.divideScalar(area)]));
}
