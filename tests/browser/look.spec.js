// What the ghost's page draws: a visitor's own ghost, the count, and dusk.
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { STAIRS } from '../../web/demo/ghost/playground/layout.js';
import { fragmentOf } from '../../web/replay/preset.js';
import { mean, SMALL } from '../support.js';
import { drop, openPage, playUntil, snapshot, test, waitTicks } from './page.js';
import { button, SCREENS } from './visitor.js';
import { blank } from './warm-pages.js';

const PLAYGROUND = fragmentOf({ version: 1, scene: 'playground', settings: SMALL });

function pixelsOf(dataUrl) {
  const { data } = PNG.sync.read(Buffer.from(dataUrl.split(',')[1], 'base64'));
  return Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 3)]);
}

const count = (dataUrl, accept) => pixelsOf(dataUrl).filter(accept).length;
const isGreen = ([red, green, blue]) => green > red + 60 && green > blue + 60;
const isWhite = (pixel) => Math.min(...pixel) > 200;

test.describe(() => {
  test.use({ viewport: { width: 480, height: 320 } });

  test('a colour and a pattern show at once, restart nothing, and travel in the link', async ({
    page,
  }) => {
    await button(page, 'Tune').click();
    await page.evaluate('void (window.before = clothGhost.playback)');
    const picture = () => waitTicks(page, 2).then(() => snapshot(page));
    await page.getByLabel('Colour').last().fill('20a020');
    const plain = await picture();
    expect(count(plain, isGreen)).toBeGreaterThan(2000);
    expect(count(plain, isWhite)).toBeLessThan(100);
    await page.getByLabel('Pattern').selectOption('stripes');
    expect(count(await picture(), isWhite)).toBeGreaterThan(400);
    expect(await page.evaluate('window.before === clothGhost.playback')).toBe(true);

    await button(page, 'Copy share link').click();
    await expect(page.getByRole('status')).toContainText('The link is');
    const link = page.url();
    await page.goto('about:blank');
    await openPage(page, link);
    const shared = await picture();
    expect(Math.min(count(shared, isGreen), count(shared, isWhite))).toBeGreaterThan(400);
  });

  blank("a capture shows a route's colour, unless it is given its own", async ({ page }) => {
    await page.addInitScript('window.clothGhostCaptureLook = {}');
    await page.goto(process.env.PAGE_URL);
    await page.waitForFunction('window.clothGhostCapture');
    const greenPixels = async () => {
      const settings = { ...SMALL, color: '#20a020' };
      const route = { version: 1, scene: 'ghost', seed: 1, duration: 0, settings, events: [] };
      await page.evaluate((each) => clothGhostCapture.load(each), route);
      return count(await page.evaluate(() => clothGhostCapture.picture(1)), isGreen);
    };
    expect(await greenPixels()).toBeGreaterThan(2000);
    await page.evaluate(() => Object.assign(clothGhostCaptureLook, { colour: '#2020a0' }));
    expect(await greenPixels()).toBe(0);
  });
});

test.describe(() => {
  test.use({ pageFile: PLAYGROUND, viewport: { width: 320, height: 240 } });

  test('the count runs down, dusk falls and the ghosts glow, and no shader is compiled', async ({
    page,
  }) => {
    const left = page.locator('#left');
    const inkOf = () => page.locator('#hint').evaluate((hint) => getComputedStyle(hint).color);
    const free = (from, to) =>
      page.evaluate(
        ([first, end]) => {
          for (const { cloth, mount } of clothGhost.playback.instance.sleepers.slice(first, end))
            mount.tick = () => cloth.alive;
        },
        [from, to],
      );
    await expect(left).toHaveText('Free 6 sleeping cloths');
    await waitTicks(page, 10);
    const [day, dayInk] = [await snapshot(page), await inkOf()];
    await page.evaluate(() => {
      window.links = 0;
      const gl = clothGhost.view.renderer.getContext();
      const link = gl.linkProgram.bind(gl);
      gl.linkProgram = (program) => ++window.links && link(program);
    });

    await page.evaluate((place) => clothGhost.act({ place }), [STAIRS.x - 1.5, 0, -5.6]);
    await free(0, 2);
    await playUntil(page, () => clothGhost.playback.instance.left === 4);
    await expect(left).toHaveText('4 still asleep');
    await expect(left.locator('[data-awake]')).toHaveCount(2);
    await page.evaluate(() => clothGhost.act({ place: [0, 0, 0], tune: { pattern: 'dots' } }));
    await free(2, 6);
    await playUntil(page, () => clothGhost.playback.instance.dusk === 1);
    await expect(left).toHaveText('All awake');
    const dusk = await snapshot(page);
    const brightness = (picture) => mean(pixelsOf(picture).flat());
    const isAglow = ([red, green, blue]) => red > 235 && green > 195 && blue < red - 45;
    expect(brightness(dusk)).toBeLessThan(0.7 * brightness(day));
    expect(count(dusk, isAglow)).toBeGreaterThan(150 + 3 * count(day, isAglow));
    expect(await inkOf()).not.toBe(dayInk);
    expect(await page.evaluate('links')).toBe(0);

    await button(page, 'Reset').click();
    await expect(left).toHaveText('Free 6 sleeping cloths');
    expect(await inkOf()).toBe(dayInk);
    await drop(page, 'alone.json', '{"version": 1, "scene": "ghost"}');
    await expect(left).toBeHidden();
  });
});

test.describe(() => {
  test.use({ ...SCREENS['an upright phone'], pageFile: PLAYGROUND });

  test("an upright phone's first screen shows two sleepers clear of the buttons", async ({
    page,
  }) => {
    const inView = await page.evaluate(() => {
      const { camera, screen } = clothGhost.view;
      const { top, bottom } = document.querySelector('#clearing').getBoundingClientRect();
      return clothGhost.playback.instance.sleepers.filter(({ middle }) => {
        const { x, y } = screen.toPixels(camera.toScreen(camera.focus.clone().set(...middle)));
        return x > 10 && x < innerWidth - 10 && y > top && y < bottom;
      }).length;
    });
    expect(inView).toBeGreaterThanOrEqual(2);
  });
});
