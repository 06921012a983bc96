/**
 * The common work: an n×n sheet, 1 m square, that starts level with its first row pinned and swings
 * under gravity alone. Links join neighbours, both diagonals, and particles two apart.
 */

export interface Settings {
  /** Each substep is one pass over the links. */
  substeps: number;
  /** Whether to use tethers, in an engine that has them. */
  tethers: boolean;
  /** Whether to solve yarns directly, in an engine that can. */
  inextensible?: boolean;
}

export const COMMON: Settings = { substeps: 12, tethers: false };

export interface Simulation {
  /** Does the work before a tick that is not the engine's. It is not timed. */
  prepare?(): void;
  /** Runs one tick of 1/60 s. */
  step(): void;
  dispose?(): void;
}

export interface SheetSimulation extends Simulation {
  /** Each particle's xyz, row by row. */
  particles(): ArrayLike<number>;
  links: number;
  /** For a sheet whose particles start off the grid. */
  meanStretch?(): number;
}

export interface Engine {
  name: string;
  hasTethers: boolean;
  sheet(n: number, settings: Settings): Promise<SheetSimulation>;
}

export function startingPoints(n: number): Float64Array {
  return Float64Array.from({ length: 3 * n * n }, (_, index) => {
    const particle = Math.floor(index / 3);
    return [(particle % n) / (n - 1), 0, Math.floor(particle / n) / (n - 1)][index % 3] ?? 0;
  });
}

/**
 * The sheet's links in graph-coloured order, so that none waits for the one before it. No link
 * joins two pins.
 */
export function linksOf(n: number): [a: number, b: number][] {
  const families = [
    [2, 0],
    [0, 2],
    [1, 1],
    [1, -1],
    [0, 1],
    [1, 0],
  ] as const;
  const links: [number, number][] = [];
  for (const [down, across] of families) {
    const colours: [number, number][][] = [[], []];
    for (let particle = down === 0 ? n : 0; particle < n * (n - down); particle++) {
      const [row, column] = [Math.floor(particle / n), particle % n];
      if (column + across < 0 || column + across >= n) continue;
      const stripe = Math.floor(down > 0 ? row / down : column / across);
      colours[stripe % 2]?.push([particle, particle + down * n + across]);
    }
    for (const link of colours.flat()) links.push(link);
  }
  return links;
}

export function gap(points: ArrayLike<number>, a: number, b: number): number {
  const along = (axis: number) => (points[3 * a + axis] ?? 0) - (points[3 * b + axis] ?? 0);
  return Math.sqrt(along(0) ** 2 + along(1) ** 2 + along(2) ** 2);
}

/** The mean of |length / rest − 1| between neighbours. It is measured here alike for every engine. */
export function meanStretch(points: ArrayLike<number>, n: number): number {
  let sum = 0;
  for (let particle = 0; particle < n * n; particle++) {
    if (particle % n < n - 1) sum += Math.abs(gap(points, particle, particle + 1) * (n - 1) - 1);
    if (particle < n * (n - 1)) sum += Math.abs(gap(points, particle, particle + n) * (n - 1) - 1);
  }
  return sum / (2 * n * (n - 1));
}
