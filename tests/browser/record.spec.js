// Record, Stop and Reset, pressed as people press them.
import { expect } from '@playwright/test';
import { range } from '../support.js';
import { countHops, drop, fingers, test } from './page.js';
import { button, SCREENS, visit } from './visitor.js';

const status = (page) => page.getByRole('status');
const mode = (page) => page.evaluate(() => clothGhost.mode);
const lowestHem = (page) =>
  page.evaluate(() => clothGhost.playback.instance.sheet.particles()[3 * 2410 + 1]);
/** This ends with a hand that holds the hem up. */
const HOLDING = JSON.stringify({
  version: 1,
  scene: 'silk',
  duration: 1,
  settings: { wind: 0, tearing: false },
  events: [{ t: 0, grab: [2410, 0, 1.7, 0.8] }],
});

for (const [screen, device] of Object.entries(SCREENS)) {
  test.describe(`on ${screen}`, () => {
    test.use({ ...device, pageFile: 'silk.html' });

    test('a replay lets go however it ends, and only its true end is called played', async ({
      page,
    }) => {
      const { wait, press, restart } = await visit(page);
      const play = async () => {
        await drop(page, 'hold.json', HOLDING);
        await expect(status(page)).toHaveText('Playing hold.json');
        await wait(0.8);
        expect(await lowestHem(page)).toBeGreaterThan(1.4);
      };
      await expect(button(page, 'Stop')).toBeHidden();
      for (const [end, message] of [
        [() => wait(0.3), /^Played hold.json: state \w{16}$/],
        [() => press(button(page, 'Stop')), ''],
        [restart, ''],
      ]) {
        await play();
        await end();
        await expect(status(page)).toHaveText(message);
        await expect(button(page, 'Stop')).toBeHidden();
        await wait(2);
        expect(await lowestHem(page)).toBeLessThan(1);
      }
    });

    test('a double press on Record or on Save counts once', async ({ page }) => {
      const { isTouch, wait } = await visit(page);
      const downloads = [];
      page.on('download', (file) => downloads.push(file));
      const twice = async () => {
        const { x, y } = await page.locator('#record').boundingBox();
        const touch = await fingers(page);
        if (!isTouch) return page.mouse.dblclick(x + 20, y + 20, { delay: 80 });
        for (const _ of range(2)) {
          await touch('touchStart', [x + 20, y + 20]);
          await touch('touchEnd');
        }
      };
      for (const [expected, files] of [
        ['recording', 0],
        ['free', 1],
      ]) {
        await twice();
        await page.waitForTimeout(700); // for the second press to do its harm, and to pass
        await wait(0.2);
        await expect
          .poll(async () => [await mode(page), downloads.length])
          .toEqual([expected, files]);
      }
    });
  });
}

test('space hops while Record has the focus, and Enter saves', async ({ page }) => {
  await button(page, 'Record').focus();
  await page.keyboard.press('Space');
  await expect(button(page, 'Save route')).toBeFocused();
  const hops = await countHops(page);
  await page.waitForTimeout(500); // a quicker press would be taken as a double one
  await page.keyboard.press('Space');
  expect([await hops(), await mode(page)]).toEqual([1, 'recording']);
  await page.keyboard.press('Enter');
  await expect(status(page)).toContainText('Saved');
});

test('a file of another kind is called that', async ({ page }) => {
  await drop(page, 'cat.png', [137, 80, 78, 71]);
  await expect(status(page)).toHaveText('Could not open cat.png: It is not a route or a preset.');
});
