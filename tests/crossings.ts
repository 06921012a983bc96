/** Counts the places where edges pass through triangles. It shares no code with the solver. */
import type { BufferGeometry } from 'three';

export interface Triangles {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

/** A body's drawn triangles, in the world. */
export function surfaceOf({
  mesh: { positions, indices, origin },
}: {
  mesh: Triangles & { origin: ArrayLike<number> };
}): Triangles {
  return {
    positions: new Float64Array(positions).map((part, index) => part + at(origin, index % 3)),
    indices: new Uint32Array(indices),
  };
}

export function trianglesIn(geometry: BufferGeometry): Triangles {
  const { array, count } = geometry.getAttribute('position');
  return {
    positions: array,
    indices: geometry.index?.array ?? Array.from({ length: count }, (_, vertex) => vertex),
  };
}

/** Segments between pairs of points, as triangles with no area. */
export function segmentsBetween(positions: ArrayLike<number>, ends: [number, number][]): Triangles {
  return { positions, indices: ends.flatMap(([from, to]) => [from, to, from]) };
}

/** The triangles between a grid's particles, from `firstRow` down. Its columns may `wrap` round. */
export function gridIndices({ rows = 0, columns = 0, wrap = false, firstRow = 0 }): number[] {
  const indices = [];
  for (let row = firstRow; row + 1 < rows; row++) {
    for (let column = 0; column < (wrap ? columns : columns - 1); column++) {
      const [a, d] = [row * columns + column, row * columns + ((column + 1) % columns)];
      indices.push(a, a + columns, d + columns, a, d + columns, d);
    }
  }
  return indices;
}

const at = (list: ArrayLike<number>, index: number) => list[index] as number;

/** Six times the signed volume of a tetrahedron. Its corners are offsets of xyz in `p`. */
function volume(p: Float64Array, a: number, b: number, c: number, d: number): number {
  const side = (corner: number, axis: number) => at(p, corner + axis) - at(p, a + axis);
  const term = (x: number, y: number, z: number) =>
    side(b, x) * (side(c, y) * side(d, z) - side(c, z) * side(d, y));
  return term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1);
}

/** A corner that the two share has a volume of exactly 0 with the triangle, and so never counts. */
function pierces(p: Float64Array, from: number, to: number, a: number, b: number, c: number) {
  const side = (end: number) => volume(p, end, a, b, c);
  if (side(from) * side(to) >= 0) return false;
  const turns = [volume(p, from, to, a, b), volume(p, from, to, b, c), volume(p, from, to, c, a)];
  return Math.min(...turns) >= 0 || Math.max(...turns) <= 0;
}

/** Edges or triangles: their corners as offsets of xyz, and the low and high xyz of their bounds. */
class Simplices {
  readonly corners: number[];
  readonly bounds: Float64Array;
  readonly all: number[];

  constructor(p: Float64Array, corners: number[], size: 2 | 3) {
    this.corners = corners;
    this.all = Array.from({ length: corners.length / size }, (_, item) => item);
    this.bounds = new Float64Array(6 * this.all.length);
    for (let slot = 0; slot < 3 * this.all.length; slot++) {
      const [item, axis] = [Math.floor(slot / 3), slot % 3];
      const a = at(p, at(corners, size * item) + axis);
      const b = at(p, at(corners, size * item + 1) + axis);
      const c = at(p, at(corners, size * item + size - 1) + axis);
      this.bounds[6 * item + axis] = Math.min(a, b, c);
      this.bounds[6 * item + 3 + axis] = Math.max(a, b, c);
    }
  }

  /** The bounds of some of them together. */
  around(items: number[]): number[] {
    return [0, 1, 2, 3, 4, 5].map((part) => {
      const outer = part < 3 ? Math.min : Math.max;
      let most = part < 3 ? Infinity : -Infinity;
      for (const item of items) most = outer(most, at(this.bounds, 6 * item + part));
      return most;
    });
  }

  meets(item: number, box: ArrayLike<number>, first = 0): boolean {
    for (let axis = 0; axis < 3; axis++) {
      if (at(this.bounds, 6 * item + axis) > at(box, first + 3 + axis)) return false;
      if (at(this.bounds, 6 * item + 3 + axis) < at(box, first + axis)) return false;
    }
    return true;
  }
}

/** Each side of the triangles once, as the offsets of its ends' xyz. */
function edgesOf({ positions, indices }: Triangles): number[] {
  const higherEnds = Array.from({ length: positions.length / 3 }, (): number[] => []);
  const ends = [];
  for (let corner = 0; corner < indices.length; corner++) {
    const a = at(indices, corner);
    const b = at(indices, corner % 3 === 2 ? corner - 2 : corner + 1);
    const known = higherEnds[Math.min(a, b)];
    if (known?.includes(Math.max(a, b))) continue;
    known?.push(Math.max(a, b));
    ends.push(3 * a, 3 * b);
  }
  return ends;
}

/** How many times an edge of `a` passes through a triangle of `b`. The two may be one surface. */
export function piercings(a: Triangles, b: Triangles = a): number {
  const p = new Float64Array(a.positions.length + b.positions.length);
  p.set(a.positions);
  p.set(b.positions, a.positions.length);
  const edges = new Simplices(p, edgesOf(a), 2);
  const offsets = Array.from(b.indices, (vertex) => a.positions.length + 3 * vertex);
  const faces = new Simplices(p, offsets, 3);
  const end = (edge: number, which: number) => at(edges.corners, 2 * edge + which);
  const corner = (face: number, which: number) => at(faces.corners, 3 * face + which);

  /** Halves the triangles across their longest side, and keeps for each half the edges near it. */
  const countIn = (some: number[], candidates: number[]): number => {
    const box = faces.around(some);
    const near = candidates.filter((edge) => edges.meets(edge, box));
    if (near.length === 0) return 0;
    const sides = [0, 1, 2].map((axis) => at(box, 3 + axis) - at(box, axis));
    const axis = sides.indexOf(Math.max(...sides));
    const middleOf = (bounds: ArrayLike<number>, item: number) =>
      at(bounds, 6 * item + axis) + at(bounds, 6 * item + 3 + axis);
    const isLow = (face: number) => middleOf(faces.bounds, face) < middleOf(box, 0);
    const low = some.filter(isLow);
    if (some.length > 16 && low.length > 0 && low.length < some.length) {
      const high = some.filter((face) => !isLow(face));
      return countIn(low, near) + countIn(high, near);
    }
    let count = 0;
    for (const face of some) {
      for (const edge of near) {
        if (!edges.meets(edge, faces.bounds, 6 * face)) continue;
        const [u, v, w] = [corner(face, 0), corner(face, 1), corner(face, 2)];
        if (pierces(p, end(edge, 0), end(edge, 1), u, v, w)) count++;
      }
    }
    return count;
  };
  return countIn(faces.all, edges.all);
}

/** Both ways round, so that a corner through the middle of a triangle counts too. */
export const crossings = (a: Triangles, b: Triangles): number => piercings(a, b) + piercings(b, a);
