import {
  CG_ALL_PARTICLES,
  CG_ERROR_LIMIT,
  CG_MAX_GRABS,
  CgMesh,
  CgVec3,
  type Exports,
} from './bindings.js';
import {
  COORDINATE,
  checkNumber,
  checkVector,
  indexBelow,
  type Limits,
  quote,
  type Vector,
} from './check.js';
import { checked, type Engine } from './engine.js';
import { Events, type EventTable } from './events.js';
import type { Pointer } from './struct.js';
import type { TickListener } from './tick-listener.js';

export const WIND_SCALE: Limits = { min: 0, max: 10 };

/** Views on `world.memory`. Vertex i is particle i; any vertices after those are for drawing. */
export interface Mesh {
  /** xyz per vertex, relative to `origin`. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** @internal xyzw per vertex. It is empty unless the cloth was made with tangents. */
  readonly tangents: Float32Array;
  readonly uvs: Float32Array;
  /** Three per triangle, anticlockwise from the front. */
  readonly indices: Uint32Array;
  /** xyz in the world. */
  readonly origin: Float64Array;
}

/** @internal */
export type MeshKind = 'mesh' | 'smoothMesh';

/** Anything that a world simulates. */
export abstract class Body<Metrics> {
  /** @internal */
  readonly engine: Engine;
  /** @internal The module's name for this body. */
  readonly handle: number;
  /** @internal Gives the object itself, even through a Proxy. */
  readonly unwrap = (): this => this;
  #disposed = false;
  #mesh: Mesh | undefined;
  #meshRevision = 0;
  #events: Events | undefined;
  readonly #cleanups = new Set<() => void>();

  /** @internal */
  constructor(engine: Engine, handle: number) {
    this.engine = engine;
    this.handle = handle;
    engine.bodies.set(handle, this);
  }

  /** @internal Throws once the body is disposed. */
  get exports(): Exports {
    this.assertAlive();
    return this.engine.exports;
  }

