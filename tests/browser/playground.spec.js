// The page as it opens, played with real keys and touches.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { playgroundDefinition } from '../../web/demo/ghost/playground/definition.js';
import { STAIRS } from '../../web/demo/ghost/playground/layout.js';
import { Playback } from '../../web/replay/playback.js';
import { readRoute } from '../../web/replay/read-route.js';
import { distance } from '../support.js';
import { drop, fingers, measured, npmRun, OPEN_STAGE, playUntil, test, waitTicks } from './page.js';

test.use({ pageFile: '', viewport: { width: 320, height: 240 } });

const button = (page, name) => page.getByRole('button', { name, exact: true });
const sceneName = (page) => page.evaluate(() => clothGhost.playback.scene.name);
const position = (page) => page.evaluate(() => clothGhost.view.ghostMesh.body.position);
const act = (page, action) => page.evaluate((each) => clothGhost.act(each), action);
const fromHome = async (page) => distance(await position(page), [0, 0, 0]);

test('a play is recorded, and reaches the same hash in shot', async ({ page }, info) => {
  await button(page, 'Record').click();
  await page.keyboard.down('KeyW');
  await page.keyboard.down('KeyA');
  await waitTicks(page, 90);
  await page.keyboard.press('Space');
  await waitTicks(page, 20);
  const download = page.waitForEvent('download');
  await button(page, 'Save route').click();
  const path = info.outputPath('route.json');
  await (await download).saveAs(path);
  const [, liveHash] = (await page.getByRole('status').textContent()).match(/state (\w{16})/);
  expect(JSON.parse(readFileSync(path, 'utf8')).scene).toBe('playground');
  await page.goto('about:blank');
  const flags = ['--route', path, '--json', '--no-images', '--out', info.outputPath()];
  expect(JSON.parse(npmRun('shot', '--', ...flags)).shots.at(-1).hash).toBe(liveHash);
});

test('R puts the washing back on its line, and the ghost at the start', async ({ page }) => {
  const left = async () => (await measured(page)).left;
  await page.keyboard.down('KeyA');
  await page.keyboard.down('KeyW');
  // This puts it in line with the sheet, however far apart in time the two keys fell.
  await waitTicks(page, 10);
  await act(page, { place: [-1, 0, -0.4] });
  await playUntil(page, () => clothGhost.playback.instance.sleepers[0].ghost);
  expect(await left()).toBe(5);
  await page.keyboard.up('KeyA');
  await page.keyboard.up('KeyW');
  await page.keyboard.press('KeyR');
  await expect.poll(left).toBe(6);
  expect(await fromHome(page)).toBeLessThan(0.5);
});

test('the mouse tugs a curtain, frees the washing and tugs its ghost, and Back follows, all on record', async ({
  page,
}) => {
  /** Drags the middle of a numbered cloth by so many pixels. */
  const tug = async (cloth, dx, dy) => {
    const [x, y] = await page.evaluate((number) => {
      const { view, playback } = clothGhost;
      const body = playback.instance.cloths[number];
      const side = Math.floor(Math.sqrt(body.pointCount) / 2);
      const middle = body.pointAt((body.pointCount >> 1) + (number < 4 ? side : 0));
      const point = view.camera.focus.clone().fromArray(middle);
      return view.screen.toPixels(view.camera.toScreen(point)).toArray();
    }, cloth);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + dy, { steps: 3 });
    await waitTicks(page, 30);
    await page.mouse.up();
  };
  await page.setViewportSize({ width: 640, height: 640 });
  await button(page, 'Record').click();
  await expect(button(page, 'Save route')).toBeVisible();
  await waitTicks(page, 5);
  await tug(3, -40, 20);
  await tug(4, 60, 90);
  expect(await fromHome(page)).toBeLessThan(0.3);
  await playUntil(page, () => clothGhost.playback.instance.sleepers[0].ghost);
  await waitTicks(page, 100);
  await tug(4, 0, -40);
  await act(page, { place: [-8, 0, 1.6] });
  await waitTicks(page, 30);
  await button(page, 'Back').click();
  await waitTicks(page, 40);

  const download = page.waitForEvent('download');
  await button(page, 'Save route').click();
  const bytes = readFileSync(await (await download).path());
  const [, liveHash] = (await page.getByRole('status').textContent()).match(/state (\w{16})/);
  const route = await readRoute('route', bytes, () => playgroundDefinition);
  const tugged = route.events
    .filter(({ grab, release }) => grab || release)
    .map(({ cloth }) => cloth);
  expect(tugged.filter((cloth, index) => cloth && cloth !== tugged[index - 1])).toEqual([3, 4, 4]);
  expect(route.events.filter(({ back }) => back)).toHaveLength(1);
  const replay = await Playback.start(playgroundDefinition, route);
  while (!replay.finished) replay.step();
  expect(replay.hash()).toBe(liveHash);
});

test('the camera follows to any height, and what hides the ghost fades', async ({ page }) => {
  const opacities = () =>
    page.evaluate(() =>
      clothGhost.view.ghostMesh.parent.children
        .flatMap(({ children }) => children)
        .flatMap(({ material }) => material?.opacity ?? []),
    );
  expect(Math.min(...(await opacities()))).toBe(1);
  await act(page, { place: [STAIRS.x - 1.5, 0, -5.6] });
  await waitTicks(page, 30);
  await expect.poll(async () => Math.min(...(await opacities()))).toBeLessThan(0.4);
  await act(page, { place: [0, 40, 0] });
  await waitTicks(page, 60);
  const { x, y } = await page.evaluate(() => ({ ...clothGhost.view.ghostOnScreen() }));
  expect((await position(page))[1]).toBeGreaterThan(30);
  expect(distance([x, y], [160, 120])).toBeLessThan(60);
});

test('a route, preset or link that names the ghost scene, or none, gets that stage', async ({
  page,
}) => {
  expect(await sceneName(page)).toBe('playground');
  await drop(page, 'old.json', '{"version": 1, "settings": {"rings": 12, "segments": 16}}');
  await expect.poll(() => sceneName(page)).toBe('ghost');
  await drop(page, 'new.json', '{"version": 1, "scene": "playground"}');
  await expect.poll(() => sceneName(page)).toBe('playground');
  await page.goto(process.env.PAGE_URL + OPEN_STAGE);
  await expect.poll(() => sceneName(page)).toBe('ghost');
});

test('a link that is pasted just as the page writes its address is not lost', async ({ page }) => {
  await page.evaluate((link) => {
    location.hash = link;
    clothGhost.dispatchEvent(new Event('tune'));
  }, OPEN_STAGE);
  await expect.poll(() => sceneName(page)).toBe('ghost');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 260, height: 480 }, hasTouch: true, isMobile: true });

  test('a ghost that strays is shown the way back, and Reset puts it there', async ({ page }) => {
    const touch = await fingers(page);
    const stray = async () => {
      await expect(button(page, 'Back')).toBeHidden();
      await touch('touchStart', [40, 300]);
      await touch('touchMove', [40, 400]);
      await playUntil(page, () => document.querySelector('#home').checkVisibility());
      await expect(button(page, 'Back')).toBeVisible();
      await touch('touchEnd');
    };
    await stray();
    expect((await button(page, 'Back').boundingBox()).y).toBeLessThan(150);
    await waitTicks(page, 60);
    await button(page, 'Back').tap();
    await expect.poll(() => waitTicks(page, 20).then(() => fromHome(page))).toBeLessThan(0.5);
    await stray();
    await button(page, 'Reset').tap();
    await expect.poll(() => fromHome(page)).toBeLessThan(0.5);
  });
});
