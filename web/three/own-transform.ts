import { Object3D } from 'three';

/**
 * Stands where a mesh's own position, rotation and scale would put it. A cloth's vertices are written
 * in the world, so its own world matrix has to say something else.
 */
export class OwnTransform extends Object3D {
  #owner: Object3D | undefined;

  /** Until this is called, it is at the world's origin. */
  standFor(owner: Object3D): void {
    this.#owner = owner;
    Object.defineProperty(this, 'parent', { get: () => owner.parent });
  }

  override updateMatrix(): void {
    const owner = this.#owner ?? this;
    if (owner.matrixAutoUpdate) this.matrix.compose(owner.position, owner.quaternion, owner.scale);
    else this.matrix.copy(owner.matrix);
    this.matrixWorldNeedsUpdate = true;
  }
}
