/** Options as the C++ declares them (wasm/math/tunable.h), read from the module's memory. */
import { checkBoolean, checkNumber, checkOptions, type Limits } from './check.js';
import { Engine } from './engine.js';
import type { Pointer } from './exports.js';
import { loadModule } from './load.js';

export interface Tunable extends Limits {
  /** A dot nests it: `compliance.bend` is `{ compliance: { bend } }`. */
  name: string;
  /** The default, until a caller's value is written over it. */
  value: number;
  isSwitch: boolean;
  /** It can change after the body is made. Counts cannot: they size its buffers. */
  isLive: boolean;
}

interface Drafted extends Tunable {
  address: Pointer;
}

/** Byte offsets in the C++ struct. */
const FIELD = { value: 0, min: 8, max: 16, name: 24, unit: 28, kind: 32, multipleOf: 36, size: 40 };
const KIND = { real: 0, count: 1, switch: 2 };

function readText(buffer: ArrayBuffer, address: Pointer): string {
  const bytes = new Uint8Array(buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function readTunables({ buffer }: Engine, table: Pointer): Drafted[] {
  const memory = new DataView(buffer);
  const word = (address: Pointer) => memory.getUint32(address, true);
  const double = (address: Pointer) => memory.getFloat64(address, true);
  return Array.from({ length: word(table + 4) }, (_, index) => {
    const address = word(table) + index * FIELD.size;
    return {
      name: readText(buffer, word(address + FIELD.name)),
      unit: readText(buffer, word(address + FIELD.unit)),
      value: double(address + FIELD.value),
      min: double(address + FIELD.min),
      max: double(address + FIELD.max),
      multipleOf: word(address + FIELD.multipleOf),
      isSwitch: word(address + FIELD.kind) === KIND.switch,
      isLive: word(address + FIELD.kind) !== KIND.count,
      address,
    };
  });
}

/** A kind of body's options with their defaults, for tools that have no world yet. */
export async function listTunables(kind: 'ghost' | 'sheet' | 'cloth' | 'rope'): Promise<Tunable[]> {
  const engine = await Engine.start(await loadModule());
  return readTunables(engine, engine.exports[`${kind}_draft`]());
}

/** By name. An automatic default, which lies outside its range, is left out. */
export function defaultsOf(tunables: readonly Tunable[]): Record<string, number | boolean> {
  const fixed = tunables.filter(({ value, min }) => value >= min);
  return Object.fromEntries(
    fixed.map(({ name, value, isSwitch }) => [name, isSwitch ? value !== 0 : value]),
  );
}

export function checkTunable(tunable: Tunable, value: unknown): number | boolean {
  const { name, isSwitch } = tunable;
  return isSwitch ? checkBoolean(name, value) : checkNumber(name, value, tunable);
}

/** The distinct names one level below `prefix`. */
export function namesUnder(prefix: string, names: readonly string[]): string[] {
  const inside = names.filter((name) => name.startsWith(prefix));
  return [...new Set(inside.map((name) => name.slice(prefix.length).replace(/\..*/, '')))];
}

/**
 * Checks a caller's options and writes them into the module's draft of the next body. `others` are
 * the names that the caller of this function deals with itself. Returns a reader of the values now
 * in force.
 */
export function fillDraft(
  engine: Engine,
  tunables: readonly Drafted[],
  title: string,
  options: unknown,
  others: readonly string[] = [],
): (name: string) => number {
  const names = [...tunables.map(({ name }) => name), ...others];
  const given = checkOptions(title, options, namesUnder('', names));

  const lookUp = (name: string): unknown => {
    const [group = name, member] = name.split('.');
    if (member === undefined || given[group] === undefined) return given[group];
    return checkOptions(group, given[group], namesUnder(`${group}.`, names))[member];
  };
  const inForce = new Map<string, number>();
  for (const tunable of tunables) {
    const { name, address } = tunable;
    const wanted = lookUp(name);
    // Adding zero turns -0, which JSON cannot hold, into 0.
    const value = wanted === undefined ? tunable.value : Number(checkTunable(tunable, wanted)) + 0;
    new DataView(engine.buffer).setFloat64(address + FIELD.value, value, true);
    inForce.set(name, value);
  }
  return (name) => inForce.get(name) ?? Number.NaN;
}
