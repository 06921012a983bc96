// The package as a new user gets it, running the README's own examples.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { JSDOM, VirtualConsole } from 'jsdom';
import { PNG } from 'pngjs';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ensureChromium, SOFTWARE_ARGUMENTS } from '../../scripts/lib/chromium.js';
import { ensureFfmpeg } from '../../scripts/lib/ffmpeg.js';
import { root } from '../../scripts/lib/shell.js';
import { tarball } from '../../scripts/lib/tarball.js';
import { runFrames } from '../control-frames.js';
import { examplesIn, needsBrowser, projectText } from '../examples.js';
import { skipDrawCalls } from '../skip-draw-calls.js';
import { scratchFolder } from '../support.js';
import { projectWith, runIn, serveFolder } from './consumer.js';
import { checkDragging, DRAGGING_PAGE } from './dragging.js';
import { checkFilms } from './films.js';
import { checkLighting } from './lighting.js';
import { countPixels, patiently, visitWith } from './visit.js';

const { devDependencies, peerDependencies } = JSON.parse(projectText('package.json'));
const inNode = examplesIn('README.md', 'js').find((code) => code.includes('console.log'));
const inThree = examplesIn('README.md', 'js').find(needsBrowser);
const asGhost = examplesIn('README.md', 'js').find((code) => code.includes('cloth: flag'));
const [asElement] = examplesIn('README.md', 'html');
const scratch = scratchFolder();
let project;
let browser;

beforeAll(async () => {
  const others = [
    'three',
    'three-oldest',
    '@types/three',
    '@dimforge/rapier3d-compat',
    '@playwright/test',
  ].map((name) => `${name}@${devDependencies[name]}`);
  project = await projectWith(join(scratch, 'from tarball'), [tarball, ...others]);
  browser = await chromium.launch({ ...(await ensureChromium()), args: SOFTWARE_ARGUMENTS });
});

afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

const runCode = (folder, code) =>
  runIn(folder, process.execPath, '--input-type=module', '-e', code);

const visit = (url, look) => visitWith(browser, url, look);

async function seeFlagAndGhost(page) {
  await patiently(() => countPixels(page, (red, green) => red > 100 && green < 60)).toBeGreaterThan(
    500,
  );
  expect(
    await countPixels(page, (red, green) => red > 150 && red < 250 && green > 150),
  ).toBeGreaterThan(500);
}

const importMap = (three) =>
  examplesIn('docs/three.md', 'html')[0].replaceAll(
    'node_modules/three/',
    `node_modules/${three}/`,
  );

function writePage(name, html) {
  writeFileSync(join(project, name), `<!doctype html><link rel="icon" href="data:,"><body>${html}`);
}

test('in Node the example runs, and the element and the types load with no DOM', async () => {
  expect(await runCode(project, inNode)).toMatch(/^0\.\d+ \w{16}\n$/);
  const entries = ['', '/three', '/element', '/rapier'].map(
    (entry) => `Object.keys(await import('cloth-ghost${entry}'))`,
  );
  expect(await runCode(project, `console.log([${entries}].join(' '))`)).toBe(
    'createWorld BodyMesh,ClothHelper,ClothMesh,GhostMesh,colliderFrom,dragCloth,fitColliders,follow ClothGhostElement RapierCoupling\n',
  );
  writeFileSync(
    join(project, 'typed.ts'),
    `${inThree}${asGhost}
    import 'cloth-ghost/element';
    import RAPIER from '@dimforge/rapier3d-compat';
    import { RapierCoupling } from 'cloth-ghost/rapier';
    const rigid = new RAPIER.World({ x: 0, y: 0, z: 0 });
    const coupling = new RapierCoupling(world, rigid, { eventQueue: new RAPIER.EventQueue(false) });
    coupling.attach(world.addRope().addPin({ at: 0 }), rigid.createRigidBody(RAPIER.RigidBodyDesc.fixed()));
    // @ts-expect-error
    world.addRope({ mass: 'heavy' });`,
  );
  const flags = [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--lib',
    'es2023,esnext.disposable,dom',
  ];
  expect(
    await runIn(project, join(root, 'node_modules', '.bin', 'tsc'), ...flags, 'typed.ts').catch(
      ({ stdout }) => stdout,
    ),
  ).toBe('');
});

