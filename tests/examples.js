import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/lib/shell.js';

export const projectText = (path) => readFileSync(join(root, path), 'utf8');

/** The fenced blocks of one language in a Markdown file. */
export function examplesIn(path, language) {
  const blocks = projectText(path).matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'));
  return [...blocks].map(([, code]) => code);
}

export const needsBrowser = (code) => code.includes('document.');
