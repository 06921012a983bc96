// `dragCloth` on someone else's page, under a real mouse.
import { expect } from 'vitest';

/** A hanging square that fills the middle half of a 400 by 300 canvas. */
export const DRAGGING_PAGE = `<body style="margin: 0"><canvas width="400" height="300"></canvas>
<script type="module">
  import { createWorld } from 'cloth-ghost';
  import { ClothMesh, dragCloth } from 'cloth-ghost/three';
  import { OrthographicCamera, PlaneGeometry } from 'three';

  const world = await createWorld({ floor: null });
  const cloth = new ClothMesh(world, new PlaneGeometry(1, 1, 8, 8), { pins: ({ y }) => y > 0.49, damping: 4 });
  const camera = new OrthographicCamera(-1, 1, 0.75, -0.75).translateZ(3);
  camera.updateMatrixWorld();
  const canvas = document.querySelector('canvas');
  let otherPresses = 0;
  canvas.addEventListener('pointerdown', () => otherPresses++);
  window.stopDragging = dragCloth(camera, canvas, [cloth]);
  window.after = (ticks) => {
    world.step(ticks);
    return { height: cloth.body.particles()[3 * 67 + 1], otherPresses };
  };
</script>`;

export async function checkDragging(page) {
  await page.waitForFunction(() => window.after, null, { polling: 20 });
  const after = (ticks) => page.evaluate((count) => window.after(count), ticks);
  const drag = async (from, to, steps) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps });
    const held = await after(60);
    await page.mouse.up();
    return held;
  };
  for (const steps of [1, 30]) {
    expect(await drag([201, 224], [201, 144], steps)).toEqual({
      height: expect.closeTo(0.025, 1),
      otherPresses: 0,
    });
    expect((await after(400)).height).toBeCloseTo(-0.375, 1);
  }
  expect((await drag([20, 224], [201, 144], 3)).otherPresses).toBe(1);
  await page.evaluate(() => window.stopDragging());
  expect(await drag([201, 224], [201, 144], 3)).toEqual({
    height: expect.closeTo(-0.375, 1),
    otherPresses: 2,
  });
}
