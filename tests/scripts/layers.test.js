import { readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { projectText } from '../examples.js';

/** A folder may use its own files, and those of any lower rank. */
const RANKS = {
  wasm: {
    math: 0,
    geometry: 1,
    contact: 2,
    world: 3,
    cloth: 4,
    rope: 4,
    ghost: 5,
    meshing: 6,
    api: 7,
  },
  web: {
    sim: 0,
    three: 1,
    rapier: 1,
    webgpu: 2,
    viewer: 2,
    replay: 2,
    react: 3,
    element: 3,
    demo: 4,
  },
};

/** It includes nothing of the project's, so any folder may take its constants and structs. */
const C_HEADER = 'api/cloth_ghost.h';

/** The folders of lower rank that a folder in web may not use all the same. */
const FORBIDDEN_IN_WEB = {
  replay: ['three', 'rapier'], // routes are read and played with the simulation alone
  demo: ['element'], // what the pages and the element share belongs in viewer
};

const INCLUDE = /#include "([^"]+)"/g;
/** Matches re-exports, and imports that are type-only, dynamic or for side effects, too. */
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.[^'?]*)[^']*'/g;

/** The files that a source file names. All paths are relative to `wasm` or to `web`. */
function importsOf(file, text) {
  const beside = (path) => posix.join(posix.dirname(file), path);
  if (!file.endsWith('.ts')) {
    return [...text.matchAll(INCLUDE)].map(([, path]) =>
      path.includes('/') ? path : beside(path),
    );
  }
  return [...text.matchAll(RELATIVE_IMPORT)].map(([, path]) =>
    beside(path).replace(/\.js$/, '.ts'),
  );
}

/** Maps each file to those that it imports, given each file's text by its path. */
function importGraph(sources) {
  return new Map(Object.entries(sources).map(([file, text]) => [file, importsOf(file, text)]));
}

function readSources(top) {
  const files = readdirSync(join(root, top), { recursive: true })
    .filter((file) => /\.(h|cpp|ts)$/.test(file))
    .map((file) => file.replaceAll(sep, '/'));
  return Object.fromEntries(files.map((file) => [file, projectText(join(top, file))]));
}

function edgesIn(top) {
  return [...importGraph(readSources(top))].flatMap(([file, imports]) =>
    imports.map((imported) => ({ file, imported })),
  );
}

/** By depth-first search. Gives one cycle for each back edge, written as `a -> b -> a`. */
function findCycles(graph) {
  const cycles = [];
  const visited = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' -> '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of new Set(graph.get(file))) visit(imported, [...path, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

/** A folder in `contact` joins contact to the layer that it is named after, and ranks with that. */
const folderOf = (file) => file.replace(/^contact\/(?=.*\/)/, '').split('/')[0];

test.each(Object.keys(RANKS))('imports in %s point one way', (top) => {
  const edges = edgesIn(top);
  const isAllowed = ({ file, imported }) => {
    const [own, used] = [folderOf(file), folderOf(imported)];
    if (top === 'web' && FORBIDDEN_IN_WEB[own]?.includes(used)) return false;
    return own === used || imported === C_HEADER || RANKS[top][used] < RANKS[top][own];
  };
  expect(edges.length).toBeGreaterThan(100);
  expect(edges.filter((edge) => !isAllowed(edge))).toEqual([]);
});

test('in web/demo, only the list of scenes uses a scene from outside its folder', () => {
  const subfolderOf = (file) => file.split('/')[1];
  const edges = edgesIn('web').filter(
    ({ file, imported }) => folderOf(imported) === 'demo' && file !== 'demo/scenes.ts',
  );
  expect(edges.length).toBeGreaterThan(50);
  expect(
    edges.filter(
      ({ file, imported }) => !['shared', subfolderOf(file)].includes(subfolderOf(imported)),
    ),
  ).toEqual([]);
});

test.each(Object.keys(RANKS))('no files in %s import each other in a cycle', (top) => {
  expect(findCycles(importGraph(readSources(top)))).toEqual([]);
});

test('a planted cycle is found, and a file that is imported twice is no cycle', () => {
  const cyclesIn = (sources) => findCycles(importGraph(sources));
  const diamond = {
    'x/a.ts': "import { b } from './b.js';\nimport '../y/c.js';",
    'x/b.ts': "export { d } from './d.js';",
    'y/c.ts': "const { d } = await import('../x/d.js');",
    'x/d.ts': "import { Mesh } from 'three';",
  };
  expect(cyclesIn(diamond)).toEqual([]);
  expect(cyclesIn({ ...diamond, 'x/d.ts': "import type { A } from './a.js';" })).toEqual([
    'x/a.ts -> x/b.ts -> x/d.ts -> x/a.ts',
  ]);
  expect(cyclesIn({ ...diamond, 'x/b.ts': '', 'x/d.ts': "import './a.js';" })).toEqual([
    'x/a.ts -> y/c.ts -> x/d.ts -> x/a.ts',
  ]);
  expect(cyclesIn({ 'x/a.h': '#include "x/b.h"', 'x/b.h': '#include "a.h"' })).toEqual([
    'x/a.h -> x/b.h -> x/a.h',
  ]);
});
