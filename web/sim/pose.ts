import { COORDINATE, checkNumber, checkVector, isList, quote } from './check.js';

/** This is beyond any real scale, and small enough that no posed point overflows a float. */
const MAX_SCALE = 1e4;

/** Checks a 4×4 matrix for each joint, and copies them into `pose`, which has the right length. */
export function checkPose(matrices: unknown, pose: Float64Array): void {
  const wanted = pose.length;
  if (!isList(matrices) || matrices.length !== wanted) {
    const Failure = isList(matrices) ? RangeError : TypeError;
    throw new Failure(
      `matrices must be ${wanted} numbers, 16 for each joint, not ${quote(matrices)}.`,
    );
  }
  for (let index = 0; index < wanted; index++) {
    const limit = index % 16 < 12 ? MAX_SCALE : COORDINATE.max;
    const value = matrices[index];
    if (typeof value === 'number' && Math.abs(value) <= limit) pose[index] = value;
    else
      pose[index] = checkNumber(`matrices[${index}]`, matrices[index], { min: -limit, max: limit });
  }
}

/** Checks the position that a list starts with, and makes no garbage unless it is wrong. */
export function checkPoint(list: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    if (!(Math.abs(list[axis] as number) <= COORDINATE.max))
      list.set(checkVector('position', list.subarray(0, 3), COORDINATE));
  }
}
