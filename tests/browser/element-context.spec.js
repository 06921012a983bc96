// Many elements, and the one WebGL context that they share.
import { expect, test } from '@playwright/test';
import { controlFrames, runFrames } from '../control-frames.js';
import { expectToRun, host, pictures, ticksOf } from './element-page.js';

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    window.contexts = [];
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function counted(kind, ...rest) {
      const context = getContext.call(this, kind, ...rest);
      if (kind === 'webgl2' && !contexts.includes(context)) contexts.push(context);
      return context;
    };
  }),
);

/** For each context that the page has ever had, whether it is still alive. */
const alive = (page) => page.evaluate(() => contexts.map((each) => !each.isContextLost()));
const heard = (page) => page.evaluate(() => window.heard);
const nth = (page, index) => page.locator('cloth-ghost').nth(index);
const ghosts = (count, style) =>
  Array.from(
    { length: count },
    (_, id) => `<cloth-ghost id="${id}" style="${style}"></cloth-ghost>`,
  );
const SMALL = 'width: 40px; height: 40px';

test("twenty in view take one context, leave the page's own, and give theirs back", async ({
  page,
}) => {
  // Chromium allows sixteen.
  const own = "for (let n = 0; n < 15; n++) document.createElement('canvas').getContext('webgl2')";
  await page.addInitScript(controlFrames);
  await host(page, `<script>${own}</script>${ghosts(20, SMALL).join('')}`);
  await expect.poll(() => heard(page)).toHaveLength(20);
  await expectToRun(nth(page, 19), 0);
  expect((await heard(page)).filter((each) => each.startsWith('error'))).toEqual([]);
  await page.evaluate(() => {
    for (const each of document.querySelectorAll('cloth-ghost:not([id="7"])')) each.remove();
  });
  await expectToRun(nth(page, 0), 0);
  expect(await alive(page)).toEqual(Array(16).fill(true));
  await nth(page, 0).evaluate((each) => each.remove());
  expect(await alive(page)).toEqual([...Array(15).fill(true), false]);
});

test('each of twenty in a list runs whenever it is in view', async ({ page }) => {
  const items = ghosts(20, 'display: block; height: 400px');
  await host(page, items.join(''));
  for (const id of [...items.keys(), 0, 1]) {
    await nth(page, id).evaluate((each) => each.scrollIntoView({ block: 'center' }));
    await expectToRun(nth(page, id), 0);
  }
  expect((await heard(page)).sort()).toEqual(items.map((_, id) => `ready ${id}`).sort());
  expect(await alive(page)).toEqual([true]);
});

test('those that CSS hides are ready, but take nothing until they are shown', async ({ page }) => {
  const hidings = ['visibility: hidden', 'opacity: 0', 'display: none'];
  await page.clock.install();
  await host(
    page,
    hidings.map((style) => `<div style="${style}">${ghosts(4, SMALL).join('')}</div>`).join(''),
  );
  const started = () =>
    page.locator('cloth-ghost').evaluateAll((all) => all.filter((each) => each.runtime).length);
  await expect.poll(() => heard(page)).toHaveLength(12);
  expect([await started(), await alive(page)]).toEqual([0, [false]]);

  for (const [index, style] of hidings.entries()) {
    const [parent, element] = [page.locator('body > div').nth(index), nth(page, 4 * index)];
    await parent.evaluate((each) => each.removeAttribute('style'));
    await expectToRun(element);
    await parent.evaluate((each, css) => each.setAttribute('style', css), style);
  }
  await expect
    .poll(async () => {
      await page.clock.fastForward(6000);
      return started();
    })
    .toBe(0);
  expect(await heard(page)).toHaveLength(12);
});

test.describe('at 1.5 pixels to a CSS pixel', () => {
  test.use({ deviceScaleFactor: 1.5 });

  test('each size gets a whole picture of its own on a clear ground', async ({ page }) => {
    const sizes = [
      [470, 300],
      [50, 50],
      [80, 160],
    ];
    const element = ([width, height], index) =>
      `<cloth-ghost color="${['#f44', '#4f4', '#44f'][index]}" style="position: absolute; width: ${width}px; height: ${height}px"></cloth-ghost>`;
    await page.addInitScript(controlFrames);
    await host(page, sizes.map(element).join(''));
    await expect.poll(() => heard(page)).toHaveLength(3);
    const check = async () => {
      await runFrames(page, 2);
      for (const [index, picture] of (await pictures(page)).entries()) {
        const [width, height] = sizes[index];
        const { x, y, tall, mean, border, shadow, ratio } = picture;
        expect(mean.indexOf(Math.max(...mean))).toBe(index);
        expect(Math.hypot(x - width / 2, y - height / 2)).toBeLessThan(0.15 * tall);
        expect(tall).toBeGreaterThan(0.55 * Math.min(width, height));
        expect([ratio, border < 3, shadow > 20]).toEqual([1.5, true, true]);
      }
    };
    await check();
    sizes[2] = [60, 60];
    await nth(page, 2).evaluate(({ style }) =>
      Object.assign(style, { width: '60px', height: '60px' }),
    );
    await check();
  });
});

test('after a lost context all draw again, when it comes back or when one comes into view', async ({
  page,
}) => {
  await page.addInitScript(controlFrames);
  const first = await host(page, ghosts(2, 'width: 80px; height: 80px').join(''));
  const expectEvents = (type) =>
    expect
      .poll(async () => (await heard(page)).slice(-2).sort())
      .toEqual([`${type} 0`, `${type} 1`]);
  const expectPictures = async () => {
    await expectEvents('ready');
    for (const { tall, shadow } of await pictures(page))
      expect([tall > 40, shadow > 20]).toEqual([true, true]);
  };
  await expectPictures();

  // A reset of the GPU is brief, and goes unnoticed.
  await expectToRun(first);
  const ticks = await ticksOf(first);
  await page.evaluate(async () => {
    const event = (type) => new Promise((done) => contexts[0].canvas.addEventListener(type, done));
    window.control = contexts[0].getExtension('WEBGL_lose_context');
    control.loseContext();
    await event('webglcontextlost');
    setTimeout(() => control.restoreContext());
    await event('webglcontextrestored');
  });
  await expectPictures();
  expect(await ticksOf(first)).toBeGreaterThan(ticks);
  expect(await heard(page)).toHaveLength(2);

  await page.evaluate(() => control.loseContext());
  await expectEvents('error');
  expect(await alive(page)).toEqual([false]);
  await page.evaluate(() => control.restoreContext());
  await expectPictures();

  await page.evaluate(() => control.loseContext());
  await expectEvents('error');
  await first.evaluate((each) => document.body.prepend(each));
  await expectPictures();
  expect(await alive(page)).toEqual([false, true]);
});
