import { expect } from '@playwright/test';
import {
  countHops,
  expectBearing,
  expectToStop,
  fingers,
  metrics,
  OPEN_STAGE,
  openPage,
  test,
  waitTicks,
} from './page.js';

const zoom = (page) => page.evaluate(() => clothGhost.view.camera.zoom);
const look = (page) => page.evaluate(() => clothGhost.playback.instance.face.lookAcross);
const SKIRT = [255, 215];

test('the mouse tugs the fabric without leading, the eyes follow, and it swings back', async ({
  page,
}) => {
  const hops = await countHops(page);
  await page.mouse.move(...SKIRT);
  await page.mouse.down();
  await page.mouse.move(400, 190, { steps: 3 });
  await waitTicks(page, 45);
  expect(await metrics(page)).toMatchObject({ speed: 0 });
  expect((await metrics(page)).hemLag).toBeGreaterThan(0.15);
  expect(await look(page)).toBeGreaterThan(0.2);
  await page.mouse.up();
  await waitTicks(page, 150);
  expect((await metrics(page)).hemLag).toBeLessThan(0.12);
  expect(await hops()).toBe(0);
});

test('the wheel and the keys zoom, within limits', async ({ page }) => {
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, -5000);
  await expect.poll(() => waitTicks(page, 20).then(() => zoom(page))).toBeCloseTo(3.2, 1);
  await page.keyboard.press('-');
  await expect.poll(() => waitTicks(page, 20).then(() => zoom(page))).toBeCloseTo(2.56, 1);
});

// No browser lets a test plug in a gamepad, so this one stands in at the browser's own interface.
test("a gamepad's stick steers past its dead zone, and its button hops once", async ({ page }) => {
  const hops = await countHops(page);
  const hold = (axes, pressed) =>
    page.evaluate(
      (pad) => {
        navigator.getGamepads = () => [null, pad];
      },
      { axes, buttons: [{ pressed }] },
    );
  await hold([-0.7, -0.7], true);
  await expectBearing(page, 135);
  await hold([0.1, 0.1], false);
  await expectToStop(page);
  expect(await hops()).toBe(1);
});

test('the camera leads the motion, but not for a visitor who prefers less of it', async ({
  page,
}) => {
  const lead = async () => {
    await page.keyboard.down('KeyS');
    await waitTicks(page, 120);
    return page.evaluate(() => {
      const { camera, ghostMesh } = clothGhost.view;
      return camera.focus.x - ghostMesh.position.x;
    });
  };
  expect(await lead()).toBeGreaterThan(0.1);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openPage(page, process.env.PAGE_URL);
  await page.keyboard.up('KeyS');
  expect(await lead()).toBeCloseTo(0, 6);
  expect(await page.evaluate(() => clothGhost.playback.settings.bobHeight)).toBe(0);
});

test.describe(() => {
  test.use({ inWallTime: true });

  test('a slow device gets fewer pixels', async ({ page }) => {
    // Each clear takes longer the wider the canvas is, as on a weak GPU.
    await page.addInitScript(() => {
      const { clear } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.clear = function slowly(mask) {
        const until = performance.now() + this.canvas.width / 8;
        while (performance.now() < until);
        clear.call(this, mask);
      };
    });
    await page.reload();
    await expect(page.locator('#stage')).toHaveJSProperty('width', 240);
  });
});

test('a device whose ticks are slow plays at low quality, and is told so, unless a link says otherwise', async ({
  page,
}) => {
  const rings = () => page.evaluate(() => clothGhost.view.ghostMesh.body.rings);
  const status = page.locator('#status');
  await openPage(page, process.env.PAGE_URL);
  expect([await rings(), await status.textContent()]).toEqual([48, '']);

  await page.addInitScript('window.clockRate = 30');
  await openPage(page, process.env.PAGE_URL);
  expect(await status.textContent()).toContain('low quality');
  await page.keyboard.press('KeyR');
  await waitTicks(page, 5);
  expect([await rings(), new URL(page.url()).hash]).toEqual([27, '']);

  await page.goto('about:blank');
  await openPage(page, process.env.PAGE_URL + OPEN_STAGE);
  expect([await rings(), await status.textContent()]).toEqual([48, '']);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true });

  test('a finger tugs the fabric, and a tap on it still hops', async ({ page }) => {
    const [touch, hops] = [await fingers(page), await countHops(page)];
    await touch('touchStart', SKIRT);
    await touch('touchMove', [90, 190]);
    await waitTicks(page, 45);
    expect(await metrics(page)).toMatchObject({ speed: 0 });
    expect(await look(page)).toBeLessThan(-0.15);
    await touch('touchEnd');
    await touch('touchStart', [240, 130]);
    await touch('touchEnd');
    expect(await hops()).toBe(1);
  });

  test('two fingers zoom, and neither steer nor hop', async ({ page }) => {
    const [touch, hops] = [await fingers(page), await countHops(page)];
    await touch('touchStart', [60, 300], [140, 300, 1]);
    await touch('touchMove', [40, 300], [160, 300, 1]);
    await touch('touchMove', [20, 300], [180, 300, 1]);
    await expect.poll(() => zoom(page)).toBeGreaterThan(1.5);
    await expectToStop(page);
    await touch('touchEnd');
    expect(await hops()).toBe(0);
  });
});
