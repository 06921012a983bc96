// The element as a guest on someone's page.
import { expect, test } from '@playwright/test';
import { controlFrames, runFrames } from '../control-frames.js';
import { expectToRun, host, pictures } from './element-page.js';
import { fingers } from './page.js';
import { SCREENS } from './visitor.js';

const rightwards = (element) =>
  element.evaluate(
    ({ runtime: { ghost } }) => (ghost.position[0] - ghost.position[2]) / Math.SQRT2,
  );
const scrolled = (page) => page.evaluate(() => scrollY);
const TALL = '<p style="height: 3000px"></p>';

for (const [screen, device] of Object.entries(SCREENS).slice(1)) {
  test.describe(`on ${screen}`, () => {
    test.use(device);

    test('with controls, a drag across leads it, and a swipe up scrolls the page', async ({
      page,
    }) => {
      const element = await host(
        page,
        `<cloth-ghost controls style="width: 390px; height: 200px"></cloth-ghost>${TALL}`,
      );
      await expectToRun(element);
      const touch = await fingers(page);
      await touch('touchStart', [200, 100]);
      for (const x of [230, 300, 380]) await touch('touchMove', [x, 104]);
      await expect.poll(() => rightwards(element)).toBeGreaterThan(0.8);
      await touch('touchEnd');
      expect(await scrolled(page)).toBe(0);

      for (const steps of [2, 30]) {
        await page.evaluate(() => scrollTo(0, 0));
        await touch('touchStart', [200, 190]);
        for (let step = 1; step <= steps; step++)
          await touch('touchMove', [205, 190 - (150 * step) / steps]);
        await expect.poll(() => scrolled(page)).toBeGreaterThan(40);
        await touch('touchCancel');
      }
    });
  });
}

test('Escape, or leaving the view, gives the keys back', async ({ page }) => {
  const element = await host(page, `<cloth-ghost controls></cloth-ghost>${TALL}`);
  await expectToRun(element);
  for (const leave of [
    () => page.keyboard.press('Escape'),
    () => page.evaluate(() => scrollTo(0, 900)),
  ]) {
    await element.click();
    const before = await scrolled(page);
    await page.keyboard.press('ArrowDown');
    await expectToRun(element, 20);
    expect(await scrolled(page)).toBe(before);
    await leave();
    await expect(element).not.toBeFocused();
    const after = await scrolled(page);
    await page.keyboard.press('ArrowDown');
    await expect.poll(() => scrolled(page)).toBe(after + 40);
  }
});

test("its colour follows the page's CSS, and its attributes are properties", async ({ page }) => {
  const element = await host(
    page,
    `<cloth-ghost style="--brand: #c04080; color: #20a060; color-scheme: light dark"></cloth-ghost>
     <script>document.querySelector('cloth-ghost').color = 'var(--brand)'</script>`,
  );
  const colour = () =>
    element.evaluate(({ runtime }) => runtime?.view.ghostMesh.material.color.getHexString());
  const set = (changes) =>
    element.evaluate((each, values) => void Object.assign(each, values), changes);
  await expect.poll(colour).toBe('c04080');
  await element.evaluate(({ style }) => style.setProperty('--brand', 'rgb(1 2 250)'));
  await expect.poll(colour).toBe('0102fa');
  await set({ color: 'currentColor' });
  await expect.poll(colour).toBe('20a060');
  await set({ color: 'light-dark(#ff0000, #00ffff)' });
  await expect.poll(colour).toBe('ff0000');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(colour).toBe('00ffff');
  await set({ color: 'var(--missing)' });
  await expect.poll(colour).toMatch(/^([ef].){3}$/);

  await set({ color: null, controls: true, followPointer: true, transparent: true });
  expect(await element.evaluate((each) => each.getAttributeNames().sort())).toEqual([
    'controls',
    'follow-pointer',
    'style',
    'tabindex',
    'transparent',
  ]);
  await element.evaluate((each) => each.removeAttribute('controls'));
  await expect(element).toHaveJSProperty('controls', false);
});

test('one that is hidden until it is ready gets ready, and then runs', async ({ page }) => {
  const element = await host(
    page,
    `<cloth-ghost hidden></cloth-ghost>
     <script>document.body.firstChild.addEventListener('ready', ({ target }) => (target.hidden = false))</script>`,
  );
  await expectToRun(element);
  expect(await page.evaluate(() => heard)).toEqual(['ready ']);
});

