import { expect } from '@playwright/test';
import {
  countHops,
  expectBearing,
  expectToStop,
  metrics,
  playUntil,
  test,
  waitTicks,
} from './page.js';

for (const [keys, degrees] of [
  [['KeyD', 'ArrowRight'], 0],
  [['KeyW', 'ArrowUp'], 90],
  [['KeyA', 'ArrowLeft'], 180],
  [['KeyS', 'ArrowDown'], 270],
]) {
  test(`${keys.join(' and ')} steer towards ${degrees}° on the screen`, async ({ page }) => {
    for (const key of keys) {
      await page.keyboard.down(key);
      await expectBearing(page, degrees);
      await page.keyboard.up(key);
      await expectToStop(page);
    }
  });
}

test('keys go by their place, whatever the layout types there', async ({ page }) => {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z' });
  await expectBearing(page, 90);
});

test('space hops once, however long it is held', async ({ page }) => {
  const hops = await countHops(page);
  await page.keyboard.down('Space');
  await playUntil(page, () => clothGhost.playback.instance.metrics().position[1] > 1.7);
  await page.keyboard.down('Space'); // a repeat
  expect(await hops()).toBe(1);
});

test('a held mouse button leads the ghost, and a bare move does not', async ({ page }) => {
  await page.mouse.move(40, 170);
  await waitTicks(page, 20);
  expect((await metrics(page)).speed).toBe(0);
  await page.mouse.down();
  await expectBearing(page, 180);
  await page.mouse.move(440, 170);
  await waitTicks(page, 20);
  await expectBearing(page, 0);
  await page.mouse.up();
  await expectToStop(page);
});

test('the left button leads for just as long as it is down, whatever the right one does', async ({
  page,
}) => {
  await page.mouse.move(40, 170);
  await page.mouse.down();
  await page.mouse.down({ button: 'right' });
  await expectBearing(page, 180);
  await page.mouse.up();
  await expectToStop(page);
  await page.mouse.down();
  await expectBearing(page, 180);
});

// A headless page is always focused and visible, so those two events have to be made here.
for (const [name, interrupt] of Object.entries({
  blur: (page) => page.evaluate(() => dispatchEvent(new Event('blur'))),
  'a hidden tab': (page) =>
    page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      delete document.hidden;
    }),
  'the Meta key': (page) => page.keyboard.down('Meta'),
})) {
  test(`held keys and buttons clear on ${name}`, async ({ page }) => {
    await page.mouse.move(440, 170);
    await page.mouse.down();
    await page.keyboard.down('KeyD');
    await expectBearing(page, 0);
    await interrupt(page);
    await expectToStop(page);
  });
}

test('the hint speaks of keys', async ({ page }) => {
  await expect(page.getByText('WASD')).toBeVisible();
  await expect(page.getByText('tap to hop')).toBeHidden();
});
