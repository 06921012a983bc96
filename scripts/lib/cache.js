// Keeps what is slow to make in the build folder, for as long as what it is made from stays the same.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * @param {string} path where the text is kept
 * @param {string[]} sources the paths of all the files that it is made from
 * @param {() => Promise<string>} make
 */
export async function cachedText(path, sources, make) {
  const hash = createHash('sha256');
  for (const source of sources) hash.update(`${source}\0`).update(readFileSync(source));
  const key = hash.digest('hex');
  const kept = existsSync(path) ? readFileSync(path, 'utf8') : '';
  if (kept.startsWith(key)) return kept.slice(key.length);

  const text = await make();
  // A command that runs at the same time must never read half of it.
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, key + text);
  renameSync(draft, path);
  return text;
}
