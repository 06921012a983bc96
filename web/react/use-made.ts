/** Keeps something of the world's alive for as long as a component, and in step with its props. */
import { useFrame } from '@react-three/fiber';
import { useEffect, useInsertionEffect, useRef, useState } from 'react';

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

/** `make` gives undefined while it has nothing to make it of. */
export function useMade<Kind extends Made>(
  options: Options,
  make: () => Kind | undefined,
): Kind | undefined {
  const [shown, show] = useState<Kind>();
  const current = useRef<{ made?: Kind; options: Options }>({ options });
  useEffect(() => {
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
  useEffect(look);
  useFrame(look);
  return value;
}
