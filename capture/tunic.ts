/** Redraws docs/tunic.webp by running the example in docs/stitches.md, on `woman.obj` or the file given. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root } from '../scripts/lib/shell.js';
import type { Vector } from '../web/sim/index.js';
import { saveStill } from './lib/manual-picture.js';
import { drawStills, type Still } from './lib/still-life.js';

const VIEWS: { label: string; moment: number; from: Vector }[] = [
  { label: 'cut', moment: 0, from: [3, 1.5, 2.8] },
  { label: 'sewn', moment: 1, from: [2.3, 1.5, 3.4] },
  { label: 'hung', moment: 2, from: [1, 1.5, 4] },
  { label: 'from behind', moment: 2, from: [-2.4, 1.8, -3.3] },
];

const manual = readFileSync(join(root, 'docs', 'stitches.md'), 'utf8');
const example = [...manual.matchAll(/```js\n(.*?)```/gs)].at(-1)?.[1] ?? '';
// The example prints its meshes before each run of ticks, and in place of its last line.
const input = `import { partOf } from './capture/lib/still-life.js';
const show = () => console.log(JSON.stringify([
  partOf(front.mesh, 0xc2385a), partOf(back.mesh, 0x3c5f8f), partOf(figure.children[0].geometry, 0xe8dcc8),
]));
${example
  .replace("'woman.obj'", () => JSON.stringify(resolve(process.argv[2] ?? 'woman.obj')))
  .replaceAll('world.step(', 'show(); $&')
  .replace(/console\.log.*/, 'show();')}`;
const printed = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module'], {
  cwd: root,
  input,
  encoding: 'utf8',
  maxBuffer: 2 ** 28,
}).split('\n');

const stills = VIEWS.map(
  ({ label, moment, from }): Still => ({
    label,
    from,
    at: [0, 1.08, 0],
    parts: JSON.parse(printed[moment] ?? ''),
  }),
);
saveStill('tunic', await drawStills(stills, { width: 520, height: 720 }, 400));