test('it takes room as an image does, so two cards fit a phone', async ({ page }) => {
  const ghost = (style) => `<cloth-ghost style="${style}"></cloth-ghost>`;
  const fluid = ghost('width: 100%; height: auto');
  const cards = `<div style="padding: 10px">${fluid}</div>`.repeat(2);
  const text = `<p>${'word '.repeat(60)}</p>`;
  const cases = [
    ['display: flex', cards, '175x175'],
    ['display: grid; grid-template-columns: 1fr 1fr', cards, '175x175'],
    ['display: flex', fluid + fluid, '195x195'],
    ['display: grid; grid-template-columns: 1fr 1fr', fluid + fluid, '195x195'],
    ['display: flex', `<div>${ghost('width: 100%')}</div>`.repeat(2), '195x300'],
    ['', ghost('display: block; width: 100%; height: 100px'), '390x100'],
    ['', `<div style="float: left">${fluid}</div>`, '300x300'],
    ['', ghost('width: 100%; height: auto; aspect-ratio: 3'), '390x130'],
    ['', ghost('width: 100%; height: auto; padding: 20px; box-sizing: border-box'), '390x390'],
    ['', ghost('width: auto; height: 200px'), '200x200'],
    ['', ghost('width: auto; height: auto'), '300x300'],
    ['display: flex; align-items: start', ghost('width: 120px; height: auto') + text, '120x120'],
    ['display: flex', ghost('') + text, '300x300'],
  ];
  const section = ([style, html]) =>
    `<section style="width: 390px; overflow: auto; visibility: hidden; ${style}">${html}</section>`;
  await host(page, cases.map(section).join(''));
  const measured = await page.locator('section').evaluateAll((all) =>
    all.map((each) => {
      const { offsetWidth, offsetHeight } = each.querySelector('cloth-ghost');
      return [
        `${offsetWidth}x${offsetHeight}`,
        each.scrollWidth,
        each.scrollHeight - each.clientHeight,
      ];
    }),
  );
  expect(measured).toEqual(cases.map(([, , size]) => [size, 390, 0]));
});

const WAYS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

for (const attribute of ['controls', 'follow-pointer']) {
  test(`at its default size, ${attribute} moves it all four ways, and it stays whole`, async ({
    page,
  }) => {
    await page.addInitScript(controlFrames);
    const element = await host(
      page,
      `<cloth-ghost ${attribute} style="margin: 30px"></cloth-ghost>`,
    );
    await expectToRun(element);
    await element.focus();
    const [home] = await pictures(page);
    expect(home.tall).toBeGreaterThan(110);
    for (const [key, [right, down]] of Object.entries(WAYS)) {
      if (attribute === 'controls') await page.keyboard.down(key);
      else await page.mouse.move(180 + 175 * right, 180 + 175 * down);
      await runFrames(page, 130);
      await page.keyboard.up(key);
      const [{ x, y, border, shadow }] = await pictures(page);
      expect((x - home.x) * right + (y - home.y) * down).toBeGreaterThan(40);
      expect(border).toBeLessThan(3);
      expect(shadow).toBeGreaterThan(100);
      const yaw = await element.evaluate(({ runtime }) => runtime.ghost.yaw);
      expect(Math.cos(yaw - Math.PI / 4)).toBeGreaterThan(0.7); // its face shows
    }
  });
}

test('it keeps its shape at any size, under a scaled parent, and through an iframe', async ({
  page,
}) => {
  const element = await host(
    page,
    `<div style="width: 900px; scale: 0.5; transform-origin: 0 0"><cloth-ghost controls style="width: 100%; height: auto"></cloth-ghost></div><iframe></iframe>`,
  );
  expect(await element.boundingBox()).toMatchObject({ width: 450, height: 450 });
  await element.evaluate(({ style }) => style.setProperty('height', '300px'));
  await expectToRun(element);
  // A third of the way from the middle to the edge of a view that is 12.6 m wide.
  await page.mouse.move(300, 75);
  await page.mouse.down();
  await expect.poll(async () => Math.abs((await rightwards(element)) - 2.1)).toBeLessThan(0.25);
  await expectToRun(element, 40);
  expect(Math.abs((await rightwards(element)) - 2.1)).toBeLessThan(0.25);
  await page.mouse.up();

  const backgrounds = await element.evaluate((each) =>
    [frames[0].document.body, document.body].map((parent) => {
      parent.prepend(each);
      return getComputedStyle(each).backgroundColor;
    }),
  );
  expect(backgrounds).toEqual(Array(2).fill('rgb(164, 167, 173)'));
  await expectToRun(element);
});

test('without WebGL it shows its children, or the reason if they are only white space', async ({
  page,
}) => {
  await page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
  await host(
    page,
    '<cloth-ghost style="height: 90px">\n <!-- none -->\n</cloth-ghost><cloth-ghost style="height: 90px"><b>Boo</b></cloth-ghost>',
  );
  await expect.poll(() => page.evaluate(() => heard)).toHaveLength(2);
  const shown = await page
    .locator('cloth-ghost')
    .evaluateAll((all) =>
      all.map(({ shadowRoot: { firstChild } }) =>
        (firstChild.assignedNodes?.({ flatten: true }) ?? [firstChild])
          .map((node) => node.textContent)
          .join(''),
      ),
    );
  expect(shown).toEqual([expect.stringContaining('needs WebGL 2'), 'Boo']);
});
