// The pages survive lost contexts, hidden tabs and resizing, and upload only what moved.
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { sceneNamed } from '../../web/demo/scenes.js';
import { WATCH_GPU } from '../bench/gpu-watch.js';
import { mean, most, PINNED, range } from '../support.js';
import { openCaptured, snapshot, test, waitTicks } from './page.js';
import { blank } from './warm-pages.js';

const pixelsOf = (url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')).data;
const difference = (a, b) => {
  const other = pixelsOf(b);
  return mean([...pixelsOf(a)].map((value, index) => Math.abs(value - other[index])));
};

const loseAndRestoreContext = (page) =>
  page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const event = (name) =>
      new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve, 100)));
    control.loseContext();
    await event('webglcontextlost');
    const ticks = () => window.clothGhost?.playback.ticks;
    const before = ticks();
    while (window.clothGhost && ticks() === before) await new Promise(requestAnimationFrame);
    control.restoreContext();
    await event('webglcontextrestored');
  });

for (const [name, file] of Object.entries({
  ghost: '',
  playground: '',
  silk: 'silk.html',
  rope: 'rope.html',
  cape: 'cape.html',
})) {
  blank(
    `${name}: the hash is Node's, only what moved is uploaded, and a lost context comes back`,
    async ({ page }) => {
      await page.setViewportSize({ width: 240, height: 180 });
      await page.addInitScript(WATCH_GPU);
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await openCaptured(page, file);
      expect(requests.some((url) => url.includes('rapier'))).toBe(name === 'rope');
      const route = sceneNamed(name).defaultRoute;
      const frameAt = (tick) =>
        page.evaluate(
          (goal) => ({
            hash: clothGhostCapture.runTo(goal).at(-1).hash,
            picture: clothGhostCapture.picture(1),
            ...takeGpuCounts(),
          }),
          tick,
        );
      await page.evaluate((whole) => clothGhostCapture.load(whole), route);
      await frameAt(60 * route.duration - 1);
      const frame = await frameAt(60 * route.duration);
      expect(frame.hash).toBe(PINNED[`${name}-scene`]);
      // Positions and normals for each body, and the ghost's folds or the matrices of what is instanced.
      expect(frame).toMatchObject({
        uploads: { ghost: 3, playground: 26, silk: 3, rope: 22, cape: 6 }[name],
        repeatedUploads: 0,
      });

      await loseAndRestoreContext(page);
      expect(
        difference(await page.evaluate(() => clothGhostCapture.picture(1)), frame.picture),
      ).toBeLessThan(0.05);
    },
  );
}

blank('ten kilometres out, the picture is as it is near the start', async ({ page }) => {
  await openCaptured(page, '', process.env.DEV_URL);
  const pictureAt = (metres) =>
    page.evaluate(
      async ([route, x]) => {
        const { ghostDefinition: scene } = await import('/ghost/definition.ts');
        window.populate ??= scene.populate;
        scene.populate = (...parts) => {
          const ghost = populate(...parts);
          ghost.place([x, ghost.position[1], x]);
          return ghost;
        };
        await clothGhostCapture.load(route);
        clothGhostCapture.runTo(110);
        return clothGhostCapture.picture(1);
      },
      [ghostDefinition.defaultRoute, metres],
    );
  expect(difference(await pictureAt(10_000), await pictureAt(50))).toBeLessThan(0.01);
});

test('it lives through a lost context, a hidden tab, no size, a turned phone and a new pixel ratio', async ({
  page,
}) => {
  await loseAndRestoreContext(page);

  const counts = () =>
    page.evaluate(() => [clothGhost.playback.ticks, clothGhost.view.renderer.info.render.frame]);
  const setHidden = (value) =>
    page.evaluate(
      (hidden) =>
        void Object.defineProperty(document, 'hidden', { value: hidden, configurable: true }),
      value,
    );
  await setHidden(true);
  const before = await counts();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });
  expect(await counts()).toEqual(before);
  await setHidden(false);

  const setDisplay = (display) =>
    page.evaluate(
      (value) => Object.assign(document.querySelector('#stage').style, { display: value }).display,
      display,
    );
  await setDisplay('none');
  await waitTicks(page, 10);
  await setDisplay('');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setDeviceMetricsOverride', {
    width: 150,
    height: 260,
    deviceScaleFactor: 2,
    mobile: true,
  });
  await waitTicks(page, 10);
  const picture = await snapshot(page);
  const { width, height, data } = PNG.sync.read(Buffer.from(picture.split(',')[1], 'base64'));
  expect([width, height]).toEqual([300, 520]);
  const middle = range(60).map((x) => data[4 * (260 * 300 + 120 + x)]);
  expect(most(middle)).toBeGreaterThan(190); // cloth, between its folds
});
