// Someone's page, with the element on it.
import { expect } from '@playwright/test';
import { root } from '../../scripts/lib/shell.js';
import { skipDrawCalls } from '../skip-draw-calls.js';

/** Opens a page that has this body and the element's script, and gives its first element. */
export async function host(page, body) {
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

export const ticksOf = (element) => element.evaluate(({ runtime }) => runtime?.world.ticks ?? 0);
export async function expectToRun(element, ticks = 3) {
  const from = await ticksOf(element);
  await expect.poll(() => ticksOf(element)).toBeGreaterThan(from + ticks);
}

/**
 * Draws one controlled frame, and measures each element's picture in CSS pixels: the middle and the height
 * of the opaque ghost, its mean colour, the most alpha on the border, and the count of shadow pixels.
 */
export const pictures = (page) =>
  page.evaluate(() => {
    window.isDrawing = true;
    testFrames.next();
    window.isDrawing = false;
    return [...document.querySelectorAll('cloth-ghost')].map(({ shadowRoot, clientWidth }) => {
      const canvas = shadowRoot.querySelector('canvas');
      const { width, height } = canvas;
      const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
      const [xs, ys, colour] = [new Set(), new Set(), [0, 0, 0]];
      let [opaque, shadow, border] = [0, 0, 0];
      for (let pixel = 0; pixel < width * height; pixel++) {
        const [x, y, alpha] = [pixel % width, Math.floor(pixel / width), data[4 * pixel + 3]];
        if (x % (width - 1) === 0 || y % (height - 1) === 0) border = Math.max(border, alpha);
        if (alpha > 20 && alpha < 110 && data[4 * pixel + 1] < 40) shadow++;
        if (alpha < 255) continue;
        opaque++;
        xs.add(x);
        ys.add(y);
        for (const channel of [0, 1, 2]) colour[channel] += data[4 * pixel + channel];
      }
      const ratio = width / clientWidth;
      const middle = (all) => (Math.min(...all) + Math.max(...all)) / 2 / ratio;
      const mean = colour.map((sum) => sum / opaque);
      return { x: middle(xs), y: middle(ys), tall: ys.size / ratio, mean, border, shadow, ratio };
    });
  });
