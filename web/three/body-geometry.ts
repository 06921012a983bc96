import { BufferAttribute, BufferGeometry, DynamicDrawUsage } from 'three';
import type { Mesh } from '../sim/index.js';

/** A geometry whose attributes are views on the module's memory. Nothing is copied. */
export class BodyGeometry extends BufferGeometry {
  readonly #views: Record<Exclude<keyof Mesh, 'origin'>, BufferAttribute>;

  constructor(mesh: Mesh) {
    super();
    this.#views = {
      positions: new BufferAttribute(mesh.positions, 3).setUsage(DynamicDrawUsage),
      normals: new BufferAttribute(mesh.normals, 3).setUsage(DynamicDrawUsage),
      uvs: new BufferAttribute(mesh.uvs, 2),
      indices: new BufferAttribute(mesh.indices, 1),
    };
    this.setAttribute('position', this.#views.positions);
    this.setAttribute('normal', this.#views.normals);
    this.setAttribute('uv', this.#views.uvs);
    this.setIndex(this.#views.indices);
  }

  /** Takes up the body's views, which are new if the memory has grown, and marks what moves. */
  sync(mesh: Mesh): void {
    const { positions, normals, uvs, indices } = this.#views;
    positions.array = mesh.positions;
    normals.array = mesh.normals;
    uvs.array = mesh.uvs;
    indices.array = mesh.indices;
    positions.needsUpdate = true;
    normals.needsUpdate = true;
  }
}
