import { CgPointSettings } from './bindings.js';
import { WIND_SCALE } from './body.js';
import {
  ALL_LAYERS,
  BREAK_FORCE,
  checkBoolean,
  checkLayers,
  checkNumber,
  checkOptions,
  checkVector,
  type Limits,
  pickOptions,
  type Vector,
} from './check.js';
import { type Curve, readCurve } from './curve.js';
import type { Engine } from './engine.js';
import { type Packed, pack } from './struct.js';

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
  /** The fraction of its length that a segment gains under no load. */
  stretchiness?: Curve;
  /** A segment's give beyond that, in m/N. */
  stretchCompliance?: Curve;
  /** The fraction of its length gained at which a segment snaps. Zero is never. */
  snapPoint?: Curve;
  /** The tension at which a segment snaps, in newtons. Zero is never. */
  breakForce?: Curve;
  /** In m/s², in place of the world's gravity. Null is that gravity again. */
  acceleration?: Vector | ((at: number) => Vector) | null;
  collision?: boolean | ((at: number) => boolean);
  /** Has it meet itself, and other bodies that have this too and a layer in common. */
  bodyCollision?: boolean;
  /** A bit for each layer of colliders and bodies that it meets. */
  layers?: number;
  /** How much of the world's wind it feels. */
  windScale?: number;
}

/** The settings that can be curves, with their defaults and ranges. */
export const ROPE_CURVES = {
  taper: { value: 0.05, min: 0, max: 10, unit: 'm' },
  twist: { value: 0, min: -360, max: 360, unit: '°' },
  mass: { value: 0.1, min: 0.001, max: 10000, unit: 'kg/m' },
  damping: { value: 0.2, min: 0, max: 1000, unit: '1/m' },
  stretchiness: { value: 0, min: 0, max: 10 },
  stretchCompliance: { value: 0, min: 0, max: 10, unit: 'm/N' },
  snapPoint: { value: 0, min: 0, max: 100 },
  breakForce: { value: 0, ...BREAK_FORCE },
} satisfies Record<string, Limits & { value: number }>;
/** The defaults of the other settings. */
export const ROPE_DEFAULTS = {
  collision: true,
  bodyCollision: true,
  layers: ALL_LAYERS,
  windScale: 1,
  acceleration: null,
} satisfies RopeSettings;
export const ROPE_SETTINGS = Object.keys({ ...ROPE_CURVES, ...ROPE_DEFAULTS });
const ACCELERATION: Limits = { min: -1000, max: 1000, unit: 'm/s²' };

/** Copies those of `options` that are settings, since the caller may reuse its lists. */
export function settingsIn(options: object): RopeSettings {
  return pickOptions(options, ROPE_SETTINGS);
}

/** @internal Settings as the module takes them: a `CgPointSettings` for each point, and the rest. */
export interface SampledSettings extends Packed {
  layers: number;
  bodyCollision: boolean;
  windScale: number;
}

/** @internal Checks them, and evaluates them at so many points. */
export function sampleSettings(settings: RopeSettings, points: number): SampledSettings {
  const {
    collision = ROPE_DEFAULTS.collision,
    bodyCollision = ROPE_DEFAULTS.bodyCollision,
    layers = ROPE_DEFAULTS.layers,
    windScale = ROPE_DEFAULTS.windScale,
    acceleration = ROPE_DEFAULTS.acceleration,
  } = settings;
  const curves = Object.entries(ROPE_CURVES).map(([name, limits]) => {
    const { [name]: curve = limits.value } = settings as Record<string, unknown>;
    return [name, readCurve(name, curve, limits)] as const;
  });
  const whole = {
    windScale: checkNumber('windScale', windScale, WIND_SCALE),
    layers: checkLayers(layers),
    bodyCollision: checkBoolean('bodyCollision', bodyCollision),
  };
  const sampled = Array.from({ length: points }, (_, point) => {
    const at = point / (points - 1);
    const here = (setting: unknown) => (typeof setting === 'function' ? setting(at) : setting);
    const falls = acceleration === null;
    const own = checkVector('acceleration', falls ? [0, 0, 0] : here(acceleration), ACCELERATION);
    const collides = checkBoolean('collision', here(collision));
    const values = Object.fromEntries(curves.map(([name, read]) => [name, read(at)]));
    const { taper, ...others } = values as Record<keyof typeof ROPE_CURVES, number>;
    return { ...others, diameter: taper, collides, falls, acceleration: own };
  });
  return { ...pack(CgPointSettings, sampled), ...whole };
}

/** @internal Checks new shared settings for one rope, and returns what puts them in force. */
export type SettingsSubscriber = (shared: RopeSettings) => () => void;

/** Settings that several ropes share, so that one call changes them all. */
export class SharedRopeSettings {
  /** @internal */
  values: RopeSettings = {};
  /** @internal */
  readonly subscribers = new Set<SettingsSubscriber>();
  /** @internal */
  readonly engine: Engine;
  /** @internal Gives the object itself, even through a Proxy. */
  readonly unwrap = (): SharedRopeSettings => this;
  readonly #firstValues: RopeSettings;

  /** @internal */
  constructor(engine: Engine, settings: RopeSettings) {
    this.engine = engine;
    this.tune(settings);
    this.#firstValues = this.values;
    engine.addWeakListener(this);
  }

  /** Changes every rope that has them, except in what a rope sets for itself. */
  tune(changes: RopeSettings): void {
    const given = settingsIn(checkOptions("a rope's settings", changes, ROPE_SETTINGS));
    const values = { ...this.values, ...given };
    sampleSettings(values, 2);
    // Every rope is checked before any is changed.
    for (const apply of [...this.subscribers].map((check) => check(values))) apply();
    this.values = values;
  }

  /** @internal Each rope resets itself afterwards. */
  reset(): void {
    this.values = this.#firstValues;
  }

  /** @internal */
  save(): () => void {
    const { values } = this;
    return () => {
      this.values = values;
    };
  }
}
