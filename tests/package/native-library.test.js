// The C example, built against the installed library as the manual says.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { installFolder } from '../../scripts/lib/native.js';
import { root } from '../../scripts/lib/shell.js';
import { createWorld } from '../../web/sim/index.js';
import { surfaceOf } from '../crossings.js';
import { projectText } from '../examples.js';
import { along, most, scratchFolder } from '../support.js';
import { runIn } from './consumer.js';

const scratch = scratchFolder();
afterAll(() => rmSync(scratch, { recursive: true }));

test("the C example gives the module's hash, and writes the module's mesh", async () => {
  const source = join(root, 'examples', 'drape');
  await runIn(scratch, 'cmake', source, `-DCMAKE_PREFIX_PATH=${installFolder}`);
  await runIn(scratch, 'cmake', '--build', '.');
  const printed = await runIn(scratch, join(scratch, 'drape'));

  const world = await createWorld();
  world.addCollider({ shape: 'sphere', radius: 0.25, position: [0, 0.5, 0] });
  const sheet = world.addSheet({
    columns: 40,
    rows: 40,
    position: [-0.5, 0.875, -0.5],
    orientation: 'horizontal',
  });
  world.step(120);
  expect(printed).toBe(`${world.hash()}\n`);
  expect(most(along(sheet, 1))).toBeCloseTo(0.752, 2); // it hangs on the ball

  const numbersAfter = (kind) =>
    readFileSync(join(scratch, 'drape.obj'), 'utf8')
      .split('\n')
      .filter((line) => line.startsWith(kind))
      .flatMap((line) => line.split(' ').slice(1).map(Number));
  const { positions, indices } = surfaceOf(sheet);
  expect(numbersAfter('v')).toEqual(Array.from(positions, (part) => expect.closeTo(part, 5)));
  expect(numbersAfter('f')).toEqual(Array.from(indices, (vertex) => vertex + 1));
});

test("the library has one header, and the package's version", () => {
  expect(readdirSync(join(installFolder, 'include'))).toEqual(['cloth_ghost.h']);
  const { version } = JSON.parse(projectText('package.json'));
  expect(projectText('CMakeLists.txt')).toContain(`project(ClothGhost VERSION ${version} `);
  expect(projectText('CHANGELOG.md')).toContain(`\n## ${version}\n`);
});
