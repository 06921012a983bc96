import {
  COORDINATE,
  checkChoice,
  checkNumber,
  checkOptions,
  checkVector,
  type Vector,
} from './check.js';
import { ALONG } from './curve.js';
import type { Engine } from './engine.js';
import type { Exports, Pointer } from './exports.js';
import type { Rope } from './rope.js';

const MODES = ['static', 'kinematic', 'force'] as const;

export interface RopePinOptions {
  /** From 0 to 1 along the rope. It takes the nearest point. */
  at: number;
  /**
   * A `'static'` pin holds its point. A `'kinematic'` one goes where its point does. A `'force'` pin
   * holds it to a rigid body and pulls on that body; until it has one, it is static.
   */
  mode?: (typeof MODES)[number];
  /** In the world. By default, where its point starts. */
  position?: Vector;
  /** Scales what a force pin does to its body. */
  forceScale?: number;
  /** Kilograms that hang on a kinematic pin. */
  load?: number;
  /** What it is pinned to. If that is a collider or a rigid body, the rope does not collide with it. */
  object?: object;
}

export const DOUBLES_PER_PIN = 7;

/** Checks them, and gives the module's `PinDraft`. */
export function packPin(name: string, options: unknown): number[] {
  const known = ['at', 'mode', 'position', 'forceScale', 'load', 'object'];
  const {
    at,
    mode = 'static',
    position,
    forceScale = 1,
    load = 0,
  } = checkOptions(name, options, known);
  checkNumber(`${name}.forceScale`, forceScale, { min: 0, max: 1000 });
  const kind = checkChoice(`${name}.mode`, mode, MODES);
  if (load !== 0 && kind !== 'kinematic') {
    throw new TypeError(`${name}.load is for a kinematic pin, and this one is ${kind}.`);
  }
  return [
    checkNumber(`${name}.at`, at, ALONG),
    MODES.indexOf(kind),
    checkNumber(`${name}.load`, load, { min: 0, max: 1e5, unit: 'kg' }),
    Number(position !== undefined),
    ...(position === undefined ? [0, 0, 0] : checkVector(`${name}.position`, position, COORDINATE)),
  ];
}

export function readVector(engine: Engine, address: Pointer): Vector {
  const [x = 0, y = 0, z = 0] = new Float64Array(engine.buffer, address, 3);
  return [x, y, z];
}

/** Holds, loads or follows one point of a rope. */
export class RopePin {
  readonly rope: Rope;
  readonly at: number;
  readonly mode: (typeof MODES)[number];
  readonly forceScale: number;
  /** @internal */
  object: object | undefined;
  /** @internal Null once it is disposed. */
  handle: Pointer;
  readonly #engine: Engine;

  /** @internal */
  constructor(engine: Engine, rope: Rope, handle: Pointer, options: RopePinOptions) {
    this.#engine = engine;
    this.rope = rope;
    this.handle = handle;
    this.at = options.at;
    this.mode = options.mode ?? 'static';
    this.forceScale = options.forceScale ?? 1;
    this.object = options.object;
  }

  /** @internal */
  get engine(): Engine {
    return this.#engine;
  }

  /** @internal */
  get alive(): boolean {
    return this.handle !== 0 && this.rope.alive;
  }

  /** @internal */
  get exports(): Exports {
    if (!this.alive) throw new Error('This pin has been disposed.');
    return this.#engine.exports;
  }

  /** Of its point. */
  get index(): number {
    return this.exports.pin_point(this.handle);
  }

  /** Of its point in the world, as the mesh shows it. */
  get position(): Vector {
    return readVector(this.#engine, this.exports.rope_drawn_point(this.rope.address, this.index));
  }

  /** With which the rope pulled on it in the last tick, in newtons. Zero for a kinematic pin. */
  get force(): Vector {
    return readVector(this.#engine, this.exports.pin_force(this.handle));
  }

  /**
   * The next mesh has its point exactly there, and the rope follows in the course of the next tick.
   * A move of over 2 m is a jump, which takes the rope along without throwing it.
   */
  moveTo(position: Vector): void {
    if (this.mode === 'kinematic')
      throw new TypeError('A kinematic pin follows its point, and cannot be moved.');
    this.exports.pin_move(this.handle, ...checkVector('position', position, COORDINATE));
  }

  /** @internal Has the mesh show it there, and leaves the simulation alone. */
  show(position: Vector): void {
    this.exports.pin_show(this.handle, ...checkVector('position', position, COORDINATE));
  }

  /** Sets its point free. A second call does nothing. */
  dispose(): void {
    if (this.alive) this.rope.removePin(this);
    this.handle = 0;
  }
}
