/** A mesh as its reduction sees it: vertices that coincide are one, and each knows its faces. */
import { Triangle, Vector3 } from 'three';

export interface Vertex {
  readonly id: number;
  /** In metres from the mesh's origin. */
  readonly point: Vector3;
  /** From 0, which is free, to 1, which is a pin. */
  pin: number;
}

export type Corners = readonly [Vertex, Vertex, Vertex];

export interface Face {
  readonly corners: Corners;
  readonly normal: Vector3;
  readonly area: number;
}

export interface Edge {
  readonly ends: readonly [Vertex, Vertex];
  readonly faces: Face[];
}

export interface WeldedMesh {
  origin: Vector3;
  /** For each vertex of the source. */
  vertexAt: Vertex[];
  faces: Face[];
}

/** As a fraction of the mean edge. The module welds by the same. */
const WELD_TOLERANCE = 1e-3;
/** Points are sorted along this, which no modeller's grid is square to. */
const SWEEP = new Vector3(0.5698, 0.7549, 0.3247).normalize();

export const isPinned = (vertex: Vertex) => vertex.pin === 1;
export const areaOf = (faces: readonly Face[]) => faces.reduce((sum, { area }) => sum + area, 0);
export const lengthOf = ({ ends: [a, b] }: Edge) => a.point.distanceTo(b.point);

export function verticesOf(faces: readonly Face[]): Vertex[] {
  const found = new Set<Vertex>();
  for (const { corners } of faces) for (const corner of corners) found.add(corner);
  return [...found];
}

/** The first of those that measure least. The list must not be empty. */
export function leastBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  return items.reduce((best, each) => (measure(each) < measure(best) ? each : best));
}

/** Adds a value to a key's list. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

const scratch = new Triangle();

/** The next call overwrites it. */
export function triangleOf([a, b, c]: Corners): Triangle {
  return scratch.set(a.point, b.point, c.point);
}

/** Leaves out those with a corner twice, and the second of two that lie back to back. */
export function facesOf(triangles: Iterable<Corners>): Face[] {
  const faces: Face[] = [];
  const facesFrom = new Map<Vertex, Corners[]>();
  for (const corners of triangles) {
    const [a, b, c] = corners;
    if (a === b || b === c || c === a) continue;
    const least = leastBy(corners, ({ id }) => id);
    const isSame = (other: Corners) => other.every((corner) => corners.includes(corner));
    if (facesFrom.get(least)?.some(isSame)) continue;
    append(facesFrom, least, corners);
    const triangle = triangleOf(corners);
    faces.push({ corners, normal: triangle.getNormal(new Vector3()), area: triangle.getArea() });
  }
  return faces;
}

/** Each edge runs the way that its first face does. */
export function edgesOf(faces: readonly Face[]): Edge[] {
  const edges: Edge[] = [];
  const edgesFrom = new Map<Vertex, Edge[]>();
  for (const face of faces) {
    let from = face.corners[2];
    for (const to of face.corners) {
      const [low, high] = from.id < to.id ? [from, to] : [to, from];
      const known = edgesFrom.get(low)?.find(({ ends }) => ends.includes(high));
      const edge: Edge = known ?? { ends: [from, to], faces: [] };
      if (!known) {
        append(edgesFrom, low, edge);
        edges.push(edge);
      }
      edge.faces.push(face);
      from = to;
    }
  }
  return edges;
}

/** xyz for each of these vertices. */
export function smoothNormals(vertices: readonly Vertex[], faces: readonly Face[]): Float32Array {
  const sums = new Map(vertices.map((vertex) => [vertex, new Vector3()]));
  for (const { corners, normal, area } of faces) {
    for (const corner of corners) sums.get(corner)?.addScaledVector(normal, area);
  }
  return Float32Array.from(
    vertices.flatMap((vertex) => [...(sums.get(vertex)?.normalize() ?? [])]),
  );
}

export function weld(
  positions: Float64Array,
  indices: Uint32Array,
  pinWeights: Float32Array,
): WeldedMesh {
  const origin = new Vector3().fromArray(positions, 3 * (indices[0] ?? 0));
  const vertexAt = Array.from(pinWeights, (pin, id): Vertex => {
    return { id, point: new Vector3().fromArray(positions, 3 * id).sub(origin), pin };
  });
  const at = (corner: number) => vertexAt[indices[corner] ?? 0] as Vertex;
  const triangles = () =>
    Array.from({ length: indices.length / 3 }, (_, triangle): Corners => {
      return [at(3 * triangle), at(3 * triangle + 1), at(3 * triangle + 2)];
    });
  const sides = triangles().reduce((sum, [a, b]) => sum + a.point.distanceTo(b.point), 0);
  const tolerance = (WELD_TOLERANCE * 3 * sides) / indices.length;

  const sorted = vertexAt.map((vertex) => ({ vertex, along: vertex.point.dot(SWEEP) }));
  sorted.sort((a, b) => a.along - b.along);
  let recent: typeof sorted = [];
  for (const entry of sorted) {
    const { vertex, along } = entry;
    recent = recent.filter((other) => along - other.along <= tolerance);
    const twin = recent.find((other) => other.vertex.point.distanceTo(vertex.point) <= tolerance);
    if (!twin) {
      recent.push(entry);
      continue;
    }
    twin.vertex.pin = Math.max(twin.vertex.pin, vertex.pin);
    vertexAt[vertex.id] = twin.vertex;
  }
  return { origin, vertexAt, faces: facesOf(triangles()) };
}
