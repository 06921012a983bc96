// Reset puts back all that is not tuning.
import { expect } from '@playwright/test';
import { fragmentOf } from '../../web/replay/preset.js';
import { onScreen, test } from './page.js';
import { button, visit } from './visitor.js';

test.use({ viewport: { width: 1100, height: 620 } });

test("Reset and R undo the ghost's zoom and wireframe, and keep the tuning", async ({ page }) => {
  const { wait, press, setPanel, restart } = await visit(page);
  const zoom = () => page.evaluate(() => clothGhost.view.camera.zoom);
  await setPanel(true);
  await page.getByLabel('Pattern').selectOption('dots');
  for (const reset of [restart, () => page.keyboard.press('KeyR')]) {
    await press(page.getByLabel('Wireframe'));
    await page.keyboard.type('+++');
    await wait(0.5);
    expect(await zoom()).toBeGreaterThan(1.5);
    await reset();
    await wait(0.6);
    expect(await zoom()).toBeCloseTo(1, 1);
    expect(await page.evaluate(() => clothGhost.view.wireframe)).toBe(false);
    await expect(page.getByLabel('Pattern')).toHaveValue('dots');
  }
});

for (const [name, link, startY] of [
  ['the usual shape', '', 1.15],
  ["a link's shape", fragmentOf({ version: 1, scene: 'rope', settings: { startY: 1.5 } }), 1.5],
]) {
  test.describe(() => {
    test.use({ pageFile: `rope.html${link}` });

    test(`Reset gives the blue rope ${name} again, also after a reload`, async ({ page }) => {
      const start = () => page.evaluate(() => clothGhost.playback.instance.shape[0].position);
      await page.getByLabel('Cube mass').fill('30');
      for (const reloads of [false, true]) {
        let visitor = await visit(page);
        await visitor.restart();
        const camera = () => page.evaluate(() => clothGhost.view.viewpoint());
        const usual = await camera();
        await visitor.press(page.getByLabel('Edit the blue rope'));
        await visitor.wait(1);
        const [x, y] = await onScreen(page, await start());
        await visitor.stroke([x, y], [x, y - 60], 0.1);
        await visitor.press(button(page, 'Cut'));
        const edited = await start();
        expect(edited[1]).toBeGreaterThan(startY + 0.1);
        if (reloads) {
          await page.waitForTimeout(800); // the address is written a few times a second
          await page.reload();
          await page.waitForFunction(() => window.clothGhost);
          visitor = await visit(page);
          expect(await start()).toEqual(edited);
        }

        await visitor.restart();
        expect((await start())[1]).toBe(startY);
        expect(await camera()).toEqual(usual.map((part) => expect.closeTo(part, 1)));
        await expect(page.getByLabel('Edit the blue rope')).not.toBeChecked();
        await expect(button(page, 'Cut')).toHaveAttribute('aria-pressed', 'false');
        await expect(page.locator('#hint')).toHaveText(/^Drag a rope/, { useInnerText: true });
        await expect(page.getByLabel('Cube mass')).toHaveValue('30');
      }
    });
  });
}
