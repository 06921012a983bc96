// cloth-ghost/react as a new user gets it, in a real browser.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ensureChromium, SOFTWARE_ARGUMENTS } from '../../scripts/lib/chromium.js';
import { root } from '../../scripts/lib/shell.js';
import { tarball } from '../../scripts/lib/tarball.js';
import { runFrames } from '../control-frames.js';
import { examplesIn, projectText } from '../examples.js';
import { skipDrawCalls } from '../skip-draw-calls.js';
import { scratchFolder } from '../support.js';
import { projectWith, runIn, serveFolder } from './consumer.js';
import { countPixels, patiently, seeGhostWithEyes, visitWith } from './visit.js';

const { devDependencies } = JSON.parse(projectText('package.json'));
const [mascot, garden, hero] = examplesIn('docs/react.md', 'jsx');
const scratch = scratchFolder();
let project;
let browser;
let site;

beforeAll(async () => {
  const others = [
    'three',
    'three-oldest',
    '@types/three',
    'react',
    'react-dom',
    '@types/react',
    '@react-three/fiber',
  ];
  const packages = others.map((name) => `${name}@${devDependencies[name]}`);
  project = await projectWith(join(scratch, 'react'), [tarball, ...packages]);
  const files = {
    'app.jsx': projectText('tests/package/react-app.jsx'),
    'mascot.jsx': mascot,
    'garden.jsx': garden,
    'hero.jsx': hero,
    'index.html': `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; background: lime">
      <div id="root" style="height: 100vh"></div><script type="module" src="app.jsx"></script>`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  // StrictMode does nothing in React's production build.
  const define = { 'process.env.NODE_ENV': '"development"' };
  await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    define,
    build: { minify: false },
  });
  cpSync(join(root, 'web/demo/cape/runner.glb'), join(project, 'dist', 'runner.glb'));
  site = await serveFolder(join(project, 'dist'));
  browser = await chromium.launch({ ...(await ensureChromium()), args: SOFTWARE_ARGUMENTS });
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  rmSync(scratch, { recursive: true });
});

/** `play` gets `show(scene, props)`, `run(frames)`, and `until(code)`, which runs frames while it reads that code. */
function visit(play, { draws = false } = {}) {
  return visitWith(browser, site.url, async (page) => {
    if (!draws) await page.evaluate(skipDrawCalls);
    const run = (frames) => runFrames(page, frames);
    await play({
      page,
      run,
      read: (code) => page.evaluate(code),
      show: (...args) => page.evaluate((given) => show(...given), args),
      until: (code) => patiently(() => run(4).then(() => page.evaluate(code))),
    });
  });
}

const COUNTS = '[seen.world?.engine.bodies.size, seen.world?.engine.colliders.size]';
const PINNED = [{ at: 0, position: [-3, 2, 0] }];

test('it renders on a server, and its types hold', async () => {
  const code = `import { Canvas } from '@react-three/fiber';
    import * as entry from 'cloth-ghost/react';
    import { createElement as h } from 'react';
    import { renderToString } from 'react-dom/server';
    console.log(...Object.keys(entry), renderToString(h(Canvas, null, h(entry.ClothWorld, null, h(entry.Ghost)))));`;
  expect(await runIn(project, process.execPath, '--input-type=module', '-e', code)).toMatch(
    /^Cloth ClothWorld Ghost Rope Solid useWorld <div.*<canvas/,
  );
  expect(projectText('dist/react/index.js')).toMatch(/^"use client"/);

  writeFileSync(
    join(project, 'typed.tsx'),
    `${mascot}
    import { Cloth, Rope, Solid } from 'cloth-ghost/react';
    import { GhostMesh } from 'cloth-ghost/webgpu';
    import { color } from 'three/tsl';
    export const dye = (mesh: GhostMesh) => { mesh.material.colorNode = color('red'); };
    export const more = [
      <Cloth pins={({ x }) => x < 0} position={[0, 1, 0]} ref={(mesh) => mesh?.body.pin(0)} />,
      <Rope taper={(at) => at} material-color="red" />,
      <Solid shape="box" size={[1, 2, 3]} rotation={[0, 1, 0]} />,
      // @ts-expect-error
      <Ghost maxSpeed="fast" />,
      // @ts-expect-error
      <Solid shape="sphere" size={[1, 2, 3]} />,
    ];`,
  );
  const flags =
    '--noEmit --strict --skipLibCheck --module nodenext --target es2022 --jsx react-jsx';
  const tsc = join(root, 'node_modules', '.bin', 'tsc');
  expect(
    await runIn(project, tsc, ...flags.split(' '), 'typed.tsx').catch(({ stdout }) => stdout),
  ).toBe('');
});

