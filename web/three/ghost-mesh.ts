import { BufferAttribute, DynamicDrawUsage, type MeshPhysicalMaterial } from 'three';
import { quote } from '../sim/check.js';
import { Ghost } from '../sim/ghost.js';
import { BodyMesh } from './body-mesh.js';
import { GhostMaterial } from './ghost-material.js';

/** Draws a ghost in matt cotton, with its eyes. Set `material.color` to dye it. */
export class GhostMesh extends BodyMesh<Ghost, MeshPhysicalMaterial> {
  readonly #cotton: GhostMaterial;
  readonly #foldShade: BufferAttribute;

  constructor(ghost: Ghost) {
    if (!(ghost instanceof Ghost)) {
      throw new TypeError(`ghost must be one that a world has made, not ${quote(ghost)}.`);
    }
    const cotton = new GhostMaterial();
    super(ghost, cotton);
    this.#cotton = cotton;
    this.owned.push(cotton);
    this.#foldShade = new BufferAttribute(ghost.foldShade, 1).setUsage(DynamicDrawUsage);
    this.geometry.setAttribute('foldShade', this.#foldShade);
    cotton.show(ghost.face);
  }

  /** @internal */
  override sync(): boolean {
    const moved = super.sync();
    if (this.body.alive) this.#foldShade.array = this.body.foldShade;
    if (moved) {
      this.#foldShade.needsUpdate = true;
      this.#cotton.show(this.body.face);
    }
    return moved;
  }
}
