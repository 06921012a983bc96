import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { AnimationClip, BoxGeometry, PlaneGeometry, QuaternionKeyframeTrack } from 'three';
import { exportGlb } from '../../scripts/runner/export-glb.js';
import { least, mean, most, points, range } from '../support.js';
import { compress } from './compressed-glb.js';
import { glbOf } from './glb.js';
import { ball, capedStatue, laidTable, part, RUNNER, travellingRunner } from './models.js';
import { drop, onScreen, snapshot, test, waitTicks } from './page.js';
import { button, outOfView, SCREENS, visit } from './visitor.js';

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
/** The cloth's particles, in the model's own axes. */
const particles = (page) =>
  page.evaluate(() => {
    const { cape, rotation, position } = clothGhost.playback.instance.character;
    const undo = rotation.clone().set(0, -rotation.y, 0);
    return Array.from({ length: cape?.body.pointCount ?? 0 }, (_, index) =>
      position.clone().fromArray(cape.body.pointAt(index)).applyEuler(undo).toArray(),
    );
  });
const inWorld = async (page) => points(await character(page, ({ cape }) => cape.body.particles()));
const heights = async (page) => (await particles(page)).map(([, y]) => y);
const pixels = async (page) =>
  PNG.sync.read(Buffer.from((await snapshot(page)).split(',')[1], 'base64'));
const options = (page, label) => page.getByLabel(label, { exact: true }).locator('option');
const character = (page, read) =>
  page.evaluate(`(${read})(clothGhost.playback.instance.character)`);
const particleCount = (page) => character(page, ({ cape }) => cape.body.metrics().particles);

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
      expect(await heights(page)).toEqual([]);
      const foot = await character(page, (model) => {
        const plinth = model.getObjectByName('plinth');
        return plinth.localToWorld(plinth.geometry.boundingBox.min.clone()).y;
      });
      expect(foot).toBeCloseTo(0, 4);
      await expect(page.getByLabel('Pace')).toBeDisabled();
      await expect(button(page, 'Teleport')).toBeDisabled();

      const [x, y] = await onScreen(page, [0, 0.2, 0]);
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

    test('loose cloth in a gale comes to rest in the picture', async ({ page }) => {
      const { wait } = await visit(page);
      await open(page, 'statue.glb', await capedStatue({ cells: 8 }));
      await page.getByLabel('Wind').fill('10');
      await page.getByLabel('Pins', { exact: true }).selectOption('none');
      await wait(8);
      const cloth = await inWorld(page);
      const distances = cloth.map(([x, , z]) => Math.hypot(x, z));
      expect(least(distances)).toBeGreaterThan(0.5);
      expect(most(distances)).toBeLessThan(4);
      expect(await outOfView(page, [...cloth, [0, 0, 0], [0, 1.8, 0]])).toEqual([]);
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
    ['skirt', ['skirt']],
    ['cape', ['cape']],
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
  await expect(page.getByLabel('Animation').locator('option')).toHaveText(['none', 'run', 'stand']);
  await page.getByLabel('Animation').selectOption('none');
  await wait(0.1);
  expect(await knee()).toBeCloseTo(0, 5);
  await page.getByLabel('Animation').selectOption('run');
  await wait(0.1);
  expect(await knee()).toBeGreaterThan(0.1);
  await open(page, 'statue.glb', statue());
  expect(await colliders()).toBe(2);
});

test('a mesh that is named as a cape hangs from its top edge', async ({ page }) => {
  const geometry = new PlaneGeometry(1, 1, 4, 4);
  await open(
    page,
    'hero.glb',
    glbOf(['Hero_Body', 'heroCape01'].map((name) => ({ name, geometry }))),
  );
  await expect(page.getByLabel('Mesh as cloth')).toHaveValue('heroCape01');
  await expect(page.getByLabel('Pins', { exact: true })).toHaveValue('top edge');
});

for (const kind of ['Draco', 'meshopt', 'KTX2']) {
  test(`a model that is compressed with ${kind} opens`, async ({ page }) => {
    const { wait } = await visit(page);
    await open(page, 'small.glb', await compress(RUNNER, kind));
    await wait(0.2);
    expect(most(await heights(page))).toBeGreaterThan(1.2);
    const { data } = await pixels(page);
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
  await page.getByLabel('Mesh as cloth').selectOption('plane');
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
    return mean([...(await pixels(page)).data]);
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
    ['noise.glb', statue().fill(7, 40, 80), 'It is damaged: its list of contents'],
    ['old.glb', statue().fill(1, 4, 5), 'It is glTF 1.'],
    ['apart.glb', statue({ buffers: [{ uri: 'a.bin', byteLength: 9 }] }), 'It needs a.bin beside'],
    ['line.glb', glbOf([{ name: 'line', geometry: line }]), 'It has no surface'],
  ]) {
    await drop(page, name, bytes);
    await expect(status(page)).toContainText(`Could not open ${name}: ${reason}`);
  }
  await expect(button(page, 'Save route')).toBeVisible();
  expect(await character(page, (each) => Boolean(each.getObjectByName('hips')))).toBe(true);
  await expect(page.locator('#tuning')).toBeHidden();
});

