import type { Engine } from './engine.js';
import type { Exports, Pointer } from './exports.js';
import { fieldReader } from './metrics.js';

/** Views on `world.memory`. Vertex i is particle i; any vertices after those are for drawing. */
export interface Mesh {
  /** xyz per vertex, relative to `origin`. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  /** Three per triangle, anticlockwise from the front. */
  readonly indices: Uint32Array;
  /** xyz in the world. */
  readonly origin: Float64Array;
}

function viewMesh(layout: Pointer, buffer: ArrayBuffer): Mesh {
  const next = fieldReader(new Uint32Array(buffer, layout));
  const vertexCount = next();
  const indexCount = next();
  return {
    positions: new Float32Array(buffer, next(), 3 * vertexCount),
    normals: new Float32Array(buffer, next(), 3 * vertexCount),
    uvs: new Float32Array(buffer, next(), 2 * vertexCount),
    indices: new Uint32Array(buffer, next(), indexCount),
    origin: new Float64Array(buffer, next(), 3),
  };
}

/** Anything that a world simulates. */
export abstract class Body<Metrics> {
  /** @internal */
  protected readonly engine: Engine;
  /** @internal */
  protected readonly handle: Pointer;
  #disposed = false;
  #mesh: Mesh | undefined;

  /** @internal */
  constructor(engine: Engine, handle: Pointer) {
    this.engine = engine;
    this.handle = handle;
  }

  /** @internal */
  protected get exports(): Exports {
    if (this.#disposed) throw new Error('This body has been disposed.');
    return this.engine.exports;
  }

  /**
   * The triangles to draw. Read it afresh after any call on the world: it is the same object until
   * the memory grows, which empties the old views.
   */
  get mesh(): Mesh {
    const { exports } = this;
    if (this.#mesh?.positions.buffer !== this.engine.buffer) {
      this.#mesh = viewMesh(exports.body_mesh(this.handle), this.engine.buffer);
    }
    return this.#mesh;
  }

  /** A copy of each particle's world xyz at the last tick, for inspection. */
  particles(): Float64Array {
    const length = 3 * this.exports.body_particle_count(this.handle);
    return this.engine.borrow(length * Float64Array.BYTES_PER_ELEMENT, (memory) => {
      this.exports.body_particles(this.handle, memory);
      return new Float64Array(this.engine.buffer, memory, length).slice();
    });
  }

  /** Measurements at the last tick. */
  abstract metrics(): Metrics;

  /** Takes it out of the world and frees its memory. A second call does nothing. */
  dispose(): void {
    if (!this.#disposed && this.engine.running) this.exports.body_remove(this.handle);
    this.#disposed = true;
    this.#mesh = undefined;
  }
}
