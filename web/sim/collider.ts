import {
  CG_ERROR_DEGENERATE,
  CG_ERROR_LIMIT,
  CG_MAX_COLLIDERS,
  CG_SHAPE_MESH,
  CG_SHAPE_PLANE,
  CG_SHAPE_ROUNDED_BOX,
  CgColliderDef,
  CgPose,
  type Exports,
} from './bindings.js';
import {
  COORDINATE,
  checkChoice,
  checkLayers,
  checkNumber,
  checkOptions,
  checkRotation,
  checkVector,
  type Limits,
  normalize,
  type Quaternion,
  type Vector,
} from './check.js';
import { checked, type Engine } from './engine.js';
import { checkPoint } from './pose.js';
import type { ValueOf } from './struct.js';
import { checkTriangles, noAreaError, type Triangles } from './triangles.js';

/** Lengths are in metres. Defaults and ranges are in docs/api.md. */
export type ColliderOptions = {
  /** Where its centre is, or any point on a plane. */
  position?: Vector;
  /** Coulomb's coefficient. Zero is ice. */
  friction?: number;
  /** A bit for each layer that it is in. A body meets only the layers that it names. */
  layers?: number;
} & (
  | { shape: 'sphere'; radius?: number }
  /**
   * `length` runs along `axis`, between the centres of the two round ends. `endRadius` tapers the
   * end that `axis` points to.
   */
  | { shape: 'capsule'; radius?: number; endRadius?: number; length?: number; axis?: Vector }
  /** `radius` rounds its edges, within its `size`. */
  | { shape: 'box'; size?: Vector; radius?: number; rotation?: Quaternion }
  /** Solid behind its `normal`. */
  | { shape: 'plane'; normal?: Vector }
  /** Rigid triangles, open or closed. `positions` are turned by `rotation` and moved by `position`. */
  | ({ shape: 'mesh'; rotation?: Quaternion } & Triangles)
);

const OWN_OPTIONS = {
  sphere: ['radius'],
  capsule: ['radius', 'endRadius', 'length', 'axis'],
  box: ['size', 'radius', 'rotation'],
  plane: ['normal'],
  mesh: ['positions', 'indices', 'rotation'],
};
const SHAPES = Object.keys(OWN_OPTIONS) as ColliderOptions['shape'][];
const COMMON_OPTIONS = ['shape', 'position', 'friction', 'layers'];
const KINDS: Partial<Record<string, number>> = { plane: CG_SHAPE_PLANE, mesh: CG_SHAPE_MESH };
const LENGTH: Limits = { min: 0.001, max: 1000, unit: 'm' };
const FRICTION: Limits = { min: 0, max: 10 };
const UPRIGHT: Quaternion = [0, 0, 0, 1];
const POINT: Vector = [0, 0, 0];

/** The shortest rotation that takes +y to a direction. */
function rotationTowards(name: string, direction: unknown): Quaternion {
  const [x, y, z] = normalize(name, checkVector(name, direction, COORDINATE));
  return y === -1 ? [1, 0, 0, 0] : normalize(name, [z, 0, -x, 1 + y] as const);
}

/** Each shape as the module has it: a box core, rotated, with a radius added all round. */
function checkShape(options: ColliderOptions): {
  radius: number;
  taper?: number;
  core: Vector;
  rotation: Quaternion;
} {
  switch (options.shape) {
    case 'sphere': {
      const { radius = 0.5 } = options;
      return { radius: checkNumber('radius', radius, LENGTH), core: POINT, rotation: UPRIGHT };
    }
    case 'capsule': {
      const { radius = 0.1, endRadius = radius, length = 1, axis = [0, 1, 0] } = options;
      return {
        core: [0, checkNumber('length', length, { ...LENGTH, min: 0 }) / 2, 0],
        radius: checkNumber('radius', radius, LENGTH),
        taper: checkNumber('endRadius', endRadius, LENGTH) - radius,
        rotation: rotationTowards('axis', axis),
      };
    }
    case 'box': {
      const { size = [1, 1, 1], radius = 0, rotation = UPRIGHT } = options;
      const [x, y, z] = checkVector('size', size, LENGTH);
      const rounding = checkNumber('radius', radius, {
        min: 0,
        max: Math.min(x, y, z) / 2,
        unit: 'm',
      });
      const core = [x / 2 - rounding, y / 2 - rounding, z / 2 - rounding] as const;
      return { radius: rounding, core, rotation: checkRotation(rotation) };
    }
    case 'plane': {
      const { normal = [0, 1, 0] } = options;
      return { radius: 0, core: POINT, rotation: rotationTowards('normal', normal) };
    }
    case 'mesh': {
      const { rotation = UPRIGHT } = options;
      return { radius: 0, core: POINT, rotation: checkRotation(rotation) };
    }
  }
}

/** @internal A collider as it was made, in its own axes. */
export interface Outline {
  kind: number;
  /** The half size of its box core or, for a mesh, of its bounds. */
  core: Vector;
  centre: Vector;
  radius: number;
  taper: number;
  /** Where it was first turned to. */
  rotation: Quaternion;
  /** As it was last set. */
  scale?: number;
}