test('a file that is overwritten in part says what is damaged, and the model stays', async ({
  page,
}) => {
  await visit(page);
  await open(page, 'table.glb', await laidTable());
  const json = JSON.parse(RUNNER.subarray(20, 20 + RUNNER.readUInt32LE(12)));
  const rangeOf = (accessor) => {
    const { byteOffset, byteLength } = json.bufferViews[json.accessors[accessor].bufferView];
    const start = 28 + RUNNER.readUInt32LE(12) + byteOffset;
    return [start, start + byteLength];
  };
  const [{ attributes, indices }] = json.meshes[1].primitives;
  const { input, output } = json.animations[0].samplers[1];
  for (const [index, [bytes, damaged]] of [
    [[RUNNER.length >> 1], 'the '],
    [rangeOf(indices), 'the triangles of the mesh "cape"'],
    [rangeOf(attributes.POSITION), 'the vertices of the mesh "cape"'],
    [rangeOf(json.skins[0].inverseBindMatrices), 'the bones of the mesh "body"'],
    [rangeOf(input), 'the animation "run"'],
    [rangeOf(output), 'the animation "run"'],
  ].entries()) {
    for (const byte of [0, 0x41, 0xff]) {
      const name = `${index}-${byte}.glb`;
      await drop(page, name, Buffer.from(RUNNER).fill(byte, ...bytes));
      await expect(status(page)).toContainText(`Could not open ${name}: It is damaged: ${damaged}`);
    }
  }
  await expect(options(page, 'Mesh as cloth')).toContainText(['tablecloth']);
  expect(await character(page, (model) => Boolean(model.getObjectByName('table')))).toBe(true);
});

test('a texture that cannot be decoded counts as damage', async ({ page }) => {
  await page.evaluate(() => (console.error = () => {})); // the loader logs it too
  const textures = {
    images: [{ bufferView: 0, mimeType: 'image/png' }],
    textures: [{ source: 0 }],
  };
  await drop(page, 'skin.glb', statue(textures));
  await expect(status(page)).toContainText('Could not open skin.glb: It is damaged: a texture');
});

test('typing in the Animation list chooses by name, and keeps the model', async ({ page }) => {
  await open(page, 'mine.glb', RUNNER);
  const list = page.getByLabel('Animation');
  await list.selectOption('none');
  await list.focus();
  await page.keyboard.press('r');
  await expect(list).toHaveValue('run');
  await waitTicks(page, 10);
  expect(await character(page, ({ clip }) => clip?.name)).toBe('run');
});

test('an edge is found in the saved pose, however the animation tilts the mesh', async ({
  page,
}) => {
  await visit(page);
  const cape = part('cape', new PlaneGeometry(1, 1, 6, 6));
  const tilt = new QuaternionKeyframeTrack('cape.quaternion', [0], [0, 0, 0.28, 0.96]);
  await open(page, 'tilted.glb', await exportGlb(cape, [new AnimationClip('run', 0, [tilt])]));
  const pins = await character(page, ({ cape: { body } }) =>
    [...Array(body.pointCount).keys()].filter((vertex) => body.isPinned(vertex)),
  );
  expect(pins).toEqual(range(7));
});

test('a body is not offered as cloth, and a model of solids says so', async ({ page }) => {
  await open(page, 'mine.glb', RUNNER);
  await expect(options(page, 'Mesh as cloth')).toHaveText(['none', 'cape', 'skirt']);
  await open(page, 'ball.glb', await ball({}));
  await expect(status(page)).toContainText('Nothing in it can be cloth');
  await expect(page.getByLabel('Mesh as cloth')).toBeDisabled();
});

