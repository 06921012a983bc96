// Builds the WebAssembly module and its bindings, and tells whether the committed ones match the sources.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateBindings } from './bindings.js';
import { cmakeBuild, WARNINGS } from './cmake.js';
import { ensureEmscripten } from './emscripten.js';
import { run } from './programs.js';
import { buildFolder, root } from './shell.js';
import { ensurePackages } from './system-tools.js';

export const freshModule = join(buildFolder('wasm'), 'cloth-ghost.wasm');

/** @param {string} project */
const prebuiltFiles = (project) => ({
  module: join(project, 'wasm', 'prebuilt', 'cloth-ghost.wasm'),
  bindings: join(project, 'web', 'sim', 'bindings.ts'),
  record: join(project, 'wasm', 'prebuilt', 'built-from.txt'),
});

/** @param {string} folder from `project` @returns {string[]} sorted, with forward slashes */
function cppFiles(folder, project = root) {
  return readdirSync(join(project, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(h|c|cpp)$/.test(file))
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .sort();
}

export const allCppFiles = () =>
  ['wasm', 'tests/native', 'examples'].flatMap((folder) => cppFiles(folder));

/** With the same line ends however git has checked the file out. @param {string} path */
const readText = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

/** @param {string} project */
function hashSources(project) {
  const sources = createHash('sha256');
  for (const file of ['CMakeLists.txt', ...cppFiles('wasm', project)]) {
    sources.update(`${file}\0${readText(join(project, file))}\0`);
  }
  return sources.digest('hex');
}

/**
 * The hashes of the sources and of what is built from them, so that a change to any of those shows.
 * @param {string} project
 */
function fingerprint(project, sources = hashSources(project)) {
  const { module, bindings } = prebuiltFiles(project);
  const hashOf = (/** @type {string | Buffer} */ data) =>
    createHash('sha256').update(data).digest('hex');
  return `sources ${sources}\nmodule ${hashOf(readFileSync(module))}\nbindings ${hashOf(readText(bindings))}\n`;
}

export function isPrebuiltCurrent(project = root) {
  const files = prebuiltFiles(project);
  return Object.values(files).every(existsSync) && readText(files.record) === fingerprint(project);
}

/** Builds `freshModule`, and leaves the committed one alone. */
export function buildModule() {
  ensurePackages(['cmake', 'make']);
  const { folder, env } = ensureEmscripten();
  const toolchain = join(folder, 'cmake', 'Modules', 'Platform', 'Emscripten.cmake');
  cmakeBuild('wasm', '.', { CMAKE_TOOLCHAIN_FILE: toolchain, CMAKE_CXX_FLAGS: WARNINGS }, env);
}

export function updatePrebuilt() {
  // Hashed first, so that an edit made during the build leaves the module stale.
  const sources = hashSources(root);
  buildModule();
  const { module, bindings, record } = prebuiltFiles(root);
  writeFileSync(module, readFileSync(freshModule));
  writeFileSync(bindings, generateBindings(ensureEmscripten()));
  run('biome', ['check', '--write', bindings]);
  writeFileSync(record, fingerprint(root, sources));
}
