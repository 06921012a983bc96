// Builds the package into dist: its four entries with their types, and the element as one script.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { main, root, run } from './lib/shell.js';

const ENTRIES = ['sim', 'three', 'element', 'rapier'];
const dist = join(root, 'dist');
/** @param {string} name */
const sourceOf = (name) => join(root, 'web', name, 'index.ts');

/**
 * Vite's library mode would put the module inside the script, a third larger. This leaves its URL
 * alone, for the browser or the user's own bundler to follow.
 * @type {import('vite').Plugin}
 */
const keepModuleApart = {
  name: 'keep-module-apart',
  enforce: 'pre',
  transform: (code) => code.replace(/new URL\((?='[^']*\.wasm')/, '$&/* @vite-ignore */ '),
};

/**
 * Minified, because a page with an import map loads these very files.
 * @param {Record<string, string>} entry @param {{ whole: boolean }} options with three.js and the module inside
 */
function bundle(entry, { whole }) {
  return build({
    configFile: false,
    root,
    logLevel: 'error',
    publicDir: false,
    plugins: whole ? [] : [keepModuleApart],
    build: {
      outDir: dist,
      emptyOutDir: false,
      lib: { entry, formats: ['es'] },
      rolldownOptions: {
        external: whole ? [] : ['three'],
        output: {
          minify: true,

          chunkFileNames: 'shared/[name].js',
          comments: { legal: true },
        },
      },
    },
  });
}

await main(async () => {
  for (const folder of [...ENTRIES, 'shared'])
    rmSync(join(dist, folder), { recursive: true, force: true });
  run('tsc', ['-p', join(root, 'tsconfig.package.json')]);
  await bundle(Object.fromEntries(ENTRIES.map((name) => [`${name}/index`, sourceOf(name)])), {
    whole: false,
  });
  await bundle({ 'cloth-ghost': sourceOf('element') }, { whole: true });
});
