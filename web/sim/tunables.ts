/** Options as the C++ declares them (wasm/world/tunable.h), and callers' values for them. */
import { utf8toString } from '@exodus/bytes/utf8.js';
import {
  CG_FABRIC_OPTIONS,
  CG_GHOST_OPTIONS,
  CG_OPTION_COUNT,
  CG_OPTION_SWITCH,
  CG_ROPE_OPTIONS,
  CG_SHEET_OPTIONS,
  CgOption,
  CgOptionInfo,
} from './bindings.js';
import { checkBoolean, checkNumber, checkOptions, type Limits } from './check.js';
import { Engine } from './engine.js';
import { loadModule } from './load.js';
import { type Packed, type Pointer, pack } from './struct.js';

export interface Tunable extends Limits {
  /** A dot nests it: `compliance.bend` is `{ compliance: { bend } }`. */
  name: string;
  /** The default. */
  value: number;
  isSwitch: boolean;
  /** It can change after the body is made. Counts cannot: they size its buffers. */
  isLive: boolean;
}

interface ModuleTunable extends Tunable {
  /** Where the module keeps its name. */
  nameAddress: Pointer;
}

const SETS = {
  ghost: CG_GHOST_OPTIONS,
  sheet: CG_SHEET_OPTIONS,
  cloth: CG_FABRIC_OPTIONS,
  rope: CG_ROPE_OPTIONS,
};

/** Every instance of the module has the same tables, at the same addresses. */
const tables = new WeakMap<
  WebAssembly.Module,
  Partial<Record<keyof typeof SETS, ModuleTunable[]>>
>();

function readText(buffer: ArrayBufferLike, address: Pointer): string {
  const bytes = new Uint8Array(buffer, address);
  return utf8toString(bytes.slice(0, bytes.indexOf(0)));
}

function readTable(engine: Engine, set: number): ModuleTunable[] {
  const table: ModuleTunable[] = [];
  for (let count = 1; table.length < count; ) {
    const { name, unit, kind, ...range } = engine.receive(CgOptionInfo, (out) => {
      count = engine.exports.cgDescribeOption(set, table.length, out);
      return count;
    });
    table.push({
      ...range,
      name: readText(engine.buffer, name),
      unit: readText(engine.buffer, unit),
      isSwitch: kind === CG_OPTION_SWITCH,
      isLive: kind !== CG_OPTION_COUNT,
      nameAddress: name,
    });
  }
  return table;
}

export function tunablesOf(engine: Engine, kind: keyof typeof SETS): readonly ModuleTunable[] {
  const known = tables.get(engine.module) ?? {};
  tables.set(engine.module, known);
  known[kind] ??= readTable(engine, SETS[kind]);
  return known[kind];
}

/** A kind of body's options with their defaults, for tools that have no world yet. */
export async function listTunables(kind: keyof typeof SETS): Promise<Tunable[]> {
  return readTable(await Engine.start(await loadModule()), SETS[kind]);
}

/** The defaults by name. An automatic default, which lies outside its range, is left out. */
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
 * Checks a caller's options, and packs those that are given as the module's `CgOption`s. `others`
 * are the names that the caller of this function deals with itself. `get` reads a value that is
 * given, or else the default.
 */
export function packOptions(
  tunables: readonly ModuleTunable[],
  title: string,
  options: unknown,
  others: readonly string[] = [],
): Packed & { get(name: string): number } {
  const names = [...tunables.map(({ name }) => name), ...others];
  const given = checkOptions(title, options, namesUnder('', names));

  const lookUp = (name: string): unknown => {
    const [group = name, member] = name.split('.');
    if (member === undefined || given[group] === undefined) return given[group];
    return checkOptions(group, given[group], namesUnder(`${group}.`, names))[member];
  };
  const chosen = tunables.flatMap((tunable) => {
    const wanted = lookUp(tunable.name);
    return wanted === undefined ? [] : { ...tunable, value: Number(checkTunable(tunable, wanted)) };
  });
  return {
    ...pack(
      CgOption,
      chosen.map(({ nameAddress, value }) => ({ name: nameAddress, value })),
    ),
    get: (name) => [...chosen, ...tunables].find((each) => each.name === name)?.value ?? Number.NaN,
  };
}
