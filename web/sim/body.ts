import type { Engine, Follower } from './engine.js';
import type { Exports, Pointer } from './exports.js';
import { fieldReader } from './metrics.js';

/** On one cloth or one rope. */
export const MOST_HANDS = 16;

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

/** Views on what is in use or, if `whole`, on all the room that the mesh may grow into. */
function viewMesh(layout: Pointer, buffer: ArrayBuffer, whole: boolean): Mesh {
  const next = fieldReader(new Uint32Array(buffer, layout));
  const used = [next(), next()] as const;
  const room = [next(), next()] as const;
  const [vertexCount, indexCount] = whole ? room : used;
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
  #meshRevision = 0;
  readonly #farewells: (() => void)[] = [];

  /** @internal */
  constructor(engine: Engine, handle: Pointer) {
    this.engine = engine;
    this.handle = handle;
  }

  /** @internal */
  protected get exports(): Exports {
    this.assertAlive();
    return this.engine.exports;
  }

  /** @internal */
  protected assertAlive(): void {
    if (this.#disposed) throw new Error('This body has been disposed.');
    if (!this.engine.running) throw new Error('This world has been disposed.');
  }

  /**
   * The triangles to draw. Read it afresh after any call on the world: it is the same object until
   * the memory grows, which empties the old views, or the triangles change.
   */
  get mesh(): Mesh {
    const { exports, meshRevision } = this;
    if (
      this.#mesh?.positions.buffer !== this.engine.buffer ||
      meshRevision !== this.#meshRevision
    ) {
      this.#mesh = viewMesh(exports.body_mesh(this.handle), this.engine.buffer, false);
      this.#meshRevision = meshRevision;
    }
    return this.#mesh;
  }

  /** @internal Goes up whenever the mesh's counts, UVs or indices change, or a buffer moves. */
  get meshRevision(): number {
    return this.exports.body_mesh_revision(this.handle);
  }

  /** @internal Changes whenever the mesh is written. */
  get frame(): number {
    return this.engine.frames;
  }

  /** @internal The mesh with all the room that it may grow into, for a GPU buffer's size. */
  meshRoom(): Mesh {
    return viewMesh(this.exports.body_mesh(this.handle), this.engine.buffer, true);
  }

  /** @internal The least xyz of the mesh's positions, then the most. Valid until the next call. */
  meshBounds(): Float32Array {
    return new Float32Array(this.engine.buffer, this.exports.body_mesh_bounds(this.handle), 6);
  }

  /** @internal Adds a follower that leaves when this body does. */
  addFollower(follower: Follower): void {
    this.onDispose(this.engine.addFollower(follower));
  }

  /** @internal */
  onDispose(farewell: () => void): void {
    this.#farewells.push(farewell);
  }

  /** @internal */
  get alive(): boolean {
    return !this.#disposed && this.engine.running;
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
    if (this.alive) this.exports.body_remove(this.handle);
    for (const farewell of this.#farewells.splice(0)) farewell();
    this.#disposed = true;
    this.#mesh = undefined;
  }
}
