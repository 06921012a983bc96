import {
  CG_ERROR_LIMIT,
  CG_EXPRESSION_OWN,
  CgFace,
  CgGhostDef,
  CgGhostInfo,
  CgGhostLook,
  CgGhostMetrics,
} from './bindings.js';
import { Body } from './body.js';
import {
  COORDINATE,
  checkChoice,
  checkNumber,
  checkVector,
  FINITE,
  type Limits,
  type Vector,
} from './check.js';
import type { Cloth } from './cloth.js';
import { checked, type Engine } from './engine.js';
import { COLLISION, type CollisionEvent } from './events.js';
import type { GhostMetrics } from './metrics.js';
import type { Pointer } from './struct.js';
import { packOptions, tunablesOf } from './tunables.js';
import { checkWornCloth, fabricIn } from './worn-cloth.js';

/** In the order of the module's `CgExpression`. */
export const EXPRESSIONS = ['neutral', 'happy', 'determined', 'startled', 'sad', 'sleepy'] as const;
export type Expression = (typeof EXPRESSIONS)[number];

export const YAW: Limits = { min: -1e6, max: 1e6, unit: 'rad' };
const SCALE: Limits = { min: 0.2, max: 4 };

/** Defaults and ranges are in docs/api.md. */
export interface GhostOptions {
  /** A sheet or a mesh to wear, in place of a skirt of its own. It wakes where that cloth is. */
  cloth?: Cloth;
  /** Where it starts: a point on the ground. */
  position?: Vector;
  /** Where it points at first, in radians: 0 is +z and π/2 is +x. */
  yaw?: number;
  /** Its size. The other options' lengths grow with it, and their times and speeds with its root. A cloth chooses its own. */
  scale?: number;
  /** Rings of particles from crown to hem. */
  rings?: number;
  /** Particles in a ring, a multiple of four. */
  segments?: number;
  /** Substeps per tick. The default rises with `rings`. */
  substeps?: number;
  /** Link passes per substep. */
  iterations?: number;
  /** Keeps the skirt from passing through itself. */
  selfCollision?: boolean;
  /** Has it meet other bodies that have this too, and a layer in common. */
  bodyCollision?: boolean;
  /** Its body is stopped by colliders, and hovers over them. */
  solid?: boolean;
  /** A bit for each layer of colliders and bodies that it meets. */
  layers?: number;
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
  /** The ghost's own gravity, in m/s², for its cloth and its hop. */
  gravity?: number;
  /** Air resistance in every direction, in 1/s. */
  drag?: number;
  /** The rate at which the cloth's swing about the body fades, in 1/s. */
  damping?: number;
  /** Air resistance along the surface normal, which gives lift and billows. */
  aero?: number;
  /** The speed of the ghost's own breeze, in m/s. */
  windStrength?: number;
  /** How much of the world's wind it feels. */
  windScale?: number;
  /** The pressure inside the skirt at rest, in pascals. */
  pressure?: number;
  /** Scales the pull of each particle towards its place on the body. */
  shapeMemory?: number;
  /** How far the skirt gives across its diagonals, in m/N. */
  shearCompliance?: number;
  /** How far it gives between particles two apart, in m/N. */
  bendCompliance?: number;
  /** Scales how firmly it keeps its folds and sheds small wrinkles. */
  creases?: number;
  /** The radius of the rolled hem, in metres. Zero leaves a raw edge. */
  hemRadius?: number;
  /** Slides the face round the sheet, in radians. */
  faceAngle?: number;
}

/** The options that can change while a ghost lives. */
export type GhostTuning = Omit<
  GhostOptions,
  'cloth' | 'position' | 'yaw' | 'scale' | 'rings' | 'segments' | 'substeps' | 'iterations'
>;

/** The numbers that paint the eyes. An open eye is an oval under a lid, and a narrow one is an arc. */
export interface Face {
  /** 1 is a full oval and 0 is shut. */
  open: number;
  /** The slope of the lid or the arc, towards the nose. */
  tilt: number;
  /** How far the arc's middle bends up. */
  curve: number;
  /** The size of an eye on the fabric, over its neutral size. These also undo the head's squash. */
  width: number;
  height: number;
  /** Radians round the head, towards increasing u. */
  lookAcross: number;
  /** Radians towards the crown. */
  lookUp: number;
  /** The `faceAngle` option. */
  angle: number;
}

