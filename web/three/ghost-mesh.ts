import { Box3, Matrix4, type MeshPhysicalMaterial, Object3D } from 'three';
import { checkOptions, quote } from '../sim/check.js';
import { Ghost } from '../sim/ghost.js';
import { BodyGeometry } from './body-geometry.js';
import { BodyMesh } from './body-mesh.js';
import { Cotton, cottonOf } from './cotton.js';
import { checkEyes, type EyeOptions } from './eye-options.js';
import { EyePaint } from './eye-paint.js';
import { GhostMaterial } from './ghost-material.js';
import { drawLike } from './hidden-sources.js';
import { withEyes } from './webgl-eyes.js';
import { type WithEyes, WornLook } from './worn-look.js';

export interface GhostMeshOptions {
  /** `false` leaves the cloth blank. */
  eyes?: boolean | EyeOptions;
}

/** @internal What differs between the renderers. */
export interface Shading {
  isForWebGPU: boolean;
  cottonMaterial(cotton: Cotton): MeshPhysicalMaterial;
  withEyes: WithEyes;
}

const frame = new Matrix4();
const bounds = new Box3();
let hasWarned = false;

/**
 * Draws a ghost in matt cotton, with its eyes. Set `material.color` to dye it. If the ghost wears a
 * cloth that has a mesh, this stands in for that one, in its material, until the ghost ends.
 */
export class GhostMesh extends BodyMesh<Ghost, MeshPhysicalMaterial> {
  /** @internal */
  static readonly shading: Shading = {
    isForWebGPU: false,
    cottonMaterial: (cotton) => new GhostMaterial(cotton),
    withEyes,
  };

  /** At the head's centre, facing +z. It leans, squashes and is scaled as the head is. */
  readonly head = new Object3D();
  readonly #worn: WornLook | undefined;
  readonly #eyes: EyePaint | undefined;
  readonly #isForWebGPU: boolean;
  #frame = -1;

  constructor(ghost: Ghost, options: GhostMeshOptions = {}) {
    if (!(ghost instanceof Ghost)) {
      throw new TypeError(`ghost must be one that a world has made, not ${quote(ghost)}.`);
    }
    const { shading } = new.target;
    const style = checkEyes(checkOptions("a GhostMesh's options", options, ['eyes']).eyes);
    const eyes = style && new EyePaint(style);
    const worn = ghost.cloth && new WornLook(ghost, ghost.cloth, eyes, shading.withEyes);
    super(
      ghost,
      (worn?.material as MeshPhysicalMaterial | undefined) ??
        shading.cottonMaterial(new Cotton(ghost.scale, eyes)),
      worn?.geometry ??
        new BodyGeometry(ghost).addView('foldOcclusion', 1, () => ghost.foldOcclusion),
    );
    this.#worn = worn;
    this.#eyes = eyes;
    this.#isForWebGPU = shading.isForWebGPU;
    this.owned.push(worn ?? this.material);
    if (worn?.source) {
      drawLike(this, worn.source);
      this.castShadow = worn.source.castShadow;
    }
    this.add(this.head);
    this.#showHead();
  }

  /** @internal */
  override sync(): boolean {
    const moved = super.sync();
    // A geometry that is shared with the cloth's mesh may have caught up already.
    if (this.body.alive && this.body.frame !== this.#frame) this.#showHead();
    return moved;
  }

  /** @internal Takes what the `eyes` option does. Returns false if that would add them or take them away. */
  restyleEyes(eyes: unknown): boolean {
    const style = checkEyes(eyes);
    if (style && this.#eyes) this.#eyes.style = style;
    return !style === !this.#eyes;
  }

  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    const cotton = cottonOf(this.material);
    const { boundingBox } = this.geometry;
    if (cotton && boundingBox)
      cotton.bounds = bounds.copy(boundingBox).applyMatrix4(this.matrixWorld);
  }

  override onBeforeRender(renderer: object): void {
    if (hasWarned || this.#isForWebGPU === 'isWebGPURenderer' in renderer) return;
    hasWarned = true;
    const [name, entry] = this.#isForWebGPU ? ['WebGL', 'three'] : ['WebGPU', 'webgpu'];
    console.warn(
      `cloth-ghost: this GhostMesh's eyes and weave do not run under ${name}Renderer. Import it from 'cloth-ghost/${entry}' instead.`,
    );
  }

  #showHead(): void {
    this.#frame = this.body.frame;
    this.#worn?.show(this.body.face);
    const { right, up, forward, centre, hemRadius } = this.body.look;
    frame.fromArray([...right, 0, ...up, 0, ...forward, 0, ...centre, 1]);
    frame.decompose(this.head.position, this.head.quaternion, this.head.scale);
    const cotton = cottonOf(this.material);
    if (!cotton) return;
    cotton.hemRadius = hemRadius;
    cotton.eyes?.show(this.body.face);
  }
}
