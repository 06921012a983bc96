/** Principal component analysis of a mesh's frames. It works on short sketches of them, which is far quicker. */
import { MathUtils } from 'three';
import { dot, orthonormalize, product, type Row, transposed } from './matrix.js';
import { FLOATS_PER_VERTEX } from './model.js';

const SKETCH_LENGTH = 2048;
const POWER_ITERATIONS = 2;

export interface Component {
  /** A unit row: how much of it each frame has. */
  shares: Row;
  /** The rms error of the worst frame, in metres, with only the components before this one. */
  errorWithout: number;
}

/**
 * Returns what folds a change of shape into a short row, with random signs (a count sketch). Lengths
 * and angles stay nearly the same, and a row's length is the change's rms in metres.
 */
export function sketcher(length: number, metresPerRadian: number): (change: Row) => Row {
  const scale = Math.sqrt(FLOATS_PER_VERTEX / length);
  MathUtils.seededRandom(1);
  const factors = Float64Array.from({ length }, (_, at) => {
    const sign = MathUtils.seededRandom() < 0.5 ? -1 : 1;
    return sign * scale * (at % FLOATS_PER_VERTEX < 3 ? 1 : metresPerRadian);
  });
  return (change) => {
    const sketch = new Float64Array(Math.min(length, SKETCH_LENGTH));
    for (let at = 0; at < length; at++) {
      const slot = at % SKETCH_LENGTH;
      sketch[slot] = (sketch[slot] as number) + (factors[at] as number) * (change[at] as number);
    }
    return sketch;
  };
}

/** Gives at most `limit`, with the largest first. They are found by subspace iteration. */
export function* componentsOf(
  sketches: readonly Row[],
  limit: number,
): Generator<Component, undefined> {
  const gram = product(sketches, transposed(sketches));
  const unitsOf = (rows: Row[]) => Array.from(orthonormalize(rows, limit), ({ unit }) => unit);
  let shares = unitsOf(gram);
  for (let round = 0; round < POWER_ITERATIONS; round++) shares = unitsOf(product(shares, gram));

  const squaredErrors = sketches.map((sketch) => dot(sketch, sketch));
  for (const { unit, pivot } of orthonormalize(product(shares, sketches))) {
    yield { shares: shares[pivot] as Row, errorWithout: Math.sqrt(Math.max(0, ...squaredErrors)) };
    for (const [frame, sketch] of sketches.entries())
      squaredErrors[frame] = (squaredErrors[frame] as number) - dot(sketch, unit) ** 2;
  }
}
