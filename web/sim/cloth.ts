import {
  CG_ERROR_ARGUMENT,
  CG_EVENT_BREAK,
  CgBlade,
  CgClothMetrics,
  CgTornMesh,
  CgTornVertex,
  CgVec3,
} from './bindings.js';
import { Body } from './body.js';
import {
  BREAK_FORCE,
  COORDINATE,
  checkBlade,
  checkNumber,
  checkNumbers,
  checkOptions,
  checkVector,
  indexBelow,
  type Vector,
} from './check.js';
import { checked, type Engine } from './engine.js';
import { COLLISION, type CollisionEvent, type EventTable, UNPIN } from './events.js';
import type { ClothMetrics } from './metrics.js';
import { checkMotionLimits, MOTION_LIMITS } from './motion-limits.js';
import { checkPose } from './pose.js';
import type { Pointer, ValueOf } from './struct.js';
import { packOptions, tunablesOf } from './tunables.js';

/** What a cloth is made of and how it is solved. Defaults and ranges are in docs/api.md. */
export interface FabricOptions {
  /** Substeps per tick. By default they are chosen from the cloth. */
  substeps?: number;
  /** Solves whole yarns at once, so that they keep their length. */
  inextensible?: boolean;
  /** Link passes per substep. */
  iterations?: number;
  /** How far each kind of link gives, in m/N. Zero is rigid. */
  compliance?: { stretch?: number; shear?: number; bend?: number };
  /** Stiffness in metres, as in Peirce's cantilever test. It is 0.02 unless `compliance.bend` is given. */
  bendingLength?: number;
  /** In kg/m². */
  density?: number;
  /** Against the floor, itself and other bodies. */
  friction?: number;
  /** Metres that it keeps from solids. */
  thickness?: number;
  /** Metres that it may stray from its posed place: one number, or one for each vertex. */
  maxDistance?: number | ArrayLike<number>;
  /** Metres that it may go behind its posed surface: one number, or one for each vertex. */
  backstop?: number | ArrayLike<number>;
  /** How much of its pins' motion it feels: a fraction from 0 to 1, and at most m/s² and rad/s. */
  inertia?: { linear?: number; angular?: number; maxAcceleration?: number; maxSpin?: number };
  /** The rate at which motion fades, in 1/s. */
  damping?: number;
  /** Air resistance along the surface normal. Wind acts through it. */
  aero?: number;
  /** How unsteady the wind is on it, from 0 to 1. */
  gusts?: number;
  /** How much of the world's wind it feels. */
  windScale?: number;
  /** Pushes the cloth towards its front, in pascals. */
  pressure?: number;
  /** Keeps each particle within reach of its nearest pin. */
  tethers?: boolean;
  /** Lengthens the tethers by this fraction. */
  tetherSlack?: number;
  /** Keeps the cloth from passing through itself. */
  selfCollision?: boolean;
  /** Has it meet other bodies that have this too, and a layer in common. */
  bodyCollision?: boolean;
  /** A bit for each layer of colliders and bodies that it meets. */
  layers?: number;
  /** A link breaks when it is stretched by this fraction of its length. Zero is never. */
  tearStrain?: number;
}

export interface ClothEvents {
  /** The yarn between two neighbours has parted, by strain or by a cut. */
  break: { particles: readonly [number, number]; position: Vector };
  /** A particle has begun to touch something. */
  collision: CollisionEvent;
  /** A pin has let go, at its `breakForce`. */
  unpin: { index: number; position: Vector };
}

const EVENTS: EventTable<ClothEvents> = {
  break: {
    type: CG_EVENT_BREAK,
    decode: ({ particle, other, position }) => ({ position, particles: [particle, other] }),
  },
  collision: COLLISION,
  unpin: UNPIN,
};

/** @internal How a torn mesh's vertices and triangles derive from those of the whole one. */
export interface TornMesh {
  /** Each added vertex lies `along` of the way between two vertices of the whole mesh. */
  vertices: ValueOf<typeof CgTornVertex>[];
  /** Where each triangle of the whole mesh now starts among the indices. Empty if it never tore. */
  firstIndices: Uint32Array;
}

const MAX_PINS = 2 ** 22;

export function checkPins(pins: unknown, particles: number): Float64Array {
  return checkNumbers('pins', pins, indexBelow(particles), MAX_PINS);
}

function checkPinning(result: number, particle: number, purpose: string): void {
  if (result !== CG_ERROR_ARGUMENT) return void checked(result, purpose);
  throw new RangeError(
    `particle ${particle} is in a part that was made wholly pinned, and so is only skinned. Leave it out of pins, and call pin on it.`,
  );
}

/** A sheet or a mesh. Particles go by the numbers of the vertices that it was made with. */
export class Cloth extends Body<ClothMetrics> {
  readonly #joints: number;
  #pose: Float64Array | undefined;

  /** @internal */
  constructor(engine: Engine, handle: number, joints: number) {
    super(engine, handle);
    this.#joints = joints;
  }

  /**
   * Pins a particle where it is or, given a `position`, moves it there in the course of the next
   * tick. Call it again to move the pin. The pin stays in the world, and does not follow `pose`.
   * It lets go at `breakForce` newtons, which it keeps as it is moved. Zero is never.
   */
  pin(particle: number, position?: Vector, options?: { breakForce?: number }): void {
    this.checkParticle('particle', particle);
    const { breakForce } =
      options === undefined ? {} : checkOptions("a pin's options", options, ['breakForce']);
    const limit =
      breakForce === undefined ? -1 : checkNumber('breakForce', breakForce, BREAK_FORCE);
    const pin = (goal: Pointer) => this.exports.cgClothPin(this.handle, particle, goal, limit);
    const goal = position === undefined ? undefined : checkVector('position', position, COORDINATE);
    checkPinning(goal ? this.engine.pass(CgVec3, goal, pin) : pin(0), particle, 'this pin');
  }

