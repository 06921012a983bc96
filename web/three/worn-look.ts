/** How a ghost that wears a cloth is drawn: as that cloth was, with eyes. */
import { BufferAttribute, type Material, MeshPhysicalMaterial } from 'three';
import type { Cloth, Face, Ghost } from '../sim/index.js';
import { BodyGeometry } from './body-geometry.js';
import { type BodyMesh, meshOf } from './body-mesh.js';
import { COTTON } from './cotton.js';
import type { EyePaint } from './eye-paint.js';
import { hide } from './hidden-sources.js';

/**
 * Gives a material that inherits from the cloth's own, and so shows every later change to it. Other
 * meshes may share that one, and must not get these eyes.
 */
export type WithEyes = (own: Material, eyes: EyePaint) => Material;

export class WornLook {
  readonly geometry: BodyGeometry;
  readonly material: Material | Material[];
  /** The mesh that drew the cloth, if there is one. It is hidden for as long as the ghost lives. */
  readonly source: BodyMesh | undefined;
  readonly #ghost: Ghost;
  readonly #eyes: EyePaint | undefined;
  readonly #owned: { dispose(): void }[] = [];
  #revision = -1;

  constructor(ghost: Ghost, cloth: Cloth, eyes: EyePaint | undefined, withEyes: WithEyes) {
    const source = meshOf(cloth);
    const own = source?.material ?? new MeshPhysicalMaterial(COTTON);
    const paint = (each: Material) => {
      if (!eyes || !('color' in each && 'map' in each)) return each; // it has no fabric to paint on
      // three.js frees a material's programs by a listener of its own.
      return Object.assign(withEyes(each, eyes), { _listeners: undefined });
    };
    this.geometry = source?.views ?? new BodyGeometry(ghost);
    this.material = Array.isArray(own) ? own.map(paint) : paint(own);
    this.source = source;
    this.#ghost = ghost;
    this.#eyes = eyes;
    const borrowed = [source?.material].flat();
    this.#owned.push(...[this.material].flat().filter((each) => !borrowed.includes(each)));
    if (source) ghost.onDetach(hide(source).dispose);
  }

  show(face: Face): void {
    this.#eyes?.show(face);
    const { meshRevision } = this.#ghost;
    if (!this.#eyes || meshRevision === this.#revision) return;
    this.#revision = meshRevision;
    // Only disposing of a geometry frees the buffer of an attribute that is replaced.
    if (this.geometry.hasAttribute('faceMap')) this.geometry.dispose();
    const directions = this.#ghost.findFaceMap(this.geometry.getAttribute('position').count);
    this.geometry.setAttribute('faceMap', new BufferAttribute(directions, 3));
  }

  dispose(): void {
    for (const each of this.#owned) each.dispose();
  }
}
