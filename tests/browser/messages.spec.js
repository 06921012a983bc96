// A message goes by itself, but only after it could have been read.
import { expect, test } from '@playwright/test';
import { controlFrames } from '../control-frames.js';
import { skipDrawCalls } from '../skip-draw-calls.js';

const DAMAGED = '#preset=eyJ2ZXJzaW9uIjoxLCJzY2V';

test('a message is timed from its first picture, and anew after a hidden tab', async ({ page }) => {
  await page.clock.install();
  await page.addInitScript(`(${controlFrames})(); testFrames.stop(); (${skipDrawCalls})()`);
  const status = page.getByRole('status');
  const drawFrames = () => page.evaluate(() => [1, 2, 3].forEach(testFrames.next));
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  const expectAfter = async (seconds, text) => {
    await page.clock.fastForward(1000 * seconds);
    expect(await status.textContent()).toMatch(text);
  };

  await page.goto(`${process.env.PAGE_URL}silk.html${DAMAGED}`);
  await expect.poll(() => page.evaluate(() => Boolean(window.clothGhost))).toBe(true);
  await expectAfter(60, /damaged/);
  await drawFrames();
  await expectAfter(1, /damaged/);
  await setHidden(true);
  await drawFrames();
  await expectAfter(60, /damaged/);
  await setHidden(false);
  await drawFrames();
  await expectAfter(1, /damaged/);
  await expectAfter(15, /^$/);
});