/** The half sizes and the middle of the box round some points. */
function boundsOf(positions: Float64Array): Pick<Outline, 'core' | 'centre'> {
  const along = (axis: number) => {
    let [min, max] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (let at = axis; at < positions.length; at += 3) {
      min = Math.min(min, positions[at] as number);
      max = Math.max(max, positions[at] as number);
    }
    return { half: (max - min) / 2, middle: (max + min) / 2 };
  };
  const [x, y, z] = [along(0), along(1), along(2)];
  return { core: [x.half, y.half, z.half], centre: [x.middle, y.middle, z.middle] };
}

function createCollider(engine: Engine, options: ColliderOptions): [handle: number, Outline] {
  const everyOption = new Set([...COMMON_OPTIONS, ...Object.values(OWN_OPTIONS).flat()]);
  checkOptions("a collider's options", options, [...everyOption]);
  const shape = checkChoice('shape', options.shape, SHAPES);
  checkOptions(`a ${shape}'s options`, options, [...COMMON_OPTIONS, ...OWN_OPTIONS[shape]]);
  const usual = engine.receive(CgColliderDef, engine.exports.cgInitColliderDef);
  const { position = usual.position, friction = usual.friction, layers = usual.layers } = options;
  const def = {
    ...usual,
    kind: KINDS[shape] ?? CG_SHAPE_ROUNDED_BOX,
    ...checkShape(options),
    friction: checkNumber('friction', friction, FRICTION),
    layers: checkLayers(layers),
    position: checkVector('position', position, COORDINATE),
  };
  const mesh = options.shape === 'mesh' ? checkTriangles(options) : undefined;
  const counts = {
    vertexCount: (mesh?.positions.length ?? 0) / 3,
    indexCount: mesh?.indices.length ?? 0,
  };
  const handle = engine.lend([mesh?.positions, mesh?.indices], (positions, indices) =>
    engine.pass(CgColliderDef, { ...def, ...counts, positions, indices }, (at) =>
      engine.exports.cgCreateCollider(engine.world, at),
    ),
  );
  if (handle === CG_ERROR_DEGENERATE) throw noAreaError();
  if (handle === CG_ERROR_LIMIT) {
    throw new RangeError(`A world holds at most ${CG_MAX_COLLIDERS} colliders.`);
  }
  const outline = { ...def, centre: POINT, ...(mesh && boundsOf(mesh.positions)) };
  return [checked(handle, 'this collider'), outline];
}

/** A solid that cloth drapes over and slides on. Cloth does not move it. */
export class Collider {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  outline: Outline;
  /** @internal Gives the object itself, even through a Proxy. */
  readonly unwrap = (): Collider => this;
  #handle: number;
  #disposed = false;

  /** @internal */
  constructor(engine: Engine, options: ColliderOptions) {
    [this.#handle, this.outline] = createCollider(engine, options);
    this.engine = engine;
    engine.colliders.set(this.#handle, this);
  }

  /** @internal Makes it anew, as the same object. */
  remake(options: ColliderOptions): void {
    this.dispose();
    [this.#handle, this.outline] = createCollider(this.engine, options);
    this.#disposed = false;
    this.engine.colliders.set(this.#handle, this);
  }

  /**
   * Sweeps it to `position` in the course of the next tick, pushing cloth out of its way. A move of
   * over 2 m is a jump, which pushes nothing. A `rotation` turns it from its own axes, in which a
   * capsule's axis and a plane's normal are +y.
   */
  moveTo(position: Vector, rotation?: Quaternion): void {
    const exports = this.#exports;
    const goal = checkVector('position', position, COORDINATE);
    if (rotation === undefined) exports.cgColliderMoveTo(this.#handle, ...goal);
    else this.send('cgColliderPose', Float64Array.of(...goal, ...checkRotation(rotation)));
  }

  /** Makes the next tick's move a jump, however short. */
  teleport(): void {
    this.#exports.cgColliderTeleport(this.#handle);
  }

  /** @internal Makes it so many times the size that it was made with. It must not be a mesh. */
  setScale(scale: number): void {
    this.#exports.cgColliderSetScale(this.#handle, scale);
    this.outline.scale = scale;
  }

  /** @internal Where it is drawn: as it was last shown, or else at the last tick. */
  get shownPose(): ValueOf<typeof CgPose> {
    return this.engine.receive(CgPose, (out) => this.#exports.cgColliderGetPose(this.#handle, out));
  }

  /** @internal Moves it, or has cloth drawn against it there. `pose` is a position, then a unit quaternion. */
  send(call: 'cgColliderPose' | 'cgColliderShow', pose: Float64Array): void {
    checkPoint(pose);
    this.engine.send(this.#exports[call], this.#handle, pose);
  }

  /** @internal */
  get alive(): boolean {
    return !this.#disposed && this.engine.running;
  }

  /** Takes it out of the world. A second call does nothing. */
  dispose(): void {
    if (this.alive) this.#exports.cgDestroyCollider(this.#handle);
    this.engine.colliders.delete(this.#handle);
    this.#disposed = true;
  }

  get #exports(): Exports {
    if (this.#disposed) throw new Error('This collider has been disposed.');
    return this.engine.exports;
  }
}
