import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cachedText } from '../../scripts/lib/cache.js';
import { isPrebuiltCurrent } from '../../scripts/lib/module.js';
import { root } from '../../scripts/lib/shell.js';
import { projectText } from '../examples.js';
import { scratchFolder } from '../support.js';

test.each([
  ['a header', (copy) => appendFileSync(join(copy, 'wasm/math/hash.h'), '\n')],
  ['a new source', (copy) => writeFileSync(join(copy, 'wasm/cloth/new.cpp'), '')],
  ['the build flags', (copy) => appendFileSync(join(copy, 'CMakeLists.txt'), '\n')],
  ['the bindings', (copy) => appendFileSync(join(copy, 'web/sim/bindings.ts'), '\n')],
  ['the module', (copy) => appendFileSync(join(copy, 'wasm/prebuilt/cloth-ghost.wasm'), '\0')],
])('a change to %s makes the committed module stale', (_what, change) => {
  const copy = scratchFolder();
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const path of ['wasm', 'CMakeLists.txt', 'web/sim/bindings.ts']) {
    cpSync(join(root, path), join(copy, path), { recursive: true });
  }
  expect(isPrebuiltCurrent(copy)).toBe(true);
  change(copy);
  expect(isPrebuiltCurrent(copy)).toBe(false);
});

test.each([
  ['missing', []],
  ['only a stub', ['c++', 'make', 'cmake']],
])('where a tool is %s and cannot be installed, the exact command is printed', (_what, stubs) => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of stubs) writeFileSync(join(folder, name), '#!/bin/sh\nexit 1', { mode: 0o755 });
  const { status, stderr } = spawnSync(process.execPath, ['scripts/test.js', 'sanitizers'], {
    cwd: root,
    env: { PATH: folder },
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(stderr).toContain('sudo apt-get install -y g++ make cmake libgtest-dev');
});

test('every script installs the packages itself, because ignore-scripts skips a pre script', () => {
  for (const command of Object.values(JSON.parse(projectText('package.json')).scripts))
    expect(command).toMatch(/^node scripts\/install-packages\.js && /);
});

test('a cached text is made again when a source changes, comes or goes, and only then', async () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [a, b] = [join(folder, 'a'), join(folder, 'b')];
  let made = 0;
  const read = (...sources) =>
    cachedText(join(folder, 'kept', 'text'), sources, async () => `é${++made}`);
  for (const source of [a, b]) writeFileSync(source, '1');
  expect([await read(a), await read(a)]).toEqual(['é1', 'é1']);
  writeFileSync(a, '2');
  expect([await read(a), await read(a, b), await read(a)]).toEqual(['é2', 'é3', 'é4']);
});
