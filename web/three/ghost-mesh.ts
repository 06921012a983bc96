import { BufferAttribute, DynamicDrawUsage, Mesh } from 'three';
import type { Ghost } from '../sim/index.js';
import { BodyGeometry } from './body-geometry.js';
import { GhostMaterial } from './ghost-material.js';

/** Draws a ghost. Call `sync` after the world has moved and before rendering. */
export class GhostMesh extends Mesh<BodyGeometry, GhostMaterial> {
  readonly ghost: Ghost;
  readonly #foldShade: BufferAttribute;

  constructor(ghost: Ghost) {
    super(new BodyGeometry(ghost.mesh), new GhostMaterial());
    this.ghost = ghost;
    this.#foldShade = new BufferAttribute(ghost.foldShade, 1).setUsage(DynamicDrawUsage);
    this.geometry.setAttribute('foldShade', this.#foldShade);
    // Keeping bounds would take a JavaScript loop over the vertices in every frame.
    this.frustumCulled = false;
    this.sync();
  }

  sync(): void {
    const { mesh, face, foldShade } = this.ghost;
    this.geometry.sync(mesh);
    this.#foldShade.array = foldShade;
    this.#foldShade.needsUpdate = true;
    this.position.fromArray(mesh.origin);
    this.material.show(face);
  }

  /** Frees what it holds on the GPU. The ghost itself is the world's. */
  override dispose(): void {
    super.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}
