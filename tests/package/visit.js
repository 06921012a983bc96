// Looks at a new user's page.
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { SOFTWARE_ARGUMENTS } from '../../scripts/lib/chromium.js';
import { controlFrames } from '../control-frames.js';

/** A canvas can show WebGPU's software adapter only if the page is put together with Vulkan too. */
export const WEBGPU_ARGUMENTS = [
  ...SOFTWARE_ARGUMENTS,
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

/** The page draws a frame only when the test asks for one, because software drawing is slow. */
export async function visitWith(browser, url, look) {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  await page.addInitScript(`(${controlFrames})(); testFrames.stop()`);
  await page.goto(url);
  await look(page);
  await page.close();
  expect(errors).toEqual([]);
}

/** How many pixels of the page pass a test of their red, green and blue. */
export async function countPixels(page, accept, clip) {
  await page.evaluate(() => testFrames.next());
  const { data } = PNG.sync.read(await page.screenshot({ clip }));
  let count = 0;
  for (let pixel = 0; pixel < data.length; pixel += 4)
    count += accept(data[pixel], data[pixel + 1], data[pixel + 2]);
  return count;
}

export const patiently = (read) => expect.poll(read, { timeout: 60_000, interval: 50 });

/** Waits for white cloth with two eyes, on a page whose background is green. */
export async function seeGhostWithEyes(page) {
  await patiently(() =>
    countPixels(page, (red, _, blue) => red > 150 && blue > 150),
  ).toBeGreaterThan(5000);
  const isInk = (red, green, blue) => red < 60 && green < 60 && blue > red;
  await patiently(() => countPixels(page, isInk)).toBeGreaterThan(80);
}
