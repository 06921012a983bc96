/** The rope scene's simulation: a bridge and a hammock under falling cubes, a whirling rope, and one to edit. */

import type { RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import type { Pose } from '../../rapier/algebra.js';
import { RapierCoupling } from '../../rapier/index.js';
import { poseOf } from '../../rapier/motion.js';
import { STANDARD_GRAVITY, TICK_SECONDS } from '../../sim/engine.js';
import type {
  ControlPoint,
  Rope,
  RopePin,
  SharedRopeSettings,
  Sheet,
  Vector,
  World,
} from '../../sim/index.js';
import type { CutAction } from '../shared/actions.js';
import { cuttingIn } from '../shared/cutting.js';
import { buildBridge } from './bridge.js';
import { Cubes } from './cubes.js';
import { buildHammock } from './hammock.js';
import { Poles } from './poles.js';
import { addArm, addPost, type RigidContext } from './rigid-context.js';

export interface RopeSceneSettings {
  cubeMass: number;
  turnRate: number;
  rain: boolean;
  snapping: boolean;
}

export const POST = { x: 1.9, z: 3, height: 1.55, radius: 0.06, arm: 0.38, armRadius: 0.035 };
/** Before the scene starts, the bridge takes the planks' weight and the post gets up to speed. */
const SETTLING_TICKS = 120;
/** The bridge's ropes gain 2% under 3 kN. They bear 1.4 kN with no cubes on it. */
const CABLE = { stretchCompliance: 5e-7, breakForce: 5400 };
/** Cloth and ropes have the world's floor already, so Rapier's is in none of these. */
const LAYERS = 0x7fff;

export class RopeScene {
  /** The bridge's two ropes, the whirling rope, the editable rope, and the hammock's four cords. */
  readonly ropes: readonly Rope[];
  readonly hammock: Sheet;
  /** The ropes, and then the hammock. */
  readonly bodies: readonly (Rope | Sheet)[];
  readonly planks: readonly RigidBody[];
  readonly cubes: Cubes;
  readonly cut: (action: CutAction) => void;
  shape: readonly ControlPoint[];
  /**
   * For interpolation: each body's pose a tick ago, and the meshes' fraction of the way from there.
   */
  readonly before = new Map<RigidBody, Pose>();
  blend = 1;
  /** The post's angle in radians, interpolated between ticks as the meshes are. */
  shownAngle = 0;
  readonly #world: World;
  readonly #rigid: RigidContext;
  readonly #cable: SharedRopeSettings;
  readonly #arm: RigidBody;
  readonly #poles: Poles;
  readonly #tip: RopePin;
  readonly #editableRope: Rope;
  #settings: RopeSceneSettings;
  #angle = 0;
  /** How far the post turned in the last tick, in radians. */
  #turn = 0;

  private constructor(
    world: World,
    api: RigidContext['api'],
    settings: RopeSceneSettings,
    shape: readonly ControlPoint[],
  ) {
    world.on('tick', () => this.#tick());
    world.engine.listeners.add({
      beforeFrame: (blend) => this.#show(blend),
    });
    const rapier = new api.World({ x: 0, y: -STANDARD_GRAVITY, z: 0 });
    const rigid = { api, world: rapier, coupling: new RapierCoupling(world, rapier) };
    this.#world = world;
    this.#rigid = rigid;
    this.#settings = settings;
    rigid.world.createCollider(
      api.ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0).setCollisionGroups(0x8000_ffff),
    );
    this.#cable = world.shareRopeSettings({ ...CABLE, layers: LAYERS });
    const { ropes, planks } = buildBridge(world, rigid, this.#cable);
    this.planks = planks;
    this.cubes = new Cubes(rigid, world);

    const { x, z, height } = POST;
    addPost(rigid, [x, height, z], height, POST.radius);
    this.#arm = rapier.createRigidBody(
      api.RigidBodyDesc.kinematicPositionBased().setTranslation(x, height, z),
    );
    const light = { spacing: 0.05, layers: LAYERS };
    const whirling = world.addRope({
      ...light,
      position: this.#armAt(0),
      controlPoints: [{ position: [0, 0, 0] }, { position: [0.1, -1.25, 0] }],
      taper: [0.075, 0.04],
      damping: 0.12,
      pins: [{ at: 0, object: addArm(rigid, this.#arm, POST.arm, POST.armRadius) }],
    });
    this.#tip = whirling.pins[0] as RopePin;
    this.shape = shape;
    this.#poles = new Poles(rigid, shape);
    this.#editableRope = world.addRope({
      ...light,
      controlPoints: shape,
      taper: 0.06,
      pins: this.#poles.arms.map((object, at) => ({ at, object })),
    });
    const { canvas, cords } = buildHammock(world, rigid, LAYERS);
    this.hammock = canvas;
    this.ropes = [...ropes, whirling, this.#editableRope, ...cords];
    this.bodies = [...this.ropes, canvas];
    this.cut = cuttingIn(world, this.bodies);
    this.tune({});
    world.step(SETTLING_TICKS);
  }

  static async create(
    world: World,
    settings: RopeSceneSettings,
    shape: readonly ControlPoint[],
  ): Promise<RopeScene> {
    const { default: api } = await import('@dimforge/rapier3d-deterministic-compat');
    await api.init();
    return new RopeScene(world, api, settings, shape);
  }

  tune(changes: Partial<RopeSceneSettings>): void {
    this.#settings = { ...this.#settings, ...changes };
    this.cubes.setMass(this.#settings.cubeMass);
    this.#cable.tune({ breakForce: this.#settings.snapping ? CABLE.breakForce : 0 });
  }

  reshape(controlPoints: readonly ControlPoint[]): void {
    this.#editableRope.rebuild({ controlPoints, prewarm: false });
    this.#poles.moveTo(controlPoints);
    this.shape = controlPoints;
  }

  /** Combines the world's hash with FNV-1a over the floats of every rigid body. */
  hash(): string {
    const bodies = [...this.planks, ...this.cubes.bodies];
    const parts = bodies.flatMap((body) => [
      body.translation(),
      body.rotation(),
      body.linvel(),
      body.angvel(),
    ]);
    const words = new Uint32Array(Float32Array.from(parts.flatMap(Object.values)).buffer);
    const mixed = words.reduce(
      (hash, word) => Math.imul(hash ^ word, 0x01000193) ^ (hash >>> 15),
      0x811c9dc5,
    );
    return (BigInt(`0x${this.#world.hash()}`) ^ BigInt(mixed >>> 0)).toString(16).padStart(16, '0');
  }

  dispose(): void {
    this.#rigid.world.free();
  }

  #armAt(angle: number): Vector {
    const { cgCos: cos, cgSin: sin } = this.#world.engine.exports;
    return [POST.x + POST.arm * cos(angle), POST.height, POST.z - POST.arm * sin(angle)];
  }

  #tick(): void {
    this.cubes.tick(this.#settings.rain && this.#world.ticks >= SETTLING_TICKS);
    for (const body of [...this.planks, ...this.cubes.bodies]) this.before.set(body, poseOf(body));
    this.#turn =
      this.#settings.turnRate * Math.min(1, this.#world.ticks / SETTLING_TICKS) * TICK_SECONDS;
    this.#angle += this.#turn;
    this.#tip.moveTo(this.#armAt(this.#angle));
    const { cgCos: cos, cgSin: sin } = this.#world.engine.exports;
    this.#arm.setNextKinematicRotation({
      x: 0,
      y: sin(this.#angle / 2),
      z: 0,
      w: cos(this.#angle / 2),
    });
  }

  #show(blend: number): void {
    this.blend = blend;
    this.shownAngle = this.#angle - (1 - blend) * this.#turn;
    this.#tip.show(this.#armAt(this.shownAngle));
  }
}
