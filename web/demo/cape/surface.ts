/** Measures triangles, to tell a sheet or a garment from a body, a prop or a heap of leaves. */
import { Box3, Triangle, Vector3 } from 'three';

export interface Surface {
  area: number;
  /** Vertices that coincide count once. */
  vertices: number;
  isSheet: boolean;
}

/** Triangles that are joined to each other. */
interface Piece {
  origin: Vector3;
  area: number;
  volume: number;
  /** The length of the edges that have one triangle. */
  boundary: number;
}

/** Vertices are welded on a grid of this many cells a side, whose numbers fit in a double. */
const CELLS = 2 ** 17;
/** A piece is closed if its boundary could span at most this fraction of its area. A T-shirt has 0.7. */
const MAX_OPENING = 0.15;
/** Mean thickness over the root of the area. A cape that is 2 cm thick has 0.015, and a person 0.06. */
const MAX_THICKNESS = 0.04;
/** Fractions of a sheet's area: what its clasps and buttons may have, and what its largest piece must. */
const SHARE = { maxSolid: 1 / 3, minLargest: 0.1 };

const isSolid = ({ area, volume, boundary }: Piece) =>
  boundary ** 2 / (4 * Math.PI) < MAX_OPENING * area &&
  Math.abs(2 * volume) > MAX_THICKNESS * area ** 1.5;

/** Replaces each corner's vertex with the first one that is in the same place. */
function weld(points: Float32Array, corners: readonly number[]) {
  const bounds = new Box3().setFromArray(points);
  const scale = (CELLS - 1) / bounds.getSize(new Vector3()).length();
  const firstIn = new Map<number, number>();
  const point = new Vector3();
  const welded = corners.map((vertex) => {
    const { x, y, z } = point
      .fromArray(points, 3 * vertex)
      .sub(bounds.min)
      .multiplyScalar(scale)
      .round();
    const cell = x + CELLS * (y + CELLS * z);
    if (!firstIn.has(cell)) firstIn.set(cell, vertex);
    return firstIn.get(cell) ?? vertex;
  });
  return { welded, vertices: firstIn.size };
}

function findPieces(points: Float32Array, corners: readonly number[]): Piece[] {
  const count = points.length / 3;
  const parents = Int32Array.from({ length: count }, (_, vertex) => vertex);
  const above = (vertex: number) => parents[vertex] ?? vertex;
  const rootOf = (start: number) => {
    let vertex = start;
    while (above(vertex) !== vertex) vertex = parents[vertex] = above(above(vertex));
    return vertex;
  };
  const openEdges = new Set<number>();
  for (const [corner, from] of corners.entries()) {
    const to = corners[corner % 3 === 2 ? corner - 2 : corner + 1] ?? from;
    parents[rootOf(to)] = rootOf(from);
    const edge = Math.min(from, to) * count + Math.max(from, to);
    if (!openEdges.delete(edge)) openEdges.add(edge);
  }

  const pieces = new Map<number, Piece>();
  const read = (into: Vector3, vertex = 0) => into.fromArray(points, 3 * vertex);
  const pieceAt = (vertex = 0) => {
    const root = rootOf(vertex);
    if (!pieces.has(root))
      pieces.set(root, { origin: read(new Vector3(), root), area: 0, volume: 0, boundary: 0 });
    return pieces.get(root) as Piece;
  };
  const triangle = new Triangle();
  const { a, b, c } = triangle;
  for (let first = 0; first + 2 < corners.length; first += 3) {
    const piece = pieceAt(corners[first]);
    for (const [corner, point] of [a, b, c].entries())
      read(point, corners[first + corner]).sub(piece.origin);
    piece.area += triangle.getArea();
    piece.volume += a.dot(b.cross(c)) / 6;
  }
  for (const edge of openEdges) {
    const [from, to] = [Math.floor(edge / count), edge % count];
    pieceAt(from).boundary += read(a, from).distanceTo(read(b, to));
  }
  return [...pieces.values()];
}

export function measureSurface(points: Float32Array, corners: readonly number[]): Surface {
  const { welded, vertices } = weld(points, corners);
  const pieces = findPieces(points, welded);
  const areaOf = (some: Piece[]) => some.reduce((sum, { area }) => sum + area, 0);
  const area = areaOf(pieces);
  const isSheet =
    areaOf(pieces.filter(isSolid)) < SHARE.maxSolid * area &&
    pieces.some((piece) => piece.area >= SHARE.minLargest * area);
  return { area, vertices, isSheet };
}
