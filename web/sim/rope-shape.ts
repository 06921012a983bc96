/** A rope's path and its tube, checked and packed as the module takes them. */
import {
  COORDINATE,
  checkChoice,
  checkNumber,
  checkOptions,
  checkRotation,
  checkVector,
  isList,
  type Limits,
  type Quaternion,
  quote,
  type Vector,
} from './check.js';
import type { Exports } from './exports.js';

export interface ControlPoint {
  position: Vector;
  /** Offsets from `position`, zero by default. */
  handleIn?: Vector;
  handleOut?: Vector;
}

type Corner = readonly [x: number, y: number];

/** What a rope is built from. Defaults and ranges are in docs/ropes.md. */
export interface RopeShape {
  /** Two or more, in the rope's own space. */
  controlPoints?: readonly ControlPoint[];
  /** These three put that space in the world. */
  position?: Vector;
  rotation?: Quaternion;
  scale?: number;
  /** Between points, in the world's metres. */
  spacing?: number;
  /** Per tick. */
  substeps?: number;
  /** The most that a substep takes. It stops early once the lengths hold. */
  iterations?: number;
  /** Settles it before the first frame. */
  prewarm?: boolean;
  /** The cross-section: a circle's number of sides, or corners measured in radii. */
  profile?: number | readonly Corner[];
  /** The ends. A list runs outwards from the rim: how much it scales the profile, and radii past the end. */
  caps?: 'round' | 'flat' | 'none' | readonly Corner[];
  /** Rings of the mesh in each segment. */
  subdivisions?: number;
}

export const ROPE_SHAPE = [
  'controlPoints',
  'position',
  'rotation',
  'scale',
  'profile',
  'caps',
  'subdivisions',
];
const DEFAULT_PATH: ControlPoint[] = [{ position: [-1, 2, 0] }, { position: [1, 2, 0] }];
const MOST_CONTROL_POINTS = 4096;
const MOST_CORNERS = 64;
const RADII: Limits = { min: -100, max: 100 };
/** A corner that turns by more than the angle of this cosine is drawn sharp. */
const SHARP = 0.6;

function checkList(name: string, list: unknown, least: number, most: number): unknown[] {
  if (!isList(list)) throw new TypeError(`${name} must be an array, not ${quote(list)}.`);
  if (list.length >= least && list.length <= most) return Array.from(list);
  throw new RangeError(`${name} must have from ${least} to ${most} entries, not ${list.length}.`);
}

export function rotate([x, y, z]: Vector, [i = 0, j = 0, k = 0, w = 1]: readonly number[]): Vector {
  const [a, b, c] = [2 * (j * z - k * y), 2 * (k * x - i * z), 2 * (i * y - j * x)];
  return [x + w * a + j * c - k * b, y + w * b + k * a - i * c, z + w * c + i * b - j * a];
}

/** Nine doubles for each control point, in the world. */
export function packPath(shape: RopeShape): Float64Array {
  const {
    controlPoints = DEFAULT_PATH,
    position = [0, 0, 0],
    rotation = [0, 0, 0, 1],
    scale = 1,
  } = shape;
  const [x, y, z] = checkVector('position', position, COORDINATE);
  const turn = checkRotation(rotation);
  checkNumber('scale', scale, { min: 1e-6, max: 1e6 });
  const points = checkList('controlPoints', controlPoints, 2, MOST_CONTROL_POINTS);
  const packed = points.flatMap((point, index) => {
    const name = `controlPoints[${index}]`;
    const given = checkOptions(name, point, ['position', 'handleIn', 'handleOut']);
    const placed = (part: string, fallback?: Vector) => {
      const local = checkVector(
        `${name}.${part}`,
        given[part] === undefined ? fallback : given[part],
        COORDINATE,
      );
      return rotate([local[0] * scale, local[1] * scale, local[2] * scale], turn);
    };
    const here = placed('position');
    const inWorld = checkVector(
      `${name} in the world`,
      [x + here[0], y + here[1], z + here[2]],
      COORDINATE,
    );
    return [...inWorld, ...placed('handleIn', [0, 0, 0]), ...placed('handleOut', [0, 0, 0])];
  });
  return Float64Array.from(packed);
}

