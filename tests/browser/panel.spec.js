import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { fragmentOf } from '../../web/replay/preset.js';
import { expectBearing, metrics, npmRun, openPage, test } from './page.js';
import { SCREENS, visit } from './visitor.js';

test.use({ viewport: { width: 480, height: 620 } });

const button = (page, name) => page.getByRole('button', { name });
const settings = (page) => page.evaluate(() => clothGhost.playback.settings);

test('the panel starts closed, works by keyboard, and labels every control', async ({ page }) => {
  await expect(page.getByLabel('Self-collision')).toBeHidden();
  for (const key of [...Array(7).fill('Tab'), 'Space']) await page.keyboard.press(key);
  await expect(page.getByLabel('Self-collision')).toBeVisible();
  for (const key of ['Tab', 'Tab', 'ArrowDown', 'Tab', 'ArrowDown', 'Tab', 'Tab', 'Space'])
    await page.keyboard.press(key);
  expect(await settings(page)).toMatchObject({ pattern: 'stripes', aero: 0.4, shapeMemory: 0 });
  expect(await metrics(page)).toMatchObject({ speed: 0, grounded: true });

  for (const folder of ['Body', 'Cloth']) await button(page, folder).click();
  const controls = await page.locator('.lil-children :is(input, select, button)').all();
  expect(controls.length).toBeGreaterThan(30);
  for (const control of controls) await expect(control).toHaveAccessibleName(/\w/);
});

test('switches, wireframe, quality and graphs act at once, and give the keys back', async ({
  page,
}) => {
  await button(page, 'Tune').click();
  await page.getByLabel('Fabric').selectOption('canvas');
  for (const name of ['Air', 'Pressure', 'Hem', 'Self-collision', 'Wireframe']) {
    await page.getByLabel(name, { exact: true }).click();
  }
  expect(await settings(page)).toMatchObject({
    aero: 0,
    pressure: 0,
    hemRadius: 0,
    selfCollision: false,
  });
  await page.waitForFunction(() => clothGhost.view.ghostMesh.material.wireframe);
  await page.getByLabel('Air', { exact: true }).click();
  expect(await settings(page)).toMatchObject({ aero: 0.1 });
  await page.keyboard.down('KeyD');
  await expectBearing(page, 0);
  await expect(page.locator('figcaption')).toHaveText([
    /^hemLag 0\.\d\d m/,
    /^hemSpread 0\./,
    /^tick \d/,
  ]);

  await page.getByLabel('Quality').selectOption('low');
  await expect.poll(async () => (await metrics(page)).particles).toBe(1620);
  expect(await settings(page)).toMatchObject({ creases: 5 });
});

test('settings travel by link and by preset file, to the page and to the tools', async ({
  page,
}, info) => {
  await button(page, 'Tune').click();
  await page.getByLabel('Fabric').selectOption('silk');
  await page.getByLabel('Pattern').selectOption('plaid');
  await button(page, 'Copy share link').click();
  await expect(page.getByRole('status')).toContainText('The link is');
  const link = page.url();
  const download = page.waitForEvent('download');
  await button(page, 'Save preset').click();
  const file = info.outputPath('silk.json');
  await (await download).saveAs(file);
  const preset = JSON.parse(readFileSync(file, 'utf8'));
  expect(preset).toMatchObject({
    version: 1,
    settings: { aero: 0.4, maxSpeed: 3.2, pattern: 'plaid' },
  });

  await button(page, 'Reset everything').click();
  await expect.poll(() => settings(page)).toEqual({});
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open preset or route').click();
  await (await chooser).setFiles(file);
  await expect.poll(() => settings(page)).toEqual(preset.settings);

  const standalone = info.outputPath('silk.html');
  npmRun('standalone', '--', '--preset', file, '--out', standalone);
  for (const url of [`file://${standalone}`, link]) {
    await openPage(page, url);
    expect(await settings(page)).toEqual(preset.settings);
    await expect(page.getByText('Copy share link')).toHaveCount(url === link ? 1 : 0);
    await button(page, 'Tune').click();
    const opened = page.url();
    await page.getByLabel('Pattern').selectOption('stars');
    await expect(page).not.toHaveURL(opened);
    await page.reload();
    await expect(page.getByLabel('Pattern')).toHaveValue('stars');
  }

  await page.goto('about:blank');
  const route = info.outputPath('dash.json');
  writeFileSync(route, '{ "version": 1, "duration": 1, "events": [{ "t": 0, "steer": [1, 0] }] }');
  const hashWith = (...flags) =>
    JSON.parse(
      npmRun(
        'shot',
        '--',
        '--json',
        '--no-images',
        '--route',
        route,
        '--out',
        info.outputPath(),
        ...flags,
      ),
    ).shots[0].hash;
  const byFile = hashWith('--preset', file);
  expect(hashWith('--preset', link)).toBe(byFile);
  expect(hashWith()).not.toBe(byFile);
});