/**
 * A cloth over a hovering head. The particles of its own skirt run ring by ring from the crown. If it
 * wears a cloth, its particles and its mesh are that cloth's.
 */
export class Ghost extends Body<GhostMetrics> {
  /** The sheet or the mesh that it wears, if any. Its three counts are then 0. */
  readonly cloth: Cloth | undefined;
  readonly scale: number;
  readonly rings: number;
  readonly segments: number;
  /** The ring on the head's equator, where the skirt begins. */
  readonly skirtStartRing: number;
  #foldOcclusion: Float32Array | undefined;
  #grabbed: number | undefined;

  /** @internal */
  constructor(engine: Engine, options: GhostOptions) {
    const own = ['cloth', 'position', 'yaw', 'scale'];
    const { bytes, count } = packOptions(
      tunablesOf(engine, 'ghost'),
      "a ghost's options",
      options,
      own,
    );
    const cloth = options.cloth === undefined ? undefined : checkWornCloth(options.cloth, engine);
    const fabric = cloth && fabricIn(options);
    const { position = [0, engine.floor ?? 0, 0], yaw = Math.PI / 4, scale } = options;
    const placement = {
      position: checkVector('position', position, COORDINATE),
      yaw: checkNumber('yaw', yaw, YAW),
      scale: scale === undefined ? Number(!cloth) : checkNumber('scale', scale, SCALE),
      cloth: cloth?.handle ?? 0,
    };
    const create = (def: Pointer) => engine.exports.cgCreateGhost(engine.world, def);
    const handle = engine.lend([bytes], (at) =>
      engine.pass(CgGhostDef, { ...placement, options: at, optionCount: count }, create),
    );
    if (cloth && handle === CG_ERROR_LIMIT) {
      throw new Error('A ghost already wears this cloth. Dispose of that ghost first.');
    }
    super(engine, checked(handle, 'this ghost'));
    const info = this.#info();
    this.cloth = cloth;
    this.scale = scale ?? info.scale;
    this.rings = info.rings;
    this.segments = info.segments;
    this.skirtStartRing = info.skirtStartRing;
    this.onDetach(() => {
      this.#foldOcclusion = undefined;
    });
    if (cloth) this.onDetach(cloth.onDetach(() => this.dispose()));
    if (fabric) cloth?.tune(fabric);
  }

  /** @internal */
  override get simulated(): Body<unknown> {
    return this.cloth ?? this;
  }

  /** Sets where it heads, in world axes, until changed. A length of 1 or more is full speed. */
  steer(x: number, z: number): void {
    this.exports.cgGhostSteer(
      this.handle,
      checkNumber('x', x, FINITE),
      checkNumber('z', z, FINITE),
    );
  }

  /** Steers to a point and stops there, whatever its height. Held until `steer`, or `null`. */
  goTo(point: Vector | null): void {
    this.#pass(point, (at) => this.exports.cgGhostGoTo(this.handle, at));
  }

  /**
   * Brings its head's centre to a point, in three dimensions. Held until `steer`, `goTo` or `null`,
   * and then it floats down.
   */
  flyTo(point: Vector | null): void {
    this.#pass(point, (at) => this.exports.cgGhostFlyTo(this.handle, at));
  }

  /** Watches a point, and turns to it when its eyes cannot reach. Held until `null`. */
  lookAt(point: Vector | null): void {
    this.#pass(point, (at) => this.exports.cgGhostLookAt(this.handle, at));
  }

  /** Makes a face, and goes on blinking. Held until `null`. */
  express(name: Expression | null): void {
    this.exports.cgGhostExpress(
      this.handle,
      name === null
        ? CG_EXPRESSION_OWN
        : EXPRESSIONS.indexOf(checkChoice('name', name, EXPRESSIONS)),
    );
  }

  /** Moves it at once to a point on the ground, with its cloth and its speed. `yaw` turns all three. */
  place(position: Vector, yaw?: number): void {
    this.exports.cgGhostPlace(
      this.handle,
      ...checkVector('position', position, COORDINATE),
      yaw === undefined ? Number.NaN : checkNumber('yaw', yaw, YAW),
    );
  }