function checkCorners(name: string, list: unknown, least: number): Corner[] {
  return checkList(name, list, least, MOST_CORNERS).map((corner, index) => {
    const [x, y] = checkList(`${name}[${index}]`, corner, 2, 2);
    return [
      checkNumber(`${name}[${index}][0]`, x, RADII),
      checkNumber(`${name}[${index}][1]`, y, RADII),
    ];
  });
}

/**
 * The module's `OutlinePoint`s along a line of corners, whose outside is on its right. A sharp corner
 * stands twice, with the normal of each side.
 */
function outline(
  name: string,
  line: readonly Corner[],
  closed: boolean,
  sharp: number,
): number[][] {
  const sides = line.slice(1).flatMap(([x, y], index) => {
    const from = line[index] as Corner;
    const length = Math.sqrt((x - from[0]) * (x - from[0]) + (y - from[1]) * (y - from[1]));
    return length < 1e-6
      ? []
      : [{ from, to: [x, y], length, x: (y - from[1]) / length, y: (from[0] - x) / length }];
  });
  if (sides.length === 0) throw new RangeError(`${name} must not be all one point.`);
  const total = sides.reduce((sum, { length }) => sum + length, 0);
  const points: number[][] = [];
  let covered = 0;
  for (const [index, side] of sides.entries()) {
    const neighbour = (step: number) =>
      sides[closed ? (index + step + sides.length) % sides.length : index + step];
    const isSmooth = (other = side) => side.x * other.x + side.y * other.y > sharp;
    const normalWith = (other = side) => {
      const [x, y] = isSmooth(other) ? [side.x + other.x, side.y + other.y] : [side.x, side.y];
      return [x / Math.sqrt(x * x + y * y), y / Math.sqrt(x * x + y * y)];
    };
    if (index === 0 || !isSmooth(neighbour(-1)))
      points.push([...side.from, ...normalWith(neighbour(-1)), covered / total]);
    covered += side.length;
    points.push([...side.to, ...normalWith(neighbour(1)), covered / total]);
  }
  return points;
}

function arc({ math_cos: cos, math_sin: sin }: Exports, sides: number, turns: number): Corner[] {
  return Array.from({ length: sides + 1 }, (_, corner) => {
    const angle = (2 * Math.PI * turns * corner) / sides;
    return [cos(angle), sin(angle)];
  });
}

export function packProfile({ profile = 8 }: RopeShape, exports: Exports): Float32Array {
  const isCircle = !isList(profile);
  const corners = isCircle
    ? arc(
        exports,
        checkNumber('profile', profile, { min: 3, max: MOST_CORNERS, multipleOf: 1 }),
        1,
      ).slice(0, -1)
    : checkCorners('profile', profile, 3);
  const area = corners.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length] as Corner;
    return sum + x * nextY - y * nextX;
  }, 0);
  if (area < 0) corners.reverse();
  const line = [...corners, ...corners.slice(0, 1)];
  return Float32Array.from(outline('profile', line, true, isCircle ? -1 : SHARP).flat());
}

export function packCap({ caps = 'round' }: RopeShape, exports: Exports): Float32Array {
  const kind = isList(caps) ? 'own' : checkChoice('caps', caps, ['round', 'flat', 'none']);
  if (kind === 'none') return new Float32Array();
  // A hemisphere's normals are its points.
  if (kind === 'round')
    return Float32Array.from(arc(exports, 4, 1 / 4).flatMap((corner) => [...corner, ...corner, 0]));
  const beyondRim: Corner[] = kind === 'flat' ? [[0, 0]] : checkCorners('caps', caps, 1);
  return Float32Array.from(outline('caps', [[1, 0], ...beyondRim], false, SHARP).flat());
}