test('a cape of two materials is one cloth, which opens in view and lies on its statue', async ({
  page,
}) => {
  const { wait } = await visit(page);
  await open(page, 'statue.glb', await capedStatue());
  await expect(options(page, 'Mesh as cloth')).toHaveText(['none', 'cape']);
  await wait(0.5);
  expect(mean((await inWorld(page)).map(([, , z]) => z))).toBeGreaterThan(0.1); // towards the camera
  expect(await character(page, ({ cape }) => cape.material.length)).toBe(2);

  // Half a turn puts the wind behind the cape.
  await character(page, (model) => (model.rotation.y += Math.PI));
  await page.getByLabel('Wind').fill('6');
  await wait(2);
  const axis = await character(page, (model) =>
    model.worldToLocal(model.getObjectByName('figure').getWorldPosition(model.position.clone())),
  );
  const cloth = await particles(page);
  expect(await particleCount(page)).toBe(17 * 17);
  const gaps = cloth.map(([x, , z]) => Math.hypot(x - axis.x, z - axis.z) - 0.25);
  expect(least(gaps)).toBeGreaterThan(-0.005);
  expect(gaps.filter((gap) => gap < 0.02).length).toBeGreaterThan(40);
});

test('a tablecloth lies on its table', async ({ page }) => {
  const { wait } = await visit(page);
  await open(page, 'table.glb', await laidTable());
  await expect(page.getByLabel('Mesh as cloth')).toHaveValue('tablecloth');
  await expect(page.getByLabel('Pins', { exact: true })).toHaveValue('none');
  const start = await particles(page);
  await wait(6);
  const cloth = await particles(page);
  const onTop = cloth.filter((_, vertex) => Math.hypot(start[vertex][0], start[vertex][2]) < 0.5);
  expect(onTop.length).toBeGreaterThan(200);
  expect(least(onTop.map(([, y]) => y))).toBeGreaterThan(0.8);
  expect(least(cloth.map(([, y]) => y))).toBeLessThan(0.6);
});

test('a fine mesh is carried by a coarser cloth, which is let go when it is replaced', async ({
  page,
}) => {
  const { wait, drag, lift } = await visit(page);
  await open(page, 'fine.glb', await capedStatue({ cells: 120 }));
  await wait(0.2);
  const count = await particleCount(page);
  expect(count).toBeGreaterThan(500);
  expect(count).toBeLessThan(2000);

  const held = () => character(page, ({ cape }) => cape.body.pointAt(121 * 100 + 60));
  const before = await held();
  const [x, y] = await onScreen(page, before);
  await drag([x, y], [x + 30, y - 60], 0.4);
  expect((await held())[1]).toBeGreaterThan(before[1] + 0.3);
  await open(page, 'table.glb', await laidTable());
  await page.mouse.move(x, y - 100);
  await wait(0.3);
  await lift();
  expect(most(await heights(page))).toBeLessThan(0.9);
});

test('metal has a room to reflect, even after the context is lost', async ({ page }) => {
  // No frame may run before the first that is really drawn, because that one renders the room.
  await visit(page);
  await open(page, 'ball.glb', await ball({ metalness: 1, roughness: 0.2 }));
  const brightness = async () => {
    const { data, width } = await pixels(page);
    const [x, y] = (await onScreen(page, [0, 0.6, 0.8])).map(Math.round);
    return data[4 * (y * width + x)];
  };
  expect(await brightness()).toBeGreaterThan(90);
  await page.evaluate(async () => {
    const { renderer } = clothGhost.view;
    const next = (type) =>
      new Promise((resolve) =>
        renderer.domElement.addEventListener(type, () => setTimeout(resolve)),
      );
    renderer.forceContextLoss();
    await next('webglcontextlost');
    renderer.forceContextRestore();
    await next('webglcontextrestored');
  });
  expect(await brightness()).toBeGreaterThan(90);
});

for (const [path, aheadAt, headwind] of [
  ['straight on', (fraction) => 3 * fraction, true],
  ['out and back', (fraction) => 3 * Math.sin(Math.PI * fraction), false],
]) {
  test(`a run with root motion ${path} stays in the picture`, async ({ page }) => {
    const { wait } = await visit(page);
    await page.getByRole('button', { name: 'Tune' }).click();
    await page.getByLabel('Wind').fill('0');
    await open(page, 'run.glb', await travellingRunner(aheadAt));
    const heads = [];
    for (let look = 0; look < 12; look++) {
      await wait(0.15);
      const head = await character(page, (model) =>
        model.getObjectByName('head').getWorldPosition(model.position.clone()).toArray(),
      );
      expect(await outOfView(page, [head])).toEqual([]);
      heads.push(head);
    }
    if (!headwind) return;
    expect(most(heads.map(([x, , z]) => Math.hypot(x, z)))).toBeLessThan(0.5);
    // The cape streams as it would behind a runner who covered that ground.
    expect(least(await heights(page))).toBeGreaterThan(0.8);
  });
}
