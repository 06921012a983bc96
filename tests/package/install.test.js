// The README's install commands, on a fresh clone, with each npm.
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installOnce, toolFolder } from '../../scripts/lib/local-tools.js';
import { npmInstall, root } from '../../scripts/lib/shell.js';
import { examplesIn } from '../examples.js';
import { scratchFolder } from '../support.js';
import { projectWith, repositoryOfCheckout, runIn } from './consumer.js';

const scratch = scratchFolder();
const example = examplesIn('README.md', 'js').find((code) => code.includes('console.log'));
const command = examplesIn('README.md', 'sh').find((text) => text.includes('git+'));
let repository;

beforeAll(async () => {
  repository = await repositoryOfCheckout(join(scratch, 'source'));
});
afterAll(() => rmSync(scratch, { recursive: true }));

test.each([11, 12])('npm %i installs it from git, and it runs with no three.js', async (major) => {
  const tools = toolFolder(`npm-${major}`);
  installOnce(tools, () => npmInstall(['--prefix', tools, `npm@${major}`]));
  const npm = [process.execPath, join(tools, 'node_modules', 'npm', 'bin', 'npm-cli.js')];
  const args = command
    .trim()
    .split(' ')
    .slice(2)
    .filter((word) => word !== 'three');
  const filled = args.map((word) => word.replace('REPOSITORY_URL', `file://${repository}`));
  const project = await projectWith(join(scratch, `project ${major}`), filled, npm);
  const printed = await runIn(project, process.execPath, '--input-type=module', '-e', example);
  expect(printed).toMatch(/^0\.\d+ \w{16}\n$/);
});

test('a dry run of npm pack really installs what the build needs', async () => {
  const project = join(scratch, 'dry run');
  cpSync(join(root, 'scripts'), join(project, 'scripts'), { recursive: true });
  mkdirSync(join(project, 'tool'));
  const files = {
    'tool/package.json': { name: 'tool', version: '1.0.0' },
    'package-lock.json': {},
    'package.json': {
      name: 'dry-run',
      version: '1.0.0',
      type: 'module',
      scripts: { prepare: 'node scripts/install-packages.js' },
      devDependencies: { tool: 'file:tool' },
    },
  };
  for (const [name, json] of Object.entries(files))
    writeFileSync(join(project, name), JSON.stringify(json));
  await runIn(project, 'npm', 'pack', '--dry-run');
  expect(existsSync(join(project, 'node_modules', 'tool'))).toBe(true);
});
