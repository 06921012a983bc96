// Films as Chromium decodes them. Each frame has straight RGBA `data`.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { ensureChromium, SOFTWARE_ARGUMENTS } from '../../scripts/lib/chromium.js';
import { mean } from '../support.js';

async function inPage({ bytes, seconds }) {
  const data = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
  const pixelsOf = (source, width, height) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(source, 0, 0);
    const pixels = context.getImageData(0, 0, width, height).data;
    return btoa(Array.from(pixels, (value) => String.fromCharCode(value)).join(''));
  };
  if (seconds !== undefined) {
    const video = document.createElement('video');
    const shown = new Promise((resolve, reject) => {
      video.requestVideoFrameCallback(resolve);
      video.onerror = () => reject(new Error(video.error.message));
    });
    video.src = `${URL.createObjectURL(new Blob([data]))}#t=${seconds}`;
    await shown;
    return { frames: [{ data: pixelsOf(video, video.videoWidth, video.videoHeight) }] };
  }
  const decoder = new ImageDecoder({ data, type: 'image/webp' });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
  const frames = [];
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const pixels = pixelsOf(image, image.displayWidth, image.displayHeight);
    frames.push({ data: pixels, endMilliseconds: (image.timestamp + image.duration) / 1000 });
  }
  return { frames, repetitionCount };
}

/** Gives every frame of a WebP or, with `seconds`, a video's frame at that time. */
export async function decodeInChromium(path, seconds) {
  const browser = await chromium.launch({ ...(await ensureChromium()), args: SOFTWARE_ARGUMENTS });
  try {
    const page = await browser.newPage();
    await page.goto(new URL('.', pathToFileURL(path)).href); // ImageDecoder needs a secure context
    const film = await page.evaluate(inPage, { bytes: readFileSync(path, 'base64'), seconds });
    for (const frame of film.frames) frame.data = Buffer.from(frame.data, 'base64');
    return film;
  } finally {
    await browser.close();
  }
}

/** The mean error of the colours where a still is opaque, from 0 to 255. */
export const colourError = (frame, still) =>
  mean(
    [...still.keys()]
      .filter((at) => at % 4 < 3 && still[at | 3] === 255)
      .map((at) => Math.abs(frame[at] - still[at])),
  );

/** A trail from an earlier frame would show here. */
export const countWrongAlphas = (frame, still) =>
  still.filter((alpha, at) => at % 4 === 3 && alpha !== frame[at]).length;
