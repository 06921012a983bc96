/** A rope's path and its tube, checked and packed as the module takes them. */
import { CgControlPoint, CgOutlinePoint, type Exports } from './bindings.js';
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
import { type Packed, pack, type ValueOf } from './struct.js';

export interface ControlPoint {
  position: Vector;
  /** Offsets from `position`, zero by default. */
  handleIn?: Vector;
  handleOut?: Vector;
}

type Corner = readonly [x: number, y: number];
type OutlinePoint = ValueOf<typeof CgOutlinePoint>;

/** What a rope is built from. Defaults and ranges are in docs/ropes.md. */
export interface RopeShape {
  /** Two or more points, in the rope's own space. */
  controlPoints?: readonly ControlPoint[];
  /** These three put that space in the world. */
  position?: Vector;
  rotation?: Quaternion;
  scale?: number;
  /** The distance between points, in the world's metres. */
  spacing?: number;
  /** Substeps per tick. */
  substeps?: number;
  /** The most iterations that a substep takes. It stops early once the lengths hold. */
  iterations?: number;
  /** Settles the rope before the first frame. */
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
/** The default path is level, at this height in metres. */
export const DEFAULT_HEIGHT = 2;
const DEFAULT_PATH: ControlPoint[] = [-1, 1].map((x) => ({ position: [x, DEFAULT_HEIGHT, 0] }));
const MAX_CONTROL_POINTS = 4096;
const MAX_CORNERS = 64;
const RADII: Limits = { min: -100, max: 100 };
/** A corner that turns by more than the angle of this cosine is drawn sharp. */
const SHARP = 0.6;

function checkList(name: string, list: unknown, min: number, max: number): unknown[] {
  if (!isList(list)) throw new TypeError(`${name} must be an array, not ${quote(list)}.`);
  if (list.length >= min && list.length <= max) return Array.from(list);
  throw new RangeError(`${name} must have from ${min} to ${max} entries, not ${list.length}.`);
}

export function rotate([x, y, z]: Vector, [i = 0, j = 0, k = 0, w = 1]: readonly number[]): Vector {
  const [a, b, c] = [2 * (j * z - k * y), 2 * (k * x - i * z), 2 * (i * y - j * x)];
  return [x + w * a + j * c - k * b, y + w * b + k * a - i * c, z + w * c + i * b - j * a];
}

/** Checks the control points, and puts them in the world. */
export function packPath(shape: RopeShape): Packed {
  const { controlPoints = DEFAULT_PATH, position = [0, 0, 0], rotation = [0, 0, 0, 1] } = shape;
  const [x, y, z] = checkVector('position', position, COORDINATE);
  const turn = checkRotation(rotation);
  const scale = checkNumber('scale', shape.scale === undefined ? 1 : shape.scale, {
    min: 1e-6,
    max: 1e6,
  });
  const points = checkList('controlPoints', controlPoints, 2, MAX_CONTROL_POINTS);
  const packed = points.map((point, index) => {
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
    return {
      position: inWorld,
      handleIn: placed('handleIn', [0, 0, 0]),
      handleOut: placed('handleOut', [0, 0, 0]),
    };
  });
  return pack(CgControlPoint, packed);
}

function checkCorners(name: string, list: unknown, minCount: number): Corner[] {
  return checkList(name, list, minCount, MAX_CORNERS).map((corner, index) => {
    const [x, y] = checkList(`${name}[${index}]`, corner, 2, 2);
    return [
      checkNumber(`${name}[${index}][0]`, x, RADII),
      checkNumber(`${name}[${index}][1]`, y, RADII),
    ];
  });
}

function outlinePoint([x, y]: Corner, [normalX, normalY]: Corner, u: number): OutlinePoint {
  return { x, y, normalX, normalY, u };
}

/**
 * The points of an outline along a line of corners, whose outside is on its right. A sharp corner
 * stands twice, with the normal of each side.
 */
function outline(
  name: string,
  line: readonly Corner[],
  closed: boolean,
  sharp: number,
): OutlinePoint[] {
  const sides = line.slice(1).flatMap(([x, y], index) => {
    const from = line[index] as Corner;
    const length = Math.sqrt((x - from[0]) * (x - from[0]) + (y - from[1]) * (y - from[1]));
    return length < 1e-6
      ? []
      : [
          {
            from,
            to: [x, y] as const,
            length,
            x: (y - from[1]) / length,
            y: (from[0] - x) / length,
          },
        ];
  });
  if (sides.length === 0) throw new RangeError(`${name} must not be all one point.`);
  const total = sides.reduce((sum, { length }) => sum + length, 0);
  const points: OutlinePoint[] = [];
  let covered = 0;
  for (const [index, side] of sides.entries()) {
    const neighbour = (step: number) =>
      sides[closed ? (index + step + sides.length) % sides.length : index + step];
    const isSmooth = (other = side) => side.x * other.x + side.y * other.y > sharp;
    const normalWith = (other = side): Corner => {
      const [x, y] = isSmooth(other) ? [side.x + other.x, side.y + other.y] : [side.x, side.y];
      return [x / Math.sqrt(x * x + y * y), y / Math.sqrt(x * x + y * y)];
    };
    if (index === 0 || !isSmooth(neighbour(-1)))
      points.push(outlinePoint(side.from, normalWith(neighbour(-1)), covered / total));
    covered += side.length;
    points.push(outlinePoint(side.to, normalWith(neighbour(1)), covered / total));
  }
  return points;
}

function arc({ cgCos: cos, cgSin: sin }: Exports, sides: number, turns: number): Corner[] {
  return Array.from({ length: sides + 1 }, (_, corner) => {
    const angle = (2 * Math.PI * turns * corner) / sides;
    return [cos(angle), sin(angle)];
  });
}

export function packProfile({ profile = 8 }: RopeShape, exports: Exports): Packed {
  const isCircle = !isList(profile);
  const corners = isCircle
    ? arc(
        exports,
        checkNumber('profile', profile, { min: 3, max: MAX_CORNERS, multipleOf: 1 }),
        1,
      ).slice(0, -1)
    : checkCorners('profile', profile, 3);
  const area = corners.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length] as Corner;
    return sum + x * nextY - y * nextX;
  }, 0);
  if (area < 0) corners.reverse();
  const line = [...corners, ...corners.slice(0, 1)];
  return pack(CgOutlinePoint, outline('profile', line, true, isCircle ? -1 : SHARP));
}

export function packCap({ caps = 'round' }: RopeShape, exports: Exports): Packed {
  const kind = isList(caps) ? 'own' : checkChoice('caps', caps, ['round', 'flat', 'none']);
  if (kind === 'none') return pack(CgOutlinePoint, []);
  // A hemisphere's normals are its points.
  if (kind === 'round')
    return pack(
      CgOutlinePoint,
      arc(exports, 4, 1 / 4).map((corner) => outlinePoint(corner, corner, 0)),
    );
  const beyondRim: Corner[] = kind === 'flat' ? [[0, 0]] : checkCorners('caps', caps, 1);
  return pack(CgOutlinePoint, outline('caps', [[1, 0], ...beyondRim], false, SHARP));
}
