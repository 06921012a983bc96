import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isPrebuiltCurrent } from '../../scripts/lib/module.js';
import { root } from '../../scripts/lib/shell.js';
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

test('where a tool cannot be installed, the exact command is printed', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/test.js', 'native'], {
    cwd: root,
    env: { PATH: '' },
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(stderr).toContain('sudo apt-get install -y g++ make cmake libgtest-dev');
});
