/**
 * glTF can move a mesh's vertices but cannot change its triangles. So a mesh that tears is stored
 * with every triangle that it ever has, and each is shrunk to a point while it does not exist.
 */

/** A body's triangles, for as long as they stay the same. */
export interface Layout {
  indices: Uint32Array;
  uvs: Float32Array;
  /** For each vertex, two whole numbers that say where on the fabric it is, in every layout alike. */
  places: Int32Array;
}

export interface FixedTopology {
  indices: Uint32Array;
  uvs: Float32Array;
  /** For each layout, which of its vertices each fixed vertex copies. */
  sources: Map<Layout, Uint32Array>;
}

const ABSENT = -1;
/** A segment costs a morph target, so only the longest runs between tears get their own. */
const RUNS = { most: 24, leastFrames: 4 };

/** How many vertices, from the first, are the same in every layout. A cloth's particles always are. */
function countLasting(layouts: readonly Layout[]): number {
  const [first = new Int32Array(), ...others] = layouts.map(({ places }) => places);
  const differs = first.findIndex((value, at) => others.some((places) => places[at] !== value));
  return (differs < 0 ? first.length : differs) >> 1;
}

/**
 * For each triangle, where it starts in each layout's indices. The vertices that do not last are
 * numbered anew at each tear, so their places name them.
 */
function matchTriangles(layouts: readonly Layout[], lasting: number): Int32Array[] {
  const triangles = new Map<string, Int32Array>();
  for (const [number, { indices, places }] of layouts.entries()) {
    const nameOf = (vertex: number) =>
      vertex < lasting ? vertex : `${places[2 * vertex]}:${places[2 * vertex + 1]}`;
    for (let start = 0; start < indices.length; start += 3) {
      let key = Array.from(indices.subarray(start, start + 3), nameOf).join();
      while ((triangles.get(key)?.[number] ?? ABSENT) !== ABSENT) key += '+';
      const starts = triangles.get(key) ?? new Int32Array(layouts.length).fill(ABSENT);
      starts[number] = start;
      triangles.set(key, starts);
    }
  }
  return [...triangles.values()];
}

function nearestVertex({ places }: Layout, [x = 0, y = 0]: Int32Array): number {
  let [nearest, least] = [0, Number.POSITIVE_INFINITY];
  for (let at = 0; at < places.length; at += 2) {
    const gap = Math.abs((places[at] as number) - x) + Math.abs((places[at + 1] as number) - y);
    if (gap < least) [nearest, least] = [at / 2, gap];
  }
  return nearest;
}

export function fixTopology(layouts: readonly [Layout, ...Layout[]]): FixedTopology {
  const lasting = countLasting(layouts);
  const uvs = [...layouts[0].uvs.subarray(0, 2 * lasting)];
  const indices: number[] = [];
  /** Each further vertex, as the one that it copies in each layout. Corners that agree share one. */
  const added: number[][] = [];
  const numbers = new Map<string, number>();
  for (const starts of matchTriangles(layouts, lasting)) {
    const known = starts.findIndex((start) => start !== ABSENT);
    const [own, start] = [layouts[known] as Layout, starts[known] as number];
    const corners = [...own.indices.subarray(start, start + 3)];
    // It shrinks to a vertex beside it, so that it makes no long jump for the targets to follow.
    const lastingCorner = corners.find((vertex) => vertex < lasting);
    const place = own.places.subarray(2 * (corners[0] as number));
    const cornersByLayout = layouts.map((layout, number) => {
      const at = starts[number] as number;
      if (at !== ABSENT) return layout.indices.subarray(at, at + 3);
      return new Uint32Array(3).fill(lastingCorner ?? nearestVertex(layout, place));
    });
    for (const [corner, vertex] of corners.entries()) {
      const copied = cornersByLayout.map((each) => each[corner] as number);
      const isLasting = vertex < lasting && copied.every((source) => source === vertex);
      const key = copied.join();
      if (!isLasting && !numbers.has(key)) {
        numbers.set(key, lasting + added.push(copied) - 1);
        uvs.push(...own.uvs.subarray(2 * vertex, 2 * vertex + 2));
      }
      indices.push(isLasting ? vertex : (numbers.get(key) as number));
    }
  }
  const sourcesIn = (number: number) =>
    Uint32Array.from(
      { length: lasting + added.length },
      (_, vertex) => added[vertex - lasting]?.[number] ?? vertex,
    );
  return {
    indices: Uint32Array.from(indices),
    uvs: Float32Array.from(uvs),
    sources: new Map(layouts.map((layout, number) => [layout, sourcesIn(number)])),
  };
}

/**
 * Given each frame's layout, the frames at which to start fitting anew. A fit across a tear would
 * blur it in time, and the cloth would show cracks long before it parts.
 */
export function segmentStarts(layouts: readonly Layout[]): number[] {
  const changes = layouts.flatMap((layout, frame) => (layout === layouts[frame - 1] ? [] : frame));
  const ends = changes
    .map((first, run) => [first, changes[run + 1] ?? layouts.length] as const)
    .filter(([first, end]) => end - first >= RUNS.leastFrames)
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]))
    .slice(0, RUNS.most)
    .flat();
  return changes.filter((frame) => frame === 0 || ends.includes(frame));
}
