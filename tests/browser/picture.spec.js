import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { mean, PINNED } from '../support.js';
import { openCaptured, snapshot, test, waitTicks } from './page.js';
import { blank } from './warm-pages.js';

/** The x and y of each pixel whose red and blue pass `accept`. */
function pixelsWhere(dataUrl, accept) {
  const { data, width } = PNG.sync.read(Buffer.from(dataUrl.split(',')[1], 'base64'));
  const found = [];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (accept(data[4 * pixel], data[4 * pixel + 2]))
      found.push([pixel % width, Math.floor(pixel / width)]);
  }
  return found;
}

/** Teal paint in the shade has as little red as ink, but more blue. */
const isInk = (red, blue) => red < 30 && blue < 45;
/** Pale wood is as red as cotton, but less blue. */
const isCloth = (red, blue) => red > 205 && blue > red - 20;
const extent = (pixels, axis) => {
  const values = pixels.map((pixel) => pixel[axis]).sort((a, b) => a - b);
  return { from: values[0], to: values.at(-1), size: values.at(-1) - values[0] };
};

/** Draws the default route, with changes, at a tick, as the capture tools do. */
async function still(page, changes, tick, closeUp = false) {
  if (page.url() === 'about:blank') await openCaptured(page);
  return page.evaluate(
    async ([route, lastTick, close]) => {
      await clothGhostCapture.load(route);
      const samples = clothGhostCapture.runTo(lastTick);
      if (close) clothGhostCapture.closeUp();
      return { picture: clothGhostCapture.picture(1), hash: samples.at(-1)?.hash };
    },
    [{ ...ghostDefinition.defaultRoute, ...changes }, tick, closeUp],
  );
}

blank('Chromium reaches the hash of the native build, with the back turned', async ({ page }) => {
  const { picture, hash } = await still(page, {}, 540);
  expect(hash).toBe(PINNED['ghost-scene']);
  expect(pixelsWhere(picture, isCloth).length).toBeGreaterThan(3000);
  expect(pixelsWhere(picture, isInk)).toEqual([]);
});

blank('the eyes are upright ovals with a glint and a one-pixel edge', async ({ page }) => {
  const { picture } = await still(page, {}, 0, true);
  const left = pixelsWhere(picture, isInk).filter(([x]) => x < 240);
  const [across, down] = [extent(left, 0), extent(left, 1)];
  expect(down.size / across.size).toBeGreaterThan(1.25);
  expect(left.length / (across.size * down.size)).toBeCloseTo(Math.PI / 4, 1);

  const inEye = ([x, y]) =>
    x > across.from - 3 && x < across.to + 3 && y > down.from - 3 && y < down.to + 3;
  const amidInk = ([x, y]) =>
    [-1, 1].every((side) => left.some(([inkX, inkY]) => inkY === y && side * (inkX - x) > 0));
  expect(pixelsWhere(picture, isCloth).filter(inEye).filter(amidInk).length).toBeGreaterThan(20);
  const blended = pixelsWhere(picture, (red) => red > 45 && red < 170).filter(inEye).length;
  const perimeter = (Math.PI * (across.size + down.size)) / 2;
  expect(blended).toBeGreaterThan(0.3 * perimeter);
  expect(blended).toBeLessThan(1.2 * perimeter);
});

blank('faceAngle slides the face round, and it paints whole across the seam', async ({ page }) => {
  const ink = async (changes, tick) =>
    pixelsWhere((await still(page, changes, tick)).picture, isInk);
  const front = await ink({}, 0);
  expect(extent(await ink({ settings: { faceAngle: 0.6 } }, 0), 0).from).toBeGreaterThan(240);
  const turnedAway = {
    settings: { faceAngle: Math.PI },
    events: [{ t: 0, steer: [-0.05, -0.05] }],
  };
  expect((await ink(turnedAway, 50)).length / front.length).toBeGreaterThan(0.8);
});

blank('the weave shows close up, and has faded out before it could shimmer', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 900 });
  const grain = async (closeUp, [left, top]) => {
    const { picture } = await still(page, {}, 0, closeUp);
    const { data } = PNG.sync.read(Buffer.from(picture.split(',')[1], 'base64'));
    const red = (x, y) => data[4 * (900 * y + x)];
    const bends = Array.from({ length: 900 }, (_, index) => {
      const [x, y] = [left + (index % 30), top + Math.floor(index / 30)];
      return Math.abs(red(x - 1, y) + red(x + 1, y) - 2 * red(x, y));
    });
    return mean(bends);
  };
  expect(await grain(false, [435, 300])).toBeLessThan(0.8);
  expect(await grain(true, [435, 600])).toBeGreaterThan(1.6);
});

for (const [width, height] of [
  [640, 300],
  [280, 620],
]) {
  test(`at ${width}×${height} the ghost is a third of the height, and stays in view`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height });
    const atRest = pixelsWhere(await snapshot(page), isCloth);
    expect(extent(atRest, 1).size / height).toBeGreaterThan(1 / 3);
    await page.keyboard.down('KeyD');
    await waitTicks(page, 120);
    const moving = extent(pixelsWhere(await snapshot(page), isCloth), 0);
    expect(moving.from).toBeGreaterThan(0);
    expect(moving.to).toBeLessThan(width - 1);
  });
}

test("three.js draws the module's own memory, also after it grows", async ({ page }) => {
  const shared = () =>
    page.evaluate(() => {
      const { attributes, index } = clothGhost.view.ghostMesh.geometry;
      const { buffer } = clothGhost.playback.world.memory;
      return [attributes.position, attributes.normal, attributes.uv, index].map(
        ({ array }) => array.length > 0 && array.buffer === buffer,
      );
    });
  expect(await shared()).toEqual([true, true, true, true]);
  const grew = await page.evaluate(() => {
    const { world } = clothGhost.playback;
    const before = world.memory.buffer;
    world.addSheet({ columns: 256, rows: 256 }).dispose();
    return before.byteLength === 0;
  });
  expect(grew).toBe(true);
  await waitTicks(page, 10);
  expect(await shared()).toEqual([true, true, true, true]);
  expect(pixelsWhere(await snapshot(page), isCloth).length).toBeGreaterThan(3000);
});

for (const [missing, script] of [
  ['WebGL 2', 'HTMLCanvasElement.prototype.getContext = () => null'],
  ['WebAssembly with SIMD', 'WebAssembly.validate = () => false'],
  ['WebAssembly', 'delete window.WebAssembly'],
]) {
  blank(`without ${missing}, the page says so`, async ({ page }) => {
    await page.addInitScript(script);
    await page.goto(process.env.PAGE_URL);
    await expect(page.getByRole('alert')).toContainText(`needs ${missing}`);
    await expect(page.locator('#hint')).toBeHidden();
  });
}
