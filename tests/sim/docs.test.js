// The manual and the types, held to the module's own table of options.
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LatheGeometry, Mesh, Vector2 } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { sceneNamed } from '../../web/demo/scenes.js';
import { readRoute } from '../../web/replay/read-route.js';
import { ROPE_CURVES } from '../../web/sim/rope-settings.js';
import { listTunables } from '../../web/sim/tunables.js';
import { examplesIn, needsBrowser, projectText } from '../examples.js';
import { scratchFolder } from '../support.js';

function rowOf({ name, value, min, max, unit = '', isSwitch }) {
  const fallback = value < min ? 'automatic' : value;
  const cells = isSwitch
    ? `${value < min ? fallback : value !== 0} | boolean`
    : `${fallback} | ${`${min} to ${max} ${unit}`.trim()}`;
  return `| \`${name}\` | ${cells} |`;
}

test.each([
  ['ghost', 'api', ['ghost']],
  ['sheet', 'api', ['sheet', 'cloth']],
  ['rope', 'ropes', ['rope-shape']],
])('each option of a %s is documented and typed', async (kind, page, sources) => {
  const types = sources.map((source) => projectText(`web/sim/${source}.ts`)).join();
  for (const tunable of await listTunables(kind)) {
    expect(projectText(`docs/${page}.md`)).toContain(rowOf(tunable));
    expect(types).toContain(
      ` ${tunable.name.split('.').at(-1)}?: ${tunable.isSwitch ? 'boolean' : 'number'}`,
    );
  }
});

test("each of a rope's curves is documented and typed", () => {
  for (const [name, limits] of Object.entries(ROPE_CURVES)) {
    expect(projectText('docs/ropes.md')).toContain(rowOf({ name, ...limits }));
    expect(projectText('web/sim/rope-settings.ts')).toContain(` ${name}?: Curve`);
  }
});

/** A torso and a neck, as an OBJ file, in place of the figure that the manual has the reader fetch. */
function saveDressForm() {
  const outline = [
    [0, 0.5],
    [0.18, 0.55],
    [0.18, 0.9],
    [0.14, 1.05],
    [0.19, 1.34],
    [0.06, 1.42],
    [0.05, 1.6],
    [0, 1.6],
  ];
  const form = new LatheGeometry(
    outline.map((place) => new Vector2(...place)),
    24,
  ).scale(1, 1, 0.65);
  const path = join(scratchFolder(), 'form.obj');
  writeFileSync(path, new OBJExporter().parse(new Mesh(form)));
  return path;
}

// tests/package runs the README's, and so all that need a browser.
test.each([
  'api',
  'clothes',
  'contact',
  'fabric',
  'rigid-bodies',
  'ropes',
  'stitches',
  'three',
  'workers',
])('the examples in docs/%s.md run on the built package', (page) => {
  const examples = examplesIn(`docs/${page}.md`, 'js');
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    const input = example.replace("'woman.obj'", () => JSON.stringify(saveDressForm()));
    expect(needsBrowser(input)).toBe(false);
    const printed = execFileSync(process.execPath, ['--input-type=module'], { cwd: root, input });
    expect(String(printed)).toMatch(/\d/);
    expect(String(printed)).not.toMatch(/NaN|undefined/);
  }
});

test('no page has the marks of an unfinished merge', () => {
  const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  for (const page of ['README.md', 'CHANGELOG.md', ...pages.map((name) => `docs/${name}`)])
    expect(projectText(page), page).not.toMatch(/^(<{7}|>{7}) /m);
});

test('the routes and presets in the docs are read as they stand', async () => {
  const files = ['capture', 'tuning'].flatMap((page) => examplesIn(`docs/${page}.md`, 'json'));
  expect(files.length).toBeGreaterThan(1);
  for (const text of files) {
    expect((await readRoute('example', Buffer.from(text), sceneNamed)).scene).toBe(
      JSON.parse(text).scene,
    );
  }
});
