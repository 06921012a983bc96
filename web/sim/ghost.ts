import { Body } from './body.js';
import { COORDINATE, checkNumber, checkVector, FINITE, indexBelow, type Vector } from './check.js';
import { allocated, type Engine } from './engine.js';
import { fieldReader, type GhostMetrics, readGhostMetrics } from './metrics.js';
import { fillDraft, readTunables } from './tunables.js';

/** Defaults and ranges are in docs/api.md. */
export interface GhostOptions {
  /** Rings of particles from crown to hem. */
  rings?: number;
  /** Particles in a ring, a multiple of four. */
  segments?: number;
  /** Per tick. The default rises with `rings`. */
  substeps?: number;
  /** Link passes per substep. */
  iterations?: number;
  /** Keeps the skirt from passing through itself. */
  selfCollision?: boolean;
  /** In m/s. */
  maxSpeed?: number;
  /** Seconds to reach 90% of a new velocity. */
  accelTime?: number;
  /** The fastest that it turns, in rad/s. */
  turnRate?: number;
  /** From the floor up to the hem at rest, in metres. */
  hoverHeight?: number;
  /** In metres. */
  hopHeight?: number;
  /** How far it bobs either way, in metres. */
  bobHeight?: number;
  /** Scales how far it leans into its travel. */
  lean?: number;
  /** Scales its squash and stretch. */
  squash?: number;
  /** The ghost's own, in m/s², for its cloth and its hop. */
  gravity?: number;
  /** Air resistance in every direction, in 1/s. */
  drag?: number;
  /** The rate at which the cloth's swing about the body fades, in 1/s. */
  damping?: number;
  /** Air resistance along the surface normal, which gives lift and billows. */
  aero?: number;
  /** Of the ghost's own breeze, in m/s. */
  windStrength?: number;
  /** Inside the skirt at rest, in pascals. */
  pressure?: number;
  /** Scales the pull of each particle towards its place on the body. */
  shapeMemory?: number;
  /** How far the skirt gives across its diagonals, in m/N. */
  shearCompliance?: number;
  /** How far it gives between particles two apart, in m/N. */
  bendCompliance?: number;
  /** Scales how firmly it keeps its folds and sheds small wrinkles. */
  creases?: number;
  /** Of the rolled hem, in metres. Zero leaves a raw edge. */
  hemRadius?: number;
  /** Slides the face round the sheet, in radians. */
  faceAngle?: number;
}

/** The options that can change while a ghost lives. */
export type GhostTuning = Omit<GhostOptions, 'rings' | 'segments' | 'substeps' | 'iterations'>;

/** The numbers that paint the eyes. An eye is the points within `open` of an arc. */
export interface Face {
  /** 1 is a full oval and 0 is shut. */
  open: number;
  /** The arc's slope towards the nose. */
  tilt: number;
  /** How far the arc's middle bends up. */
  curve: number;
  /** Of an eye on the fabric, over its neutral size. These also undo the head's squash. */
  width: number;
  height: number;
  /** Radians round the head, towards increasing u. */
  lookAcross: number;
  /** Radians towards the crown. */
  lookUp: number;
  /** The `faceAngle` option. */
  angle: number;
}

/** A cloth over a hovering head. Its particles run ring by ring from the crown. */
export class Ghost extends Body<GhostMetrics> {
  readonly rings: number;
  readonly segments: number;
  /** The ring on the head's equator, where the skirt begins. */
  readonly skirtStartRing: number;
  #foldShade: Float32Array | undefined;

  /** @internal */
  constructor(engine: Engine, options: GhostOptions) {
    const { exports } = engine;
    const tunables = readTunables(engine, exports.ghost_draft());
    const option = fillDraft(engine, tunables, "a ghost's options", options);
    super(engine, allocated(exports.ghost_add(), 'this ghost'));
    this.rings = option('rings');
    this.segments = option('segments');
    this.skirtStartRing = exports.ghost_skirt_start_ring(this.rings);
  }

  /** Sets where it heads, in world axes, until changed. A length of 1 or more is full speed. */
  steer(x: number, z: number): void {
    this.exports.ghost_steer(this.handle, checkNumber('x', x, FINITE), checkNumber('z', z, FINITE));
  }

  /** Hops now or, if it is within a quarter of a second of landing, on landing. */
  hop(): void {
    this.exports.ghost_hop(this.handle);
  }

  /** Moves it at once, with its cloth and its speed just as they are. */
  teleport(x: number, z: number): void {
    checkNumber('x', x, COORDINATE);
    checkNumber('z', z, COORDINATE);
    this.exports.ghost_teleport(this.handle, x, z);
  }

  /**
   * Pinches the cloth at a particle and pulls it towards a point in the world, until `release`.
   * Call it again to move the hand.
   */
  grab(particle: number, position: Vector): void {
    checkNumber('particle', particle, indexBelow(this.rings * this.segments));
    const goal = checkVector('position', position, COORDINATE);
    allocated(this.exports.ghost_grab(this.handle, particle, ...goal), 'this hand');
  }

  /** Lets go of the cloth. */
  release(): void {
    this.exports.ghost_release(this.handle);
  }

  /** @internal For each vertex of `mesh`, from 0 in the open to 1 deep in a fold. */
  get foldShade(): Float32Array {
    if (this.#foldShade?.buffer !== this.engine.buffer) {
      const address = this.exports.ghost_fold_shade(this.handle);
      this.#foldShade = new Float32Array(this.engine.buffer, address, this.mesh.uvs.length / 2);
    }
    return this.#foldShade;
  }

  /** Changes options from the next tick on. Those that are left out stay as they are. */
  tune(changes: GhostTuning): void {
    const tunables = readTunables(this.engine, this.exports.ghost_redraft(this.handle));
    const live = tunables.filter(({ isLive }) => isLive);
    fillDraft(this.engine, live, 'the options that a live ghost can change', changes);
    allocated(this.exports.ghost_tune(this.handle), 'this tuning');
  }

  /** @internal As in `metrics`, which also measures the cloth. */
  get yaw(): number {
    return this.exports.ghost_yaw(this.handle);
  }

  /** The eyes, at the moment that `mesh` shows. */
  get face(): Face {
    const address = this.exports.ghost_face(this.handle);
    const next = fieldReader(new Float32Array(this.engine.buffer, address));
    return {
      open: next(),
      tilt: next(),
      curve: next(),
      width: next(),
      height: next(),
      lookAcross: next(),
      lookUp: next(),
      angle: next(),
    };
  }

  metrics(): GhostMetrics {
    const address = allocated(this.exports.ghost_metrics(this.handle), 'measuring');
    return readGhostMetrics(address, this.engine.buffer);
  }
}
