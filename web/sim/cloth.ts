import { Body, MOST_HANDS } from './body.js';
import {
  COORDINATE,
  checkBlade,
  checkNumber,
  checkNumbers,
  checkVector,
  indexBelow,
  type Vector,
} from './check.js';
import { allocated, type Engine } from './engine.js';
import type { Pointer } from './exports.js';
import { Listeners } from './listeners.js';
import { type ClothMetrics, fieldReader, readClothMetrics } from './metrics.js';
import { writePose } from './pose.js';
import { fillDraft, readTunables } from './tunables.js';

/** What a cloth is made of and how it is solved. Defaults and ranges are in docs/api.md. */
export interface FabricOptions {
  /** Per tick. */
  substeps?: number;
  /** Link passes per substep. */
  iterations?: number;
  /** How far each kind of link gives, in m/N. Zero is rigid. */
  compliance?: { stretch?: number; shear?: number; bend?: number };
  /** The rate at which motion fades, in 1/s. */
  damping?: number;
  /** Air resistance along the surface normal. Wind acts through it. */
  aero?: number;
  /** How unsteady the wind is on it, from 0 to 1. */
  gusts?: number;
  /** Pushes the cloth towards its front, in pascals. */
  pressure?: number;
  /** Keeps each particle within reach of its nearest pin. */
  tethers?: boolean;
  /** Lengthens the tethers by this share. */
  tetherSlack?: number;
  /** Keeps the cloth from passing through itself. */
  selfCollision?: boolean;
  /** A link breaks when it is stretched by this share of its length. Zero is never. */
  tearStrain?: number;
}

export interface ClothEvents {
  /** The thread between two neighbours has parted, by strain or by a cut. */
  break: { particles: readonly [number, number]; position: Vector };
}

/** @internal How a torn mesh's vertices and triangles come from those of the whole one. */
export interface Pieces {
  /** For each added vertex: two vertices as Uint32, and a Float32 share of the way between them. */
  stubs: DataView;
  /** Where each triangle of the whole mesh now starts among the indices. Empty if it never tore. */
  firstIndices: Uint32Array;
}

const MOST_PINS = 2 ** 22;

export function checkPins(pins: unknown, particles: number): Float64Array {
  return checkNumbers('pins', pins, indexBelow(particles), MOST_PINS);
}

/** A sheet or a mesh. Particles go by the numbers of the vertices that it was made with. */
export class Cloth extends Body<ClothMetrics> {
  readonly #joints: number;
  #listeners: Listeners<ClothEvents> | undefined;
  #breaksHeard = 0;

  /** @internal */
  constructor(engine: Engine, handle: Pointer, joints: number) {
    super(engine, handle);
    this.#joints = joints;
  }

  /**
   * Pins a particle where it is or, given a `position`, moves it there in the course of the next
   * tick. Call it again to move the pin.
   */
  pin(particle: number, position?: Vector): void {
    this.#checkParticle(particle);
    const inPlace = position === undefined;
    const goal = inPlace ? [0, 0, 0] : checkVector('position', position, COORDINATE);
    allocated(this.exports.cloth_pin(this.handle, particle, Number(inPlace), ...goal), 'this pin');
  }

