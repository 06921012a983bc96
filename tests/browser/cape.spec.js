import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { BoxGeometry, PlaneGeometry } from 'three';
import { least, mean, most } from '../support.js';
import { compress } from './compressed-glb.js';
import { glbOf } from './glb.js';
import { drop, onScreen, snapshot, test } from './page.js';
import { button, SCREENS, visit } from './visitor.js';

const RUNNER = readFileSync(new URL('../../web/demo/cape/runner.glb', import.meta.url));
const statue = (extras) =>
  glbOf(
    [
      {
        name: 'plinth',
        geometry: new BoxGeometry(30, 10, 20, 4, 2, 4).translate(500, 40, 0),
        attributes: { _BATCHID: () => 1 },
      },
      { name: 'landscape', geometry: new PlaneGeometry(30, 40, 8, 8).translate(500, 65, 0) },
    ],
    extras,
  );

test.use({ pageFile: 'cape.html' });

const status = (page) => page.getByRole('status');
async function open(page, name, bytes) {
  await drop(page, name, bytes);
  await expect(status(page)).toContainText(`Opened ${name}`);
}
const heights = (page) =>
  page.evaluate(() => {
    const [cloth] = clothGhost.playback.instance.cloths;
    return cloth && [...cloth.body.particles().filter((_, index) => index % 3 === 1)];
  });
const character = (page, read) =>
  page.evaluate(`(${read})(clothGhost.playback.instance.character)`);

for (const [screen, device] of Object.entries(SCREENS)) {
  test.describe(`on ${screen}`, () => {
    test.use(device);

    test('a model opens whole, on the floor, and a drag turns it', async ({ page }) => {
      const { stroke, wait, press, setPanel, restart } = await visit(page);
      await setPanel(true);
      const chooser = page.waitForEvent('filechooser');
      await press(button(page, 'Open a .glb'));
      await (await chooser).setFiles({
        name: 'statue.glb',
        mimeType: 'model/gltf-binary',
        buffer: statue(),
      });
      await expect(page.getByLabel('Mesh as cloth')).toBeInViewport();
      await wait(0.2);
      expect(await heights(page)).toBeUndefined();
      const foot = await character(page, (model) => {
        const plinth = model.getObjectByName('plinth');
        return plinth.localToWorld(plinth.geometry.boundingBox.min.clone()).y;
      });
      expect(foot).toBeCloseTo(0, 4);
      await expect(page.getByLabel('Pace')).toBeDisabled();
      await expect(button(page, 'Teleport')).toBeDisabled();

      const [x, y] = await onScreen(page, [0, 0.2, 1.5]);
      for (const [seconds, turns] of [
        [0.05, 1],
        [1.5, 2],
      ]) {
        await stroke([x - 50, y], [x + 50, y], seconds);
        expect(await character(page, ({ rotation }) => rotation.y)).toBeCloseTo(1.2 * turns, 1);
      }
      await restart();
      await expect(page.getByLabel('Mesh as cloth')).toHaveCount(0);
      await expect(page.getByLabel('Pace')).toBeEnabled();
    });
  });
}

test('painted pins make their mesh cloth, and the mesh and the pins can be changed', async ({
  page,
}) => {
  const { wait } = await visit(page);
  await open(page, 'mine.glb', RUNNER);
  await wait(0.5);
  expect(most(await heights(page))).toBeGreaterThan(1.2);
  await page.getByLabel('Pins', { exact: true }).selectOption('none');
  await wait(1.4);
  expect(most(await heights(page))).toBeLessThan(0.9);

  await page.getByLabel('Wireframe').check();
  const wireframes = () =>
    character(page, (model) =>
      model
        .getObjectsByProperty('isMesh', true)
        .filter((mesh) => mesh.visible && mesh.material.wireframe)
        .map(({ name }) => name),
    );
  for (const [choice, expected] of [
    ['1: body', ['body']],
    ['2: cape', ['cape']],
    ['none', []],
  ]) {
    await page.getByLabel('Mesh as cloth').selectOption(choice);
    await wait(0);
    expect(await wireframes()).toEqual(expected);
  }
});

test('a character gets colliders that can be shown, and a choice of animation', async ({
  page,
}) => {
  const { wait } = await visit(page);
  await open(page, 'mine.glb', RUNNER);
  const colliders = () =>
    page.evaluate(() => clothGhost.playback.instance.world.engine.colliders.size);
  expect(await colliders()).toBeGreaterThan(10);
  const plain = await wait(0).then(() => snapshot(page));
  await page.getByLabel('Colliders and pins').check();
  expect(await wait(0).then(() => snapshot(page))).not.toBe(plain);

  const knee = () => character(page, (model) => model.getObjectByName('shinLeft').rotation.x);
  await expect(page.getByLabel('Animation').locator('option')).toHaveText(['none', '1: run']);
  await page.getByLabel('Animation').selectOption('none');
  await wait(0.1);
  expect(await knee()).toBeCloseTo(0, 5);
  await page.getByLabel('Animation').selectOption('1: run');
  await wait(0.1);
  expect(await knee()).toBeGreaterThan(0.1);
  await open(page, 'statue.glb', statue());
  expect(await colliders()).toBe(1); // the flagpole
});