test('an uncaught error prints its message and a short stack', async () => {
  const code = "(await (await import('cloth-ghost')).createWorld()).addSheet({ rows: -1 })";
  const { stderr } = await runCode(project, code).catch((error) => error);
  expect(stderr).toContain('RangeError: rows must be a whole number');
  expect(stderr.length).toBeLessThan(2500);
});

test('the one-script file can be imported by its path', async () => {
  const code = "console.log(...Object.keys(await import('cloth-ghost/dist/cloth-ghost.js')))";
  expect(await runCode(project, code)).toBe('ClothGhostElement\n');
});

test("the one-script file's types need neither three.js nor its types", async () => {
  const bare = await projectWith(join(scratch, 'no three'), [tarball]);
  writeFileSync(
    join(bare, 'typed.ts'),
    `import 'cloth-ghost/dist/cloth-ghost.js';
    const element = document.createElement('cloth-ghost');
    element.lookAt(new PointerEvent('pointermove'));
    // @ts-expect-error
    element.lookAt([0, 1]);
    // @ts-expect-error
    element.express('cross');`,
  );
  const tsc = [join(root, 'node_modules', '.bin', 'tsc'), '--noEmit', '--strict'];
  const flags = ['--module', 'nodenext', '--skipLibCheck', 'false'];
  expect(await runIn(bare, ...tsc, ...flags, 'typed.ts').catch(({ stdout }) => stdout)).toBe('');
});

test('the tarball is under 2 MB', () => {
  expect(readFileSync(tarball).length).toBeLessThan(2_000_000);
});

test("every link in the installed manual leads to a file, but for the README's film", () => {
  const folder = join(project, 'node_modules', 'cloth-ghost');
  const docs = readdirSync(join(folder, 'docs')).map((name) => join('docs', name));
  const links = [
    'README.md',
    'CHANGELOG.md',
    ...docs.filter((name) => name.endsWith('.md')),
  ].flatMap((page) =>
    [...readFileSync(join(folder, page), 'utf8').matchAll(/\]\((?!http)([^#)]+)/g)].map(
      ([, path]) => join(folder, page, '..', path),
    ),
  );
  expect(links.length).toBeGreaterThan(30);
  // The film alone may be larger than the whole package, so it stays in the repository.
  const film = join('docs', 'ghost.webp');
  expect(links.filter((path) => !existsSync(path))).toEqual([join(folder, film)]);
  expect(readFileSync(join(root, film)).length).toBeLessThan(3_000_000);
});

test('under jsdom a world runs, and an element can be made', async () => {
  writeFileSync(
    join(project, 'under-test.js'),
    `import { createWorld } from 'cloth-ghost';
    import 'cloth-ghost/element';
    const element = Object.assign(document.createElement('cloth-ghost'), { controls: true, color: 'red' });
    document.body.append(element);
    element.hop();
    element.remove();
    window.result = createWorld().then((world) => {
      world.addCloth({ positions: new Float32Array([0, 1, 0, 1, 1, 0, 0, 2, 0]) });
      world.step(3);
      return world.ticks;
    });`,
  );
  const lib = { entry: 'under-test.js', formats: ['iife'], name: 'underTest' };
  const [{ output }] = await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    build: { lib, write: false },
  });
  const errors = [];
  const virtualConsole = new VirtualConsole().on('jsdomError', (error) =>
    errors.push(error.message),
  );
  const { window } = new JSDOM('', { runScripts: 'outside-only', virtualConsole });
  window.eval(output[0].code);
  expect([await window.result, errors]).toEqual([3, []]);
});

test("the README's two lines show the ghost on a page that is opened from disk", () => {
  writePage('from disk.html', `<style>body { background: black }</style>${asElement}`);
  return visit(pathToFileURL(join(project, 'from disk.html')).href, (page) =>
    patiently(() => countPixels(page, (red) => red > 150)).toBeGreaterThan(2000),
  );
});

test('the simulation, module included, is at most 300 kB gzipped', () => {
  const folder = join(project, 'node_modules', 'cloth-ghost');
  const files = ['dist/sim/index.js'];
  for (const file of files) {
    const imports = readFileSync(join(folder, file), 'utf8').matchAll(
      /(?:from|import)\s*"(\..*?)"/g,
    );
    const paths = [...imports].map(([, path]) => join(file, '..', path));
    files.push(...paths.filter((path) => !files.includes(path)));
  }
  expect(files).toContain(join('dist/shared/module.js'));
  expect(
    files.reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0),
  ).toBeLessThanOrEqual(300_000);
});

