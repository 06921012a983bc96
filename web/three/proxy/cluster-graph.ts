/** The graph on which vertices are clustered, with the lines that a coarser mesh has to keep. */
import { Vector3 } from 'three';
import {
  append,
  type Corners,
  type Edge,
  edgesOf,
  type Face,
  facesOf,
  isPinned,
  lengthOf,
  type Vertex,
} from './welded-mesh.js';

export interface Node {
  readonly vertex: Vertex;
  readonly neighbours: Node[];
  /** Its neighbours along a border or a line of pins. */
  readonly alongLine: Node[];
  /** In m², a third of the faces round it. */
  area: number;
  /** From 0, for a vertex that is inside the cloth or on a straight line, to 3 at a line's end. */
  sharpness: number;
  /** In metres, between the seeds round it. */
  spacing: number;
  /** The seed of its cluster, and the metres to that. */
  seed: Node | undefined;
  distance: number;
}

export interface Graph {
  nodes: Node[];
  triangles: (readonly [Node, Node, Node])[];
}

/** A hole with a shorter border than this many spacings is filled, since no triangle would fit round it. */
const MIN_HOLE = 3;

export const isOnLine = (node: Node) => node.alongLine.length > 0 || isPinned(node.vertex);

/** A fan of faces over each small hole. */
function fillHoles(edges: readonly Edge[], spacing: number): Face[] {
  const leaving = new Map<Vertex, Edge[]>();
  for (const edge of edges) if (edge.faces.length === 1) append(leaving, edge.ends[0], edge);
  const fans: Corners[] = [];
  for (const [start, first] of leaving) {
    const loop: Edge[] = [];
    for (let edge = first.pop(); edge; ) {
      loop.push(edge);
      edge = edge.ends[1] === start ? undefined : leaving.get(edge.ends[1])?.pop();
    }
    const length = loop.reduce((sum, edge) => sum + lengthOf(edge), 0);
    if (loop.at(-1)?.ends[1] !== start || length >= MIN_HOLE * spacing) continue;
    const fan = loop.map(({ ends: [from, to] }): Corners => [start, to, from]);
    // The outline of a small piece is no hole, and its fan would face the other way.
    const facing = facesOf(fan).reduce(
      (sum, { normal, area }) => sum + area * normal.dot(loop[0]?.faces[0]?.normal ?? normal),
      0,
    );
    if (facing > 0) fans.push(...fan);
  }
  return facesOf(fans);
}

function sharpnessOf(node: Node): number {
  const { vertex, alongLine } = node;
  const [before, after, third] = alongLine;
  if (!isOnLine(node)) return 0;
  const endsPins = isPinned(vertex) && !alongLine.every((other) => isPinned(other.vertex));
  if (!before || !after || third || endsPins) return 3;
  const wayTo = (other: Node) => new Vector3().subVectors(other.vertex.point, vertex.point);
  return 1 + wayTo(before).normalize().dot(wayTo(after).normalize());
}

export function buildGraph(layer: readonly Face[], spacing: number): Graph {
  let edges = edgesOf(layer);
  const faces = layer.concat(fillHoles(edges, spacing));
  if (faces.length > layer.length) edges = edgesOf(faces);
  const nodes = new Map<Vertex, Node>();
  const nodeOf = (vertex: Vertex) => {
    const node = nodes.get(vertex) ?? {
      vertex,
      neighbours: [],
      alongLine: [],
      area: 0,
      sharpness: 0,
      spacing,
      seed: undefined,
      distance: 0,
    };
    nodes.set(vertex, node);
    return node;
  };
  const triangles = faces.map(({ corners: [a, b, c], area }) => {
    const corners = [nodeOf(a), nodeOf(b), nodeOf(c)] as const;
    for (const corner of corners) corner.area += area / 3;
    return corners;
  });
  for (const { ends, faces: beside } of edges) {
    const [a, b] = [nodeOf(ends[0]), nodeOf(ends[1])];
    a.neighbours.push(b);
    b.neighbours.push(a);
    if (beside.length === 2 && !ends.every(isPinned)) continue;
    a.alongLine.push(b);
    b.alongLine.push(a);
  }
  for (const node of nodes.values()) node.sharpness = sharpnessOf(node);
  return { nodes: [...nodes.values()], triangles };
}
