/** Has a cloth's rest shape follow its source's morph targets. */
import { Matrix3 } from 'three';
import type { Cloth } from '../sim/index.js';
import { changeVectors, countOf, joinLists, type Part } from './cloth-parts.js';
import { addMorphs } from './read-attribute.js';

/** Returns what ends it. A cloth with no morph targets needs none of this. */
export function followMorphs(cloth: Cloth, parts: readonly Part[]): () => void {
  const read = () => parts.map(({ mesh }) => [...(mesh?.morphTargetInfluences ?? [])]);
  const first = read();
  let sent = first;
  const send = (influences: number[][]) => {
    const offsetsOf = (part: Part) => {
      const index = parts.indexOf(part);
      const changes = influences[index]?.map((now, target) => now - (first[index]?.[target] ?? 0));
      const offsets = new Float64Array(3 * countOf(part.geometry));
      const linear = new Matrix3().setFromMatrix4(part.placement);
      addMorphs(offsets, part.geometry, 'position', changes);
      return changeVectors(offsets, 3, (offset) => offset.applyMatrix3(linear));
    };
    const offsets = Float32Array.from(joinLists(parts, offsetsOf) ?? []);
    if (!offsets.every(Number.isFinite))
      throw new RangeError("A cloth's morph targets and their influences must be finite.");
    cloth.morph(offsets);
    sent = influences;
  };
  const hasChanged = ({ mesh }: Part, index: number) =>
    mesh?.morphTargetInfluences?.some((now, target) => now !== sent[index]?.[target]);
  /** The module loads the particles' shape, but not that of the vertices which they carry. */
  const returnTo = (influences: number[][]) => () => {
    if (cloth.alive && influences !== sent) send(influences);
  };
  return cloth.engine.listeners.add({
    beforeTick: () => parts.some(hasChanged) && send(read()),
    reset: returnTo(first),
    save: () => returnTo(sent),
  });
}
