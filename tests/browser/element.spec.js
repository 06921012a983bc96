// The element as a guest on someone's page.
import { expect, test } from '@playwright/test';
import { root } from '../../scripts/lib/shell.js';
import { skipDrawCalls } from '../skip-draw-calls.js';
import { fingers } from './page.js';
import { SCREENS } from './visitor.js';

async function host(page, body) {
  const url = `${process.env.DEV_URL}host.html`;
  await page.addInitScript(skipDrawCalls);
  await page.route(url, (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">${body}
        <script>
          window.heard = [];
          for (const type of ['ready', 'error'])
            document.addEventListener(type, ({ target }) => heard.push(type + ' ' + target.id), true);
        </script>
        <script type="module" src="/@fs/${root}/web/element/index.ts"></script>`,
    }),
  );
  await page.goto(url);
  return page.locator('cloth-ghost').first();
}

const ticksOf = (element) => element.evaluate(({ runtime }) => runtime?.world.ticks ?? 0);
async function expectToRun(element, ticks = 3) {
  const from = await ticksOf(element);
  await expect.poll(() => ticksOf(element)).toBeGreaterThan(from + ticks);
}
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

test('each of twenty in a list runs whenever it is in view', async ({ page }) => {
  const items = Array.from(
    { length: 20 },
    (_, id) => `<cloth-ghost id="${id}" style="display: block; height: 400px"></cloth-ghost>`,
  );
  await host(page, items.join(''));
  for (const id of [...items.keys(), 0, 1]) {
    const element = page.locator('cloth-ghost').nth(id);
    await element.evaluate((each) => each.scrollIntoView({ block: 'center' }));
    await expectToRun(element, 0);
    expect(
      await element.evaluate(({ shadowRoot }) =>
        shadowRoot.querySelector('canvas').getContext('webgl2').isContextLost(),
      ),
    ).toBe(false);
  }
  expect((await page.evaluate(() => heard)).sort()).toEqual(
    items.map((_, id) => `ready ${id}`).sort(),
  );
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

test('one too many in view, or one whose context is taken, says so and later runs', async ({
  page,
}) => {
  const items = Array.from(
    { length: 13 },
    (_, id) => `<cloth-ghost id="${id}" style="width: 30px; height: 30px"></cloth-ghost>`,
  );
  await host(page, items.join(''));
  const heard = () => page.evaluate(() => window.heard);
  await expect.poll(heard).toHaveLength(13);
  const idOf = async (type) => (await heard()).find((each) => each.startsWith(type)).split(' ')[1];
  const [running, waiting] = [await idOf('ready'), await idOf('error')];
  const first = page.locator('cloth-ghost').nth(Number(running));
  await first.evaluate(({ shadowRoot }) =>
    shadowRoot
      .querySelector('canvas')
      .getContext('webgl2')
      .getExtension('WEBGL_lose_context')
      .loseContext(),
  );
  await expect
    .poll(async () => (await heard()).slice(13))
    .toEqual([`error ${running}`, `ready ${waiting}`]);
});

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
  // A third of the way from the middle to the edge of a view that is 8.7 m wide.
  await page.mouse.move(300, 75);
  await page.mouse.down();
  await expect.poll(async () => Math.abs((await rightwards(element)) - 1.45)).toBeLessThan(0.25);
  await expectToRun(element, 40);
  expect(Math.abs((await rightwards(element)) - 1.45)).toBeLessThan(0.25);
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
