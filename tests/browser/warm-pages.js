import { test } from '@playwright/test';
import { controlFrames } from '../control-frames.js';

/**
 * Each test has a new page, in a context that it shares with the tests before it on the same kind of
 * screen. The last test's page stays open with its frames stopped. Both are in one process, so the
 * new page is given the WebAssembly that the old one has had optimised, and starts in half the time.
 */
export const blank = test.extend({
  /** Whether the page keeps the display's own frames. See control-frames.js. */
  inWallTime: [false, { option: true }],
  contexts: [
    async ({ browser }, use) => {
      const known = new Map();
      await use(async (options) => {
        const key = JSON.stringify(options);
        if (!known.has(key)) known.set(key, await browser.newContext(options));
        return known.get(key);
      });
    },
    { scope: 'worker' },
  ],
  context: async ({ contexts, hasTouch, isMobile }, use) =>
    use(await contexts({ hasTouch, isMobile, reducedMotion: 'no-preference' })),
  page: async ({ context, viewport, contextOptions, inWallTime }, use) => {
    const earlier = context.pages();
    const page = await context.newPage();
    await page.setViewportSize(viewport);
    await page.emulateMedia({ reducedMotion: contextOptions.reducedMotion });
    if (!inWallTime) await page.addInitScript(controlFrames);
    await use(page);
    await page.evaluate(() => {
      window.testFrames?.stop();
      window.clothGhost?.view.renderer.setAnimationLoop(null);
    });
    await Promise.all(earlier.map((each) => each.close()));
  },
});
