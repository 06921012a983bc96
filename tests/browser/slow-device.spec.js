// What steps itself must not make each frame slower than the last by catching up.
import { expect, test } from '@playwright/test';
import { controlFrames } from '../control-frames.js';
import { skipDrawCalls } from '../skip-draw-calls.js';
import { host } from './element-page.js';

test.beforeEach(({ page }) => page.addInitScript(controlFrames));

test('elements share the time for catching up', async ({ page }) => {
  await host(page, '<cloth-ghost></cloth-ghost>'.repeat(2));
  await expect.poll(() => page.evaluate('heard')).toHaveLength(2);
  const ticksAt = (cost) =>
    page.locator('cloth-ghost').evaluateAll((all, each) => {
      const worlds = all.map(({ runtime }) => runtime.world);
      return testFrames.ticksInSlowFrames(worlds, each);
    }, cost);
  expect(await ticksAt(5)).toBeCloseTo(6, 0);
  expect(await ticksAt(12.5)).toBeCloseTo(3, 0);
});

test('a page that cannot keep up slows down', async ({ page }) => {
  await page.addInitScript(skipDrawCalls);
  await page.goto(`${process.env.PAGE_URL}silk.html`);
  await expect.poll(() => page.evaluate(() => Boolean(window.clothGhost))).toBe(true);
  const ticksAt = (cost) =>
    page.evaluate((each) => testFrames.ticksInSlowFrames([clothGhost.playback.world], each), cost);
  expect(await ticksAt(10)).toBeCloseTo(6, 0);
  expect(await ticksAt(25)).toBeCloseTo(3, 0);
});
