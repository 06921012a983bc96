/** Wind in one place: zones that stay, and blasts. */
import {
  CG_ERROR_LIMIT,
  CG_MAX_WIND_ZONES,
  CgVec3,
  CgWindZoneDef,
  type Exports,
} from './bindings.js';
import {
  COORDINATE,
  checkNumber,
  checkOptions,
  checkVector,
  type Limits,
  pickOptions,
  type Vector,
} from './check.js';
import { checked, type Engine } from './engine.js';

export interface WindZoneOptions {
  position: Vector;
  /** Metres from `position` at which it has faded to nothing. */
  radius: number;
  /** At `position`, in m/s. */
  velocity: Vector;
}

export interface BlastOptions {
  position: Vector;
  /** Metres from `position` at which it has faded to nothing. */
  radius: number;
  /** Outwards, at `position`, in m/s. A negative one draws things in. */
  speed: number;
}

export const WIND: Limits = { min: -200, max: 200, unit: 'm/s' };
const RADIUS: Limits = { min: 0.001, max: 1e6, unit: 'm' };
const ZONE = ['position', 'radius', 'velocity'];

function checkZone(options: unknown, before?: WindZoneOptions): WindZoneOptions {
  const given = pickOptions(checkOptions("a wind zone's options", options, ZONE), ZONE);
  const { position, radius, velocity } = { ...before, ...given };
  return {
    position: checkVector('position', position, COORDINATE),
    radius: checkNumber('radius', radius, RADIUS),
    velocity: checkVector('velocity', velocity, WIND),
  };
}

/** A ball of wind, on top of the world's. */
export class WindZone {
  readonly #engine: Engine;
  readonly #handle: number;

  /** @internal */
  constructor(engine: Engine, options: WindZoneOptions) {
    const { exports, world } = engine;
    const handle = engine.pass(CgWindZoneDef, checkZone(options), (def) =>
      exports.cgCreateWindZone(world, def),
    );
    if (handle === CG_ERROR_LIMIT)
      throw new RangeError(`A world holds at most ${CG_MAX_WIND_ZONES} wind zones.`);
    this.#handle = checked(handle, 'this wind zone');
    this.#engine = engine;
    engine.windZones.add(this);
  }

  /** @internal */
  get options(): WindZoneOptions {
    return this.#engine.receive(CgWindZoneDef, (out) =>
      this.#exports.cgWindZoneGet(this.#handle, out),
    );
  }

  moveTo(position: Vector): void {
    this.tune({ position: checkVector('position', position, COORDINATE) });
  }

  /** Changes options from the next tick on. Those that are left out stay as they are. */
  tune(changes: Partial<WindZoneOptions>): void {
    this.#engine.pass(CgWindZoneDef, checkZone(changes, this.options), (def) =>
      this.#exports.cgWindZoneSet(this.#handle, def),
    );
  }

  /** Takes it out of the world. A second call does nothing. */
  dispose(): void {
    if (this.#engine.windZones.delete(this)) this.#engine.exports.cgDestroyWindZone(this.#handle);
  }

  get #exports(): Exports {
    const { exports, windZones } = this.#engine;
    if (!windZones.has(this)) throw new Error('This wind zone has been disposed.');
    return exports;
  }
}

/** @internal */
export function blast(engine: Engine, options: BlastOptions): void {
  const { exports, world } = engine;
  checkOptions("a blast's options", options, ['position', 'radius', 'speed']);
  const position = checkVector('position', options.position, COORDINATE);
  const radius = checkNumber('radius', options.radius, RADIUS);
  const speed = checkNumber('speed', options.speed, WIND);
  engine.pass(CgVec3, position, (at) => exports.cgWorldBlast(world, at, radius, speed));
}
