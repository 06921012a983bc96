import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { fragmentOf } from '../../web/replay/preset.js';
import { skipDrawCalls } from '../skip-draw-calls.js';
import { blank } from './warm-pages.js';

/** A link to the main page's open stage, where nothing is in the way of steering. */
export const OPEN_STAGE = fragmentOf({ version: 1, scene: 'ghost', settings: {} });

/** The live page, as a visitor has it. Any error that it logs fails the test. */
export const test = blank.extend({
  pageFile: [OPEN_STAGE, { option: true }],
  /** The environment variable that has its server's address. See serve.js. */
  server: ['PAGE_URL', { option: true }],
  page: async ({ page, server, pageFile }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
    await openPage(page, process.env[server] + pageFile);
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Draws the live page in full detail, and gives a PNG data URL. */
export const snapshot = (page) =>
  page.evaluate(() => {
    window.isDrawing = true;
    clothGhost.view.lod = 0;
    clothGhost.view.draw();
    window.isDrawing = false;
    return clothGhost.view.renderer.domElement.toDataURL();
  });

export async function openPage(page, url) {
  await page.addInitScript(skipDrawCalls);
  await page.goto(url);
  await page.waitForFunction(() => window.clothGhost);
  await playUntil(page, () => clothGhost.playback.ticks > 0);
}

export const metrics = (page) => page.evaluate(() => clothGhost.view.ghostMesh.body.metrics());

/** Lets the page run until a function of `argument` holds in it. */
export const playUntil = (page, isDone, argument) =>
  page.evaluate(`(async () => {
    const isDone = () => (${isDone})(${JSON.stringify(argument)});
    await window.testFrames?.runUntil(isDone);
    while (!isDone()) await new Promise(requestAnimationFrame);
  })()`);

export async function waitTicks(page, count) {
  const goal = count + (await page.evaluate(() => clothGhost.playback.world.ticks));
  await playUntil(page, (tick) => clothGhost.playback.world.ticks >= tick, goal);
}

/** The way that the ghost travels on the screen, in degrees anticlockwise from rightwards. */
export async function bearing(page) {
  await waitTicks(page, 45);
  const from = (await metrics(page)).position;
  await waitTicks(page, 6);
  const { position: to, speed } = await metrics(page);
  expect(speed).toBeGreaterThan(1);
  return page.evaluate(
    (points) => {
      const { camera } = clothGhost.view;
      const [a, b] = points.map(([x, , z]) => camera.toScreen(camera.focus.clone().set(x, 0, z)));
      const radians = Math.atan2((b.y - a.y) * innerHeight, (b.x - a.x) * innerWidth);
      return (radians * 180) / Math.PI;
    },
    [from, to],
  );
}

export async function expectBearing(page, degrees) {
  const gap = ((((await bearing(page)) - degrees) % 360) + 540) % 360;
  expect(Math.abs(gap - 180)).toBeLessThan(8);
}

export async function expectToStop(page) {
  await waitTicks(page, 70);
  expect((await metrics(page)).speed).toBeLessThan(0.1);
}

/** Counts the hops that reach the ghost from now on, and returns a reader of that count. */
export async function countHops(page) {
  await page.evaluate(() => {
    const ghost = clothGhost.view.ghostMesh.body;
    const hop = ghost.hop.bind(ghost);
    window.hops = 0;
    ghost.hop = () => {
      window.hops++;
      hop();
    };
  });
  return async () => {
    await waitTicks(page, 8);
    return page.evaluate(() => window.hops);
  };
}

/**
 * Returns a sender of real touches. Each is stamped 20 ms after the last, so a slow frame cannot
 * lengthen a tap.
 */
export async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  return (type, ...points) => {
    timestamp += 0.02;
    const touchPoints = points.map(([x, y, id = 0]) => ({ x, y, id }));
    return devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
  };
}

export const npmRun = (...args) => execFileSync('npm', ['run', '-s', ...args], { stdio: 'pipe' });

/** Drops a file of text or of bytes. Playwright would take seconds to send those as an array. */
export async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(file.base64), (each) => each.charCodeAt(0));
      transfer.items.add(new File([bytes], file.name));
      return transfer;
    },
    { name, base64: Buffer.from(content).toString('base64') },
  );
  await page.dispatchEvent('#stage', 'drop', { dataTransfer });
}

/** Where a point in the world appears to a fixed camera, as [x, y] in CSS pixels. */
export const onScreen = (page, point) =>
  page.evaluate((place) => clothGhost.view.toPixels(place).toArray(), point);

export const measured = (page) => page.evaluate(() => clothGhost.playback.sample().metrics);

/** Opens a page as the capture tools do. */
export async function openCaptured(page, file = '', server = process.env.PAGE_URL) {
  await page.addInitScript('window.clothGhostCaptureLook = {}');
  await page.goto(server + file);
  await page.waitForFunction('window.clothGhostCapture');
}
