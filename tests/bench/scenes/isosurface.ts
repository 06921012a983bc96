/** Makes triangles of an implicit surface, by surface nets. */
import { type Box3, Vector3 } from 'three';
import type { Triangles } from '../../crossings.js';
import { Random } from '../../soak/random.js';

/** About the distance from a surface, in metres. It is negative inside. */
export type Field = (point: Vector3) => number;

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)] as const;
const GRADIENT_STEP = 1e-4; // m
/** Enough rounds of smoothing to leave no slivers. */
const SMOOTHING_ROUNDS = 4;
/** Points are moved by up to this fraction of the gap to the nearest, so that no rows are left. */
const JITTER = 0.25;

/** One step of Newton's method. */
function project(point: Vector3, field: Field): Vector3 {
  const value = field(point);
  const slopes = AXES.map(
    (axis) => field(point.clone().addScaledVector(axis, GRADIENT_STEP)) - value,
  );
  const gradient = new Vector3().fromArray(slopes).divideScalar(GRADIENT_STEP);
  return point.addScaledVector(gradient, -value / gradient.lengthSq());
}

/** A quad for each edge of the lattice that the surface cuts. Its corners are the cells round that edge. */
function findQuads(field: Field, bounds: Box3, spacing: number) {
  const cells = new Map<string, Vector3>();
  const placeOf = (node: Vector3) => node.clone().multiplyScalar(spacing).add(bounds.min);
  const centreOf = (cell: Vector3) => {
    const key = cell.toArray().join();
    const centre = cells.get(key) ?? placeOf(cell).addScalar(spacing / 2);
    cells.set(key, centre);
    return centre;
  };
  const size = bounds.getSize(new Vector3()).divideScalar(spacing).ceil();
  const quads: Vector3[][] = [];
  for (let index = 0; index < size.x * size.y * size.z; index++) {
    const node = new Vector3(
      index % size.x,
      (index / size.x) % size.y,
      index / size.x / size.y,
    ).floor();
    const value = field(placeOf(node));
    if (Math.abs(value) > 2 * spacing) continue;
    for (const [which, axis] of AXES.entries()) {
      if (value < 0 === field(placeOf(node.clone().add(axis))) < 0) continue;
      const [u = axis, v = axis] = [AXES[(which + 1) % 3], AXES[(which + 2) % 3]];
      const round = [node, node.clone().sub(u), node.clone().sub(u).sub(v), node.clone().sub(v)];
      quads.push((value < 0 ? round : round.reverse()).map(centreOf));
    }
  }
  return { points: [...cells.values()], quads };
}

/** The surface within `bounds`, facing outwards, with edges of about `spacing`. `keeps` cuts holes. */
export function isosurface(
  field: Field,
  bounds: Box3,
  spacing: number,
  keeps: (point: Vector3) => boolean = () => true,
): Triangles {
  const { points, quads } = findQuads(field, bounds, spacing);
  const neighbours = new Map(points.map((point): [Vector3, Vector3[]] => [point, []]));
  for (const quad of quads) for (const corner of quad) neighbours.get(corner)?.push(...quad);
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    for (const [point, near] of neighbours) {
      const sum = near.reduce((total, each) => total.add(each), new Vector3());
      project(point.copy(sum.divideScalar(near.length)), field);
    }
  }
  const kept = quads.filter((quad) => quad.every(keeps));
  const random = new Random(1);
  for (const [point, near] of neighbours) {
    const gaps = near.filter((other) => other !== point).map((other) => other.distanceTo(point));
    project(point.add(new Vector3(...random.vector(JITTER * Math.min(...gaps)))), field);
  }
  const corners = kept.flatMap((quad) => {
    const [a, b, c, d] = quad as [Vector3, Vector3, Vector3, Vector3];
    return a.distanceTo(c) < b.distanceTo(d) ? [a, b, c, a, c, d] : [a, b, d, b, c, d];
  });
  const used = [...new Set(corners)];
  const numbers = new Map(used.map((point, index) => [point, index]));
  return {
    positions: used.flatMap((point) => point.toArray()),
    indices: corners.map((corner) => numbers.get(corner) ?? 0),
  };
}
