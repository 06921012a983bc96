import {
  COORDINATE,
  checkChoice,
  checkNumber,
  checkOptions,
  checkRotation,
  checkVector,
  type Limits,
  type Quaternion,
  unit,
  type Vector,
} from './check.js';
import { allocated, type Engine } from './engine.js';
import type { Pointer } from './exports.js';

/** Lengths are in metres. Defaults and ranges are in docs/api.md. */
export type ColliderOptions = {
  /** Of its centre, or of any point on a plane. */
  position?: Vector;
  /** Coulomb's coefficient. Zero is ice. */
  friction?: number;
  /** A bit for each layer that it is in. A rope meets only the layers that it names. */
  layers?: number;
} & (
  | { shape: 'sphere'; radius?: number }
  /** `length` runs along `axis`, between the centres of the two round ends. */
  | { shape: 'capsule'; radius?: number; length?: number; axis?: Vector }
  /** `radius` rounds its edges, within its `size`. */
  | { shape: 'box'; size?: Vector; radius?: number; rotation?: Quaternion }
  /** Solid behind its `normal`. */
  | { shape: 'plane'; normal?: Vector }
);

const OWN_OPTIONS = {
  sphere: ['radius'],
  capsule: ['radius', 'length', 'axis'],
  box: ['size', 'radius', 'rotation'],
  plane: ['normal'],
};
const SHAPES = Object.keys(OWN_OPTIONS) as ColliderOptions['shape'][];
const COMMON_OPTIONS = ['shape', 'position', 'friction', 'layers'];
const LENGTH: Limits = { min: 0.001, max: 1000, unit: 'm' };
const FRICTION: Limits = { min: 0, max: 10 };
export const LAYERS: Limits = { min: 0, max: 2 ** 32 - 1, multipleOf: 1 };
const UPRIGHT: Quaternion = [0, 0, 0, 1];
const MOST_COLLIDERS = 256;

/** The shortest turn that takes +y to a direction. */
function turnTowards(name: string, direction: unknown): number[] {
  const [x = 0, y = 0, z = 0] = unit(name, checkVector(name, direction, COORDINATE));
  return y === -1 ? [1, 0, 0, 0] : unit(name, [z, 0, -x, 1 + y]);
}

/** Each shape as the module has it: a box core, turned, with a radius added all round. */
function asRoundedBox(options: ColliderOptions) {
  switch (options.shape) {
    case 'sphere': {
      const { radius = 0.5 } = options;
      return { radius: checkNumber('radius', radius, LENGTH), core: [0, 0, 0], turn: UPRIGHT };
    }
    case 'capsule': {
      const { radius = 0.1, length = 1, axis = [0, 1, 0] } = options;
      const core = [0, checkNumber('length', length, { ...LENGTH, min: 0 }) / 2, 0];
      return {
        radius: checkNumber('radius', radius, LENGTH),
        core,
        turn: turnTowards('axis', axis),
      };
    }
    case 'box': {
      const { size = [1, 1, 1], radius = 0, rotation = UPRIGHT } = options;
      const half = checkVector('size', size, LENGTH).map((side) => side / 2);
      checkNumber('radius', radius, { min: 0, max: Math.min(...half), unit: 'm' });
      return { radius, core: half.map((side) => side - radius), turn: checkRotation(rotation) };
    }
    case 'plane': {
      const { normal = [0, 1, 0] } = options;
      return { radius: 0, core: [0, 0, 0], turn: turnTowards('normal', normal) };
    }
  }
}

/** A solid that cloth drapes over and slides on. Cloth does not move it. */
export class Collider {
  /** @internal */
  readonly id: number;
  /** @internal */
  readonly firstRotation: readonly number[];
  readonly #engine: Engine;
  #handle: Pointer;

  /** @internal */
  constructor(engine: Engine, options: ColliderOptions) {
    const everyOption = new Set([...COMMON_OPTIONS, ...Object.values(OWN_OPTIONS).flat()]);
    checkOptions("a collider's options", options, [...everyOption]);
    const shape = checkChoice('shape', options.shape, SHAPES);
    checkOptions(`a ${shape}'s options`, options, [...COMMON_OPTIONS, ...OWN_OPTIONS[shape]]);
    const { position = [0, 0, 0], friction = 0.3, layers = 1 } = options;
    const { radius, core, turn } = asRoundedBox(options);
    this.#engine = engine;
    this.firstRotation = turn;
    this.#handle = engine.exports.collider_add(
      Number(shape === 'plane'),
      radius,
      checkNumber('friction', friction, FRICTION),
      checkNumber('layers', layers, LAYERS),
      ...core,
      ...turn,
      ...checkVector('position', position, COORDINATE),
    );
    if (
      !this.#handle &&
      [...engine.solids.keys()].filter((id) => id > 0).length === MOST_COLLIDERS
    ) {
      throw new RangeError(`A world holds at most ${MOST_COLLIDERS} colliders.`);
    }
    allocated(this.#handle, 'this collider');
    this.id = engine.exports.collider_id(this.#handle);
    engine.solids.set(this.id, this);
  }

  /**
   * Sweeps it to `position` in the course of the next tick, pushing cloth out of its way. A move of
   * over 2 m is a jump, which pushes nothing. A `rotation` turns it from its own axes, in which a
   * capsule's axis and a plane's normal are +y.
   */
  moveTo(position: Vector, rotation?: Quaternion): void {
    if (!this.#handle) throw new Error('This collider has been disposed.');
    const goal = checkVector('position', position, COORDINATE);
    if (rotation !== undefined) {
      this.#engine.exports.collider_turn(this.#handle, ...checkRotation(rotation));
    }
    this.#engine.exports.collider_move(this.#handle, ...goal);
  }

  /** Makes the next tick's move a jump, however short. */
  teleport(): void {
    if (!this.#handle) throw new Error('This collider has been disposed.');
    this.#engine.exports.collider_teleport(this.#handle);
  }

  /** @internal */
  get alive(): boolean {
    return this.#handle !== 0 && this.#engine.running;
  }

  /** @internal */
  get engine(): Engine {
    return this.#engine;
  }

  /** Takes it out of the world. A second call does nothing. */
  dispose(): void {
    if (this.#handle && this.#engine.running) this.#engine.exports.collider_remove(this.#handle);
    this.#engine.solids.delete(this.id);
    this.#handle = 0;
  }
}