test('a damaged link gives the defaults and says so, and an escaped one opens', async ({
  page,
}) => {
  for (const isPasted of [true, false]) {
    if (!isPasted) await page.goto('about:blank');
    await openPage(page, `${process.env.PAGE_URL}#preset=eyJ2ZXJzaW9uIjoxLCJzY2V`);
    await expect(page.getByRole('status')).toHaveText(
      'This link is damaged or cut short. The settings are the defaults.',
    );
    await expect.poll(() => settings(page)).toEqual({});
  }
  const link = fragmentOf({ version: 1, scene: 'ghost', settings: { aero: 0.55 } });
  await openPage(page, process.env.PAGE_URL + link.replace('=', '%3D'));
  await expect.poll(() => settings(page)).toEqual({ aero: 0.55 });
});

test('after the Fabric list is closed with Escape, keys steer', async ({ page }) => {
  await button(page, 'Tune').click();
  for (const key of ['KeyS', 'ArrowDown']) {
    await page.getByLabel('Fabric').click();
    await page.keyboard.press('Escape');
    await page.keyboard.down(key);
    await expectBearing(page, 270);
    await page.keyboard.up(key);
  }
  expect(await settings(page)).toEqual({});
});

test('a key that is typed in a list or a field neither resets, zooms nor steers', async ({
  page,
}) => {
  await button(page, 'Tune').click();
  await button(page, 'Body').click();
  await page.evaluate(() => {
    window.taken = [];
    clothGhost.startOver = async () => taken.push('reset');
    clothGhost.view.camera.zoomBy = (factor) => factor !== 1 && taken.push('zoom');
  });
  const taken = () => page.evaluate(() => window.taken);
  await page.keyboard.press('Tab');
  const fabric = page.getByLabel('Fabric');
  for (const control of [fabric, page.locator('#tuning .lil-number input:visible').first()]) {
    await control.focus();
    await page.keyboard.type('sr+-');
    await expect(control).toBeFocused();
  }
  await expect(fabric).toHaveValue('silk');
  expect(await taken()).toEqual([]);

  await page.getByLabel('Wireframe').click();
  await page.keyboard.type('r+');
  expect(await taken()).toEqual(['reset', 'zoom']);
});

for (const [screen, device] of Object.entries(SCREENS)) {
  test.describe(`on ${screen}`, () => {
    const pageFile = `silk.html${fragmentOf({ version: 1, scene: 'silk', settings: { wind: 3 } })}`;
    test.use({ ...device, pageFile, contextOptions: { reducedMotion: 'reduce' } });

    test('typed numbers, a reload and Reset everything do as people expect', async ({ page }) => {
      const { press, setPanel } = await visit(page);
      const reload = async () => {
        await page.waitForTimeout(500); // the address is written a few times a second
        await page.reload();
        await page.waitForFunction(() => window.clothGhost);
        await setPanel(true);
      };
      const type = async (label, text) => {
        await page.getByLabel(label).selectText();
        await page.keyboard.type(`${text}\n`);
      };
      await setPanel(true);
      await type('Wind direction', '−30');
      await type('Wind (m/s)', '0,5');
      await type('Stiffness', 'soft');
      await expect(page.getByRole('status')).toHaveText(
        'Stiffness (passes) takes a number from 1 to 32. It is now 12.',
      );
      await reload();
      expect(await settings(page)).toMatchObject({ wind: 0.5, windDirection: -30, passes: 12 });

      await press(page.getByLabel('Show strain'));
      await press(button(page, 'Reset everything'));
      await expect.poll(() => settings(page)).toEqual({ wind: 0 });
      expect(await page.evaluate(() => clothGhost.view.strain)).toBe(false);
      await expect(page.getByLabel('Show strain')).not.toBeChecked();
      await reload();
      expect([new URL(page.url()).hash, await settings(page)]).toEqual(['', { wind: 0 }]);
    });
  });
}