  /** Hops now or, if it is within a quarter of a second of landing, on landing. */
  hop(): void {
    this.exports.cgGhostHop(this.handle);
  }

  /**
   * Grabs the cloth at a particle and pulls it towards a point in the world, until `release`. Call
   * it again to move that point, or to grab another particle instead.
   */
  grab(particle: number, position: Vector): void {
    this.grabParticle(this.checkParticle('particle', particle), position, 'particles');
    if (this.#grabbed !== undefined && this.#grabbed !== particle)
      this.cloth?.release(this.#grabbed);
    this.#grabbed = particle;
  }

  /** Lets go of the cloth. */
  release(): void {
    this.releaseParticle('particle');
  }

  /** @internal For each vertex of `mesh`, from 0 in the open to 1 deep in a fold. */
  get foldOcclusion(): Float32Array {
    if (this.#foldOcclusion?.buffer !== this.engine.buffer) {
      const vertices = this.cloth ? 0 : this.mesh.uvs.length / 2;
      this.#foldOcclusion = new Float32Array(
        this.engine.buffer,
        this.#info().foldOcclusion,
        vertices,
      );
    }
    return this.#foldOcclusion;
  }

  /** @internal For each vertex of a worn cloth's `mesh` or `smoothMesh`, xyz of its direction from the head's centre. */
  findFaceMap(vertices = this.mesh.uvs.length / 2): Float32Array {
    const length = 3 * vertices;
    return this.engine.borrow(4 * length, (out) => {
      this.exports.cgGhostGetFaceMap(this.handle, out, vertices);
      return new Float32Array(this.engine.buffer, out, length).slice();
    });
  }

  /** Changes options from the next tick on. Those that are left out stay as they are. */
  tune(changes: GhostTuning): void {
    this.assertAlive();
    const live = tunablesOf(this.engine, 'ghost').filter(({ isLive }) => isLive);
    const { bytes, count } = packOptions(live, 'the options that a live ghost can change', changes);
    const fabric = this.cloth && fabricIn(changes);
    if (fabric) this.cloth?.tune(fabric);
    const tune = (options: Pointer) => this.exports.cgGhostTune(this.handle, options, count);
    checked(this.engine.lend([bytes], tune), 'this tuning');
  }

  /**
   * Calls a listener when a particle begins to touch something. Particle 0 stands for its head and its
   * body. Returns what removes the listener.
   */
  on(event: 'collision', listener: (event: CollisionEvent) => void): () => void {
    if (!this.cloth) return this.listen({ collision: COLLISION }, event, listener);
    this.assertAlive();
    const remove = this.cloth.on(checkChoice('event', event, ['collision']), listener);
    const forget = this.onDetach(remove);
    return () => {
      forget();
      remove();
    };
  }

  /** The point on the ground beneath it, at the last tick. In flight it rises with the ghost. */
  get position(): Vector {
    return this.#info().position;
  }

  /** @internal What drawing needs besides the face, at the moment that `mesh` shows. */
  get look() {
    return this.engine.receive(CgGhostLook, (out) => this.exports.cgGhostGetLook(this.handle, out));
  }

  /** Where it points, at the last tick. */
  get yaw(): number {
    return this.#info().yaw;
  }

  /** The eyes, at the moment that `mesh` shows. */
  get face(): Face {
    return this.engine.receive(CgFace, (out) => this.exports.cgGhostGetFace(this.handle, out));
  }

  metrics(): GhostMetrics {
    const measure = (out: Pointer) => this.exports.cgGhostMeasure(this.handle, out);
    const { cloth, ...own } = this.engine.receive(CgGhostMetrics, measure, 'measuring');
    return { ...cloth, ...own };
  }

  #pass(point: Vector | null, call: (at: Pointer) => number): void {
    if (point === null) call(0);
    else this.engine.lend([Float64Array.from(checkVector('point', point, COORDINATE))], call);
  }

  #info() {
    return this.engine.receive(CgGhostInfo, (out) => this.exports.cgGhostGetInfo(this.handle, out));
  }
}
