/** A cloth's particles and triangles at rest, from which each engine's copy is made and measured. */
import type { Cloth } from '../../../web/sim/index.js';
import type { Triangles } from '../../crossings.js';
import { gap } from '../sheet.js';
import type { Stretch } from './scene.js';

type Edge = [from: number, to: number];

export interface Pattern extends Triangles {
  /** The edges that should keep their length. A grid's diagonals should not, since cloth shears. */
  edges: Edge[];
  /** How many of the first particles are pinned. */
  pinned: number;
  /** Where our cloth has the particles now. */
  ours(): number[];
}

/** Reads a cloth that has not yet moved. Vertices that coincide along a seam become one particle. */
export function patternOf(cloth: Cloth, { isGrid = true, pinned = 0 } = {}): Pattern {
  const owners = Array.from(
    { length: cloth.pointCount },
    (_, vertex) => cloth.nearest(cloth.pointAt(vertex)).index,
  );
  const distinct = [...new Set(owners)];
  const numbers = new Map(distinct.map((owner, particle) => [owner, particle]));
  const indices = Array.from(cloth.mesh.indices, (vertex) => numbers.get(owners[vertex] ?? 0) ?? 0);
  const ours = () => {
    const points = cloth.particles();
    return distinct.flatMap((vertex) => [...points.subarray(3 * vertex, 3 * vertex + 3)]);
  };
  const positions = ours();
  const edges = new Map<string, Edge>();
  for (let first = 0; first < indices.length; first += 3) {
    const [a = 0, b = 0, c = 0] = indices.slice(first, first + 3).sort((p, q) => p - q);
    const sides: Edge[] = [
      [a, b],
      [b, c],
      [a, c],
    ];
    sides.sort((p, q) => gap(positions, ...p) - gap(positions, ...q));
    for (const side of sides.slice(0, isGrid ? 2 : 3)) edges.set(side.join(), side);
  }
  return { positions, indices, edges: [...edges.values()], pinned, ours };
}

/** The cloth of a pattern whose particles are now at `positions`. */
export function deformed(pattern: Pattern, positions: ArrayLike<number>): Triangles & Stretch {
  let [sum, stretchMax] = [0, 0];
  for (const edge of pattern.edges) {
    const stretch = Math.abs(gap(positions, ...edge) / gap(pattern.positions, ...edge) - 1);
    sum += stretch;
    stretchMax = Math.max(stretchMax, stretch);
  }
  return {
    positions,
    indices: pattern.indices,
    stretchMean: sum / pattern.edges.length,
    stretchMax,
  };
}
