/** The little vector algebra that the adapter needs, in Rapier's own `{ x, y, z }`. */
import type { Quaternion, Vector } from '../sim/check.js';
import { rotate } from '../sim/rope-shape.js';
import type { Rotation, SymmetricMatrix, Xyz } from './rapier-types.js';

export interface Pose {
  position: Xyz;
  rotation: Rotation;
}

export const ZERO: Xyz = Object.freeze({ x: 0, y: 0, z: 0 });

export const toXyz = ([x, y, z]: Vector): Xyz => ({ x, y, z });
export const toVector = ({ x, y, z }: Xyz): Vector => [x, y, z];
export const plus = (a: Xyz, b: Xyz): Xyz => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const minus = (a: Xyz, b: Xyz): Xyz => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
export const times = (a: Xyz, scale: number): Xyz => ({
  x: a.x * scale,
  y: a.y * scale,
  z: a.z * scale,
});
export const timesEach = (a: Xyz, b: Xyz): Xyz => ({ x: a.x * b.x, y: a.y * b.y, z: a.z * b.z });
export const dot = (a: Xyz, b: Xyz): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: Xyz): number => Math.sqrt(dot(a, a));
export const distance = (a: Xyz, b: Xyz): number => length(minus(a, b));

export function cross(a: Xyz, b: Xyz): Xyz {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function transform({ m11, m12, m13, m22, m23, m33 }: SymmetricMatrix, a: Xyz): Xyz {
  return {
    x: m11 * a.x + m12 * a.y + m13 * a.z,
    y: m12 * a.x + m22 * a.y + m23 * a.z,
    z: m13 * a.x + m23 * a.y + m33 * a.z,
  };
}

export function toWorld({ position, rotation: { x, y, z, w } }: Pose, local: Xyz): Xyz {
  return plus(position, toXyz(rotate(toVector(local), [x, y, z, w])));
}

export function toLocal({ position, rotation: { x, y, z, w } }: Pose, point: Xyz): Xyz {
  return toXyz(rotate(toVector(minus(point, position)), [-x, -y, -z, w]));
}

export const UPRIGHT: Rotation = Object.freeze({ ...ZERO, w: 1 });

export const toQuaternion = ({ x, y, z, w }: Rotation): Quaternion => [x, y, z, w];

/** The rotation that applies `b` and then `a`. */
export function compose(a: Rotation, b: Rotation): Rotation {
  return { ...plus(plus(times(b, a.w), times(a, b.w)), cross(a, b)), w: a.w * b.w - dot(a, b) };
}

/** The shortest rotation that takes +y to a direction. */
export function rotationTowards(direction: Xyz): Rotation {
  const { x, y, z } = times(direction, 1 / (length(direction) || 1));
  const size = Math.sqrt(x * x + z * z + (1 + y) * (1 + y));
  return size > 1e-6
    ? { x: z / size, y: 0, z: -x / size, w: (1 + y) / size }
    : { ...ZERO, x: 1, w: 0 };
}

/** Takes a pose in a frame's own axes to the world, and back. */
export function poseInWorld(frame: Pose, { position, rotation }: Pose): Pose {
  return { position: toWorld(frame, position), rotation: compose(frame.rotation, rotation) };
}

export function poseWithin(frame: Pose, { position, rotation }: Pose): Pose {
  const back = { ...times(frame.rotation, -1), w: frame.rotation.w };
  return { position: toLocal(frame, position), rotation: compose(back, rotation) };
}

/** 1 or -1: the sign that puts `to` on the short way round from `from`. */
const shortWay = (from: Rotation, to: Rotation) => (dot(from, to) + from.w * to.w < 0 ? -1 : 1);

/** The axis of the turn between two rotations times its angle, for a small angle. */
export function turnBetween(from: Rotation, to: Rotation): Xyz {
  const halfTurn = plus(minus(times(to, from.w), times(from, to.w)), cross(from, to));
  return times(halfTurn, 2 * shortWay(from, to));
}

/** The rotation is a normalised blend, because a slerp's trigonometry differs between engines. */
export function mixPoses(from: Pose, to: Pose, fraction: number): Pose {
  const [a, b] = [from.rotation, to.rotation];
  const back = (1 - fraction) * shortWay(a, b);
  const axis = plus(times(a, back), times(b, fraction));
  const w = a.w * back + b.w * fraction;
  const size = Math.sqrt(dot(axis, axis) + w * w);
  return {
    position: plus(from.position, times(minus(to.position, from.position), fraction)),
    rotation: { ...times(axis, 1 / size), w: w / size },
  };
}
