import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { blend, wcagContrast } from 'culori';
import { most, points, range } from '../support.js';
import { fingers, measured, npmRun, onScreen, test, waitTicks } from './page.js';
import { button, outOfView, SCREENS, visit } from './visitor.js';

// The tests run in still air, so that the cloth stays where it is aimed at.
const stillAir = Buffer.from('{"version":1,"scene":"silk","settings":{"wind":0}}').toString(
  'base64url',
);
test.use({ pageFile: `silk.html#preset=${stillAir}`, viewport: { width: 700, height: 480 } });

const at = (row, column) => 61 * row + column;
const placeOf = (page, particle) =>
  page.evaluate(
    (index) => [...clothGhost.playback.instance.sheet.particles().slice(3 * index, 3 * index + 3)],
    particle,
  );
const seen = async (page, particle) => onScreen(page, await placeOf(page, particle));
const gap = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

test('a mouse grabs, drags the ball and slashes, and a recording of it replays in shot', async ({
  page,
}, info) => {
  await expect(page.locator('#counters')).toHaveText('2,440 points · 14,137 links · 0 broken');
  await page.getByRole('button', { name: 'Record' }).click();
  await expect(page.getByRole('button', { name: 'Save route' })).toBeVisible();
  const [x, y] = await seen(page, at(33, 20));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 30, y - 50);
  await waitTicks(page, 25);
  expect(gap(await seen(page, at(33, 20)), [x - 30, y - 50])).toBeLessThan(12);
  await page.mouse.up();

  const ball = () => page.evaluate(() => clothGhost.playback.instance.ball);
  const [ballX, ballY] = await onScreen(page, await ball());
  await page.mouse.move(ballX, ballY);
  await page.mouse.down();
  await page.mouse.move(ballX, ballY - 40);
  await waitTicks(page, 20);
  await page.mouse.up();
  expect((await ball())[1]).toBeGreaterThan(0.5);
  expect((await measured(page)).brokenLinks).toBe(0);

  // A single move event slashes from side to side.
  const [, height] = await seen(page, at(12, 30));
  await page.mouse.move(5, height);
  await page.mouse.down();
  await page.mouse.move(695, height);
  await page.mouse.up();
  await waitTicks(page, 70);
  expect((await placeOf(page, at(20, 5)))[1]).toBeLessThan(0.7);
  expect((await placeOf(page, at(5, 5)))[1]).toBeGreaterThan(1.8);
  await expect(page.locator('#counters')).toContainText(/ \d{3} broken/);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save route' }).click();
  await (await download).saveAs(info.outputPath('silk.json'));
  const [, liveHash] = (await page.getByRole('status').textContent()).match(/state (\w{16})/);
  expect(readFileSync(info.outputPath('silk.json'), 'utf8')).toContain('"knife"');
  const flags = [
    '--route',
    info.outputPath('silk.json'),
    '--json',
    '--no-images',
    '--out',
    info.outputPath(),
  ];
  expect(JSON.parse(npmRun('shot', '--', ...flags)).shots.at(-1).hash).toBe(liveHash);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true });

  test('two fingers hold it at once, a hard pull rips it, and a third slashes', async ({
    page,
  }) => {
    const touch = await fingers(page);
    const held = [at(32, 12), at(32, 45)];
    const starts = [await seen(page, held[0]), await seen(page, held[1])];
    const lifted = starts.map(([x, y], id) => [x, y - 45, id]);
    await touch('touchStart', [...starts[0], 0]);
    await touch('touchStart', [...starts[0], 0], [...starts[1], 1]);
    await touch('touchMove', ...lifted);
    await waitTicks(page, 25);
    for (const id of [0, 1]) expect(gap(await seen(page, held[id]), lifted[id])).toBeLessThan(12);
    expect((await measured(page)).brokenLinks).toBe(0);

    await touch('touchMove', [starts[0][0], 475, 0], lifted[1]);
    await waitTicks(page, 30);
    const ripped = (await measured(page)).brokenLinks;
    expect(ripped).toBeGreaterThan(20);
    await touch('touchEnd');

    const [, height] = await seen(page, at(6, 30));
    await touch('touchStart', [5, height]);
    await touch('touchMove', [695, height]);
    await touch('touchEnd');
    await waitTicks(page, 12);
    expect((await measured(page)).brokenLinks).toBeGreaterThan(ripped + 200);
  });
});

