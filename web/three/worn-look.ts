/** How a ghost that wears a cloth is drawn: as that cloth was, with eyes. */
import { BufferAttribute, type Material, MeshPhysicalMaterial } from 'three';
import type { Cloth, Face, Ghost } from '../sim/index.js';
import { BodyGeometry } from './body-geometry.js';
import { type BodyMesh, meshOf } from './body-mesh.js';
import type { EyeStyle } from './eye-options.js';
import { EyePaint } from './eye-paint.js';
import { COTTON } from './ghost-material.js';
import { hide } from './hidden-sources.js';
import { patch } from './patch-shader.js';

const VARYING = 'varying vec3 vFaceMap;';

/**
 * A material that inherits from the cloth's own, and so shows every later change to it. Other meshes
 * may share that one, and must not get these eyes.
 */
function withEyes(own: Material, eyes: EyePaint): Material {
  if (!('color' in own && 'map' in own)) return own; // it has no fabric to paint on
  return Object.assign(Object.create(own) as Material, {
    _listeners: undefined, // three.js frees a material's programs by a listener of its own
    customProgramCacheKey: () => `${own.customProgramCacheKey()} with eyes`,
    onBeforeCompile(...[shader, renderer]: Parameters<Material['onBeforeCompile']>) {
      own.onBeforeCompile(shader, renderer);
      shader.vertexShader = patch(shader.vertexShader, {
        common: `attribute vec3 faceMap;\n${VARYING}`,
        begin_vertex: 'vFaceMap = faceMap;',
      });
      shader.fragmentShader = patch(shader.fragmentShader, { common: VARYING });
      eyes.addTo(shader, 'vFaceMap');
    },
  });
}

export class WornLook {
  readonly geometry: BodyGeometry;
  readonly material: Material | Material[];
  /** The mesh that drew the cloth, if there is one. It is hidden for as long as the ghost lives. */
  readonly source: BodyMesh | undefined;
  readonly #ghost: Ghost;
  readonly #eyes: EyePaint | undefined;
  readonly #owned: { dispose(): void }[] = [];
  #revision = -1;

  constructor(ghost: Ghost, cloth: Cloth, style: EyeStyle | undefined) {
    const source = meshOf(cloth);
    const eyes = style && new EyePaint(style);
    const own = source?.material ?? new MeshPhysicalMaterial(COTTON);
    const paint = (each: Material) => (eyes ? withEyes(each, eyes) : each);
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
    this.geometry.setAttribute('faceMap', new BufferAttribute(this.#ghost.findFaceMap(), 3));
  }

  dispose(): void {
    for (const each of this.#owned) each.dispose();
  }
}