test('it can be bundled with the oldest three.js, which lacks some of what WebGPU needs', async () => {
  const resolve = { alias: { three: 'three-oldest' } };
  const options = { write: false, minify: false, lib: { entry: 'mascot.jsx', formats: ['es'] } };
  const [{ output }] = await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    resolve,
    build: options,
  });
  expect(output.flatMap(({ moduleIds = [] }) => moduleIds).join()).toContain(
    'three-oldest/build/three.webgpu.js',
  );
});

test("the manual's mascot is ten lines, has eyes, and hops at a click", () => {
  expect(mascot.match(/^.+$/gm).length).toBeLessThanOrEqual(10);
  return visit(
    async ({ page, read }) => {
      await read('showMascot()');
      await seeGhostWithEyes(page);
      const clothOverHead = async () => {
        const clip = { x: 0, y: 0, width: 400, height: 50 };
        return countPixels(page, (red) => red > 100, clip);
      };
      expect(await clothOverHead()).toBe(0);
      await page.mouse.click(200, 150);
      // A frame runs six ticks at most, so one of them shows the top of the hop.
      await patiently(clothOverHead).toBeGreaterThan(200);
    },
    { draws: true },
  );
});

test('under WebGPURenderer the ghost has eyes too', () =>
  visit(
    async ({ page, show }) => {
      await show('Parts', { isWebGPU: true, ghost: { yaw: 0 } });
      await seeGhostWithEyes(page);
    },
    { draws: true },
  ));

test("the manual's flag blows, wakes, and falls when its ghost is taken away", () =>
  visit(async ({ show, until }) => {
    const bodies =
      "seen.three?.scene.getObjectsByProperty('isMesh', true).filter((mesh) => mesh.body)";
    await show('Garden', { breeze: 5 });
    await until(`${bodies}.length`).toBe(2);
    await show('Garden', { breeze: 0, isAwake: true });
    await until(`${bodies}.find((mesh) => mesh.head)?.body.metrics().position[2]`).toBeCloseTo(
      1,
      1,
    );
    await show('Garden', { breeze: 0 });
    await until(`${bodies}.map((mesh) => Boolean(mesh.head) || !mesh.visible)`).toEqual([
      false,
      false,
    ]);
    await show('Garden', { breeze: 0, isAwake: true });
    await until(`${bodies}.length`).toBe(3);
    await show('Nothing');
    await until(`${bodies}.length`).toBe(0);
  }));

test("the manual's hero wears its cape, and leaves nothing behind", () =>
  visit(async ({ show, until, read }) => {
    await show('Hero');
    await until(`${COUNTS}[1]`).toBeGreaterThan(5);
    await show('Hero', { position: [1, 0, 0] });
    await until('[...seen.world.engine.bodies.values()][0].pointAt(0)[0]').toBeCloseTo(1, 0);
    expect((await read(COUNTS))[0]).toBe(1);
    await show('Nothing');
    await until('seen.world.engine.running').toBe(false);
  }));

test('effects may take orders back, refs are never stale, and solids have the size that is drawn', () =>
  visit(async ({ show, until, read }) => {
    const sheets =
      "seen.three?.scene.getObjectsByProperty('name', 'sheet').filter(({ body }) => body)";
    for (const scale of [1, 2, 1]) {
      await show('Habits', { scale });
      await until('seen.ghost?.body.scale').toBe(scale);
      const heights = `${sheets}.map(({ body }) => Math.round(20 * body.pointAt(24)[1]) / 20)`;
      await until('seen.world.ticks').toBeGreaterThan((await read('seen.world.ticks')) + 90);
      expect(await read(heights)).toEqual([scale / 2, scale / 2]);
    }
    expect(await read('seen.ghost.body.position[0]')).toBeCloseTo(5);
    expect(await read(`${sheets}[0].material.type`)).toBe('MeshStandardMaterial');
    await show('Nothing');
    await until('seen.world.engine.running').toBe(false);
    expect(await read('seen.error')).toBeUndefined();
  }));

