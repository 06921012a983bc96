/** Adds `addition` after one of three.js's shader chunks. */
export function after(source: string, chunk: string, addition: string): string {
  const include = `#include <${chunk}>`;
  if (!source.includes(include)) throw new Error(`This three.js has no shader chunk ${chunk}.`);
  return source.replace(include, `${include}\n${addition}`);
}