test('the panel sets the stiffness, shows the strain, lets go and resets', async ({ page }) => {
  await page.getByRole('button', { name: 'Tune' }).click();
  await page.getByLabel('Stiffness').fill('1');
  await page.getByLabel('Stiffness').press('Enter');
  await page.getByLabel('Show strain').check();
  await waitTicks(page, 40);
  expect((await measured(page)).stretchMean).toBeGreaterThan(0.1);
  expect(await page.evaluate(() => clothGhost.view.renderer.info.render.lines)).toBe(
    60 * 40 + 61 * 39 + 2 * 60 * 39,
  );
  await page.getByRole('button', { name: 'Let go' }).click();
  await waitTicks(page, 40);
  expect((await placeOf(page, 0))[1]).toBeLessThan(1.5);
  await page.getByRole('button', { name: 'Reset', exact: true }).click();
  await expect.poll(async () => (await placeOf(page, 0))[1]).toBeCloseTo(2.2, 3);
  await button(page, 'Tune').click();
  await expect(page.getByRole('link', { name: 'Ghost' })).toHaveAttribute('href', './');
  await expect(page.locator('nav [aria-current="page"]')).toHaveText('Silk');
});

test('a ball that is pushed behind the softest curtain comes back', async ({ page }) => {
  const { stroke, wait, setPanel } = await visit(page);
  const ball = () => page.evaluate(() => clothGhost.playback.instance.ball);
  await setPanel(true);
  await page.getByLabel('Stiffness').fill('1');
  await wait(1);
  await stroke(await onScreen(page, await ball()), await onScreen(page, [-0.2, 1.3, 0]), 1);
  await wait(0.5);
  expect((await ball())[2]).toBeLessThan(0);
  await wait(5);
  // A drag from where the ball appears takes the ball, and not the cloth.
  const [x, y] = await onScreen(page, await ball());
  await stroke([x, y], [x, y - 60], 0.3);
  expect((await ball())[1]).toBeGreaterThan(0.5);
  expect((await measured(page)).brokenLinks).toBe(0);
});

test('the counters and the hint can be read over anything', async ({ page }) => {
  for (const id of ['#counters', '#hint']) {
    const style = await page.locator(id).evaluate((each) => {
      const { color, backgroundColor } = getComputedStyle(each);
      return { color, backgroundColor };
    });
    expect(wcagContrast(style.color, blend(['black', style.backgroundColor]))).toBeGreaterThan(4.5);
  }
});

const particles = async (page) =>
  points(
    Float64Array.from(
      await page.evaluate(() => [...clothGhost.playback.instance.sheet.particles()]),
    ),
  );
/** Runs in the page, and keeps the most particles that have lain on the ball at once. */
function countTouching() {
  const { world, sheet, ball } = clothGhost.playback.instance;
  window.mostTouching = 0;
  world.on('tick', () => {
    const all = sheet.particles();
    const touches = (_, first) =>
      first % 3 === 0 && Math.hypot(...ball.map((part, axis) => part - all[first + axis])) < 0.32;
    window.mostTouching = Math.max(window.mostTouching, all.filter(touches).length);
  });
}
const broken = async (page) => (await measured(page)).brokenLinks;