test('changed props tune the same bodies, and those taken away go back to their defaults', () =>
  visit(async ({ show, until, read, run }) => {
    const first = { ghost: {}, cloth: { position: [3, 2, 0] }, rope: { pins: PINNED } };
    await show('Parts', first);
    await until(COUNTS).toEqual([3, 0]);
    await until('seen.ghost?.head.children[0]?.name').toBe('lamp');
    await read('window.before = { ...seen }');
    const areSame =
      "['world', 'ghost', 'cloth', 'rope'].map((name) => seen[name] === before[name])";
    const speed = async () => {
      const [from, ticks] = await read('[seen.ghost.body.position[2], seen.world.ticks]');
      await read('seen.world.step(30)');
      const [to, later] = await read('[seen.ghost.body.position[2], seen.world.ticks]');
      return (60 * (to - from)) / (later - ticks);
    };

    await show('Parts', {
      world: { wind: [0, 0, 6] },
      ghost: {
        maxSpeed: 0.5,
        goTo: [0, 0, 900],
        color: 'red',
        expression: 'happy',
        eyes: { size: 2 },
      },
      cloth: { position: [4, 2, 0], damping: 2, compliance: { shear: 1 } },
      rope: { pins: [{ at: 0, position: [-3, 2.5, 0] }], taper: 0.2 },
      isBasic: true,
    });
    await until('seen.ghost.body.face.curve').toBeGreaterThan(0.8);
    await patiently(speed).toBeCloseTo(0.5, 1);
    expect(await read('seen.ghost.material.color.getHex()')).toBe(0xff0000);
    expect(await read('seen.ghost.material.cotton.eyes.style.size')).toBe(2);
    expect(await read('seen.rope.body.pointAt(0)')).toEqual([-3, 2.5, 0]);
    expect((await read('seen.cloth.body.pointAt(0)'))[0]).toBeCloseTo(3.5);
    await until('seen.cloth.body.pointAt(60)[2]').toBeGreaterThan(0.4); // in the wind
    expect(await read('[seen.cloth.material.type, seen.cloth.material.side]')).toEqual([
      'MeshBasicMaterial',
      2,
    ]);
    expect(await read(areSame)).toEqual([true, true, true, true]);

    await show('Parts', {
      ...first,
      ghost: { goTo: [0, 0, 900] },
      cloth: { ...first.cloth, compliance: { shear: 1 } },
    });
    await until('seen.ghost.material.color.getHex()').toBe(0xf9f8f5);
    await patiently(speed).toBeGreaterThan(2);
    await show('Parts', {
      ...first,
      ghost: { flyTo: [0, 4, 0], position: [0, 0, 0] },
      cloth: { ...first.cloth, compliance: { shear: 1 } },
    });
    await until('seen.ghost.head.getWorldPosition(seen.ghost.position.clone()).y').toBeCloseTo(
      4,
      0,
    );
    expect(await read(areSame)).toEqual([true, true, true, true]);

    // What cannot be tuned is made anew, and only that.
    await show('Parts', { ...first, ghost: { scale: 2 }, columns: 12 });
    await until('[seen.ghost?.body.scale, seen.cloth?.body.pointCount]').toEqual([2, 96]);
    await run(4);
    expect(await read(areSame)).toEqual([true, false, false, true]);
    expect(await read(COUNTS)).toEqual([3, 0]);
  }));

test('a solid follows what loads, changes and moves under it, in the same frame', () =>
  visit(async ({ show, until, read }) => {
    const ghostHeight = 'seen.ghost?.body.position[1]';
    await show('Parts', { solid: { position: [0, -0.2, 0] }, ghost: {} });
    await until(COUNTS).toEqual([1, 0]);
    await read("finish('box')");
    await until(COUNTS).toEqual([1, 1]);
    await until(ghostHeight).toBeCloseTo(0.3, 1);
    await show('Parts', { solid: { position: [0, -0.2, 0], size: 1.4 }, ghost: {} });
    await until(ghostHeight).toBeCloseTo(0.5, 1);
    await show('Parts', { solid: { position: [5, 0, 0], size: 1.4 }, ghost: {} });
    await until(ghostHeight).toBeCloseTo(0, 1);

    await show('Parts', { moves: true });
    await until('seen.moved').toBeGreaterThan(0.2);
    const lag = 'seen.moved - [...seen.world.engine.colliders.values()][0].shownPose.position[0]';
    expect(await read(lag)).toBeCloseTo(0, 5);
  }));

