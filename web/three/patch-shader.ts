import type { Material } from 'three';

type Hook = Material['onBeforeCompile'];

/** Adds code after each of three.js's shader chunks that `additions` names. */
export function patch(source: string, additions: Readonly<Record<string, string>>): string {
  return Object.entries(additions).reduce((patched, [chunk, addition]) => {
    const include = `#include <${chunk}>`;
    if (!patched.includes(include)) throw new Error(`This three.js has no shader chunk ${chunk}.`);
    return patched.replace(include, `${include}\n${addition}`);
  }, source);
}

/**
 * Makes `own` the `onBeforeCompile` of all that inherits from `prototype`. A hook that is assigned
 * later, as CSM's is, runs after it and not in its place. That hook may call the one that it replaced.
 */
export function keepPatch(prototype: Material, own: Hook): void {
  const patched = new WeakSet<object>();
  const describe = (hook?: Hook): PropertyDescriptor => {
    const both: Hook = function (this: Material, shader, renderer) {
      if (!patched.has(shader)) own.call(this, shader, renderer);
      patched.add(shader);
      hook?.call(this, shader, renderer);
    };
    // three.js tells programs apart by this text.
    both.toString = () => `${own}${hook}`;
    return {
      configurable: true,
      get: () => both,
      set(this: Material, next: Hook) {
        Object.defineProperty(this, 'onBeforeCompile', describe(next));
      },
    };
  };
  Object.defineProperty(prototype, 'onBeforeCompile', describe());
}