  /** Sets a pinned particle free. */
  unpin(particle: number): void {
    this.checkParticle('particle', particle);
    checkPinning(this.exports.cgClothUnpin(this.handle, particle), particle, 'this change');
  }

  /**
   * Moves the pins that it was made with, and whatever has a pin weight, in the course of the next
   * tick. Each joint has a 4×4 matrix, column by column, that takes the cloth as it was made to where
   * that joint is now. A cloth with no skin has one joint. The cloth takes the first joint's scale.
   */
  pose(matrices: ArrayLike<number>): void {
    this.#sendPose('cgClothPose', matrices);
  }

  /** @internal Has its mesh drawn against these joints, and leaves the simulation alone. */
  show(matrices: ArrayLike<number>): void {
    this.#sendPose('cgClothShow', matrices);
  }

  /** @internal Takes xyz for each vertex: how far its rest shape is from the one that it was made with. */
  morph(offsets: Float32Array): void {
    const morph = (at: Pointer) => this.exports.cgClothMorph(this.handle, at);
    checked(this.engine.lend([offsets], morph), 'this morph');
  }

  /** @internal */
  isPinned(particle: number): boolean {
    return this.exports.cgClothIsPinned(this.handle, particle) > 0;
  }

  /**
   * Has the next tick carry the whole cloth along with its pins, as if it had always been there.
   * That happens by itself when every pin jumps by more than 2 m, or every joint turns by over 75°.
   */
  teleport(): void {
    checked(this.exports.cgClothTeleport(this.handle), 'this teleport');
  }

  /**
   * Grabs the cloth at a particle and pulls it towards a point in the world, until `release`. Call
   * it again to move that point. Up to 16 particles can be grabbed at once.
   */
  grab(particle: number, position: Vector): void {
    this.grabParticle(this.checkParticle('particle', particle), position, 'particles of a cloth');
  }

  /** Lets go of a particle, or of all of them. */
  release(particle?: number): void {
    this.releaseParticle('particle', particle);
  }

  /**
   * Parts the cloth wherever it passes through the triangle `a`, `b`, `c`. For a slash across the
   * screen, those are the eye and a far point on the ray at each end of the stroke.
   */
  cut(a: Vector, b: Vector, c: Vector): void {
    const cut = (blade: Pointer) => this.exports.cgClothCut(this.handle, blade);
    checked(this.engine.pass(CgBlade, checkBlade(a, b, c), cut), 'this cut');
    this.events?.collect();
  }

  /** Changes options from the next tick on. Those that are left out stay as they are. */
  tune(changes: FabricOptions): void {
    this.assertAlive();
    const title = 'the options that a live cloth can change';
    const tunables = tunablesOf(this.engine, 'cloth');
    const { bytes, count } = packOptions(tunables, title, changes, MOTION_LIMITS);
    const [maxDistances, backstops] = checkMotionLimits(changes, this.pointCount);
    const tune = (options: Pointer) => this.exports.cgClothTune(this.handle, options, count);
    checked(this.engine.lend([bytes], tune), 'this tuning');
    for (const [limits, set] of [
      [maxDistances, this.exports.cgClothSetMaxDistances],
      [backstops, this.exports.cgClothSetBackstops],
    ] as const) {
      if (limits)
        checked(
          this.engine.lend([limits], (at) => set(this.handle, at)),
          'this tuning',
        );
    }
  }

  /** Listeners are called at the end of the next `step` or `advance`. Returns what removes this one. */
  on<Name extends keyof ClothEvents>(
    event: Name,
    listener: (event: ClothEvents[Name]) => void,
  ): () => void {
    return this.listen(EVENTS, event, listener);
  }

  metrics(): ClothMetrics {
    const measure = (out: Pointer) => this.exports.cgClothMeasure(this.handle, out);
    return this.engine.receive(CgClothMetrics, measure, 'measuring');
  }

  /** @internal */
  tornMesh(): TornMesh {
    const { engine } = this;
    const torn = engine.receive(CgTornMesh, (out) =>
      this.exports.cgClothGetTornMesh(this.handle, out),
    );
    return {
      vertices: Array.from({ length: torn.vertexCount }, (_, index) =>
        CgTornVertex.read(engine.view, torn.vertices + index * CgTornVertex.size),
      ),
      firstIndices: new Uint32Array(engine.buffer, torn.firstIndices, torn.firstIndexCount),
    };
  }

  /** @internal Takes a number for each vertex of `smoothMesh`, and fills in those that `mesh` lacks. */
  interpolate(values: Float32Array): void {
    const { engine } = this;
    engine.lend([values], (copy) => {
      checked(this.exports.cgClothInterpolate(this.handle, copy, values.length));
      values.set(new Float32Array(engine.buffer, copy, values.length));
    });
  }

  /** @internal Writes a `CgLinkEnd` for each end of each stretch and shear link. Returns how many. */
  writeLinkEnds(ends: Pointer, capacity: number): number {
    return this.exports.cgClothGetLinks(this.handle, ends, capacity);
  }

  #sendPose(call: 'cgClothPose' | 'cgClothShow', matrices: ArrayLike<number>): void {
    this.assertAlive();
    this.#pose ??= new Float64Array(16 * this.#joints);
    checkPose(matrices, this.#pose);
    checked(
      this.engine.send(this.exports[call], this.handle, this.#pose, this.#joints),
      'this pose',
    );
  }
}