test('a mesh that is named as a cape hangs from its top edge', async ({ page }) => {
  const geometry = new PlaneGeometry(1, 1, 4, 4);
  await open(
    page,
    'hero.glb',
    glbOf(['Hero_Body', 'heroCape01'].map((name) => ({ name, geometry }))),
  );
  await expect(page.getByLabel('Mesh as cloth')).toHaveValue('2: heroCape01');
  await expect(page.getByLabel('Pins', { exact: true })).toHaveValue('top edge');
});

for (const kind of ['Draco', 'meshopt', 'KTX2']) {
  test(`a model that is compressed with ${kind} opens`, async ({ page }) => {
    const { wait } = await visit(page);
    await open(page, 'small.glb', await compress(RUNNER, kind));
    await wait(0.2);
    expect(most(await heights(page))).toBeGreaterThan(1.2);
    const { data } = PNG.sync.read(Buffer.from((await snapshot(page)).split(',')[1], 'base64'));
    const green = data.filter(
      (red, at) => at % 4 === 0 && red < 60 && data[at + 1] > 170 && data[at + 2] < 60,
    );
    expect(green.length > 100).toBe(kind === 'KTX2');
  });
}

test('a level plane hangs from an edge, and an unrelated attribute is no choice of pins', async ({
  page,
}) => {
  const { wait } = await visit(page);
  const geometry = new PlaneGeometry(1, 1, 12, 12).rotateX(-Math.PI / 2);
  const attributes = { _BATCHID: (vertex) => vertex % 5, _SEEN: () => 1 };
  await open(page, 'plane.glb', glbOf([{ name: 'plane', geometry, attributes }]));
  await page.getByLabel('Mesh as cloth').selectOption('1: plane');
  await expect(page.getByLabel('Pins', { exact: true }).locator('option')).toHaveText([
    'back edge',
    'left edge',
    'right edge',
    'front edge',
    'none',
  ]);
  await wait(2);
  const hanging = await heights(page);
  expect(hanging.filter((y) => Math.abs(y - 1.4) < 1e-4)).toHaveLength(13);
  expect(least(hanging)).toBeLessThan(0.8);
});

test("a model's own lights do not light the stage", async ({ page }) => {
  const { wait } = await visit(page);
  const brightness = async (name, extras) => {
    await open(page, name, statue(extras));
    await wait(0);
    await page.evaluate(() => clothGhost.view.reframe());
    return mean([
      ...PNG.sync.read(Buffer.from((await snapshot(page)).split(',')[1], 'base64')).data,
    ]);
  };
  const lit = {
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'directional', intensity: 700 }] } },
    nodes: [{ extensions: { KHR_lights_punctual: { light: 0 } } }],
  };
  expect(await brightness('lit.glb', lit)).toBeCloseTo(await brightness('plain.glb'), 0);
});

test('a file that cannot be used gets a plain message, and the page stays as it was', async ({
  page,
}) => {
  await button(page, 'Record').click();
  await expect(button(page, 'Save route')).toBeVisible();
  const line = new PlaneGeometry(1, 0, 4, 4);
  for (const [name, bytes, reason] of [
    ['<i>bad</i>.glb', 'not a model', 'It is not a binary glTF file.'],
    ['empty.glb', '', 'It is not a binary glTF file.'],
    ['shirt.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n', 'It is not a binary glTF file.'],
    ['scene.gltf', '{"asset": {"version": "2.0"}}', 'It is not a binary glTF file.'],
    ['half.glb', statue().subarray(0, 900), 'It is cut short.'],
    ['stub.glb', 'glTF', 'It is cut short.'],
    ['noise.glb', statue().fill(7, 40, 80), 'It is damaged'],
    ['line.glb', glbOf([{ name: 'line', geometry: line }]), 'It has no surface'],
  ]) {
    await drop(page, name, bytes);
    await expect(status(page)).toContainText(`Could not open ${name}: ${reason}`);
  }
  await expect(button(page, 'Save route')).toBeVisible();
  expect(await character(page, (each) => Boolean(each.getObjectByName('hips')))).toBe(true);
  await expect(page.locator('#tuning')).toBeHidden();
});
