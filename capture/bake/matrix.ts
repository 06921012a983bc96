/** The dense linear algebra that fitting a basis needs. A matrix is a list of its rows. */

export type Row = Float64Array;

const widthOf = (rows: readonly ArrayLike<number>[]) => rows[0]?.length ?? 0;

export const zeros = (rows: number, columns: number): Row[] =>
  Array.from({ length: rows }, () => new Float64Array(columns));

export function dot(a: Row, b: Row): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/** Returns the row's new squared length. */
function addScaled(row: Row, other: Row, factor: number): number {
  let square = 0;
  for (let at = 0; at < row.length; at++) {
    const value = (row[at] as number) + factor * (other[at] as number);
    row[at] = value;
    square += value * value;
  }
  return square;
}

export function transposed(rows: readonly Row[]): Row[] {
  const result = zeros(widthOf(rows), rows.length);
  for (const [column, target] of result.entries())
    for (let row = 0; row < rows.length; row++) target[row] = (rows[row] as Row)[column] as number;
  return result;
}

/** So many columns of every row stay in the processor's cache while they are worked on. */
const TILE = 1024;

/**
 * Adds `a` times `b` to `sum`. Nearly all of a fit's time is spent here, so it takes two rows of `a`
 * and four of `b` at a time, which reads far less memory than one of each.
 */
export function addProduct(sum: Row[], a: readonly Row[], b: readonly Row[]): Row[] {
  const width = widthOf(b);
  const [blank, spare] = zeros(2, width) as [Row, Row];
  const padded = [...b, blank, blank, blank];
  const factors = zeros(a.length + 1, padded.length);
  for (const [row, values] of a.entries()) factors[row]?.set(values.subarray(0, b.length));
  for (let start = 0; start < width; start += TILE) {
    const end = Math.min(start + TILE, width);
    for (let row = 0; row < a.length; row += 2) {
      const [upper, lower] = [sum[row] as Row, sum[row + 1] ?? spare];
      const [u, l] = [factors[row] as Row, factors[row + 1] as Row];
      for (let inner = 0; inner < b.length; inner += 4) {
        const b0 = padded[inner] as Row;
        const b1 = padded[inner + 1] as Row;
        const b2 = padded[inner + 2] as Row;
        const b3 = padded[inner + 3] as Row;
        const u0 = u[inner] as number;
        const u1 = u[inner + 1] as number;
        const u2 = u[inner + 2] as number;
        const u3 = u[inner + 3] as number;
        const l0 = l[inner] as number;
        const l1 = l[inner + 1] as number;
        const l2 = l[inner + 2] as number;
        const l3 = l[inner + 3] as number;
        for (let at = start; at < end; at++) {
          const x0 = b0[at] as number;
          const x1 = b1[at] as number;
          const x2 = b2[at] as number;
          const x3 = b3[at] as number;
          upper[at] = (upper[at] as number) + u0 * x0 + u1 * x1 + u2 * x2 + u3 * x3;
          lower[at] = (lower[at] as number) + l0 * x0 + l1 * x1 + l2 * x2 + l3 * x3;
        }
      }
    }
  }
  return sum;
}

export const product = (a: readonly Row[], b: readonly Row[]) =>
  addProduct(zeros(a.length, widthOf(b)), a, b);

/** A row that is shorter than this fraction of the longest is taken for rounding error. */
const NEGLIGIBLE = 1e-11;

/**
 * Gram-Schmidt with pivoting: each unit row comes from the given row that those before it leave most
 * of, and `pivot` says which that was. Each is worked out only when it is asked for.
 */
export function* orthonormalize(rows: readonly Row[], limit = rows.length) {
  const left = rows.map((row, pivot) => ({ pivot, row: row.slice(), square: dot(row, row) }));
  const least = NEGLIGIBLE ** 2 * Math.max(0, ...left.map(({ square }) => square));
  for (let count = 0; count < limit; count++) {
    const longest = left.sort((a, b) => a.square - b.square).pop();
    if (!longest || longest.square <= least) return;
    const unit = new Float64Array(longest.row.length);
    addScaled(unit, longest.row, 1 / Math.sqrt(longest.square));
    yield { unit, pivot: longest.pivot };
    for (const each of left) each.square = addScaled(each.row, unit, -dot(each.row, unit));
  }
}

/**
 * The pseudo-inverse of rows. A vector's dot product with each result is that row's weight in the
 * least-squares fit of the vector.
 */
export function dualsOf(rows: readonly Row[]): Row[] {
  const duals = zeros(rows.length, widthOf(rows));
  const later: number[] = [];
  for (const { unit, pivot } of [...orthonormalize(rows)].reverse()) {
    const rest = unit.slice();
    for (const other of later) addScaled(rest, duals[other] as Row, -dot(rows[other] as Row, unit));
    addScaled(duals[pivot] as Row, rest, 1 / dot(rows[pivot] as Row, unit));
    later.push(pivot);
  }
  return duals;
}
