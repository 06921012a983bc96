import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { projectText } from '../examples.js';

/** A folder may use its own files, and those of any lower rank. */
const RANKS = {
  wasm: { math: 0, collide: 1, body: 2, cloth: 3, rope: 3, ghost: 4, textile: 4, world: 5 },
  web: { sim: 0, three: 1, rapier: 1, element: 2, demo: 3 },
};

function foldersUsedBy(top, file) {
  const text = projectText(join(top, file));
  if (top === 'wasm') return [...text.matchAll(/#include "(\w+)\//g)].map(([, folder]) => folder);
  const paths = [...text.matchAll(/from '(\.[^']*)'/g)].map(([, path]) =>
    posix.join(posix.dirname(file), path),
  );
  return paths.map((path) => path.split('/')[0]);
}

test.each(Object.keys(RANKS))('imports in %s point one way', (top) => {
  const files = readdirSync(join(root, top), { recursive: true }).filter((file) =>
    /\.(h|cpp|ts)$/.test(file),
  );
  const uses = files.flatMap((file) =>
    foldersUsedBy(top, file).map((used) => ({ file, own: file.split('/')[0], used })),
  );
  expect(uses.length).toBeGreaterThan(100);
  expect(
    uses.filter(({ own, used }) => own !== used && !(RANKS[top][used] < RANKS[top][own])),
  ).toEqual([]);
});
