// The README's install commands, on a fresh clone, with each package manager.
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installOnce, toolFolder } from '../../scripts/lib/local-tools.js';
import { npmInstall, root } from '../../scripts/lib/shell.js';
import { examplesIn, projectText } from '../examples.js';
import { scratchFolder } from '../support.js';
import { projectWith, repositoryOfCheckout, runIn } from './consumer.js';

const scratch = scratchFolder();
const example = examplesIn('README.md', 'js').find((code) => code.includes('console.log'));
const [direct, byFile] = examplesIn('README.md', 'sh').filter((text) => text.includes('git+'));
const NO_SCRIPTS = ['env', 'npm_config_ignore_scripts=true'];
const SCRIPTS = ['env', 'npm_config_ignore_scripts=false'];
let repository;

beforeAll(async () => {
  repository = await repositoryOfCheckout(join(scratch, 'source'));
});
afterAll(() => rmSync(scratch, { recursive: true }));

/** The path of a version of npm or pnpm. */
function manager(name, major) {
  const tools = toolFolder(`${name}-${major}`);
  installOnce(tools, () => npmInstall(['--prefix', tools, `${name}@${major}`]));
  return join(tools, 'node_modules', '.bin', name);
}

/** A command's arguments, without three.js. */
const argumentsOf = (command) =>
  command
    .trim()
    .split(' ')
    .slice(1)
    .filter((word) => word !== 'three')
    .map((word) => word.replace('REPOSITORY_URL', `file://${repository}`));

async function expectToRunIn(project) {
  const printed = await runIn(project, process.execPath, '--input-type=module', '-e', example);
  expect(printed).toMatch(/^0\.\d+ \w{16}\n$/);
}

function folderWith(name, files) {
  const folder = join(scratch, name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === 'string' ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** A checkout whose one package is a stand-in for Vite, so that it installs at once. */
function smallCheckout(name) {
  const { dev } = JSON.parse(projectText('package.json')).scripts;
  const folder = folderWith(name, {
    'tool/package.json': { name: 'tool', version: '1.0.0', bin: { vite: 'vite.js' } },
    'tool/vite.js': '#!/usr/bin/env node\nconsole.log("serving", ...process.argv.slice(2))',
    'pnpm-workspace.yaml': projectText('pnpm-workspace.yaml'),
    'package-lock.json': {},
    'package.json': {
      name: 'small',
      version: '1.0.0',
      type: 'module',
      scripts: { dev, prepare: 'node scripts/install-packages.js' },
      devDependencies: { tool: 'file:tool' },
    },
  });
  cpSync(join(root, 'scripts'), join(folder, 'scripts'), { recursive: true });
  return folder;
}

test.each([11, 12])('npm %i installs it from git, and it runs with no three.js', async (major) => {
  const npm = [...SCRIPTS, manager('npm', major)];
  const args = argumentsOf(direct).slice(1);
  await expectToRunIn(await projectWith(join(scratch, `project ${major}`), args, npm));
});

test('with ignore-scripts, or with pnpm, it installs from git by way of a file', async () => {
  const [pack, install, add] = byFile.split(/\n|# or:/).map(argumentsOf);
  const empty = { 'package.json': { type: 'module', private: true } };
  const [withNpm, withPnpm] = [folderWith('no scripts', empty), folderWith('pnpm', empty)];
  await runIn(withNpm, ...NO_SCRIPTS, manager('npm', 12), ...pack);
  cpSync(withNpm, withPnpm, { recursive: true });
  await runIn(withNpm, ...NO_SCRIPTS, manager('npm', 12), ...install);
  await runIn(withPnpm, manager('pnpm', 12), ...add);
  for (const project of [withNpm, withPnpm]) await expectToRunIn(project);
});

test('a dry run of npm pack really installs what the build needs', async () => {
  const project = smallCheckout('dry run');
  await runIn(project, ...SCRIPTS, 'npm', 'pack', '--dry-run');
  expect(existsSync(join(project, 'node_modules', 'tool'))).toBe(true);
});

test('npm run dev sets itself up with ignore-scripts', async () => {
  const project = smallCheckout('dev with no scripts');
  const printed = await runIn(project, ...NO_SCRIPTS, 'npm', 'run', '-s', 'dev', '--', '--open');
  expect(printed).toBe('serving --open\n');
});

test.each([false, true])(
  "pnpm dev runs on one manager's packages (after pnpm install: %s)",
  async (isInstalled) => {
    const [project, pnpm] = [smallCheckout(`pnpm dev ${isInstalled}`), manager('pnpm', 12)];
    if (isInstalled) await runIn(project, pnpm, 'install');
    expect(await runIn(project, pnpm, 'dev')).toContain('serving');
    const has = (name) => existsSync(join(project, 'node_modules', name));
    expect([has('.pnpm'), has('.package-lock.json')]).toEqual([isInstalled, !isInstalled]);
  },
);