test('a world that cannot keep up slows down, unless the program times the frames', () =>
  visit(async ({ show, until, read }) => {
    await show('Parts', { rope: { pins: PINNED } });
    await until('seen.world?.ticks ?? 0').toBeGreaterThan(0);
    expect(await read('testFrames.ticksInSlowFrames([seen.world], 5)')).toBeCloseTo(6, 0);
    expect(await read('testFrames.ticksInSlowFrames([seen.world], 25)')).toBeCloseTo(3, 0);

    await show('Parts', { rope: { pins: PINNED }, frameloop: 'never' });
    await until('seen.three.frameloop').toBe('never');
    const filmed = await read(`{
      let now = 0;
      performance.now = () => now;
      seen.world.on('tick', () => (now += 25));
      seen.three.advance(0);
      const before = seen.world.ticks;
      for (let frame = 1; frame <= 10; frame++) seen.three.advance(frame / 10);
      seen.world.ticks - before;
    }`);
    expect(filmed).toBe(60);
  }));

test('it steps on demand, waits when paused or suspended, and leaks nothing', () =>
  visit(async ({ show, until, read, run }) => {
    const all = { ghost: {}, cloth: {}, rope: { pins: PINNED }, moves: true, frameloop: 'demand' };
    const memory = '({ ...seen.three?.gl.info.memory })';
    const standsStill = async () => {
      const ticks = await read('seen.world.ticks');
      await new Promise((resolve) => setTimeout(resolve, 50));
      await run(10);
      return ticks === (await read('seen.world.ticks'));
    };
    await show('Parts', all);
    await until(COUNTS).toEqual([3, 1]);
    await until('seen.world.ticks').toBeGreaterThan(20);
    await show('Parts', { ...all, world: { paused: true } });
    await patiently(standsStill).toBe(true);

    await read('window.before = { ...seen }');
    await show('Parts', { ...all, loading: 'model' });
    await until('before.ghost.visible').toBe(false);
    expect(await standsStill()).toBe(true);
    await read("finish('model')");
    await patiently(standsStill).toBe(false);
    expect(await read('seen.ghost === before.ghost && seen.ghost.visible')).toBe(true);
    expect(await read(COUNTS)).toEqual([3, 1]);

    await show('Parts', { frameloop: 'demand' });
    await until(COUNTS).toEqual([0, 0]);
    const empty = await read(memory);
    expect(empty.geometries).toBe(0);
    expect(await read('seen.world.engine.listeners.size')).toBe(0);
    for (const seed of [1, 2]) {
      await show('Parts', { ...all, world: { seed } });
      await until(`[seen.world.seed, ...${COUNTS}, ${memory}.geometries > 0]`).toEqual([
        seed,
        3,
        1,
        true,
      ]);
    }
    await show('Parts', { ...all, world: { seed: 2 }, loading: 'never' });
    await until('seen.three.scene.children.some(({ visible }) => !visible)').toBe(true);
    await show('Nothing');
    await until('[...seen.worlds].some(({ engine }) => engine.running)').toBe(false);
    expect(await read(memory)).toEqual(empty);
  }));

test('a wrong prop reaches an error boundary, and its world is disposed of', async () => {
  const page = await browser.newPage();
  await page.goto(site.url);
  for (const [scene, props, message] of [
    ['Parts', { ghost: { maxSped: 3 } }, /maxSped.*maxSpeed/],
    ['Parts', { ghost: { color: 'red', eyes: { size: 9 } } }, /eyes.size/],
    ['Parts', { world: { wind: 'strong' } }, /wind must be/],
    ['Parts', { ghost: { 'position-x': 1 } }, /position-x/],
    ['Stray', {}, /<Ghost> must be inside a <ClothWorld>/],
  ]) {
    await page.evaluate((given) => show(...given), [scene, { ...props, attempt: String(message) }]);
    await patiently(() => page.evaluate('seen.error')).toMatch(message);
    await patiently(() =>
      page.evaluate('[...seen.worlds].some(({ engine }) => engine.running)'),
    ).toBe(false);
  }
  await page.close();
});
