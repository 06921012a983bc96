import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { test as bare, expect } from '@playwright/test';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { PINNED } from '../support.js';
import { drop, expectBearing, npmRun, openPage, playUntil, test, waitTicks } from './page.js';

async function tune(page, folder, name, value) {
  await page.getByRole('button', { name: 'Tune' }).click();
  await page.getByRole('button', { name: folder }).click();
  const field = page.getByLabel(name);
  await field.fill(value);
  await field.press('Enter');
  await page.getByRole('button', { name: 'Tune' }).click();
}

test('a recorded play, with its tuning, reaches the same hash in shot', async ({ page }, info) => {
  await tune(page, 'Body', /^maxSpeed/, '2.5');
  await page.getByRole('button', { name: 'Record' }).click();
  await expect(page.getByRole('button', { name: 'Save route' })).toBeVisible();
  await page.keyboard.down('KeyA');
  await waitTicks(page, 20);
  await page.keyboard.press('Space');
  await tune(page, 'Cloth', /^aero/, '0.6');
  await page.keyboard.up('KeyA');
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await waitTicks(page, 30);
  await page.mouse.up();
  await page.mouse.move(240, 170);
  await waitTicks(page, 90);
  await page.mouse.down();
  await page.mouse.move(120, 150);
  await waitTicks(page, 20);
  await page.mouse.up();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save route' }).click();
  const path = info.outputPath('my route.json');
  await (await download).saveAs(path);
  const [, liveHash] = (await page.getByRole('status').textContent()).match(/state (\w{16})/);

  const route = JSON.parse(readFileSync(path, 'utf8'));
  expect(route.settings).toEqual({ maxSpeed: 2.5 });
  expect(route.events).toContainEqual(expect.objectContaining({ tune: { aero: 0.6 } }));
  expect(route.events).toContainEqual(expect.objectContaining({ hop: true }));
  expect(route.events.some(({ grab }) => grab)).toBe(true);
  const flags = ['--route', path, '--json', '--no-images', '--out', info.outputPath()];
  expect(JSON.parse(npmRun('shot', '--', ...flags)).shots.at(-1).hash).toBe(liveHash);
});

test('a dropped route plays to its hash whatever is pressed, then hands back', async ({ page }) => {
  await drop(page, 'default.json', JSON.stringify(ghostDefinition.defaultRoute));
  await expect(page.getByRole('status')).toHaveText('Playing default.json');
  await page.keyboard.down('KeyS');
  await playUntil(page, () => clothGhost.mode === 'free');
  await expect(page.getByRole('status')).toHaveText(
    `Played default.json: state ${PINNED['ghost-scene']}`,
  );
  await expectBearing(page, 270);
});

test('a bad route is explained in plain text, and play goes on', async ({ page }) => {
  await drop(page, '<b>x</b>.json', '{"version": 1,\n"evnets": []}');
  await expect(page.getByRole('status')).toHaveText(
    '<b>x</b>.json, line 2: Unknown key "evnets". Did you mean "events"?',
  );
  await page.keyboard.down('KeyD');
  await expectBearing(page, 0);
});

bare('the standalone file is under 2 MB, and is steered offline', async ({ page }, info) => {
  const path = info.outputPath('my ghost.html');
  npmRun('standalone', '--', '--out', path);
  expect(readFileSync(path).length).toBeLessThan(2_000_000);

  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.context().setOffline(true);
  await openPage(page, pathToFileURL(path).href);
  expect(await page.evaluate(() => clothGhost.playback.scene.name)).toBe('playground');
  await page.keyboard.down('ArrowLeft');
  await expectBearing(page, 180);
  expect(requests).toEqual([pathToFileURL(path).href]);
});

for (const scene of ['silk', 'rope', 'cape']) {
  bare(
    `the standalone ${scene} page runs offline, and has no links to pages it lacks`,
    async ({ page }, info) => {
      const path = info.outputPath('page.html');
      npmRun('standalone', '--', '--scene', scene, '--out', path);
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.context().setOffline(true);
      await page.setViewportSize({ width: 160, height: 120 });
      await openPage(page, pathToFileURL(path).href);
      expect(requests).toEqual([pathToFileURL(path).href]);
      await expect(page.getByRole('link')).toHaveCount(0);
    },
  );
}

for (const file of ['', 'silk.html', 'rope.html', 'cape.html']) {
  test.describe(() => {
    test.use({ server: 'DEV_URL', pageFile: file, inWallTime: true });

    test(`under npm run dev, /${file} runs by itself`, ({ page }) => waitTicks(page, 10));
  });
}
