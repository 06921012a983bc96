/** The flags that say how pictures are drawn, and reading their values. */
import type { Look, Orbit } from '../../web/demo/shared/page/view.js';
import { InputError } from '../../web/replay/json-file.js';
import type { Limits } from '../../web/sim/check.js';
import { readNumber } from './values.js';

export interface Size {
  width: number;
  height: number;
}

const SIDE: Limits = { min: 16, max: 4096, multipleOf: 1 };

export const GPU_FLAG = {
  gpu: { help: 'Draw on a real GPU, as LAB_GPU=1 does. Default: in software.' },
} as const;

export const COLOR_FLAG = {
  color: { value: 'CSS', help: "The cloth's colour, such as teal or ff8800." },
} as const;

export const PICTURE_FLAGS = {
  size: { value: 'WxH', help: `Pixels, each from ${SIDE.min} to ${SIDE.max}. Default: 800x800.` },
  transparent: { help: 'No background. The shadow stays, as alpha.' },
  ...COLOR_FLAG,
  camera: { value: 'Y,P,Z', help: "Yaw and pitch in degrees, and zoom. The ghost's is 45,35,1." },
  ...GPU_FLAG,
} as const;

export function readSize(text = '800x800'): Size {
  const [width, height, ...rest] = text.split(/[x×]/i);
  if (!width || !height || rest.length > 0) {
    throw new InputError(`--size must be WIDTHxHEIGHT, such as 800x600, not "${text}".`);
  }
  return {
    width: readNumber('The width in --size', width, SIDE),
    height: readNumber('The height in --size', height, SIDE),
  };
}

/** Gives #rrggbb. */
export async function readColour(text: string | undefined): Promise<string | undefined> {
  if (text === undefined) return undefined;
  const { formatHex, parse } = await import('culori'); // it takes a fifth of a second to load
  const colour = parse(text.trim().toLowerCase());
  if (colour && (colour.alpha ?? 1) === 1) return formatHex(colour);
  throw new InputError(`--color must be an opaque CSS colour, such as teal, not "${text}".`);
}

function readOrbit(text: string): Orbit {
  const [yaw, pitch, zoom = '1', ...rest] = text.split(',');
  if (yaw === undefined || pitch === undefined || rest.length > 0) {
    throw new InputError(`--camera must be YAW,PITCH,ZOOM, such as 45,20,1.5, not "${text}".`);
  }
  return {
    yaw: readNumber('The yaw in --camera', yaw, { min: -360, max: 360, unit: 'degrees' }),
    pitch: readNumber('The pitch in --camera', pitch, { min: -90, max: 90, unit: 'degrees' }),
    zoom: readNumber('The zoom in --camera', zoom, { min: 0.25, max: 8 }),
  };
}

export async function readLook(given: {
  transparent?: true;
  color?: string;
  camera?: string;
}): Promise<Look> {
  return {
    transparent: given.transparent ?? false,
    colour: await readColour(given.color),
    orbit: given.camera === undefined ? undefined : readOrbit(given.camera),
  };
}
