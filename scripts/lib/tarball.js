// The one tarball that the tests install.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder, npm, root } from './shell.js';

const folder = buildFolder('package');
const { name, version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
export const tarball = join(folder, `${name}-${version}.tgz`);

/** Packing builds dist too, by a script that a user's `ignore-scripts` would skip. */
export function pack() {
  mkdirSync(folder, { recursive: true });
  npm(['pack', '--silent', '--ignore-scripts=false', '--pack-destination', folder]);
}