test('the three.js example runs under Vite, in dev and built, with no configuration', async () => {
  writePage('index.html', `<script type="module">${inThree}</script>`);
  const plain = { root: project, configFile: false, logLevel: 'error' };
  const dev = await (
    await createServer({ ...plain, server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  await visit(dev.resolvedUrls.local[0], seeFlagAndGhost).finally(() => dev.close());
  await build(plain);
  const site = await serveFolder(join(project, 'dist'));
  await visit(site.url, seeFlagAndGhost).finally(site.close);
});

describe('on a plain page', () => {
  let site;
  beforeAll(async () => {
    site = await serveFolder(project);
    return site.close;
  });

  test.each(['three', 'three-oldest'])(
    'the three.js example runs with an import map, on %s',
    async (three) => {
      const { version } = JSON.parse(
        readFileSync(join(project, 'node_modules', three, 'package.json')),
      );
      const minor = Number(version.split('.')[1]);
      expect(peerDependencies.three).toContain(
        three === 'three' ? `<0.${minor + 1}.0` : `>=0.${minor}.0`,
      );
      writePage('mapped.html', `${importMap(three)}<script type="module">${inThree}</script>`);
      await visit(`${site.url}mapped.html`, seeFlagAndGhost);
    },
  );

  test("the README's three lines make a ghost of the flag", async () => {
    const report = 'world.step(240); window.head = ghost.metrics().position';
    const code = `${inThree}${asGhost}${report}`;
    writePage('flag.html', `${importMap('three')}<script type="module">${code}</script>`);
    await visit(`${site.url}flag.html`, async (page) => {
      await patiently(() => page.evaluate('window.head?.[2]')).toBeCloseTo(2, 1);
      await seeFlagAndGhost(page);
    });
  });

  test.each(['three', 'three-oldest'])("the ghost takes another scene's light, on %s", (three) => {
    writeFileSync(join(project, 'lighting.js'), projectText('tests/package/lighting-scene.js'));
    writePage('lighting.html', importMap(three));
    return visit(`${site.url}lighting.html`, (page) => checkLighting(page, three === 'three'));
  });

  test("a content security policy needs 'wasm-unsafe-eval', and the error says so", async () => {
    const outcomeUnder = async (sources) => {
      const page = await browser.newPage();
      await page.route('**/strict.html', async (route) => {
        const headers = { 'content-security-policy': `default-src ${sources}` };
        await route.fulfill({
          body: '<script type="module" src="strict.js"></script>',
          contentType: 'text/html',
          headers,
        });
      });
      writeFileSync(
        join(project, 'strict.js'),
        `import { createWorld } from './node_modules/cloth-ghost/dist/sim/index.js';
        document.title = await createWorld().then(() => 'runs', (error) => error.message);`,
      );
      await page.goto(`${site.url}strict.html`);
      await patiently(() => page.title()).not.toBe('');
      return page.title().finally(() => page.close());
    };
    expect(await outcomeUnder("'self'")).toContain("its script-src needs 'wasm-unsafe-eval'");
    expect(await outcomeUnder("'self' 'wasm-unsafe-eval'")).toBe('runs');
  });

  test('the recipe films a page of your own', async () => {
    const [[html], [script], [commands]] = ['html', 'js', 'sh'].map((language) =>
      examplesIn('docs/filming.md', language),
    );
    writePage('filmed.html', importMap('three') + html);
    writeFileSync(join(project, 'film.mjs'), script);
    const { executablePath = '' } = await ensureChromium();
    await runIn(
      project,
      'env',
      `CHROMIUM_PATH=${executablePath}`,
      process.execPath,
      'film.mjs',
      `${site.url}filmed.html`,
      '22',
    );
    for (const [, line] of commands.matchAll(/^ffmpeg (.*)/gm))
      await runIn(project, ensureFfmpeg(line.match(/-c:v (\S+)/)[1]), ...line.split(' '));
    const topRowIn = (name) => {
      const { data } = PNG.sync.read(readFileSync(join(project, 'frames', name)));
      return data.findIndex((alpha, at) => at % 4 === 3 && alpha > 0) / (4 * 400);
    };
    expect(topRowIn('0021.png')).toBeLessThan(topRowIn('0000.png') - 20); // it has hopped
    await checkFilms(project);
  });

  test('dragCloth lets a mouse tug cloth, and leaves other presses alone', () => {
    writePage('dragging.html', importMap('three') + DRAGGING_PAGE);
    return visit(`${site.url}dragging.html`, checkDragging);
  });

  test('an element looks and makes faces as it is told, even before it is ready', async () => {
    const told = `<script type="module">
      await customElements.whenDefined('cloth-ghost');
      const element = document.querySelector('cloth-ghost');
      element.express('happy');
      addEventListener('pointermove', (event) => element.lookAt(event));
    </script>`;
    writePage(
      'told.html',
      `<style>cloth-ghost { width: 150px; height: 120px; margin: 75px 125px }</style>${asElement}${told}`,
    );
    await visit(`${site.url}told.html`, async (page) => {
      await page.evaluate(skipDrawCalls);
      const element = page.locator('cloth-ghost');
      const face = async (name) => {
        await runFrames(page, 10);
        return element.evaluate(({ runtime }, key) => runtime?.ghost.face[key], name);
      };
      /** Where it looks, in radians from the viewer towards the screen's right. */
      const bearing = async () =>
        (await element.evaluate(({ runtime }) => runtime.ghost.yaw - Math.PI / 4)) +
        (await face('lookAcross'));
      await patiently(() => face('curve')).toBeGreaterThan(0.8);
      await page.mouse.move(399, 0);
      await patiently(bearing).toBeGreaterThan(0.5);
      expect(await face('lookUp')).toBeGreaterThan(0.05);
      await page.mouse.move(0, 150);
      await patiently(bearing).toBeLessThan(-0.5);
      await expect(element.evaluate((each) => each.express('cross'))).rejects.toThrow(/"sleepy"/);
      await element.evaluate((each) => each.express(null));
      await patiently(() => face('curve')).toBeLessThan(0.1);
    });
  });

  test('several elements share it, take keys only with the focus, rest off screen and clean up', async () => {
    const size =
      '<style>body { margin: 0; background: #0f0 } cloth-ghost { width: 190px; height: 110px }</style>';
    const more =
      '<cloth-ghost color="red" follow-pointer></cloth-ghost><input><p style="height: 900px"></p><cloth-ghost></cloth-ghost>';
    writePage('element.html', size + asElement + more);
    await visit(`${site.url}element.html`, async (page) => {
      const read = (index, expression) =>
        page.evaluate(
          `((element) => ${expression})(document.querySelectorAll('cloth-ghost')[${index}])`,
        );
      const ticksOf = (index) => read(index, 'element.runtime?.world.ticks ?? 0');
      const wait = async (index, ticks) => {
        const goal = ticks + (await ticksOf(index));
        await patiently(() => runFrames(page, 5).then(() => ticksOf(index))).toBeGreaterThan(goal);
      };
      const rightwards = (index) =>
        read(index, 'element.runtime.ghost.mesh.origin[0] - element.runtime.ghost.mesh.origin[2]');
      await page.evaluate(skipDrawCalls);
      await wait(1, 5);
      await page.evaluate('window.isDrawing = true');
      expect(
        await countPixels(page, (red, green, blue) => red > 150 && green < 110 && blue < 110),
      ).toBeGreaterThan(500);
      expect(await ticksOf(2)).toBe(0);
      const { data } = PNG.sync.read(await page.screenshot());
      expect([5, 300].map((x) => data[4 * (400 * 5 + x) + 1])).toEqual([255, 0xa7]); // clear, and grey
      await page.evaluate('window.isDrawing = false');

      await page.locator('input').pressSequentially('dd ');
      expect(await page.locator('input').inputValue()).toBe('dd ');
      expect(await rightwards(0)).toBeCloseTo(0, 1);
      await page.locator('cloth-ghost').first().focus();
      await page.keyboard.down('KeyD');
      await page.mouse.move(0, 60);
      await wait(0, 120);
      expect(await rightwards(0)).toBeGreaterThan(1);
      expect(await rightwards(0)).toBeLessThan(4); // still in view
      expect(await rightwards(1)).toBeLessThan(-1);

      await read(2, 'element.scrollIntoView()');
      await wait(2, 5);
      const resting = await ticksOf(0);
      await wait(2, 10);
      expect(await ticksOf(0)).toBe(resting);

      const afterwards = `{
        const [{ world }, canvas] = [element.runtime, element.shadowRoot.querySelector('canvas')];
        element.remove();
        const gone = [world.engine.running, canvas.width];
        document.body.append(element);
        return gone;
      }`;
      expect(await read(2, afterwards)).toEqual([false, 0]);
      await read(2, 'element.scrollIntoView()');
      await wait(2, 3);
    });
  });
});
