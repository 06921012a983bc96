/** Fills the outlines of eye-shape.glsl with points, for where no shader of ours runs. */
import { readFileSync } from 'node:fs';
import { MathUtils, Vector2 } from 'three';
import type { Face } from '../../web/sim/index.js';

const { clamp, lerp, smoothstep } = MathUtils;

const CONSTANTS = [
  'EQUATOR_V',
  'EYE_LONGITUDE',
  'EYE_LATITUDE',
  'EYE_HALF_WIDTH',
  'EYE_HALF_HEIGHT',
] as const;
const FUNCTIONS = ['eyeDistance', 'glintX', 'glintY', 'glintRadius'] as const;
type EyeShape = Record<(typeof CONSTANTS)[number], number> &
  Record<(typeof FUNCTIONS)[number], (...floats: number[]) => number>;

/** GLSL that has nothing but floats differs from JavaScript only in its declarations. */
function runShader(): EyeShape {
  const path = new URL('../../web/three/shaders/eye-shape.glsl', import.meta.url);
  const script = readFileSync(path, 'utf8')
    .replace(/^float (.*)/gm, (_, head: string) => `function ${head.replaceAll('float ', '')}`)
    .replace(/(const )?float /g, 'let ');
  const builtIns = {
    ...{ abs: Math.abs, min: Math.min, max: Math.max, sqrt: Math.sqrt, clamp, mix: lerp },
    smoothstep: (low: number, high: number, x: number) => smoothstep(x, low, high),
  };
  const run = new Function(
    ...Object.keys(builtIns),
    `${script} return { ${CONSTANTS}, ${FUNCTIONS} };`,
  );
  return run(...Object.values(builtIns));
}

const shape = runShader();

export const { EQUATOR_V } = shape;
/** In radians: out from the nose, and up from the equator. */
export const EYE_PLACE = new Vector2(shape.EYE_LONGITUDE, shape.EYE_LATITUDE);
/** In head radii. The points here are in these units, with x towards the nose. */
export const EYE_HALF_SIZE = new Vector2(shape.EYE_HALF_WIDTH, shape.EYE_HALF_HEIGHT);

/** Where a function that is negative at `inside` and positive at `outside` is zero. */
function findEdge(distance: (at: number) => number, inside: number, outside: number): number {
  let [low, high] = [inside, outside];
  for (let round = 0; round < 12; round++) {
    const middle = (low + high) / 2;
    if (distance(middle) < 0) low = middle;
    else high = middle;
  }
  return low;
}

/** A grid of points that fills the eye, column by column. An upright line meets any eye in one piece. */
export function eyeGrid(face: Face, columns: number, rows: number): Vector2[] {
  const { open, tilt, curve } = face;
  const distance = (x: number, y: number) => shape.eyeDistance(x, y, open, tilt, curve);
  const reach = 1.6;
  const heights = Array.from({ length: 65 }, (_, step) => reach * (step / 32 - 1));
  const deepestAt = (x: number) => {
    const depths = heights.map((y) => distance(x, y));
    return heights[depths.indexOf(Math.min(...depths))] ?? 0;
  };
  const [left = 0, right = 0] = [-reach, reach].map((end) =>
    findEdge((x) => distance(x, deepestAt(x)), 0, end),
  );
  return Array.from({ length: columns }, (_, column) => {
    // The columns are closer at the ends, where the outline turns.
    const x = lerp(left, right, (1 - Math.cos((Math.PI * column) / (columns - 1))) / 2);
    const middle = deepestAt(x);
    const [bottom = 0, top = 0] = [-reach, reach].map((end) =>
      findEdge((y) => distance(x, y), middle, end),
    );
    return Array.from(
      { length: rows },
      (_, row) => new Vector2(x, lerp(bottom, top, row / (rows - 1))),
    );
  }).flat();
}

/** The same for the glint of the eye on a `side`, 1 or -1. It shrinks to a point as the lids close. */
export function glintGrid(face: Face, side: number, columns: number): Vector2[] {
  const x = shape.glintX(side, face.lookAcross);
  const y = shape.glintY(x, face.lookUp, face.open, face.tilt);
  const radius = shape.glintRadius(face.open);
  return Array.from({ length: columns }, (_, column) => {
    const angle = (Math.PI * column) / (columns - 1);
    const height = (radius * Math.sin(angle) * EYE_HALF_SIZE.x) / EYE_HALF_SIZE.y;
    return [-height, height].map((up) => new Vector2(x - radius * Math.cos(angle), y + up));
  }).flat();
}
