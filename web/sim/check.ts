/** Checks on what callers pass in. Each error names the argument and what is allowed. */

/** `[x, y, z]`, with y up. */
export type Vector = readonly [x: number, y: number, z: number];

/** A rotation. */
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export interface Limits {
  min: number;
  max: number;
  unit?: string;
  /** Makes it a whole number, and a multiple of this. */
  multipleOf?: number;
}

/** This range is far beyond any scene, and near enough that a double still resolves a micrometre. */
export const COORDINATE: Limits = { min: -1e9, max: 1e9, unit: 'm' };
export const FINITE: Limits = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE };
export const BREAK_FORCE: Limits = { min: 0, max: 1e9, unit: 'N' };

/** A value as an error message shows it. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function describeLimits({ min, max, unit, multipleOf }: Limits): string {
  const whole = multipleOf === 1 ? 'a whole number' : `a multiple of ${multipleOf}`;
  if (max === FINITE.max) return `a finite number${min === FINITE.min ? '' : `, at least ${min}`}`;
  return `${multipleOf ? whole : 'a number'} from ${min} to ${max}${unit ? ` ${unit}` : ''}`;
}

/** A value this near to a limit is out by rounding alone. For a limit under 1 it is a fraction. */
const ROUNDING = 5e-7;

/** The value, clamped if rounding has put it out of range. Undefined if it is not allowed. */
function accept(value: unknown, { min, max, multipleOf }: Limits): number | undefined {
  if (typeof value !== 'number') return undefined;
  const clamped = value < min ? min : value > max ? max : value;
  if (multipleOf) return clamped === value && value % multipleOf === 0 ? value : undefined;
  const isNear = Math.abs(clamped - value) <= ROUNDING * Math.min(Math.abs(clamped) || 1, 1);
  return clamped === value || isNear ? clamped : undefined;
}

export function checkNumber(name: string, value: unknown, limits: Limits): number {
  const accepted = accept(value, limits);
  if (accepted !== undefined) return accepted;
  const Failure = typeof value === 'number' ? RangeError : TypeError;
  throw new Failure(`${name} must be ${describeLimits(limits)}, not ${quote(value)}.`);
}

export function checkBoolean(name: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw new TypeError(`${name} must be true or false, not ${quote(value)}.`);
}

export function checkChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const Failure = typeof value === 'string' ? RangeError : TypeError;
  const allowed = choices.map(quote).join(' or ');
  throw new Failure(`${name} must be ${allowed}, not ${quote(value)}.`);
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** Copies a list of at most `maxCount` numbers, each within `limits`. */
export function checkNumbers(
  name: string,
  value: unknown,
  limits: Limits,
  maxCount: number,
): Float64Array {
  if (!isList(value))
    throw new TypeError(`${name} must be an array of numbers, not ${quote(value)}.`);
  if (value.length > maxCount) {
    throw new RangeError(`${name} may hold at most ${maxCount} numbers, not ${value.length}.`);
  }
  const numbers = new Float64Array(value.length);
  for (let index = 0; index < numbers.length; index++) {
    const each = value[index];
    // The name is made only for an error, since there may be millions.
    numbers[index] = accept(each, limits) ?? checkNumber(`${name}[${index}]`, each, limits);
  }
  return numbers;
}

/** The limits of a whole number that picks one of `count` things. */
export function indexBelow(count: number): Limits {
  return { min: 0, max: count - 1, multipleOf: 1 };
}

export function checkVector(name: string, value: unknown, limits: Limits): Vector {
  if (!isList(value) || value.length !== 3) {
    throw new TypeError(`${name} must be [x, y, z], not ${quote(value)}.`);
  }
  const part = (axis: number) => checkNumber(`${name}[${axis}]`, value[axis], limits);
  return [part(0), part(1), part(2)];
}

/** The corners of a triangle that cuts. */
export function checkBlade(a: unknown, b: unknown, c: unknown) {
  return {
    a: checkVector('a', a, COORDINATE),
    b: checkVector('b', b, COORDINATE),
    c: checkVector('c', c, COORDINATE),
  };
}

/** Scales to length 1 with `Math.sqrt`, which is exact in every engine where `Math.hypot` is not. */
export function normalize<Parts extends readonly number[]>(name: string, parts: Parts): Parts {
  const length = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
  if (length === 0) throw new RangeError(`${name} must not be all zeros.`);
  return parts.map((part) => part / length) as readonly number[] as Parts;
}

export function checkRotation(rotation: unknown): Quaternion {
  if (!isList(rotation) || rotation.length !== 4) {
    throw new TypeError(`rotation must be a quaternion [x, y, z, w], not ${quote(rotation)}.`);
  }
  const part = (index: number) =>
    checkNumber(`rotation[${index}]`, rotation[index], { min: -1.001, max: 1.001 });
  return normalize('rotation', [part(0), part(1), part(2), part(3)] as const);
}

export const ALL_LAYERS = 2 ** 32 - 1;

/** Takes 32 bits, also as the negative number that `~` makes of them. */
export function checkLayers(layers: unknown): number {
  return checkNumber('layers', layers, { min: -(2 ** 31), max: ALL_LAYERS, multipleOf: 1 }) >>> 0;
}

/**
 * Copies a caller's lists and objects, `depth` levels down, so that they can be kept. A Proxy and a
 * typed array come out plain. A list that is too long for any option is left for its check to refuse.
 */
function copyData<Value>(value: Value, depth: number): Value {
  const MAX_LIST_LENGTH = 2 ** 16;
  if (depth === 0 || typeof value !== 'object' || value === null) return value;
  const copy = (part: unknown) => copyData(part, depth - 1);
  if (isList(value))
    return value.length > MAX_LIST_LENGTH ? value : (Array.from(value, copy) as Value);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copy(part)])) as Value;
}

/** Copies those of `options` that have one of these names and are not undefined. */
export function pickOptions(options: object, names: readonly string[]): Record<string, unknown> {
  const given = Object.entries(options).filter(
    ([name, value]) => names.includes(name) && value !== undefined,
  );
  return copyData(Object.fromEntries(given), 4);
}

/** Checks that it is an object with no names but the `known` ones. */
export function checkOptions(
  name: string,
  value: unknown,
  known: readonly string[],
): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || isList(value)) {
    throw new TypeError(`${name} must be an object, not ${quote(value)}.`);
  }
  const unknownName = Object.keys(value).find((key) => !known.includes(key));
  if (unknownName !== undefined) {
    throw new TypeError(`${quote(unknownName)} is not among ${name}: ${known.join(', ')}.`);
  }
  return value as Record<string, unknown>;
}
