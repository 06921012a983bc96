import { CG_ERROR_LIMIT, CG_MAX_BLADES, CgBladeEdge } from './bindings.js';
import {
  ALL_LAYERS,
  COORDINATE,
  checkLayers,
  checkOptions,
  checkVector,
  type Vector,
} from './check.js';
import { checked, type Engine } from './engine.js';

export interface BladeOptions {
  /** The two ends of its edge. */
  handle: Vector;
  tip: Vector;
  /** It cuts the bodies that have one of these bits in their `layers`. */
  layers?: number;
}

function checkEdge(handle: unknown, tip: unknown) {
  return {
    handle: checkVector('handle', handle, COORDINATE),
    tip: checkVector('tip', tip, COORDINATE),
  };
}

/** A straight edge that parts the cloth and ropes that it moves through, or that move through it. */
export class Blade {
  readonly #engine: Engine;
  #handle: number | undefined;

  /** @internal */
  constructor(engine: Engine, options: BladeOptions) {
    const { exports, world } = engine;
    checkOptions("a blade's options", options, ['handle', 'tip', 'layers']);
    const { handle, tip, layers = ALL_LAYERS } = options;
    const bits = checkLayers(layers);
    const result = engine.pass(CgBladeEdge, checkEdge(handle, tip), (edge) =>
      exports.cgCreateBlade(world, edge, bits),
    );
    if (result === CG_ERROR_LIMIT)
      throw new RangeError(`A world holds at most ${CG_MAX_BLADES} blades.`);
    this.#handle = checked(result, 'this blade');
    this.#engine = engine;
  }

  /** Moves it at once, and parts all that it passes through on the way. */
  moveTo(handle: Vector, tip: Vector): void {
    const [engine, own] = [this.#engine, this.#handle];
    if (own === undefined) throw new Error('This blade has been disposed.');
    engine.pass(CgBladeEdge, checkEdge(handle, tip), (edge) =>
      engine.exports.cgBladeMoveTo(own, edge),
    );
    for (const body of engine.bodies.values()) body.events?.collect();
  }

  /** Takes it out of the world. A second call does nothing. */
  dispose(): void {
    if (this.#handle !== undefined && this.#engine.running)
      this.#engine.exports.cgDestroyBlade(this.#handle);
    this.#handle = undefined;
  }
}
