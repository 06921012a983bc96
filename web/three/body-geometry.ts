import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Sphere,
  StreamDrawUsage,
  type TypedArray,
} from 'three';
import type { Body, MeshKind } from '../sim/body.js';

interface View {
  attribute: BufferAttribute;
  read(): TypedArray;
}

/** A geometry whose attributes are views on the module's memory. Nothing is copied. */
export class BodyGeometry extends BufferGeometry {
  readonly body: Body<unknown>;
  readonly #kind: MeshKind;
  readonly #views: View[] = [];
  #buffer: ArrayBufferLike | undefined;
  #revision = -1;
  #frame = -1;

  constructor(body: Body<unknown>, kind: MeshKind = 'smoothMesh') {
    super();
    this.body = body;
    this.#kind = kind;
    this.addView('position', 3, () => body[kind].positions);
    this.addView('normal', 3, () => body[kind].normals);
    if (body[kind].tangents.length > 0) this.addView('tangent', 4, () => body[kind].tangents);
    this.setAttribute(
      'uv',
      this.#view(2, () => body[kind].uvs),
    );
    this.setIndex(this.#view(1, () => body[kind].indices));
    this.boundingBox = new Box3();
    this.boundingSphere = new Sphere();
  }

  /** Adds an attribute that the module writes in every frame. WebGPURenderer would upload a dynamic one in every pass. */
  addView(name: string, itemSize: number, read: () => Float32Array): this {
    return this.setAttribute(name, this.#view(itemSize, read).setUsage(StreamDrawUsage));
  }

  /** Catches up with the body. Returns whether its vertices have moved since the last call. */
  sync(): boolean {
    const { meshRevision, frame } = this.body;
    this.#renewViews(meshRevision);
    if (frame === this.#frame) return false;
    this.#frame = frame;
    for (const { attribute } of this.#views) {
      if (attribute.usage === StreamDrawUsage) attribute.needsUpdate = true;
    }
    this.computeBoundingSphere();
    return true;
  }

  /** The module finds the bounds, which spares a loop here. That also writes a smooth mesh. */
  override computeBoundingBox(): void {
    const at = this.body.findMeshBounds(this.#kind);
    const { doubles } = this.body.engine;
    this.boundingBox ??= new Box3();
    this.boundingBox.min.fromArray(doubles, at);
    this.boundingBox.max.fromArray(doubles, at + 3);
  }

  override computeBoundingSphere(): void {
    this.computeBoundingBox();
    this.boundingSphere ??= new Sphere();
    this.boundingBox?.getBoundingSphere(this.boundingSphere);
  }

  /** A plain geometry with a copy of this moment. */
  override clone(): this {
    if (this.body.alive) this.#renewViews(this.body.meshRevision);
    return new BufferGeometry().copy(this) as this;
  }

  /** Called when the triangles have changed. */
  protected onLayoutChanged(): void {}

  /** Growth of the memory empties every view on it, so this one is renewed when it is next read. */
  #view(itemSize: number, read: () => TypedArray): BufferAttribute {
    let array = read();
    const attribute = new BufferAttribute(array, itemSize);
    Object.defineProperty(attribute, 'array', {
      get: () => {
        if (array.length === 0 && this.body.alive) this.#renewViews(this.body.meshRevision);
        return array;
      },
      set: (view: TypedArray) => {
        array = view;
      },
    });
    this.#views.push({ attribute, read });
    return attribute;
  }

  #renewViews(revision: number): void {
    const layoutChanged = revision !== this.#revision;
    const { buffer } = this.body.engine;
    if (!layoutChanged && buffer === this.#buffer) return;
    [this.#revision, this.#buffer] = [revision, buffer];
    let resized = false;
    for (const { attribute, read } of this.#views) {
      const array = read();
      const count = array.length / attribute.itemSize;
      resized ||= count !== attribute.count;
      Object.assign(attribute, { array, count, needsUpdate: layoutChanged });
    }
    if (resized) this.dispose(); // a buffer on the GPU cannot change its size
    if (!layoutChanged) return;
    this.#frame = -1;
    this.setDrawRange(0, this.index?.count ?? 0);
    this.onLayoutChanged();
  }
}
