/** Fits a few morph targets, and a weight for each in every frame, to a mesh's frames. */
import { sketcher } from './components.js';
import type { Frames, Morph, Shape } from './model.js';
import { Segment } from './segment.js';

/** Filament takes 256. WebGL 2 promises 256 uniforms, of which three.js needs some for itself. */
export const MAX_TARGETS = 200;
/** So few targets cost little, so they are spent on any error above `EXACT` metres. */
const FEW_TARGETS = 48;
const EXACT = 2e-5;
/** The targets are made from about so many frames, and at least so many of each segment. */
const SAMPLES = { all: 720, least: 32 };

export interface BasisOptions {
  /** Metres: the rms error to allow in any one frame. */
  tolerance: number;
  /** The metres of error that count as much as a radian in a normal. */
  metresPerRadian: number;
  /**
   * The first frame of each segment, from 0. No target of one has any weight in another, so vertices
   * that coincide all through a segment do so in the result too.
   */
  starts?: readonly number[];
  /** Is given each frame in turn, as the result plays it and as it was. */
  onFrame?(frame: number, played: Shape, original: Shape): void;
}

/** Gives each target in turn to the segment whose error is then the largest. */
function shareTargets(segments: readonly Segment[], tolerance: number): void {
  // Each segment after the first takes one for its own base.
  for (let count = segments.length - 1; count < MAX_TARGETS; count++) {
    const worst = segments.reduce((a, b) => (a.error < b.error ? b : a));
    if (worst.error <= (count < FEW_TARGETS ? Math.min(EXACT, tolerance) : tolerance)) return;
    worst.addComponent();
  }
}

/** The first frame is the base. */
export async function fitBasis(
  frames: Frames,
  { tolerance, metresPerRadian, starts = [0], onFrame }: BasisOptions,
): Promise<Morph> {
  const base = frames.at(0);
  const sketchOf = sketcher(base.length, metresPerRadian);
  const segments = starts.map((first, index) => {
    const count = (starts[index + 1] ?? frames.length) - first;
    const samples = Math.max(SAMPLES.least, Math.ceil((SAMPLES.all * count) / frames.length));
    return new Segment(frames, { first, count }, samples, sketchOf);
  });
  for (const segment of segments) await segment.analyse(MAX_TARGETS);
  shareTargets(segments, tolerance);

  const targets: Shape[] = [];
  const rows: { column: number; values: Float32Array }[] = [];
  for (const segment of segments) {
    const [own, column] = [await segment.makeTargets(), targets.length];
    const offset = segment.base.map((value, at) => value - (base[at] as number));
    const hasOffset = segment !== segments[0];
    for (const target of own)
      targets.push(offset.map((value, at) => value + (target[at] as number)));
    if (hasOffset) targets.push(offset);
    for await (const { frame, weights, played, original } of segment.fitWeights(own)) {
      const rest = weights.reduce((left, weight) => left - weight, 1);
      rows.push({ column, values: Float32Array.of(...weights, ...(hasOffset ? [rest] : [])) });
      onFrame?.(frame, played, original);
    }
  }
  const weights = new Float32Array(frames.length * targets.length);
  for (const [frame, { column, values }] of rows.entries())
    weights.set(values, frame * targets.length + column);
  return { base, targets, weights };
}
