/**
 * Reduces a mesh to even triangles, by a centroidal Voronoi diagram of its vertices (Valette and
 * Chassery 2004). Each cluster's seed is a vertex of the result, and a triangle lies wherever three
 * clusters meet. Simplifiers that go by the error of the shape would leave flat cloth as two triangles.
 */
import { Vector3 } from 'three';
import { buildGraph, type Graph, isOnLine, type Node } from './cluster-graph.js';
import {
  append,
  type Corners,
  edgesOf,
  type Face,
  facesOf,
  isPinned,
  leastBy,
  type Vertex,
} from './welded-mesh.js';

export interface Reduction {
  faces: Face[];
  /** For each vertex of the mesh, the seed of its cluster. */
  seedOf: Map<Vertex, Vertex>;
}

/** Rounds of Lloyd's algorithm. */
const ROUNDS = 5;
/** A line that turns by 40° has this sharpness, and a seed that stays at that corner. */
const CORNER = 0.23;
/** In spacings: how near to another seed a corner may be one, and how near any other vertex may. */
const [CORNER_GAP, SEED_GAP] = [0.5, 0.9];
/** Spacings from its seed at which a cluster ends. */
const MAX_RADIUS = 1.5;

/** Gives a seed the vertices that are nearer to it than to their own. A line is taken only along itself. */
function grow(seed: Node): void {
  [seed.seed, seed.distance] = [seed, 0];
  const front = [seed];
  for (const node of front) {
    for (const next of node.neighbours) {
      if (next.seed === seed) continue;
      if (isOnLine(next) && !node.alongLine.includes(next)) continue;
      if (isPinned(next.vertex) && !isPinned(seed.vertex)) continue;
      const distance = next.vertex.point.distanceTo(seed.vertex.point);
      if (distance >= next.distance || distance > MAX_RADIUS * next.spacing) continue;
      next.seed = seed;
      next.distance = distance;
      front.push(next);
    }
  }
}

/** Grows these seeds, and new ones wherever a vertex is further than `gapAt` from any. */
function cover(nodes: readonly Node[], seeds: readonly Node[], gapAt: (node: Node) => number) {
  for (const node of nodes) {
    node.seed = undefined;
    node.distance = Number.POSITIVE_INFINITY;
  }
  for (const seed of seeds) grow(seed);
  for (const node of nodes) if (node.distance > gapAt(node) * node.spacing) grow(node);
}

/** Each cluster's vertex that is nearest to its centroid. A seed on a line stays on it. */
function centreSeeds(nodes: readonly Node[]): Node[] {
  const clusters = new Map<Node, Node[]>();
  for (const node of nodes) {
    const { seed = node } = node;
    const isAlike =
      isOnLine(node) === isOnLine(seed) && isPinned(node.vertex) === isPinned(seed.vertex);
    if (isAlike) append(clusters, seed, node);
  }
  return [...clusters].map(([seed, members]) => {
    if (seed.sharpness > CORNER) return seed;
    const centre = new Vector3();
    for (const { vertex, area } of members) centre.addScaledVector(vertex.point, area);
    centre.divideScalar(members.reduce((sum, { area }) => sum + area, 0));
    return leastBy([seed, ...members], ({ vertex }) => vertex.point.distanceToSquared(centre));
  });
}

const seedAt = (node: Node) => (node.seed ?? node).vertex;

function cluster({ nodes, triangles }: Graph): Face[] {
  cover(nodes, [], ({ sharpness }) => (sharpness > CORNER ? CORNER_GAP : SEED_GAP));
  for (let round = 0; round < ROUNDS; round++) cover(nodes, centreSeeds(nodes), () => MAX_RADIUS);
  return facesOf(triangles.map(([a, b, c]): Corners => [seedAt(a), seedAt(b), seedAt(c)]));
}

/**
 * The seeds of clusters that are in no triangle, or that touch another with no edge between them. A
 * part that is much narrower than the spacing, such as a cord, comes to that.
 */
function findUnjoined(nodes: readonly Node[], faces: readonly Face[]): Set<Vertex> {
  const joined = new Map<Vertex, Vertex[]>();
  for (const { ends } of edgesOf(faces)) {
    append(joined, ends[0], ends[1]);
    append(joined, ends[1], ends[0]);
  }
  const isJoined = (node: Node) => {
    const others = joined.get(seedAt(node));
    const holds = (next: Node) => next.seed === node.seed || others?.includes(seedAt(next));
    return others && node.neighbours.every(holds);
  };
  return new Set(nodes.filter((node) => !isJoined(node)).map(seedAt));
}

/** Vertices that are further apart than `spacing` metres are all kept. */
export function reduce(layer: readonly Face[], spacing: number): Reduction {
  const graph = buildGraph(layer, spacing);
  const rankOf = (node: Node) =>
    node.sharpness > CORNER ? 2 + node.sharpness : +isOnLine(node) + +isPinned(node.vertex);
  const nodes = graph.nodes.sort((a, b) => rankOf(b) - rankOf(a));
  for (;;) {
    const faces = cluster(graph);
    const unjoined = findUnjoined(nodes, faces);
    if (unjoined.size === 0)
      return { faces, seedOf: new Map(nodes.map((node) => [node.vertex, seedAt(node)])) };
    for (const node of nodes) if (unjoined.has(seedAt(node))) node.spacing /= 2;
  }
}
