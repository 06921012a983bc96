/** Takes a body's rigid motion out of its shapes, so that morph targets are spent only on its folds. */
import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { FLOATS_PER_VERTEX, type Pose, read, type Shape, write } from './model.js';

const ROUNDS = 40;

export function centreOf(shape: Shape): Vector3 {
  const [sum, point] = [new Vector3(), new Vector3()];
  for (let at = 0; at < shape.length; at += FLOATS_PER_VERTEX) sum.add(read(shape, at, point));
  return sum.divideScalar(shape.length / FLOATS_PER_VERTEX);
}

/**
 * The pose that best lays `rest`, whose centre is the origin, on `shape`. Each round turns it by the
 * torque that the shape's points would put on it. It starts from the last frame's rotation, and so
 * does not jump where several fit, as about a straight rope.
 */
export function fitPose(rest: Shape, shape: Shape, lastRotation: Quaternion): Pose {
  const moments = [new Vector3(), new Vector3(), new Vector3()] as const;
  const point = new Vector3();
  for (let at = 0; at < shape.length; at += FLOATS_PER_VERTEX) {
    read(shape, at, point);
    for (let axis = 0; axis < 3; axis++)
      moments[axis]?.addScaledVector(point, rest[at + axis] as number);
  }
  const stiffness = moments.reduce((sum, moment) => sum + moment.length(), Number.MIN_VALUE);
  const rotation = lastRotation.clone();
  for (let round = 0; round < ROUNDS; round++) {
    const torque = new Vector3();
    for (const [axis, moment] of moments.entries())
      torque.add(point.set(0, 0, 0).setComponent(axis, 1).applyQuaternion(rotation).cross(moment));
    const angle = torque.length() / stiffness;
    rotation.premultiply(new Quaternion().setFromAxisAngle(torque.normalize(), angle)).normalize();
  }
  return { position: centreOf(shape), rotation };
}

/** Rewrites a shape in a pose's own axes. glTF wants unit normals, and a vertex in no triangle has none. */
export function toLocal(shape: Shape, { position, rotation }: Pose): Shape {
  const back = new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromQuaternion(rotation));
  back.transpose();
  const vector = new Vector3();
  for (let at = 0; at < shape.length; at += FLOATS_PER_VERTEX) {
    write(shape, at, read(shape, at, vector).sub(position).applyMatrix3(back));
    if (read(shape, at + 3, vector).lengthSq() === 0) vector.y = 1;
    write(shape, at + 3, vector.applyNormalMatrix(back));
  }
  return shape;
}
