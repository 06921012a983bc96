import {
  checkBoolean,
  checkNumber,
  checkOptions,
  checkVector,
  type Limits,
  type Vector,
} from './check.js';
import { LAYERS } from './collider.js';
import { type Curve, readCurve } from './curve.js';
import type { Engine } from './engine.js';

/** What a rope is like. Defaults and ranges are in docs/ropes.md. */
export interface RopeSettings {
  /** Its diameter, in metres. */
  taper?: Curve;
  /** Degrees that the profile turns from one point to the next. */
  twist?: Curve;
  /** In kg per metre. */
  mass?: Curve;
  /** Deceleration through the air is this times speed squared. */
  damping?: Curve;
  /** The share of its length that a segment gains under no load. */
  stretchiness?: Curve;
  /** A segment's give beyond that, in m/N. */
  stretchCompliance?: Curve;
  /** The share of its length gained at which a segment snaps. Zero is never. */
  snapPoint?: Curve;
  /** In m/s², in place of the world's gravity. Null is that gravity again. */
  acceleration?: Vector | ((at: number) => Vector) | null;
  collision?: boolean | ((at: number) => boolean);
  /** A bit for each layer of colliders that it meets. */
  layers?: number;
}

/** In the order of the module's `PointSettings`. */
export const ROPE_CURVES: Record<string, Limits & { value: number }> = {
  taper: { value: 0.05, min: 0, max: 10, unit: 'm' },
  twist: { value: 0, min: -360, max: 360, unit: '°' },
  mass: { value: 0.1, min: 0.001, max: 10000, unit: 'kg/m' },
  damping: { value: 0.2, min: 0, max: 1000, unit: '1/m' },
  stretchiness: { value: 0.1, min: 0, max: 10 },
  stretchCompliance: { value: 0, min: 0, max: 10, unit: 'm/N' },
  snapPoint: { value: 0, min: 0, max: 100 },
};
export const ROPE_SETTINGS = [...Object.keys(ROPE_CURVES), 'collision', 'layers', 'acceleration'];
const ACCELERATION: Limits = { min: -1000, max: 1000, unit: 'm/s²' };
const DOUBLES_PER_POINT = 13;

/** Those of `options` that are settings and are given. Lists are copied, as the caller may reuse them. */
export function settingsIn(options: object): RopeSettings {
  const given = Object.entries(options).filter(([name, value]) => {
    return ROPE_SETTINGS.includes(name) && value !== undefined;
  });
  const copy = (value: unknown): unknown => (Array.isArray(value) ? value.map(copy) : value);
  return Object.fromEntries(given.map(([name, value]) => [name, copy(value)]));
}

/** Checks them, and gives the module's `PointSettings` for each of so many points. */
export function sampleSettings(settings: RopeSettings, points: number): Float64Array {
  const { collision = true, layers = LAYERS.max, acceleration = null } = settings;
  const curves = Object.entries(ROPE_CURVES).map(([name, limits]) => {
    const { [name]: curve = limits.value } = settings as Record<string, unknown>;
    return readCurve(name, curve, limits);
  });
  checkNumber('layers', layers, LAYERS);
  const sampled = new Float64Array(DOUBLES_PER_POINT * points);
  for (let point = 0; point < points; point++) {
    const at = point / (points - 1);
    const here = (setting: unknown) => (typeof setting === 'function' ? setting(at) : setting);
    const falls = acceleration === null;
    const own = falls ? [0, 0, 0] : checkVector('acceleration', here(acceleration), ACCELERATION);
    const collides = checkBoolean('collision', here(collision));
    sampled.set(
      [...curves.map((read) => read(at)), Number(collides), layers, Number(falls), ...own],
      DOUBLES_PER_POINT * point,
    );
  }
  return sampled;
}

/** @internal Checks a change, and returns what carries it out. */
export type Sharer = (shared: RopeSettings) => () => void;

/** Settings that several ropes share, so that one call changes them all. */
export class SharedRopeSettings {
  /** @internal */
  values: RopeSettings;
  /** @internal */
  readonly sharers = new Set<Sharer>();
  /** @internal */
  readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine, settings: RopeSettings) {
    this.engine = engine;
    this.values = {};
    this.tune(settings);
    const first = this.values;
    engine.addFollower({ reset: () => this.#adopt(first) });
  }

  /** Changes every rope that has them, except in what a rope sets for itself. */
  tune(changes: RopeSettings): void {
    this.#adopt({
      ...this.values,
      ...settingsIn(checkOptions("a rope's settings", changes, ROPE_SETTINGS)),
    });
  }

  #adopt(values: RopeSettings): void {
    sampleSettings(values, 2);
    // All are checked before any is changed.
    for (const carryOut of [...this.sharers].map((check) => check(values))) carryOut();
    this.values = values;
  }
}
