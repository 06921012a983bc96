import { MathUtils, Triangle, Vector3 } from 'three';
import type { Outline } from '../../web/sim/collider.js';
import { FLOATS_PER_VERTEX, type Shape } from './model.js';

/** How far a facet may lie inside a round side, in metres. */
const MAX_SAG = 0.0005;
const QUARTER = Math.PI / 2;

export type RoundedBox = Pick<Outline, 'core' | 'radius' | 'taper'>;

/** Moves its surface in by so many metres, or by a tenth of its least half size if that is less. */
export function shrunk({ core, radius, taper }: RoundedBox, metres: number): RoundedBox {
  const leastRadius = radius + Math.min(taper, 0);
  const inset = Math.min(metres, (leastRadius + Math.min(...core)) / 10);
  const fromCore = Math.max(0, inset - leastRadius);
  const smaller = new Vector3(...core).subScalar(fromCore).toArray();
  return { core: smaller, radius: radius - (inset - fromCore), taper };
}

/**
 * A box core with a radius added all round, which also makes a ball and a capsule. It is a sphere
 * that is cut into eight, with a piece at each corner of the core and flat faces between them.
 */
export function roundedBox({ core, radius, taper }: RoundedBox): {
  shape: Shape;
  indices: Uint32Array;
} {
  const widest = radius + Math.max(taper, 0);
  const steps = Math.max(1, Math.ceil(QUARTER * Math.sqrt(widest / (8 * MAX_SAG))));
  const arc = (from: number, to: number) =>
    Array.from({ length: steps + 1 }, (_, step) => MathUtils.lerp(from, to, step / steps));
  // A tapered capsule's side meets its two ends at this angle from the top.
  const waist = taper === 0 ? QUARTER : Math.acos(MathUtils.clamp(-taper / (2 * core[1]), -1, 1));
  // The first and last rings are the middles of the top and the bottom.
  const rings = [
    { fromTop: 0, y: 1, spread: 0 },
    ...arc(0, waist).map((fromTop) => ({ fromTop, y: 1, spread: 1 })),
    ...arc(waist, Math.PI).map((fromTop) => ({ fromTop, y: -1, spread: 1 })),
    { fromTop: Math.PI, y: -1, spread: 0 },
  ];
  const columns = [0, 1, 2, 3].flatMap((quarter) =>
    arc(quarter * QUARTER, (quarter + 1) * QUARTER).map((round) => ({
      round,
      x: quarter < 2 ? 1 : -1,
      z: quarter % 3 === 0 ? 1 : -1,
    })),
  );
  const shape = Float32Array.from(
    rings.flatMap(({ fromTop, y, spread }) =>
      columns.flatMap(({ round, x, z }) => {
        const normal = new Vector3().setFromSphericalCoords(1, fromTop, round);
        const corner = new Vector3(x * spread, y, z * spread).multiply(new Vector3(...core));
        return [...corner.addScaledVector(normal, radius + (y > 0 ? taper : 0)), ...normal];
      }),
    ),
  );

  const pointAt = (vertex: number) => new Vector3().fromArray(shape, vertex * FLOATS_PER_VERTEX);
  const width = columns.length;
  const triangles = Array.from({ length: (rings.length - 1) * width }, (_, a) => {
    const b = (a + 1) % width === 0 ? a + 1 - width : a + 1;
    return [
      [a, a + width, b],
      [b, a + width, b + width],
    ];
  }).flat();
  const hasArea = (corners: number[]) => new Triangle(...corners.map(pointAt)).getArea() > 1e-10;
  return { shape, indices: Uint32Array.from(triangles.filter(hasArea).flat()) };
}
