/** Fits a tapered capsule round points. It uses no trigonometry, so every machine finds the same. */
import { Vector3 } from 'three';

export interface Capsule {
  start: Vector3;
  end: Vector3;
  radius: number;
  endRadius: number;
}

/** A capsule as the search holds it: xyz and the radius at each end. */
type Shape = [number, number, number, number, number, number, number, number];

type Points = readonly Vector3[];

/** It leaves about one point in a hundred outside, so that a buckle does not fatten a limb. */
const OUTSIDE_WEIGHT = 300;
/** For points that move by themselves, as fingers do. Spread, they would double a fist's width. */
const LOOSE_WEIGHT = 12;
/** Without this, the smallest capsule round a back would be a ball that stands out as a hump. */
const STAND_OFF_WEIGHT = 1.5;
/** The most that the radius changes for each metre of length. */
const MAX_TAPER = 0.5;
const MIN_RADIUS = 0.001; // m
/** The search ends when its step is this fraction of the first. */
const FINEST_STEP = 1 / 64;

/** The ways in which the search changes a shape: each number alone, and those that belong together. */
const MOVES: readonly (readonly number[])[] = [
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((part) => [part]),
  ...[0, 1, 2, 3].map((part) => [part, part + 4]),
];

/** The sums of how far points lie outside a shape, and of the squares of how deep they lie in it. */
function measure([ax, ay, az, ra, bx, by, bz, rb]: Shape, points: Points) {
  const [dx, dy, dz] = [bx - ax, by - ay, bz - az];
  const squared = dx * dx + dy * dy + dz * dz;
  let [outside, inside] = [0, 0];
  for (const point of points) {
    const [x, y, z] = [point.x - ax, point.y - ay, point.z - az];
    const t = Math.min(Math.max((x * dx + y * dy + z * dz) / (squared || 1), 0), 1);
    const [ex, ey, ez] = [x - t * dx, y - t * dy, z - t * dz];
    const distance = Math.sqrt(ex * ex + ey * ey + ez * ez) - ra - t * (rb - ra);
    if (distance > 0) outside += distance;
    else inside += distance * distance;
  }
  return { outside, inside };
}

/** In metres: its size, how far it stands off the skin, and how far its own points stick out. */
function costOf(shape: Shape, points: Points, loose: Points, others: Points): number {
  const [ax, ay, az, ra, bx, by, bz, rb] = shape;
  const length = new Vector3(bx - ax, by - ay, bz - az).length();
  if (Math.min(ra, rb) < MIN_RADIUS || Math.abs(rb - ra) > MAX_TAPER * length)
    return Number.POSITIVE_INFINITY;
  const [firm, moving] = [measure(shape, points), measure(shape, loose)];
  const count = points.length + loose.length;
  const standOff = Math.sqrt((firm.inside + moving.inside + measure(shape, others).inside) / count);
  const outside = OUTSIDE_WEIGHT * firm.outside + LOOSE_WEIGHT * moving.outside;
  // This is the radius of a sphere with as much area.
  const size = Math.sqrt((ra * ra + rb * rb) / 2 + ((ra + rb) * length) / 4);
  return size + STAND_OFF_WEIGHT * standOff + outside / count;
}

/** The direction in which offsets spread most, by power iteration. */
function longestAxis(offsets: readonly Vector3[]): Vector3 {
  let axis = new Vector3(0.3, 0.9, 0.2);
  for (let round = 0; round < 24; round++) {
    const sum = new Vector3();
    for (const offset of offsets) sum.addScaledVector(offset, offset.dot(axis));
    if (sum.lengthSq() > 0) axis = sum;
    axis.normalize();
  }
  return axis;
}

/** A stout shape and a long tapered one, because a search seldom gets from either to the other. */
function firstGuesses(points: readonly Vector3[]): [stout: Shape, long: Shape] {
  const centre = points.reduce((sum, point) => sum.add(point), new Vector3());
  centre.divideScalar(points.length);
  const offsets = points.map((point) => point.clone().sub(centre));
  const axis = longestAxis(offsets);
  const along = offsets.map((offset) => offset.dot(axis));
  const across = offsets.map((offset) => offset.cross(axis).length());
  const [low, high] = [Math.min(...along), Math.max(...along)];
  const radius = Math.max(MIN_RADIUS, ...across);
  const end = (reach: number, size: number) =>
    [...centre.clone().addScaledVector(axis, reach).toArray(), size] as const;
  const fittedEnd = (reach: number) => {
    const near = across.filter(
      (_, index) => Math.abs((along[index] ?? 0) - reach) <= (high - low) / 6,
    );
    return end(reach, Math.max(MIN_RADIUS, ...near));
  };
  return [
    [
      ...end(Math.min(low + radius / 2, -radius / 4), radius),
      ...end(Math.max(high - radius / 2, radius / 4), radius),
    ],
    [...fittedEnd(low), ...fittedEnd(high)],
  ];
}

/** By pattern search. */
function minimise(guess: Shape, costFor: (shape: Shape) => number): { shape: Shape; cost: number } {
  let [shape, cost] = [guess, costFor(guess)];
  const firstStep = shape[3] / 4;
  for (let step = firstStep; step >= FINEST_STEP * firstStep; ) {
    const before = cost;
    for (const parts of MOVES) {
      for (const change of [step, -step]) {
        const trial = shape.map(
          (value, part) => value + (parts.includes(part) ? change : 0),
        ) as Shape;
        const trialCost = costFor(trial);
        if (trialCost < cost) [shape, cost] = [trial, trialCost];
      }
    }
    if (!(before - cost > 0.02 * step)) step /= 2;
  }
  return { shape, cost };
}

/** There must be a point. The capsule holds most of the `loose`, and keeps off the `others` as far as it can. */
export function fitCapsule(points: Points, others: Points, loose: Points = []): Capsule {
  const guesses = firstGuesses([...points, ...loose]);
  const grown = guesses[0].map((value, part) => (part % 4 === 3 ? 1.5 * value : value)) as Shape;
  const near = others.filter((point) => measure(grown, [point]).outside === 0);
  const { shape } = guesses
    .map((guess) => minimise(guess, (trial) => costOf(trial, points, loose, near)))
    .reduce((best, other) => (other.cost < best.cost ? other : best));
  const [start, end] = [new Vector3().fromArray(shape), new Vector3().fromArray(shape, 4)];
  return { start, end, radius: shape[3], endRadius: shape[7] };
}
