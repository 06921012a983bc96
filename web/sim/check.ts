/** Checks on what callers pass in. Each error names the argument and what is allowed. */

/** `[x, y, z]`, with y up. */
export type Vector = readonly [x: number, y: number, z: number];

export interface Limits {
  min: number;
  max: number;
  unit?: string;
  /** Makes it a whole number, and a multiple of this. */
  multipleOf?: number;
}

/** Far beyond any scene, and near enough that a double still resolves a micrometre. */
export const COORDINATE: Limits = { min: -1e9, max: 1e9, unit: 'm' };
export const FINITE: Limits = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE };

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

export function checkNumber(name: string, value: unknown, limits: Limits): number {
  const { min, max, multipleOf } = limits;
  const isNumber = typeof value === 'number';
  if (isNumber && value >= min && value <= max && (!multipleOf || value % multipleOf === 0)) {
    return value;
  }
  const Failure = isNumber ? RangeError : TypeError;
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

export function checkVector(name: string, value: unknown, limits: Limits): Vector {
  if (!isList(value) || value.length !== 3) {
    throw new TypeError(`${name} must be [x, y, z], not ${quote(value)}.`);
  }
  const part = (axis: number) => checkNumber(`${name}[${axis}]`, value[axis], limits);
  return [part(0), part(1), part(2)];
}

/** An object with no names but the `known` ones. */
export function checkOptions(
  name: string,
  value: unknown,
  known: readonly string[],
): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || isList(value)) {
    throw new TypeError(`${name} must be an object, not ${quote(value)}.`);
  }
  const stranger = Object.keys(value).find((key) => !known.includes(key));
  if (stranger !== undefined) {
    throw new TypeError(`${quote(stranger)} is not among ${name}: ${known.join(', ')}.`);
  }
  return value as Record<string, unknown>;
}
