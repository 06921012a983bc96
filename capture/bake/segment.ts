/**
 * The morph targets of a run of frames, as changes from its first.
 *
 * Its principal components are not themselves the targets. Filament stores a target's normals as
 * rotations, so it would lose their lengths and shade the cloth wrongly. Each target is instead one
 * frame as the components render it. These span the same shapes, and have unit normals.
 */
import { setImmediate } from 'node:timers/promises';
import { Vector3 } from 'three';
import { type Component, componentsOf } from './components.js';
import {
  addProduct,
  dualsOf,
  orthonormalize,
  product,
  type Row,
  transposed,
  zeros,
} from './matrix.js';
import { FLOATS_PER_VERTEX, type Frames, type Shape, type Span } from './model.js';

/** So many whole frames are in memory at a time. */
const BATCH = 32;

/** Ctrl-C is heard between batches. */
async function* batchesOf<Item>(items: readonly Item[]): AsyncGenerator<[Item[], first: number]> {
  for (let first = 0; first < items.length; first += BATCH) {
    yield [items.slice(first, first + BATCH), first];
    await setImmediate();
  }
}

/** For each target, how much of each sample it holds. They stand for the samples that differ most. */
function mixturesOf(components: readonly Row[]): Row[] {
  const coordinates = transposed(components);
  const pivots = Array.from(orthonormalize(coordinates, components.length), ({ pivot }) => pivot);
  const keys = pivots.sort((a, b) => a - b).map((sample) => coordinates[sample] as Row);
  return product(keys, components);
}

/** Gives unit length to the normals of the shape that is `base` plus `target`. */
function normalizeTarget(target: Row, base: Shape): void {
  const [normal, baseNormal] = [new Vector3(), new Vector3()];
  for (let at = 3; at < target.length; at += FLOATS_PER_VERTEX) {
    normal.fromArray(target, at).add(baseNormal.fromArray(base, at));
    normal.normalize().sub(baseNormal).toArray(target, at);
  }
}

export class Segment {
  readonly base: Shape;
  readonly #frames: Frames;
  readonly #span: Span;
  readonly #sketchOf: (change: Row) => Row;
  /** The frames that the targets are made from, evenly spread. */
  readonly #samples: number[];
  readonly #chosen: Row[] = [];
  #components: Generator<Component, undefined> | undefined;
  #next: Component | undefined;

  constructor(frames: Frames, span: Span, samples: number, sketchOf: (change: Row) => Row) {
    this.base = frames.at(span.first);
    this.#frames = frames;
    this.#span = span;
    this.#sketchOf = sketchOf;
    const length = Math.min(samples, span.count);
    const stride = (span.count - 1) / Math.max(1, length - 1);
    this.#samples = Array.from({ length }, (_, at) => span.first + Math.round(at * stride));
  }

  /** Prepares up to `limit` components, for `addComponent`. */
  async analyse(limit: number): Promise<void> {
    const sketches: Row[] = [];
    for await (const [batch] of batchesOf(this.#samples))
      sketches.push(...this.#changesIn(batch).map(this.#sketchOf));
    this.#components = componentsOf(sketches, limit);
    this.#next = this.#components.next().value;
  }

  /** The rms error of its worst frame in metres, or 0 once it has no more components. */
  get error(): number {
    return this.#next?.errorWithout ?? 0;
  }

  addComponent(): void {
    if (this.#next) this.#chosen.push(this.#next.shares);
    this.#next = this.#components?.next().value;
  }

  /** One for each component that has been added. */
  async makeTargets(): Promise<Row[]> {
    const mixtures = mixturesOf(this.#chosen);
    const targets = zeros(mixtures.length, this.base.length);
    for await (const [batch, first] of batchesOf(this.#samples)) {
      const shares = mixtures.map((mixture) => mixture.subarray(first));
      addProduct(targets, shares, this.#changesIn(batch));
    }
    for (const target of targets) normalizeTarget(target, this.base);
    return targets;
  }

  /** Gives each of its frames with the weights that fit it best, and the shape that those make. */
  async *fitWeights(targets: readonly Row[]) {
    const solver = transposed(dualsOf(targets.map(this.#sketchOf)));
    const { first, count } = this.#span;
    for await (const [batch] of batchesOf(Array.from({ length: count }, (_, at) => first + at))) {
      const originals = batch.map((frame) => this.#frames.at(frame));
      const sketches = originals.map((shape) => this.#sketchOf(this.#changeIn(shape)));
      const weights = product(sketches, solver);
      const bases = batch.map(() => new Float64Array(this.base));
      yield* addProduct(bases, weights, targets).map((played, at) => ({
        frame: batch[at] as number,
        weights: weights[at] as Row,
        original: originals[at] as Shape,
        played: new Float32Array(played),
      }));
    }
  }

  #changesIn(frames: readonly number[]): Row[] {
    return frames.map((frame) => this.#changeIn(this.#frames.at(frame)));
  }

  #changeIn(shape: Shape): Row {
    const [change, base] = [new Float64Array(shape), this.base];
    for (let at = 0; at < change.length; at++)
      change[at] = (change[at] as number) - (base[at] as number);
    return change;
  }
}
