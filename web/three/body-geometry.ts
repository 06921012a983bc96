import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from 'three';
import type { Body } from '../sim/body.js';

type Views = Record<'positions' | 'normals' | 'uvs' | 'indices', BufferAttribute>;

/** Has three.js upload the first `count` items, and not the spare room after them. */
export function upload(attribute: BufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  if (count < attribute.count) attribute.addUpdateRange(0, Math.max(1, count) * attribute.itemSize);
  attribute.needsUpdate = true;
}

/** A geometry whose attributes are views on the module's memory. Nothing is copied. */
export class BodyGeometry extends BufferGeometry {
  readonly #body: Body<unknown>;
  #views: Views;
  #revision = -1;
  #frame = -1;

  constructor(body: Body<unknown>) {
    super();
    this.#body = body;
    this.#views = this.#makeViews();
    this.boundingBox = new Box3();
    this.boundingSphere = new Sphere();
  }

  /** Catches up with the body. Returns whether its vertices have moved since the last call. */
  sync(): boolean {
    const { mesh, meshRevision, frame } = this.#body;
    const relaid = meshRevision !== this.#revision;
    if (relaid || this.#views.positions.array.buffer !== mesh.positions.buffer) this.#renewViews();
    if (!relaid && frame === this.#frame) return false;

    const vertices = mesh.positions.length / 3;
    upload(this.#views.positions, vertices);
    upload(this.#views.normals, vertices);
    if (relaid) {
      upload(this.#views.uvs, vertices);
      upload(this.#views.indices, mesh.indices.length);
      this.setDrawRange(0, mesh.indices.length);
      this.onRelaid();
    }
    this.computeBoundingSphere();
    this.#revision = meshRevision;
    this.#frame = frame;
    return true;
  }

  /** The module finds the bounds, which spares a loop over the vertices here. */
  override computeBoundingBox(): void {
    const bounds = this.#body.meshBounds();
    this.boundingBox ??= new Box3();
    this.boundingBox.min.fromArray(bounds, 0);
    this.boundingBox.max.fromArray(bounds, 3);
  }

  override computeBoundingSphere(): void {
    this.computeBoundingBox();
    this.boundingSphere ??= new Sphere();
    this.boundingBox?.getBoundingSphere(this.boundingSphere);
  }

  /** A plain geometry with a copy of this moment. */
  override clone(): this {
    return new BufferGeometry().copy(this) as this;
  }

  /** Called when the triangles have changed. */
  protected onRelaid(): void {}

  #makeViews(): Views {
    const room = this.#body.meshRoom();
    const views = {
      positions: new BufferAttribute(room.positions, 3).setUsage(DynamicDrawUsage),
      normals: new BufferAttribute(room.normals, 3).setUsage(DynamicDrawUsage),
      uvs: new BufferAttribute(room.uvs, 2),
      indices: new BufferAttribute(room.indices, 1),
    };
    this.setAttribute('position', views.positions);
    this.setAttribute('normal', views.normals);
    this.setAttribute('uv', views.uvs);
    this.setIndex(views.indices);
    return views;
  }

  #renewViews(): void {
    const room = this.#body.meshRoom();
    const { positions, normals, uvs, indices } = this.#views;
    if (room.positions.length !== 3 * positions.count || room.indices.length !== indices.count) {
      this.dispose(); // a buffer on the GPU cannot change its size
      this.#views = this.#makeViews();
      return;
    }
    positions.array = room.positions;
    normals.array = room.normals;
    uvs.array = room.uvs;
    indices.array = room.indices;
  }
}
