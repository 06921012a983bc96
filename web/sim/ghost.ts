import { Body } from './body.js';
import { COORDINATE, checkNumber, FINITE } from './check.js';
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
  /** The cloth does not collide with itself. */
  selfCollision?: false;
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

  /** Changes options from the next tick on. Those that are left out stay as they are. */
  tune(changes: GhostTuning): void {
    const tunables = readTunables(this.engine, this.exports.ghost_redraft(this.handle));
    const live = tunables.filter(({ isLive }) => isLive);
    fillDraft(this.engine, live, 'the options that a live ghost can change', changes);
    this.exports.ghost_tune(this.handle);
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
    return readGhostMetrics(this.exports.ghost_metrics(this.handle), this.engine.buffer);
  }
}
