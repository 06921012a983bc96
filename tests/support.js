import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** By scene. The native tests read the same file. */
export const PINNED = Object.fromEntries(
  readFileSync(new URL('pinned-hashes.txt', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(' ')),
);

/** A quarter of the particles, for tests that are not about the default's figures. */
export const SMALL = { rings: 27, segments: 60 };

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The `index`th xyz of a flat array. */
export const point = (flat, index) => [...flat.subarray(3 * index, 3 * index + 3)];
export const minus = (a, b) => a.map((part, axis) => part - b[axis]);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** With a space in its name, as people's folders have. */
export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'cloth ghost '));

/** Numbers from 0 up to 1, by Park and Miller's generator. */
export function seededRandom(seed) {
  let state = 7919 * seed + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
