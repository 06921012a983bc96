import { extname } from 'node:path';
import { InputError } from '../web/replay/json-file.js';
import { runCommand } from './lib/command.js';
import { Driver } from './lib/driver.js';
import { sequenceWriter, videoWriter } from './lib/film-writers.js';
import { drawFrames } from './lib/frames.js';
import { PICTURE_FLAGS, readLook, readSize } from './lib/picture-flags.js';
import {
  chooseRoute,
  DURATION_FLAG,
  outputFile,
  ROUTE_FLAGS,
  readDuration,
  readNumber,
} from './lib/values.js';
import { videoFormats } from './lib/video-formats.js';

const SEQUENCE = { defaultFps: 60, maxFps: 240, holdsAlpha: true, evenSides: false };

await runCommand({
  name: 'record',
  summary: 'Plays a route and saves it as a video, or as numbered pictures.',
  flags: {
    ...ROUTE_FLAGS,
    ...PICTURE_FLAGS,
    fps: { value: 'N', help: 'Up to 240. Default: 60. For WebP, 90 and 30. For a GIF, 50 and 25.' },
    start: { value: 'S', help: 'The second of the route that the film starts at. Default: 0.' },
    ...DURATION_FLAG,
    loop: { help: 'Blend the start with the end. The route must end where it began.' },
    out: {
      value: 'FILE',
      help: 'An .mp4, .webm, .webp, .mov or .gif, or FOLDER/%04d.png. Default: shots/SCENE.mp4, or .webm with alpha.',
    },
  },
  async run(given) {
    const { scene, route } = await chooseRoute(given);
    const [size, look] = [readSize(given.size), await readLook(given)];
    const formats = videoFormats(size, given.transparent ?? false);
    const usual = `shots/${scene.name}${look.transparent ? '.webm' : '.mp4'}`;
    const path = outputFile(given.out ?? usual, [...Object.keys(formats), '.png']);
    const extension = extname(path).toLowerCase();
    const video = formats[extension];
    const { defaultFps, maxFps, holdsAlpha, evenSides } = video ?? SEQUENCE;
    if (look.transparent && !holdsAlpha) {
      throw new InputError(
        `${extension} cannot hold alpha. With --transparent, use .webp, .mov, .webm or FOLDER/%04d.png.`,
      );
    }
    const fpsLimits = { min: 1, max: maxFps, unit: `for ${extension}` };
    const fps = given.fps ? readNumber('--fps', given.fps, fpsLimits) : defaultFps;
    const start = readNumber('--start', given.start ?? '0', {
      min: 0,
      max: route.duration,
      unit: 's',
    });
    const rest = { ...route, duration: route.duration - start };
    const frames = Math.max(1, Math.round(readDuration(given.duration, rest) * fps));
    const first = Math.round(start * fps);
    const write = video ? videoWriter(path, video, fps) : sequenceWriter(path);

    const driver = await Driver.open(scene, size, given.gpu, look);
    if (evenSides && (size.width % 2 || size.height % 2)) {
      console.error('H.264 needs even sides, so an odd one gains a pixel.');
    }
    await write(drawFrames(driver, { route, first, frames, fps, loops: given.loop ?? false }));
    await driver.close();
    if (look.transparent && extension === '.webm') {
      console.error("Safari ignores a WebM's alpha. For a web page, save a .webp.");
    }
    console.error(`Saved ${path}`);
  },
});
