// Builds the WebAssembly module, and tells whether the committed one matches the sources.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ensureEmscripten } from './emscripten.js';
import { root, run } from './shell.js';
import { ensurePackages } from './system-tools.js';

const buildFolder = join(root, 'build', 'wasm');
export const freshModule = join(buildFolder, 'cloth-ghost.wasm');

/** @param {string} project */
const prebuiltFiles = (project) => ({
  module: join(project, 'wasm', 'prebuilt', 'cloth-ghost.wasm'),
  record: join(project, 'wasm', 'prebuilt', 'built-from.txt'),
});

/** @param {string} folder from `project` @returns {string[]} sorted, with forward slashes */
export function cppFiles(folder, project = root) {
  return readdirSync(join(project, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(h|cpp)$/.test(file))
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .sort();
}

/** @param {string} project */
function hashSources(project) {
  const sources = createHash('sha256');
  for (const file of ['CMakeLists.txt', ...cppFiles('wasm', project)]) {
    const text = readFileSync(join(project, file), 'utf8').replaceAll('\r\n', '\n');
    sources.update(`${file}\0${text}\0`);
  }
  return sources.digest('hex');
}

/**
 * The hashes of the sources and of the module, so that a change to either shows.
 * @param {string} project
 */
function fingerprint(project, sources = hashSources(project)) {
  const module = createHash('sha256').update(readFileSync(prebuiltFiles(project).module));
  return `sources ${sources}\nmodule ${module.digest('hex')}\n`;
}

export function isPrebuiltCurrent(project = root) {
  const { module, record } = prebuiltFiles(project);
  if (!existsSync(module) || !existsSync(record)) return false;
  return readFileSync(record, 'utf8').replaceAll('\r\n', '\n') === fingerprint(project);
}

/**
 * Configures and builds with CMake, incrementally.
 * @param {string} folder @param {string[]} settings @param {NodeJS.ProcessEnv} [env]
 */
export function cmakeBuild(folder, settings, env) {
  run('cmake', ['-S', root, '-B', folder, '--log-level=WARNING', ...settings], { env });
  run('cmake', ['--build', folder, '--parallel', String(availableParallelism())], { env });
}

/** Builds `freshModule`, and leaves the committed one alone. */
export function buildModule() {
  ensurePackages(['cmake', 'make']);
  const { folder, env } = ensureEmscripten();
  const toolchain = join(folder, 'cmake', 'Modules', 'Platform', 'Emscripten.cmake');
  const settings = [`-DCMAKE_TOOLCHAIN_FILE=${toolchain}`, '-DCMAKE_BUILD_TYPE=Release'];
  cmakeBuild(buildFolder, ['--no-warn-unused-cli', ...settings], env);
}

export function updatePrebuilt() {
  // Hashed first, so that an edit made during the build leaves the module stale.
  const sources = hashSources(root);
  buildModule();
  const { module, record } = prebuiltFiles(root);
  writeFileSync(module, readFileSync(freshModule));
  writeFileSync(record, fingerprint(root, sources));
}
