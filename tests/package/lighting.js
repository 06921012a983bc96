// What the stills of lighting-scene.js must show.
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { mean, most, range } from '../support.js';

const FOREHEAD = { left: 185, top: 72, width: 45, height: 25 };
const FACE = { left: 150, top: 85, width: 100, height: 70 };
const SKIRT = { left: 130, top: 230, width: 140, height: 60 };

/** The RGBA bytes of a still. */
export async function stillOn(page, options) {
  // Vitest would rewrite an import in a function, so it goes as text.
  const url = await page.evaluate(
    `import('./lighting.js').then(({ still }) => still(${JSON.stringify(options)}))`,
  );
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')).data;
}

export async function checkLighting(page, hasSunLight) {
  /** Gives a reader of one channel of the pixels in a part of the still. */
  const still = async (options) => {
    const data = await stillOn(page, options);
    return ({ left, top, width, height }, channel = 0) =>
      range(width * height).map(
        (at) => data[4 * (400 * (top + Math.floor(at / width)) + left + (at % width)) + channel],
      );
  };

  // A lamp inside glows through, whether or not it casts shadows.
  expect(most((await still({}))(SKIRT))).toBe(0);
  for (const shadows of [false, true]) {
    const lantern = await still({ lamp: 2, shadows });
    expect(mean(lantern(FOREHEAD))).toBeGreaterThan(120);
    expect(mean(lantern(SKIRT))).toBeGreaterThan(30);
  }

  // Shadows fall in the folds, and leave no moiré on the sunlit head.
  const [plain, shaded] = [await still({ sun: 3 }), await still({ sun: 3, shadows: true })];
  const darkening = (part, picture = shaded) => {
    const after = picture(part);
    return plain(part).map((red, at) => red - after[at]);
  };
  expect(most(darkening(FOREHEAD))).toBeLessThan(3);
  expect(most(darkening(SKIRT))).toBeGreaterThan(20);

  const ink = (picture) => picture(FACE).filter((red) => red < 50).length;
  expect(ink(await still({ sun: 3, eyes: false }))).toBe(0);
  expect(ink(await still({ sun: 3, eyes: { size: 0.5 } })) / ink(plain)).toBeCloseTo(0.25, 1);
  expect((await still({ sun: 3, clonesMaterial: true }))(FACE)).toEqual(plain(FACE));
  const composed = await still({ sun: 3, composed: true });
  for (const channel of [0, 2]) {
    const darkest = (picture) => picture(FACE, channel).sort((a, b) => a - b)[100];
    expect(Math.abs(darkest(composed) - darkest(plain))).toBeLessThan(6);
  }

  // A sheet that is not square has the same eyes, and on black they have a pale outline.
  expect(ink(await still({ sun: 3, worn: 'Lambert' })) / ink(plain)).toBeCloseTo(1, 0);
  for (const worn of [undefined, 'Lambert']) {
    const pale = (await still({ sun: 3, dye: 0, worn }))(FACE).filter((red) => red > 150);
    expect(pale.length).toBeGreaterThan(0.3 * ink(plain));
  }

  // Light from behind comes through the cloth, but not through a wall first.
  const backlit = { sun: 3, shadows: true, backlit: true };
  expect(most((await still(backlit))(SKIRT))).toBeGreaterThan(30);
  expect(most((await still({ ...backlit, wall: true }))(SKIRT))).toBeLessThan(3);

  // Cascades light it as one plain light does: with its eyes, no moiré, and as much from behind.
  const fromBehind = mean((await still(backlit))(SKIRT));
  for (const type of hasSunLight ? ['csm', 'sun'] : ['csm']) {
    const cascaded = await still({ sun: 3, shadows: true, type });
    expect(ink(cascaded) / ink(plain)).toBeCloseTo(1, 1);
    expect(most(darkening(FOREHEAD, cascaded))).toBeLessThan(3);
    expect(mean((await still({ ...backlit, type }))(SKIRT)) / fromBehind).toBeCloseTo(1, 1);
    expect(most((await still({ ...backlit, type, wall: true }))(SKIRT))).toBeLessThan(3);
  }
  expect(ink(await still({ sun: 3, worn: 'Standard', type: 'csm' })) / ink(plain)).toBeCloseTo(
    1,
    0,
  );

  const glowing = await still({ eyes: { color: 'lime', glow: true } });
  expect(glowing(FACE, 1).filter((green) => green > 200).length).toBeGreaterThan(0.8 * ink(plain));
}
