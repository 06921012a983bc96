import { COORDINATE, checkNumber, isList, quote } from './check.js';

/** Beyond any real scale, and small enough that no posed point overflows a float. */
const MOST_SCALE = 1e4;

/** Checks 4×4 matrices, and writes the top three rows of each into the module's `joints`. */
export function writePose(matrices: unknown, joints: Float64Array): void {
  const wanted = (joints.length / 12) * 16;
  if (!isList(matrices) || matrices.length !== wanted) {
    const Failure = isList(matrices) ? RangeError : TypeError;
    throw new Failure(
      `matrices must be ${wanted} numbers, 16 for each joint, not ${quote(matrices)}.`,
    );
  }
  for (let index = 0; index < wanted; index++) {
    const limit = index % 16 < 12 ? MOST_SCALE : COORDINATE.max;
    const value = matrices[index];
    if (typeof value === 'number' && Math.abs(value) <= limit) continue;
    checkNumber(`matrices[${index}]`, value, { min: -limit, max: limit });
  }
  for (let index = 0; index < joints.length; index++) {
    joints[index] = matrices[index + Math.floor(index / 3)] as number;
  }
}
