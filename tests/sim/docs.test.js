// The manual and the types, held to the module's own table of options.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { listTunables } from '../../web/sim/tunables.js';

const text = (path) => readFileSync(join(root, path), 'utf8');

test.each(['ghost', 'sheet'])('each option of a %s is documented and typed', async (kind) => {
  for (const { name, value, min, max, unit, isSwitch } of await listTunables(kind)) {
    const fallback = value < min ? 'automatic' : value;
    const range = `${min} to ${max} ${unit}`.trim();
    const cells = isSwitch ? `${value !== 0} | boolean` : `${fallback} | ${range}`;
    expect(text('docs/api.md')).toContain(`| \`${name}\` | ${cells} |`);
    const type = isSwitch ? 'boolean' : 'number';
    expect(text(`web/sim/${kind}.ts`)).toContain(` ${name.split('.').at(-1)}?: ${type}`);
  }
});

test.each(['README.md', 'docs/api.md'])('the examples in %s run on the built package', (path) => {
  const examples = [...text(path).matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  expect(examples.length).toBeGreaterThan(0);
  for (const input of examples) {
    const printed = execFileSync(process.execPath, ['--input-type=module'], { cwd: root, input });
    expect(String(printed)).toMatch(/\d/);
    expect(String(printed)).not.toMatch(/NaN|undefined/);
  }
});