  /** @internal */
  protected assertAlive(): void {
    if (this.#disposed) throw new Error('This body has been disposed.');
    this.engine.assertRunning();
  }

  /** @internal The body whose particles these are. */
  get simulated(): Body<unknown> {
    return this;
  }

  /** @internal */
  get alive(): boolean {
    return !this.#disposed && this.engine.running;
  }

  /**
   * The triangles to draw. Read it afresh after any call on the world: it is the same object until
   * the memory grows, which empties the old views, or the triangles change.
   */
  get mesh(): Mesh {
    const { meshRevision } = this;
    if (
      this.#mesh?.positions.buffer !== this.engine.buffer ||
      meshRevision !== this.#meshRevision
    ) {
      this.#mesh = this.#viewMesh('mesh');
      this.#meshRevision = meshRevision;
    }
    return this.#mesh;
  }

  /**
   * The mesh of a whole sheet or cloth, with more vertices for a smooth outline and a hem. Any other
   * body gives its mesh. Only reading it writes it, so read it in each frame.
   */
  get smoothMesh(): Mesh {
    return this.#viewMesh('smoothMesh');
  }

  /** @internal Changes whenever the mesh's counts, UVs or indices change, or a buffer moves. */
  get meshRevision(): number {
    return this.exports.cgBodyGetMeshRevision(this.handle);
  }

  /** @internal Changes whenever the mesh is written. */
  get frame(): number {
    return this.exports.cgBodyGetMeshFrame(this.handle);
  }

  /** Whether it is at rest, and so costs next to nothing. It wakes by itself. */
  get asleep(): boolean {
    return this.exports.cgBodyIsAsleep(this.handle) > 0;
  }

  /** @internal Bounds the mesh's positions, relative to its origin. Gives the index in `engine.doubles` of the least xyz, which the greatest follows. */
  findMeshBounds(kind: MeshKind): number {
    const { exports, handle } = this;
    const { spare } = this.engine;
    if (kind === 'mesh') exports.cgBodyGetMeshBounds(handle, spare);
    else exports.cgBodyGetSmoothMesh(handle, 0, spare);
    return spare / 8;
  }

  /** How much of the world's wind, and of its wind zones, it feels. */
  get windScale(): number {
    return this.exports.cgBodyGetWindScale(this.handle);
  }

  set windScale(windScale: number) {
    this.tune({ windScale: checkNumber('windScale', windScale, WIND_SCALE) });
  }

  abstract tune(changes: { windScale?: number }): void;

  /** How many particles it has. */
  get pointCount(): number {
    return this.exports.cgBodyGetParticleCount(this.handle);
  }

  /** Where a particle is in the world, at the last tick. */
  pointAt(index: number): Vector {
    this.checkParticle('index', index);
    return this.engine.receive(CgVec3, (out) =>
      this.exports.cgBodyGetParticles(this.handle, index, 1, out),
    );
  }

  /** The particle that is nearest to a position in the world. */
  nearest(position: Vector): { index: number; distance: number } {
    const [x, y, z] = checkVector('position', position, COORDINATE);
    const index = this.exports.cgBodyFindNearest(this.handle, x, y, z);
    const point = this.pointAt(index);
    const [dx, dy, dz] = [point[0] - x, point[1] - y, point[2] - z];
    return { index, distance: Math.sqrt(dx * dx + dy * dy + dz * dz) };
  }

  /** A copy of each particle's world xyz at the last tick, for inspection. */
  particles(): Float64Array {
    const count = this.pointCount;
    return this.engine.borrow(count * CgVec3.size, (out) => {
      this.exports.cgBodyGetParticles(this.handle, 0, count, out);
      return new Float64Array(this.engine.buffer, out, 3 * count).slice();
    });
  }

  /** Measurements at the last tick. */
  abstract metrics(): Metrics;

  /** Takes it out of the world and frees its memory. A second call does nothing. */
  dispose(): void {
    if (this.alive) this.exports.cgDestroyBody(this.handle);
    this.#disposed = true;
    this.detach();
  }

  /** @internal Lets go of the world's memory and of every listener, when it or its world ends. */
  detach(): void {
    this.engine.bodies.delete(this.handle);
    for (const stitch of this.engine.stitches) {
      if (stitch.a === this || stitch.b === this) stitch.detach();
    }
    const cleanups = [...this.#cleanups];
    this.#cleanups.clear();
    for (const cleanup of cleanups) cleanup();
    this.#events?.close();
    this.#mesh = undefined;
  }

  /** @internal Adds a listener that is removed when this body is. */
  addTickListener(listener: TickListener): void {
    this.onDetach(this.engine.listeners.add(listener));
  }

  /** @internal Returns what cancels it. */
  onDetach(cleanup: () => void): () => void {
    this.#cleanups.add(cleanup);
    return () => this.#cleanups.delete(cleanup);
  }

  /** @internal `name` is what the caller knows the argument as. */
  protected checkParticle(name: string, particle: unknown): number {
    return checkNumber(name, particle, indexBelow(this.pointCount));
  }

  /** @internal `plural` names what is held, for the error when too many are. */
  protected grabParticle(particle: number, position: Vector, plural: string): void {
    const goal = checkVector('position', position, COORDINATE);
    const result = this.exports.cgBodyGrab(this.handle, particle, ...goal);
    if (result === CG_ERROR_LIMIT) {
      throw new RangeError(`At most ${CG_MAX_GRABS} ${plural} can be held at once.`);
    }
    checked(result, 'this grab');
  }

  /** @internal With no particle, it releases all of them. */
  protected releaseParticle(name: string, particle?: unknown): void {
    const which = particle === undefined ? CG_ALL_PARTICLES : this.checkParticle(name, particle);
    this.exports.cgBodyRelease(this.handle, which);
  }

  /** @internal Undefined until the first listener is added. */
  get events(): Pick<Events, 'collect' | 'discard'> | undefined {
    return this.#events;
  }

  /** @internal Returns what removes the listener. */
  protected listen(
    table: EventTable<Record<string, unknown>>,
    name: string,
    listener: (event: never) => void,
  ): () => void {
    this.assertAlive();
    if (!this.#events) {
      const { engine, handle } = this;
      const queue = {
        poll: (out: Pointer) => engine.exports.cgBodyPollEvent(handle, out),
        enable: (types: number) => engine.exports.cgBodyEnableEvents(handle, types),
      };
      this.#events = new Events(engine, queue, table);
      this.addTickListener(this.#events);
    }
    return this.#events.add(name, listener);
  }

  #viewMesh(kind: MeshKind): Mesh {
    const { exports, handle } = this;
    const get = (out: Pointer) =>
      kind === 'mesh'
        ? exports.cgBodyGetMesh(handle, out)
        : exports.cgBodyGetSmoothMesh(handle, out, 0);
    const mesh = this.engine.receive(CgMesh, get, 'a mesh');
    const vertices = mesh.vertexCount;
    const { buffer } = this.engine;
    return {
      positions: new Float32Array(buffer, mesh.positions, 3 * vertices),
      normals: new Float32Array(buffer, mesh.normals, 3 * vertices),
      tangents: new Float32Array(buffer, mesh.tangents, mesh.tangents ? 4 * vertices : 0),
      uvs: new Float32Array(buffer, mesh.uvs, 2 * vertices),
      indices: new Uint32Array(buffer, mesh.indices, mesh.indexCount),
      origin: new Float64Array(buffer, mesh.origin, 3),
    };
  }
}

/** @internal Gives the body that is simulated, if it is a live one of this world. */
export function checkBody(name: string, value: unknown, engine: Engine): Body<unknown> {
  if (!(value instanceof Body)) {
    throw new TypeError(`${name} must be a cloth, a rope or a ghost, not ${quote(value)}.`);
  }
  const body = value.unwrap();
  if (body.engine !== engine) throw new TypeError(`${name} is a body of another world.`);
  if (!body.alive) throw new Error(`${name} has been disposed.`);
  return body.simulated;
}
