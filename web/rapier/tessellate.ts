/** Triangles for those of Rapier's shapes that the module has no other way to take. */
import type { Exports } from '../sim/bindings.js';
import { length, minus, plus, times, toVector, ZERO } from './algebra.js';
import type { Shape, Xyz } from './rapier-types.js';

export interface Triangles {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

/** How far a facet may lie inside a round side, in metres. */
const MAX_SAG = 0.001;
const SIDES = { min: 16, max: 128 };

/**
 * Turns an outline of `[radius, height]` about the y axis, from the bottom up. The sines are the
 * module's, which are the same on every machine.
 */
export function revolve(
  outline: readonly (readonly [number, number])[],
  { cgSin, cgCos }: Exports,
): Triangles {
  const widest = Math.max(...outline.map(([radius]) => radius));
  const wanted = Math.ceil(Math.PI * Math.sqrt(widest / (2 * MAX_SAG)));
  const sides = Math.min(Math.max(wanted, SIDES.min), SIDES.max);
  const [positions, indices]: [number[], number[]] = [[], []];
  for (const [ring, [radius, height]] of outline.entries()) {
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      positions.push(radius * cgSin(angle), height, radius * cgCos(angle));
      const [a, b] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
      if (ring > 0) indices.push(a - sides, b - sides, b, a - sides, b, a);
    }
  }
  return { positions, indices };
}

/** Its heights run along z first, and each cell is split as Rapier splits it. */
export function heightField({
  nrows = 0,
  ncols = 0,
  heights = new Float32Array(),
  scale = ZERO,
}: Shape): Triangles {
  const [positions, indices]: [number[], number[]] = [[], []];
  for (const [at, height] of heights.entries()) {
    const [column, row] = [Math.floor(at / (nrows + 1)), at % (nrows + 1)];
    positions.push(
      (column / ncols - 0.5) * scale.x,
      height * scale.y,
      (row / nrows - 0.5) * scale.z,
    );
    const next = at + nrows + 1;
    if (row < nrows && column < ncols) indices.push(at, at + 1, next, at + 1, next + 1, next);
  }
  return { positions, indices };
}

/** The faces of the cells that have no cell beside them. */
export function voxels({ data = [], voxelSize = ZERO }: Shape): Triangles {
  const cells = Array.from({ length: data.length / 3 }, (_, cell) =>
    [0, 1, 2].map((axis) => data[3 * cell + axis] ?? 0),
  );
  const filled = new Set(cells.map(String));
  const sizes = toVector(voxelSize);
  const positions: number[] = [];
  for (const cell of cells) {
    for (let face = 0; face < 6; face++) {
      const [axis, far] = [face % 3, face < 3 ? 0 : 1];
      if (filled.has(String(cell.map((at, each) => at + (each === axis ? 2 * far - 1 : 0)))))
        continue;
      for (const corner of far ? [0, 1, 3, 0, 3, 2] : [0, 3, 1, 0, 2, 3]) {
        const steps = [far, corner & 1, corner >> 1];
        positions.push(
          ...sizes.map(
            (size, each) => size * ((cell[each] ?? 0) + (steps[(each + 3 - axis) % 3] ?? 0)),
          ),
        );
      }
    }
  }
  return { positions, indices: Array.from({ length: positions.length / 3 }, (_, index) => index) };
}

/** A rounded hull is taken as the plain one, with each corner moved straight out from its middle. */
export function hull({
  vertices = new Float32Array(),
  indices,
  borderRadius = 0,
}: Shape): Triangles {
  const corners = Array.from({ length: vertices.length / 3 }, (_, corner): Xyz => {
    const [x = 0, y = 0, z = 0] = vertices.subarray(3 * corner);
    return { x, y, z };
  });
  const middle = times(corners.reduce(plus, ZERO), 1 / corners.length);
  const grown = corners.map((corner) => {
    const arm = minus(corner, middle);
    return plus(corner, times(arm, borderRadius / (length(arm) || 1)));
  });
  return { positions: grown.flatMap(toVector), indices: indices ?? [] };
}
