import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { POLE, polesFor } from '../../web/demo/rope/poles.js';
import { distance, least, points } from '../support.js';
import { measured, onScreen, test } from './page.js';
import { button, SCREENS, visit } from './visitor.js';

const blue = (page, read) => page.evaluate(`(${read})(clothGhost.playback.instance.ropes[3])`);
const shapeOf = (page) => page.evaluate(() => clothGhost.playback.instance.shape);

for (const [screen, device] of Object.entries(SCREENS)) {
  test.describe(`on ${screen}`, () => {
    test.use({ ...device, pageFile: 'rope.html' });

    test('a rope is lifted, and a slash of any speed brings the bridge down', async ({ page }) => {
      const { drag, lift, stroke, wait, restart } = await visit(page);
      const middle = () => blue(page, (rope) => rope.pointAt(rope.indexAt(0.5)));
      const [x, y, z] = await middle();
      await drag(await onScreen(page, [x, y, z]), await onScreen(page, [x, y + 0.8, z]), 0.5);
      expect((await middle())[1]).toBeGreaterThan(y + 0.4);
      await lift();

      for (const [seconds, along] of [
        [0.1, -0.4],
        [2, 0.9],
      ]) {
        await restart();
        expect((await measured(page)).sag).toBeLessThan(0.8);
        await stroke(
          await onScreen(page, [along, 2.2, -1.5]),
          await onScreen(page, [along, 0.8, 1.5]),
          seconds,
        );
        await wait(1.5);
        expect((await measured(page)).sag).toBeGreaterThan(1.6);
      }
    });

    test('the blue rope is edited, and a preset, Record and a reload keep that', async ({
      page,
    }) => {
      const { stroke, wait, press, setPanel, restart } = await visit(page);
      await setPanel(true);
      await press(page.getByLabel('Edit the blue rope'));
      await wait(1.5);
      const before = await shapeOf(page);
      const places = before.flatMap(({ position, ...handles }) => [
        position,
        ...Object.values(handles).map((handle) =>
          handle.map((part, axis) => part + position[axis]),
        ),
      ]);
      const knobs = await Promise.all(places.map((place) => onScreen(page, place)));
      const gaps = knobs.flatMap((knob, index) =>
        knobs.slice(0, index).map((other) => distance(knob, other)),
      );
      expect(least(gaps)).toBeGreaterThan(44);

      await stroke(knobs[0], [knobs[0][0], knobs[0][1] - 40], 1);
      await stroke(knobs[4], [knobs[4][0] + 30, knobs[4][1]], 0.1);
      await wait(0.1);
      const edited = await shapeOf(page);
      expect(edited[0].position[1]).toBeGreaterThan(before[0].position[1] + 0.1);
      expect(edited[1].handleOut[0]).toBeGreaterThan(before[1].handleOut[0] + 0.05);

      const download = page.waitForEvent('download');
      await press(button(page, 'Save preset'));
      const { settings } = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
      expect(settings.startY).toBe(edited[0].position[1]);
      await restart('Record');
      expect(await shapeOf(page)).toEqual(edited);
      await page.reload();
      await page.waitForFunction(() => window.clothGhost);
      expect(await shapeOf(page)).toEqual(edited);
    });
  });
}

test.describe(() => {
  test.use({ pageFile: 'rope.html' });

  test('the hammock is lifted by its middle', async ({ page }) => {
    const { drag } = await visit(page);
    const canvas = (read) => page.evaluate(`(${read})(clothGhost.playback.instance.hammock)`);
    const [x, y, z] = await canvas((sheet) => sheet.pointAt(7 * 24 + 12));
    const goal = [x, y + 0.8, z];
    await drag(await onScreen(page, [x, y, z]), await onScreen(page, goal), 0.5);
    expect(await canvas((sheet) => sheet.pointAt(7 * 24 + 12)[1])).toBeGreaterThan(y + 0.2);
  });

  test('a knob stops at the floor and at the other pole', async ({ page }) => {
    const { drag, lift, wait, press, setPanel } = await visit(page);
    const places = async () => points(await blue(page, (rope) => rope.particles()));
    await setPanel(true);
    await press(page.getByLabel('Edit the blue rope'));
    await setPanel(false);
    const [start, middle] = (await shapeOf(page)).map(({ position }) => position);
    const [x, y] = await onScreen(page, middle);
    await drag([x, y], [x, 359], 0.2);
    const lowered = (await shapeOf(page))[1];
    expect(lowered.position[1]).toBeLessThan(0.1);
    expect(lowered.position[1] + lowered.handleIn[1]).toBeGreaterThan(0);
    await page.mouse.move(x, y);
    await wait(0);
    await lift();

    const [, { top }] = polesFor(await shapeOf(page));
    await drag(await onScreen(page, start), await onScreen(page, [top[0], 0.8, top[2]]), 0.3);
    expect((await shapeOf(page))[0].position[0]).toBeGreaterThan(-1.5);
    for (const { top } of polesFor(await shapeOf(page))) {
      const gaps = (await places()).map(([x, , z]) => Math.hypot(x - top[0], z - top[2]));
      expect(least(gaps)).toBeGreaterThan(POLE.radius);
    }
  });

  test('the cubes are made heavier', async ({ page }) => {
    await button(page, 'Tune').click();
    await page.getByLabel('Cube mass').fill('30');
    const mass = () => page.evaluate(() => clothGhost.playback.instance.cubes.bodies[0].mass());
    await expect.poll(mass).toBeCloseTo(30, 3);
  });
});
