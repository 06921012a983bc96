/** Measures a scene's crossings and stretch from its triangles, alike for every engine. */
import { piercings, type Triangles } from '../crossings.js';
import type { Scene } from './scenes/scene.js';
import { mean } from './timing.js';

/** This shares no factor with the runner's stride of 42 ticks, so that samples meet all its phases. */
const TICKS_PER_SAMPLE = 11;

function merge(parts: Triangles[]): Triangles {
  const [positions, indices]: [number[], number[]] = [[], []];
  for (const part of parts) {
    for (const vertex of Array.from(part.indices)) indices.push(vertex + positions.length / 3);
    for (const value of Array.from(part.positions)) positions.push(value);
  }
  return { positions, indices };
}

function sample(scene: Scene) {
  const cloths = scene.cloths();
  const surface = merge(cloths);
  return {
    inCloth: piercings(surface),
    inSolid: scene.solids ? piercings(surface, merge(scene.solids())) : 0,
    stretchMean: mean(cloths.map(({ stretchMean }) => stretchMean)),
    stretchMax: Math.max(...cloths.map(({ stretchMax }) => stretchMax)),
  };
}

/** Runs a scene for `ticks`, then disposes of it. The last tick is among those sampled. */
export function measureFlaws(scene: Scene, ticks: number) {
  const samples: ReturnType<typeof sample>[] = [];
  for (let left = ticks - 1; left >= 0; left--) {
    scene.prepare?.();
    scene.step();
    if (left % TICKS_PER_SAMPLE === 0) samples.push(sample(scene));
  }
  scene.dispose?.();
  const all = (name: keyof ReturnType<typeof sample>) => samples.map((each) => each[name]);
  return {
    inClothAtEnd: all('inCloth').at(-1) ?? null,
    inClothAtMost: Math.max(...all('inCloth')),
    inSolidAtEnd: scene.solids ? (all('inSolid').at(-1) ?? null) : null,
    inSolidAtMost: scene.solids ? Math.max(...all('inSolid')) : null,
    meanStretchPercent: 100 * mean(all('stretchMean')),
    worstEdgePercent: 100 * Math.max(...all('stretchMax')),
  };
}
