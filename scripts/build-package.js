// Builds the package into dist: its entries with their types, and the element in one file.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deflateAsync } from '@gfx/zopfli';
import { transform } from 'esbuild';
import { build } from 'vite';
import { run } from './lib/programs.js';
import { main, root } from './lib/shell.js';
import { glslAsTsl } from './lib/tsl-plugin.js';

const ENTRIES = ['sim', 'three', 'webgpu', 'react', 'element', 'rapier'];
const dist = join(root, 'dist');
/** @param {string} name */
const sourceOf = (name) => join(root, 'web', name, 'index.ts');

const READER = /read-module\.ts$/;
/** The simulation is one file, which gzips better than the parts that other entries would split it into. */
const CHUNKS = [
  { name: 'module', test: READER },
  { name: 'simulation', test: /web[\\/]sim[\\/]/ },
];

/**
 * Puts the module inside the scripts. As a .wasm file beside them, it would be lost by bundlers that
 * move scripts about, as Vite's own dev server does. It is deflated first, because gzip
 * finds few of its repeats once it is text. Zopfli's deflate is a twentieth smaller than zlib's.
 * @type {import('vite').Plugin}
 */
const inlineModule = {
  name: 'inline-module',
  enforce: 'pre',
  async load(id) {
    if (!READER.test(id)) return null;
    const bytes = readFileSync(join(root, 'wasm', 'prebuilt', 'cloth-ghost.wasm'));
    const text = Buffer.from(await deflateAsync(bytes, { numiterations: 1 })).toString('base64');
    return `import { fromBase64 } from '@exodus/bytes/base64.js';
      import { inflateSync } from 'fflate';
      export const readModule = async () => inflateSync(fromBase64('${text}'));`;
  },
};

/**
 * Node prints the whole line that an uncaught error was thrown from, and a minified file is one line.
 * @type {import('vite').Plugin}
 */
const shortLines = {
  name: 'short-lines',
  async generateBundle(_options, files) {
    const style = { minify: true, lineLimit: 120, legalComments: /** @type {const} */ ('inline') };
    for (const file of Object.values(files)) {
      if (file.type === 'chunk' && file.name !== 'module')
        file.code = (await transform(file.code, style)).code;
    }
  },
};

/**
 * All is minified, because a page with an import map loads these very files.
 * @param {import('vite').LibraryOptions} lib @param {{ whole: boolean }} options with three.js inside
 */
function bundle(lib, { whole }) {
  return build({
    configFile: false,
    root,
    logLevel: 'error',
    publicDir: false,
    // A library's build for browsers would take TextDecoder for granted, and jsdom has none.
    resolve: { mainFields: ['module'] },
    plugins: [inlineModule, glslAsTsl(), !whole && shortLines],
    build: {
      outDir: dist,
      emptyOutDir: false,
      lib,
      license: !whole && { fileName: 'licenses.md' },
      rolldownOptions: {
        external: whole ? [] : [/^(three|react|@react-three\/fiber)(\/|$)/],
        output: {
          minify: true,
          codeSplitting: !whole && { groups: CHUNKS },
          chunkFileNames: 'shared/[name].js',
          comments: { legal: true },
        },
      },
    },
  });
}

/** tsc declares every module, and users need only those that an entry's types lead to. */
function removeUnusedTypes() {
  const used = new Set(ENTRIES.map((name) => join(dist, name, 'index.d.ts')));
  for (const file of used) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/['"](\.\.?\/[^'"]*)\.js['"]/g))
      used.add(join(file, '..', `${path}.d.ts`));
  }
  for (const name of readdirSync(dist, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.d.ts') && !used.has(join(dist, name))) rmSync(join(dist, name));
  }
}

await main(async () => {
  for (const folder of [...ENTRIES, 'viewer', 'shared'])
    rmSync(join(dist, folder), { recursive: true, force: true });
  run('tsc', ['-p', join(root, 'tsconfig.package.json')]);
  removeUnusedTypes();
  const entry = Object.fromEntries(ENTRIES.map((name) => [`${name}/index`, sourceOf(name)]));
  await bundle({ entry, formats: ['es'] }, { whole: false });
  // A page that is opened from disk may load a classic script, but no module.
  const fileName = (/** @type {string} */ format) =>
    format === 'es' ? 'cloth-ghost.js' : 'cloth-ghost.classic.js';
  await bundle(
    { entry: sourceOf('element'), formats: ['es', 'iife'], name: 'ClothGhost', fileName },
    { whole: true },
  );
});
