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
    positions: new Float64Array(positions).map((part, index) => part + (origin[index % 3] ?? 0)),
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

// Each reads one kind of array, which keeps the compiled code quick.
const real = (list: Float64Array, index: number) => list[index] as number;
const whole = (list: Int32Array, index: number) => list[index] as number;

/** Six times the signed volume of a tetrahedron. Its corners are offsets of xyz in `p`. */
function volume(p: Float64Array, a: number, b: number, c: number, d: number): number {
  let sum = 0;
  for (let x = 0, y = 1, z = 2; x < 3; y = z, z = x++) {
    const yz = (real(p, c + y) - real(p, a + y)) * (real(p, d + z) - real(p, a + z));
    const zy = (real(p, c + z) - real(p, a + z)) * (real(p, d + y) - real(p, a + y));
    sum += (real(p, b + x) - real(p, a + x)) * (yz - zy);
  }
  return sum;
}

/** An end that lies on a corner has a volume of exactly 0 with the triangle, and so never counts. */
function pierces(p: Float64Array, from: number, to: number, a: number, b: number, c: number) {
  if (from === a || from === b || from === c || to === a || to === b || to === c) return false;
  if (volume(p, from, a, b, c) * volume(p, to, a, b, c) >= 0) return false;
  const turns = [volume(p, from, to, a, b), volume(p, from, to, b, c), volume(p, from, to, c, a)];
  return Math.min(...turns) >= 0 || Math.max(...turns) <= 0;
}

/** Each side of the triangles once, as a triangle whose last corner is its first. */
function edgesOf(corners: Int32Array, vertices: number): Int32Array {
  const edges = new Int32Array(3 * corners.length);
  // The edges that start at a vertex are a linked list.
  const [latest, earlier] = [new Int32Array(vertices).fill(-1), new Int32Array(corners.length)];
  let count = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    const next = whole(corners, corner % 3 === 2 ? corner - 2 : corner + 1);
    const low = Math.min(whole(corners, corner), next);
    const high = Math.max(whole(corners, corner), next);
    let edge = whole(latest, low);
    while (edge >= 0 && whole(edges, 3 * edge + 1) !== high) edge = whole(earlier, edge);
    if (edge >= 0) continue;
    edges[3 * count] = edges[3 * count + 2] = low;
    edges[3 * count + 1] = high;
    earlier[count] = whole(latest, low);
    latest[low] = count++;
  }
  return edges.subarray(0, 3 * count);
}

/** Edges or triangles with their bounds, in an order that a search may change. */
class Simplices {
  readonly #corners: Int32Array;
  /** The low xyz and the high xyz of each. */
  readonly bounds: Float64Array;
  readonly order: Int32Array;

  /** `corners` has three offsets of xyz in `p` for each. */
  constructor(p: Float64Array, corners: Int32Array) {
    this.#corners = corners;
    this.bounds = new Float64Array(2 * corners.length);
    this.order = new Int32Array(corners.length / 3).map((_, item) => item);
    for (let item = 0; item < this.order.length; item++) {
      for (let axis = 0; axis < 3; axis++) {
        const a = real(p, this.corner(item, 0) + axis);
        const b = real(p, this.corner(item, 1) + axis);
        const c = real(p, this.corner(item, 2) + axis);
        this.bounds[6 * item + axis] = Math.min(a, b, c);
        this.bounds[6 * item + 3 + axis] = Math.max(a, b, c);
      }
    }
  }

  corner(item: number, which: number): number {
    return whole(this.#corners, 3 * item + which);
  }

  meets(item: number, boxes: Float64Array, box = 0): boolean {
    for (let axis = 0; axis < 3; axis++) {
      if (real(this.bounds, 6 * item + axis) > real(boxes, 6 * box + 3 + axis)) return false;
      if (real(this.bounds, 6 * item + 3 + axis) < real(boxes, 6 * box + axis)) return false;
    }
    return true;
  }

  /** Writes the bounds of a run of the order. */
  unite(first: number, end: number, box: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let rank = first; rank < end; rank++) {
        low = Math.min(low, real(this.bounds, 6 * whole(this.order, rank) + axis));
        high = Math.max(high, real(this.bounds, 6 * whole(this.order, rank) + 3 + axis));
      }
      box[axis] = low;
      box[3 + axis] = high;
    }
  }

  /** Moves those of a run that meet a box to its start, and returns where they end. */
  partition(first: number, end: number, box: Float64Array): number {
    let middle = first;
    for (let rank = first; rank < end; rank++) {
      const item = whole(this.order, rank);
      if (!this.meets(item, box)) continue;
      this.order[rank] = whole(this.order, middle);
      this.order[middle++] = item;
    }
    return middle;
  }
}

/** How many times an edge of `a` passes through a triangle of `b`. The two may be one surface. */
export function piercings(a: Triangles, b: Triangles = a): number {
  const second = a === b ? 0 : a.positions.length;
  const p = new Float64Array(second + b.positions.length);
  p.set(a.positions);
  p.set(b.positions, second);
  const ends = edgesOf(new Int32Array(a.indices), a.positions.length / 3);
  const edges = new Simplices(
    p,
    ends.map((vertex) => 3 * vertex),
  );
  const faces = new Simplices(
    p,
    new Int32Array(b.indices).map((vertex) => second + 3 * vertex),
  );
  const box = new Float64Array(6);

  /** Counts in a run of the triangles and the first of the edges. It halves a long run by place. */
  const countIn = (first: number, end: number, candidates: number): number => {
    faces.unite(first, end, box);
    const near = edges.partition(0, candidates, box);
    if (near > 0 && end - first > 12) {
      const side = (axis: number) => real(box, 3 + axis) - real(box, axis);
      const axis = [0, 1, 2].reduce((longest, each) =>
        side(each) > side(longest) ? each : longest,
      );
      box[3 + axis] = real(box, axis) + 0.45 * side(axis);
      const middle = faces.partition(first, end, box);
      const split = middle < end ? middle : (first + end) >> 1;
      return countIn(first, split, near) + countIn(split, end, near);
    }
    let count = 0;
    for (let rank = 0; rank < near; rank++) {
      const edge = whole(edges.order, rank);
      for (let other = first; other < end; other++) {
        const face = whole(faces.order, other);
        if (!edges.meets(edge, faces.bounds, face)) continue;
        const from = edges.corner(edge, 0);
        const to = edges.corner(edge, 1);
        if (
          pierces(p, from, to, faces.corner(face, 0), faces.corner(face, 1), faces.corner(face, 2))
        )
          count++;
      }
    }
    return count;
  };
  return countIn(0, faces.order.length, edges.order.length);
}

/** Both ways round, so that a corner through the middle of a triangle counts too. */
export const crossings = (a: Triangles, b: Triangles): number => piercings(a, b) + piercings(b, a);
