/** How ffmpeg turns a stream of PNG frames into each kind of file. */
import type { Size } from './picture-flags.js';
import { separateFrames } from './webp-frames.js';

export interface VideoFormat {
  encoder: string;
  defaultFps: number;
  maxFps: number;
  /** Whether the video's width and height must be even. */
  evenSides: boolean;
  holdsAlpha: boolean;
  /** The arguments of each run of ffmpeg. The first reads the frames; the last lacks its file. */
  passes: [string[], ...string[][]];
  /** Changes the file that ffmpeg has written. */
  finish?(path: string, fps: number): void;
}

const words = (text: string) => text.split(' ');

/**
 * Left alone, ffmpeg converts by BT.601 and tags nothing, and players then shift the colours. The
 * pixels are sRGB, which has BT.709's primaries but a transfer curve of its own, IEC 61966-2-1.
 */
const toYuv = (pixelFormat: string) =>
  [
    'scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int',
    `format=${pixelFormat}`,
    'setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv',
  ].join(',');
const SRGB_TAGS = words(
  '-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv',
);

/** Repeats the last column or row of an odd side, so that every pixel stays where a still has it. */
function padToEven(width: number, height: number): string {
  const [right, bottom] = [width % 2, height % 2];
  const pad = `pad=${width + right}:${height + bottom}`;
  return `format=gbrp,${pad},fillborders=right=${right}:bottom=${bottom}:mode=smear`;
}

export function videoFormats(
  { width, height }: Size,
  transparent: boolean,
): Record<string, VideoFormat> {
  const yuv = transparent ? 'yuva' : 'yuv';
  return {
    '.mp4': {
      encoder: 'libx264',
      defaultFps: 60,
      maxFps: 240,
      evenSides: true,
      holdsAlpha: false,
      passes: [
        [
          ...words(`-vf ${padToEven(width, height)},${toYuv('yuv420p')}`),
          ...words('-c:v libx264 -crf 15 -preset medium -movflags +faststart'),
          ...SRGB_TAGS,
        ],
      ],
    },
    '.webm': {
      encoder: 'libvpx-vp9',
      defaultFps: 60,
      maxFps: 240,
      evenSides: false,
      holdsAlpha: true,
      passes: [
        [
          ...words(`-vf ${toYuv(`${yuv}420p`)} -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4`),
          ...SRGB_TAGS,
        ],
      ],
    },
    // Browsers show a frame of 10 ms or less for 100 ms.
    '.webp': {
      // libwebp_anim keeps the pixels that have changed little, which leaves trails.
      encoder: 'libwebp',
      defaultFps: 30,
      maxFps: 90,
      evenSides: false,
      holdsAlpha: true,
      // Given RGB, libwebp does the conversion that WebP prescribes, and weighs colours by their alpha.
      passes: [words('-c:v libwebp -pix_fmt bgra -quality 90 -loop 0')],
      finish: separateFrames,
    },
    '.mov': {
      encoder: 'prores_ks',
      defaultFps: 60,
      maxFps: 240,
      evenSides: false,
      holdsAlpha: true,
      passes: [
        [
          ...words(`-vf ${toYuv(`${yuv}444p10le`)} -c:v prores_ks -profile:v 4444 -vendor apl0`),
          ...SRGB_TAGS,
        ],
      ],
    },
    // A GIF counts time in hundredths of a second, and browsers slow down any delay under two.
    '.gif': {
      encoder: 'gif',
      defaultFps: 25,
      maxFps: 50,
      evenSides: false,
      // A GIF's pixel is clear or not, which would lose the shadow and leave steps on every edge.
      holdsAlpha: false,
      // The palette needs every frame first. They wait on disk, where one pass would hold them all.
      passes: [
        words('-c:v copy frames.nut'),
        words('-i frames.nut -vf palettegen=reserve_transparent=0 -update 1 palette.png'),
        words('-i frames.nut -i palette.png -lavfi paletteuse=dither=bayer:bayer_scale=4'),
      ],
    },
  };
}