for (const [screen, device] of Object.entries(SCREENS)) {
  test.describe(`in its usual wind, on ${screen}`, () => {
    test.use({ ...device, pageFile: 'silk.html' });

    test('a tug leaves it whole, a pull rips it, and the ball goes through', async ({ page }) => {
      const { drag, lift, wait, restart } = await visit(page);
      /** Drags a point of the silk so many metres down. */
      const pull = async (metres, seconds) => {
        const [x, y, z] = await placeOf(page, at(12, 33));
        await drag(
          await onScreen(page, [x, y, z]),
          await onScreen(page, [x, y - metres, z]),
          seconds,
        );
        await wait(0.6);
        await lift();
        await wait(0.6);
      };
      for (const seconds of [0.05, 0.5]) await pull(0.28, seconds);
      // A fingertip's slip goes furthest on a phone that is held sideways.
      for (const row of [3, 12, 36]) {
        const [x, y] = await onScreen(page, await placeOf(page, at(row, 30)));
        await drag([x, y], [x, y + 40], 0.1);
        await wait(0.6);
        await lift();
        await wait(0.6);
      }
      expect(await broken(page)).toBe(0);
      await pull(1, 1);
      expect(await broken(page)).toBeGreaterThan(20);

      for (const seconds of [0.3, 2]) {
        await restart();
        await page.evaluate(countTouching);
        await drag(
          await onScreen(page, [0.85, 0.3, 0.6]),
          await onScreen(page, [-0.3, 1.5, 0]),
          seconds,
        );
        await wait(0.3);
        expect(await page.evaluate(() => clothGhost.playback.instance.ball[2])).toBeLessThan(0.2);
        expect(await page.evaluate(() => window.mostTouching)).toBeGreaterThan(30);
        await lift();
        await wait(0.5);
        expect(await page.evaluate(() => clothGhost.playback.instance.ball[1])).toBeLessThan(0.35);
      }
    });

    test('a stroke of any speed parts it, and Cut starts a slit in the middle', async ({
      page,
    }) => {
      const { stroke, wait, restart, press } = await visit(page);
      for (const seconds of [0.1, 3]) {
        const [, y] = await onScreen(page, [0, 1.75, 0]);
        const [beside] = await onScreen(page, [-2, 1.75, 0]);
        const { width } = await page.locator('#stage').boundingBox();
        await stroke([Math.max(4, beside), y], [width - 4, y + 10], seconds);
        await wait(2);
        const hem = (await particles(page)).slice(at(30, 0));
        expect(most(hem.map(([, height]) => height))).toBeLessThan(0.7);
        await restart();
      }

      await press(button(page, 'Cut'));
      await expect(page.locator('#hint')).toHaveText(/Draw a line/, { useInnerText: true });
      await stroke(await seen(page, at(12, 30)), await seen(page, at(22, 30)), 0.3);
      await wait(0.1);
      expect(await broken(page)).toBeGreaterThan(30);
    });

    test('loose cloth stays in the picture, and idle controls are disabled', async ({ page }) => {
      const { wait, press, setPanel } = await visit(page);
      const expectIdle = async (isIdle) => {
        const labels = ['Wind (m/s)', 'Wind direction', 'Draw the curtain'];
        const controls = [
          ...labels.map((label) => page.getByLabel(label)),
          button(page, 'Let go of the rings'),
        ];
        for (const control of controls) await expect(control).toBeEnabled({ enabled: !isIdle });
      };
      const expectToLandInView = async () => {
        await wait(4);
        const all = await particles(page);
        expect(
          await outOfView(
            page,
            range(61).map((each) => all[40 * each]),
          ),
        ).toEqual([]);
      };
      await setPanel(true);
      await expectIdle(false);
      await page.getByLabel('Wind (m/s)').fill('8');
      await wait(1.5);
      await press(button(page, 'Let go of the rings'));
      await expectIdle(true);
      await expectToLandInView();

      await page.getByLabel('Set-up').selectOption('drop on the ball');
      await page.waitForFunction(() => clothGhost.playback.instance.drop);
      await expectIdle(true);
      await expectToLandInView();
    });
  });
}
