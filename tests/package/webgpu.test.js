// cloth-ghost/webgpu as a new user gets it, held to WebGLRenderer's pictures.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ensureChromium } from '../../scripts/lib/chromium.js';
import { tarball } from '../../scripts/lib/tarball.js';
import { examplesIn, projectText } from '../examples.js';
import { scratchFolder } from '../support.js';
import { projectWith, serveFolder } from './consumer.js';
import { stillOn } from './lighting.js';
import { seeGhostWithEyes, visitWith, WEBGPU_ARGUMENTS } from './visit.js';

const { devDependencies } = JSON.parse(projectText('package.json'));
const [, oldest] = projectText('docs/webgpu.md').match(/needs three.js (\S+) or later/);
const scratch = scratchFolder();
let project;
let browser;
let site;

/** In levels of 255, over the pixels that are not black. */
const LIMIT = 1.5;
const LIT = { sun: 3, sky: 1 };
const STILLS = [
  { ...LIT, shadows: true },
  { sun: 2, sky: 1, view: 'close' },
  { ...LIT, view: 'below', clonesMaterial: true },
  { ...LIT, shadows: true, type: 'spot', mapped: true },
  { ...LIT, shadows: true, type: 'sun', far: 1000 },
  { lamp: 2, shadows: true, eyes: { color: 'lime', glow: true } },
  { eyes: { glow: true }, emissive: true },
  { sun: 3, shadows: true, backlit: true },
  { ...LIT, shadows: true, backlit: true, wall: true },
  { ...LIT, dye: 0 },
  { ...LIT, worn: 'Lambert', mapped: true },
  { ...LIT, worn: 'PhysicalNode', dye: 0 },
];

function writePage(name, three, html = '') {
  const map = examplesIn('docs/three.md', 'html')[0]
    .replace('"imports": {', (start) => `${start}${examplesIn('docs/webgpu.md', 'json')},`)
    .replaceAll('node_modules/three/', `node_modules/${three}/`);
  const head = '<!doctype html><link rel="icon" href="data:,"><body style="background: lime">';
  writeFileSync(join(project, name), head + map + html);
}

function difference(one, other) {
  let [sum, count] = [0, 0];
  for (let at = 0; at < one.length; at++) {
    if (at % 4 === 3 || one[at] + other[at] === 0) continue;
    sum += Math.abs(one[at] - other[at]);
    count++;
  }
  return sum / count;
}

beforeAll(async () => {
  const threes = [`three@${devDependencies.three}`, `three-first@npm:three@${oldest}`];
  project = await projectWith(join(scratch, 'webgpu'), [tarball, ...threes]);
  writeFileSync(join(project, 'lighting.js'), projectText('tests/package/lighting-scene.js'));
  writeFileSync(join(project, 'play.js'), projectText('tests/package/webgpu-scene.js'));
  writePage('index.html', 'three');
  browser = await chromium.launch({ ...(await ensureChromium()), args: WEBGPU_ARGUMENTS });
  site = await serveFolder(project);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  rmSync(scratch, { recursive: true });
});

describe('against WebGLRenderer', () => {
  const expected = [];
  beforeAll(() =>
    visitWith(browser, site.url, async (page) => {
      for (const options of STILLS) expected.push(await stillOn(page, options));
      // The limit is tight enough to tell a ghost with no eyes, or with no shadows.
      for (const fault of [{ eyes: false }, { shadows: false }]) {
        const faulty = await stillOn(page, { ...STILLS[0], ...fault });
        expect(difference(faulty, expected[0])).toBeGreaterThan(LIMIT);
      }
    }),
  );

  test.for(['webgl2', 'webgpu'])(
    'the back end %s draws the same, from the same memory',
    (kind, { skip }) =>
      visitWith(browser, `${site.url}?renderer=${kind}`, async (page) => {
        const hasAdapter = await page.evaluate(async () =>
          Boolean(await navigator.gpu?.requestAdapter()),
        );
        skip(kind === 'webgpu' && !hasAdapter, 'This Chromium has no software adapter for WebGPU.');
        for (const [index, options] of STILLS.entries()) {
          // The close view has no outline, and so shows that the weave is the same.
          const limit = options.view === 'close' ? LIMIT / 3 : LIMIT;
          expect(
            difference(await stillOn(page, options), expected[index]),
            JSON.stringify(options),
          ).toBeLessThan(limit);
        }

        const { first, second, moving, freed } = await page.evaluate(
          "import('./play.js').then(({ play }) => play())",
        );
        const sides = ({ red, green }) =>
          [red, green].map((halves) => halves.map((count) => count > 30));
        expect(sides(first)).toEqual([
          [true, false],
          [false, true],
        ]);
        expect(sides(second)).toEqual([
          [false, true],
          [true, false],
        ]);
        expect(second.blue[0] / first.blue[0]).toBeGreaterThan(0.3);
        expect(second.blue[0] / first.blue[0]).toBeLessThan(0.8);
        expect(moving).toEqual([1, 1, 1, 1]);
        expect(freed).toEqual([4, 2]);
      }),
  );
});

test("the manual's mascot is ten lines, and has eyes", () => {
  const [code] = examplesIn('docs/webgpu.md', 'js');
  expect(code.match(/^.+$/gm).length).toBeLessThanOrEqual(10);
  writePage('mascot.html', 'three', `<script type="module">${code}</script>`);
  return visitWith(browser, `${site.url}mascot.html`, seeGhostWithEyes);
});

test(`on three.js ${oldest} the ghost looks as it does under WebGLRenderer`, async () => {
  writePage('oldest.html', 'three-first');
  const pictures = [];
  for (const kind of ['webgl', 'webgl2']) {
    await visitWith(browser, `${site.url}oldest.html?renderer=${kind}`, async (page) => {
      pictures.push([await stillOn(page, LIT), await stillOn(page, { ...LIT, worn: 'Lambert' })]);
    });
  }
  for (const [index, picture] of pictures[0].entries())
    expect(difference(picture, pictures[1][index])).toBeLessThan(LIMIT);
});
