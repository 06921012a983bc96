// The address follows the settings, whatever has been done with links before.
import { expect } from '@playwright/test';
import { fragmentOf } from '../../web/replay/preset.js';
import { test } from './page.js';
import { button, visit } from './visitor.js';

const linkTo = (settings) => fragmentOf({ version: 1, scene: 'cape', settings });
const settingsInAddress = (page) => {
  const json = Buffer.from(new URL(page.url()).hash.replace('#preset=', ''), 'base64url');
  return json.length > 0 ? JSON.parse(json).settings : undefined;
};

async function expectToFollow(page, wind) {
  await page.getByLabel('Wind (m/s)').fill(String(wind));
  await expect.poll(() => settingsInAddress(page), { timeout: 10_000 }).toMatchObject({ wind });
}

test.use({ pageFile: 'cape.html' });

test('it follows after Copy share link, and after that link is opened', async ({ page }) => {
  await (await visit(page)).setPanel(true);
  // The first link has the usual settings, which the address otherwise leaves out.
  for (const wind of [3, 4]) {
    await button(page, 'Copy share link').click();
    await expect(page.getByRole('status')).toContainText('The link is');
    expect(settingsInAddress(page)).toMatchObject({ speed: 3.4 });
    await expectToFollow(page, wind);
  }
  await page.reload();
  await button(page, 'Tune').click();
  await expect(page.getByLabel('Wind (m/s)')).toHaveValue('4');
  await expectToFollow(page, 5);
});

test('a link that is pasted while the page loads is opened, and followed from', async ({
  page,
}) => {
  await page.route('**/*.glb', async (route) => {
    await page.evaluate((link) => (location.hash = link), linkTo({ speed: 1 }));
    await route.continue();
  });
  await page.reload();
  await button(page, 'Tune').click();
  await expect(page.getByLabel('Pace (m/s)')).toHaveValue('1', { timeout: 10_000 });
  await expectToFollow(page, 5);
});

test('a damaged link that ends a recording saves it, and is still reported', async ({ page }) => {
  await button(page, 'Record').click();
  await expect(button(page, 'Save route')).toBeVisible();
  const download = page.waitForEvent('download');
  await page.evaluate(() => (location.hash = '#preset=eyJ2'));
  await download;
  await expect(page.getByRole('status')).toContainText('damaged', { timeout: 10_000 });
});
