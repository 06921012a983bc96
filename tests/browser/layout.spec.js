// The one layout, on every page and every kind of screen.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { range } from '../support.js';
import { drop, fingers, onScreen, test } from './page.js';
import { button, outOfView, SCREENS, visit } from './visitor.js';

/** Points that each page must keep in view. The ghost's camera follows it instead. */
const LANDMARKS = {
  'index.html': [],
  'silk.html': [
    [-1.1, 2.25, 0],
    [1.1, 2.25, 0],
    [0.85, 0, 0.6],
  ],
  'rope.html': [
    [-3.5, 1.9, 0],
    [3.5, 1.9, 0],
    [-2.9, 0, 2.6],
    [1.9, 1.55, 3],
  ],
  'cape.html': [
    [-0.35, 3.1, -0.3],
    [-2, 1.7, 0],
    [2, 1.7, 0],
    [0, 0, 2],
  ],
};
const OVER_SCENE = 'main :is(button, nav, #hint, #counters, #left, #status), #tuning';
const TARGETS = 'a, button, #tuning :is(.lil-boolean, .lil-slider, select, [type=text])';

const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) =>
    all
      .map((each) => ({
        name: each.id || each.textContent,
        ...each.getBoundingClientRect().toJSON(),
        isCut: each.scrollHeight > each.clientHeight + 2,
      }))
      .filter(({ width, height }) => width > 0 && height > 0),
  );
const overlap = (a, b) =>
  Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 0.5;

async function expectTidy(page, landmarks, isTouch) {
  const { width, height } = page.viewportSize();
  const boxes = await boxesOf(page, OVER_SCENE);
  const faults = boxes.flatMap((box, index) => [
    ...boxes
      .slice(0, index)
      .filter((other) => overlap(box, other))
      .map(({ name }) => `${box.name} is on ${name}`),
    ...(box.isCut || box.left < 0 || box.top < 0 || box.right > width || box.bottom > height
      ? [`${box.name} is cut off`]
      : []),
  ]);
  expect(faults).toEqual([]);
  if (isTouch) {
    const targets = await boxesOf(page, TARGETS);
    expect(targets.filter((box) => Math.min(box.width, box.height) < 44)).toEqual([]);
  }
  const [stage, dock] = await boxesOf(page, '#stage, #tuning');
  expect(stage.width * stage.height).toBeGreaterThan(0.55 * width * height);
  if (dock) expect(overlap(stage, dock)).toBe(false);
  if (landmarks.length > 0) expect(await outOfView(page, landmarks)).toEqual([]);
}

for (const [screen, device] of Object.entries(SCREENS)) {
  for (const [pageFile, landmarks] of Object.entries(LANDMARKS)) {
    test.describe(() => {
      test.use({ ...device, pageFile });

      test(`${pageFile} on ${screen}: nothing overlaps or is cut off`, async ({ page }) => {
        const { isTouch, setPanel, wait } = await visit(page);
        if (isTouch) await expect(page.locator('#tuning')).toBeHidden();
        expect(await page.locator('#hint').innerText()).toMatch(isTouch ? /^Drag/ : /drag/i);
        await drop(page, `${'a long name '.repeat(6)}.json`, '{"version": 1, "evnets": []}');
        await expect(page.getByRole('status')).toContainText('Did you mean');
        for (const isOpen of [false, true]) {
          await setPanel(isOpen);
          await wait(0.1);
          await expectTidy(page, landmarks, isTouch);
        }
        if (!isTouch) return;

        // The panel says that it scrolls, a swipe scrolls it, and the sign goes at the end.
        const dock = page.locator('#tuning');
        await expect(dock).toHaveAttribute('data-more');
        const [{ left, top, bottom }] = await boxesOf(page, '#tuning');
        const touch = await fingers(page);
        await touch('touchStart', [left + 30, bottom - 20]);
        for (const y of [bottom - 60, bottom - 150, top + 20])
          await touch('touchMove', [left + 30, y]);
        await touch('touchEnd');
        const list = page.locator('.lil-root > .lil-children');
        await expect.poll(() => list.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(20);
        await list.evaluate((each) => each.scrollTo(0, 1e4));
        await expect(button(page, 'Reset everything')).toBeInViewport({ ratio: 1 });
        await expect(dock).not.toHaveAttribute('data-more');
      });
    });
  }
}

const SMALL_PHONES = [
  [568, 320],
  [640, 360],
  [667, 375],
  [844, 390],
  [320, 568],
  [390, 844],
];

/** Runs a check on each small phone, with the panel shut and open. */
async function onSmallPhones(page, { setPanel, wait }, check) {
  for (const [width, height] of SMALL_PHONES) {
    await page.setViewportSize({ width, height });
    for (const isOpen of [false, true]) {
      await test.step(`${width}x${height}, panel ${isOpen ? 'open' : 'shut'}`, async () => {
        await setPanel(isOpen);
        await page.evaluate(() => testFrames.rendered());
        await wait(0);
        await check({ width, height, isOpen });
      });
    }
  }
}

test.describe('on small phones', () => {
  test.use(SCREENS["a phone's side"]);

  test.describe(() => {
    test.use({ pageFile: 'index.html' });

    test('Back is clear of all else, whichever way it points', async ({ page }) => {
      const visitor = await visit(page);
      await drop(page, 'typo.json', '{"version": 1, "evnets": []}');
      await expect(page.getByRole('status')).toContainText('Did you mean');
      await onSmallPhones(page, visitor, async () => {
        for (const eighth of range(8)) {
          const [x, z] = [Math.cos, Math.sin].map((part) => 14 * part((eighth * Math.PI) / 4));
          await page.evaluate((place) => clothGhost.act({ place }), [x, 0, z]);
          await visitor.wait(2 / 60);
          await expect(button(page, 'Back')).toBeVisible();
          await expectTidy(page, [], false);
        }
      });
    });
  });

  for (const pageFile of ['silk.html', 'rope.html', 'cape.html']) {
    test.describe(() => {
      test.use({ pageFile });

      test(`${pageFile} fills the screen, and nothing overlaps in any mode`, async ({ page }) => {
        const visitor = await visit(page);
        const landmarks = LANDMARKS[pageFile];
        await onSmallPhones(page, visitor, async ({ width, height, isOpen }) => {
          await expectTidy(page, landmarks, true);
          if (isOpen) return;
          const places = await Promise.all(landmarks.map((point) => onScreen(page, point)));
          const [across, down] = [0, 1].map((axis) => {
            const parts = places.map((place) => place[axis]);
            return Math.max(...parts) - Math.min(...parts);
          });
          expect(Math.max(across / width, down / height)).toBeGreaterThan(0.55);
        });

        const { press, setPanel } = visitor;
        const expectMode = async (hint) => {
          await expect(page.locator('#hint')).toHaveText(hint, { useInnerText: true });
          await onSmallPhones(page, visitor, () => expectTidy(page, [], true));
        };
        if (pageFile === 'cape.html') {
          await drop(page, 'runner.glb', readFileSync('web/demo/cape/runner.glb'));
          return expectMode(/turn the model/);
        }
        await press(button(page, 'Record'));
        await expect(button(page, 'Save route')).toBeVisible();
        await press(button(page, 'Cut'));
        await expectMode(/^Draw a line/);
        if (pageFile !== 'rope.html') return;
        await setPanel(true);
        await press(page.getByLabel('Edit the blue rope'));
        await expect(button(page, 'Cut')).toHaveAttribute('aria-pressed', 'false');
        await expectMode(/knobs.*yellow.*white/);
      });
    });
  }
});