  /** Sets a pinned particle free. */
  unpin(particle: number): void {
    allocated(this.exports.cloth_unpin(this.handle, this.#checkParticle(particle)), 'this change');
  }

  /**
   * Moves its pins, and whatever has a pin weight, in the course of the next tick. Each joint has a
   * 4×4 matrix, column by column, that takes the cloth as it was made to where that joint is now. A
   * cloth with no skin has one joint.
   */
  pose(matrices: ArrayLike<number>): void {
    const joints = allocated(this.exports.cloth_joints(this.handle), 'this pose');
    writePose(matrices, new Float64Array(this.engine.buffer, joints, 12 * this.#joints));
  }

  /**
   * Has the next tick carry the whole cloth along with its pins, as if it had always been there.
   * That happens by itself when every pin jumps by more than 2 m.
   */
  teleport(): void {
    allocated(this.exports.cloth_teleport(this.handle), 'this teleport');
  }

  /**
   * Pinches the cloth at a particle and pulls it towards a point in the world, until `release`.
   * Call it again to move that hand. Up to 16 hands can hold it at once.
   */
  grab(particle: number, position: Vector): void {
    this.#checkParticle(particle);
    const goal = checkVector('position', position, COORDINATE);
    if (allocated(this.exports.cloth_grab(this.handle, particle, ...goal), 'this hand') < 0) {
      throw new RangeError(`At most ${MOST_HANDS} particles of a cloth can be held at once.`);
    }
  }

  /** Lets go of a particle, or of all of them. */
  release(particle?: number): void {
    if (particle === undefined) this.exports.cloth_release_all(this.handle);
    else this.exports.cloth_release(this.handle, this.#checkParticle(particle));
  }

  /**
   * Parts the cloth wherever it passes through the triangle `a`, `b`, `c`. For a slash across the
   * screen, those are the eye and a far point on the ray at each end of the stroke.
   */
  cut(a: Vector, b: Vector, c: Vector): void {
    allocated(this.exports.cloth_cut(this.handle, ...checkBlade(a, b, c)), 'this cut');
    if (this.#listeners) this.#queueBreaks(this.#listeners);
  }

  /** Changes options from the next tick on. Those that are left out stay as they are. */
  tune(changes: FabricOptions): void {
    const tunables = readTunables(this.engine, this.exports.cloth_redraft(this.handle));
    fillDraft(this.engine, tunables, 'the options that a live cloth can change', changes);
    allocated(this.exports.cloth_tune(this.handle), 'this tuning');
  }

  /** Listeners are called at the end of the next `step` or `advance`. Returns what removes this one. */
  on<Name extends keyof ClothEvents>(
    event: Name,
    listener: (event: ClothEvents[Name]) => void,
  ): () => void {
    this.#listeners ??= this.#listen();
    return this.#listeners.add(event, listener);
  }

  metrics(): ClothMetrics {
    const address = allocated(this.exports.cloth_metrics(this.handle), 'measuring');
    return readClothMetrics(address, this.engine.buffer);
  }

  /** @internal */
  pieces(): Pieces {
    const { buffer } = this.engine;
    const next = fieldReader(new Uint32Array(buffer, this.exports.cloth_pieces(this.handle)));
    const [stubCount, stubs, firstIndexCount, firstIndices] = [next(), next(), next(), next()];
    return {
      stubs: new DataView(buffer, stubs, 12 * stubCount),
      firstIndices: new Uint32Array(buffer, firstIndices, firstIndexCount),
    };
  }

  #checkParticle(particle: unknown): number {
    const count = this.exports.body_particle_count(this.handle);
    return checkNumber('particle', particle, indexBelow(count));
  }

  #listen(): Listeners<ClothEvents> {
    const listeners = new Listeners<ClothEvents>(['break']);
    this.#breaksHeard = this.exports.cloth_break_count(this.handle);
    this.addFollower({
      afterTick: () => this.#queueBreaks(listeners),
      afterFrame: () => listeners.tell(),
      reset: () => {
        this.#breaksHeard = 0;
        listeners.clearQueue();
      },
    });
    return listeners;
  }

  #queueBreaks(listeners: Listeners<ClothEvents>): void {
    const count = this.exports.cloth_break_count(this.handle);
    for (let index = this.#breaksHeard; index < count && listeners.hears('break'); index++) {
      const report = this.exports.cloth_break(this.handle, index);
      const next = fieldReader(new Float64Array(this.engine.buffer, report));
      listeners.queue('break', { position: [next(), next(), next()], particles: [next(), next()] });
    }
    this.#breaksHeard = count;
  }
}
