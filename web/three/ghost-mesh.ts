import { Matrix4, type MeshPhysicalMaterial, Object3D } from 'three';
import { checkOptions, quote } from '../sim/check.js';
import { Ghost } from '../sim/ghost.js';
import { BodyGeometry } from './body-geometry.js';
import { BodyMesh } from './body-mesh.js';
import { checkEyes, type EyeOptions } from './eye-options.js';
import { GhostMaterial } from './ghost-material.js';
import { drawLike } from './hidden-sources.js';
import { WornLook } from './worn-look.js';

export interface GhostMeshOptions {
  /** `false` leaves the cloth blank. */
  eyes?: boolean | EyeOptions;
}

const frame = new Matrix4();
let hasWarned = false;

/**
 * Draws a ghost in matt cotton, with its eyes. Set `material.color` to dye it. If the ghost wears a
 * cloth that has a mesh, this stands in for that one, in its material, until the ghost ends.
 */
export class GhostMesh extends BodyMesh<Ghost, MeshPhysicalMaterial> {
  /** At the head's centre, facing +z. It leans, squashes and is scaled as the head is. */
  readonly head = new Object3D();
  readonly #worn: WornLook | undefined;
  #frame = -1;

  constructor(ghost: Ghost, options: GhostMeshOptions = {}) {
    if (!(ghost instanceof Ghost)) {
      throw new TypeError(`ghost must be one that a world has made, not ${quote(ghost)}.`);
    }
    const { eyes } = checkOptions("a GhostMesh's options", options, ['eyes']);
    const style = checkEyes(eyes);
    const worn = ghost.cloth && new WornLook(ghost, ghost.cloth, style);
    super(
      ghost,
      (worn?.material as MeshPhysicalMaterial | undefined) ?? new GhostMaterial(ghost.scale, style),
      worn?.geometry ??
        new BodyGeometry(ghost).addView('foldOcclusion', 1, () => ghost.foldOcclusion),
    );
    this.#worn = worn;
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

  override onBeforeRender(renderer: object): void {
    if (hasWarned || !('isWebGPURenderer' in renderer)) return;
    hasWarned = true;
    console.warn(
      "cloth-ghost: the ghost's eyes and weave are GLSL, which WebGPURenderer does not run, so it is drawn blank. Use WebGLRenderer, or add eyes of your own to the mesh's head.",
    );
  }

  #showHead(): void {
    this.#frame = this.body.frame;
    this.#worn?.show(this.body.face);
    const { right, up, forward, centre, hemRadius } = this.body.look;
    frame.fromArray([...right, 0, ...up, 0, ...forward, 0, ...centre, 1]);
    frame.decompose(this.head.position, this.head.quaternion, this.head.scale);
    const { material, geometry } = this;
    if (material instanceof GhostMaterial && geometry.boundingBox)
      material.show(this.body.face, hemRadius, geometry.boundingBox);
  }
}
