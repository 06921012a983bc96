import {
  CG_PIN_FORCE,
  CG_PIN_KINEMATIC,
  CG_PIN_STATIC,
  type CgPinDef,
  CgPinInfo,
  CgTie,
  type Exports,
} from './bindings.js';
import type { Body } from './body.js';
import {
  BREAK_FORCE,
  COORDINATE,
  checkChoice,
  checkNumber,
  checkOptions,
  checkVector,
  type Vector,
} from './check.js';
import { ALONG } from './curve.js';
import { checkPoint } from './pose.js';
import type { ValueOf } from './struct.js';

const MODES = { static: CG_PIN_STATIC, kinematic: CG_PIN_KINEMATIC, force: CG_PIN_FORCE };

export type PinMode = 'static' | 'kinematic' | 'force';

export interface RopePinOptions {
  /** From 0 to 1 along the rope. It takes the nearest point. */
  at: number;
  /**
   * A `'static'` pin holds its point. A `'kinematic'` one goes where its point does. A `'force'` pin
   * holds it to a rigid body and pulls on that body; until it has one, it is static.
   */
  mode?: PinMode;
  /** Where it holds its point, in the world. By default, where that point starts. */
  position?: Vector;
  /** Scales what a force pin does to its body. */
  forceScale?: number;
  /** Kilograms that hang on a kinematic pin. */
  load?: number;
  /** The force at which it lets go, in newtons. Zero is never. */
  breakForce?: number;
  /** What it is pinned to. If that is a collider or a rigid body, the rope does not collide with it. */
  object?: object;
}

/** @internal A pin's options, checked and copied. */
export interface CheckedPin {
  def: ValueOf<typeof CgPinDef>;
  mode: PinMode;
  forceScale: number;
  object: object | undefined;
}

/** @internal */
export function checkPin(name: string, options: unknown): CheckedPin {
  const known = ['at', 'mode', 'position', 'forceScale', 'load', 'breakForce', 'object'];
  const {
    at,
    mode = 'static',
    position,
    forceScale = 1,
    load = 0,
    breakForce = 0,
    object,
  } = checkOptions(name, options, known);
  const scale = checkNumber(`${name}.forceScale`, forceScale, { min: 0, max: 1000 });
  const kind = checkChoice(`${name}.mode`, mode, Object.keys(MODES) as PinMode[]);
  if (load !== 0 && kind !== 'kinematic') {
    throw new TypeError(`${name}.load is for a kinematic pin, and this one is ${kind}.`);
  }
  const hasPosition = position !== undefined;
  const def = {
    at: checkNumber(`${name}.at`, at, ALONG),
    mode: MODES[kind],
    load: checkNumber(`${name}.load`, load, { min: 0, max: 1e5, unit: 'kg' }),
    breakForce: checkNumber(`${name}.breakForce`, breakForce, BREAK_FORCE),
    hasPosition,
    position: checkVector(`${name}.position`, hasPosition ? position : [0, 0, 0], COORDINATE),
  };
  return { def, mode: kind, forceScale: scale, object: object as object | undefined };
}

/** @internal What a pin needs of the set that it is in. */
export interface PinHolder<Rope extends Body<unknown>> {
  readonly rope: Rope;
  has(handle: number): boolean;
  remove(pin: Pin<Rope>): void;
  onObjectChanged(before: object | undefined, now: object | undefined): void;
}

/** Holds, loads or follows one point of a rope. */
export class Pin<Rope extends Body<unknown>> {
  readonly rope: Rope;
  readonly at: number;
  readonly mode: PinMode;
  readonly forceScale: number;
  readonly breakForce: number;
  /** @internal */
  readonly handle: number;
  readonly #holder: PinHolder<Rope>;
  #object: object | undefined;

  /** @internal */
  constructor(
    holder: PinHolder<Rope>,
    handle: number,
    { def, mode, forceScale, object }: CheckedPin,
  ) {
    this.#holder = holder;
    this.rope = holder.rope;
    this.handle = handle;
    this.at = def.at;
    this.mode = mode;
    this.forceScale = forceScale;
    this.breakForce = def.breakForce;
    this.#object = object;
  }

  /** @internal */
  get alive(): boolean {
    return this.rope.alive && this.#holder.has(this.handle);
  }

  /** @internal What it is pinned to. */
  get object(): object | undefined {
    return this.#object;
  }

  /** @internal */
  set object(object: object | undefined) {
    this.#holder.onObjectChanged(this.#object, object);
    this.#object = object;
  }

  /** The number of its point. */
  get index(): number {
    return this.#info().point;
  }

  /** Where its point is in the world, as the mesh shows it. */
  get position(): Vector {
    return this.#info().position;
  }

  /** How the rope pulled on it in the last tick, in newtons. Zero for a kinematic pin. */
  get force(): Vector {
    return this.#info().force;
  }

  /**
   * The next mesh has its point exactly there, and the rope follows in the course of the next tick.
   * A move of over 2 m is a jump, which takes the rope along without throwing it.
   */
  moveTo(position: Vector): void {
    if (this.mode === 'kinematic')
      throw new TypeError('A kinematic pin follows its point, and cannot be moved.');
    this.send('cgRopeMovePin', Float64Array.from(checkVector('position', position, COORDINATE)));
  }

  /** @internal Has the mesh show it there, and leaves the simulation alone. */
  show(position: Vector): void {
    this.send('cgRopeShowPin', Float64Array.from(position));
  }

  /** @internal Moves it or shows it, and makes no garbage. */
  send(call: 'cgRopeMovePin' | 'cgRopeShowPin', point: Float64Array): void {
    checkPoint(point);
    this.rope.engine.send(this.#exports[call], this.rope.handle, point, this.handle);
  }

  /** @internal Tells a force pin what it pulls on. */
  tie(tie: ValueOf<typeof CgTie>): void {
    const { engine, handle } = this.rope;
    engine.pass(CgTie, tie, (at) => this.#exports.cgRopeTiePin(handle, this.handle, at));
  }

  /** Sets its point free. A second call does nothing. */
  dispose(): void {
    if (this.alive) this.#holder.remove(this);
  }

  get #exports(): Exports {
    if (!this.alive) throw new Error('This pin has been disposed.');
    return this.rope.exports;
  }

  #info() {
    const exports = this.#exports;
    const { engine, handle } = this.rope;
    return engine.receive(CgPinInfo, (out) => exports.cgRopeGetPin(handle, this.handle, out));
  }
}
