/** Keeps something of the world's alive for as long as a component, and in step with its props. */
import { useFrame } from '@react-three/fiber';
import { useInsertionEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Vector3 } from 'three';
import type { BodyMesh } from '../three/index.js';
import { retire } from './retire.js';

export type Options = Readonly<Record<string, unknown>>;

export interface Made {
  /** Changes one option. Returns false if that cannot be done live, and then it is made anew. */
  set(name: string, value: unknown, before: unknown): boolean;
  dispose(): void;
}

const isData = (value: unknown): value is Options =>
  Array.isArray(value) || (value as object | undefined)?.constructor === Object;

/** Lists and plain objects in JSX are new in each render, so they go by their values. */
export function isSame(a: unknown, b: unknown): boolean {
  if (!isData(a) || !isData(b)) return Object.is(a, b);
  return Object.keys({ ...a, ...b }).every((name) => isSame(a[name], b[name]));
}

/** A copy in which each `Vector3` is a list, so that a change in place shows at the next render. */
export function copyOf<Value>(value: Value): Value {
  if ((value as Vector3 | undefined)?.isVector3) return (value as Vector3).toArray() as Value;
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (!isData(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, copyOf(each)]),
  ) as Value;
}

/** For what is a body with its mesh. */
export function madeOf<Mesh extends BodyMesh>(mesh: Mesh, set: Made['set']): Made & { mesh: Mesh } {
  const dispose = () => {
    mesh.dispose();
    retire(mesh.body);
  };
  return { mesh, set, dispose };
}

function update(made: Made, before: Options, now: Options): boolean {
  const changed = Object.keys({ ...before, ...now }).filter(
    (name) => !isSame(before[name], now[name]),
  );
  // What is taken away goes first, or the end of one order would cancel the next.
  changed.sort((a, b) => Number(now[a] != null) - Number(now[b] != null));
  return changed.every((name) => made.set(name, now[name], before[name]));
}

/** React also ends other effects when Suspense hides a component, and in StrictMode when it shows one again. */
export function useUnmount(end: () => void): void {
  // biome-ignore lint/correctness/useExhaustiveDependencies: `end` reads only refs.
  useInsertionEffect(() => end, []);
}

/**
 * `make` gives undefined while it has nothing to make it of. It runs in a layout effect, so that no
 * frame finds a disposed body in a ref.
 */
export function useMade<Kind extends Made>(
  options: Options,
  make: () => Kind | undefined,
): Kind | undefined {
  const [shown, show] = useState<Kind>();
  const current = useRef<{ made?: Kind; options: Options }>({ options });
  useLayoutEffect(() => {
    const state = current.current;
    if (!state.made || !update(state.made, state.options, options)) {
      state.made?.dispose();
      state.made = undefined; // in case `make` throws
      state.made = make();
      show(state.made);
    }
    state.options = options;
  });
  useUnmount(() => current.current.made?.dispose());
  return shown;
}

/** Reads something of the scene, which a child may change without a render of this component. */
export function useWatched<Value>(read: () => Value): Value | undefined {
  const [value, setValue] = useState<Value>();
  const look = () => {
    const now = read();
    if (now !== value) setValue(now);
  };
  useLayoutEffect(look);
  useFrame(look);
  return value;
}
