/** A Jolt system, and the soft sheets and the solids that the benchmark puts in it. */
import initJolt from 'jolt-physics/wasm-compat-multithread';
import type { Vector } from '../../../web/sim/index.js';
import { linksOf, type Settings } from '../sheet.js';

type Api = Awaited<ReturnType<typeof initJolt>>;
type Instance<Name extends keyof Api> = Api[Name] extends new (
  ...args: never[]
) => infer Made
  ? Made
  : never;

/** Cloth meets solids, and nothing else meets anything, so Jolt does no work that we are spared. */
const [CLOTH, SOLID] = [0, 1];

export interface JoltSheet extends Settings {
  n: number;
  /** Each particle's xyz, row by row. The first row is pinned. */
  points: ArrayLike<number>;
  /** Whether that row is skinned to one joint. */
  skinned?: boolean;
  damping?: number;
  sleeps?: boolean;
}

let loading: Promise<Api> | undefined;

/** Jolt runs as its multithread build with no worker threads, because only that build has SIMD. */
export class JoltWorld {
  readonly api: Api;
  readonly system: Instance<'JoltInterface'>;
  readonly bodies: ReturnType<Instance<'PhysicsSystem'>['GetBodyInterface']>;

  static async create(): Promise<JoltWorld> {
    loading ??= initJolt();
    return new JoltWorld(await loading);
  }

  private constructor(Jolt: Api) {
    const pairs = new Jolt.ObjectLayerPairFilterTable(2);
    pairs.EnableCollision(CLOTH, SOLID);
    const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
    for (const layer of [CLOTH, SOLID])
      layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
    const settings = Object.assign(new Jolt.JoltSettings(), {
      mMaxWorkerThreads: 0,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: layers,
      mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(
        layers,
        2,
        pairs,
        2,
      ),
    });
    this.api = Jolt;
    this.system = new Jolt.JoltInterface(settings);
    this.bodies = this.system.GetPhysicsSystem().GetBodyInterface();
  }

  step(): void {
    this.system.Step(1 / 60, 1);
  }

  dispose(): void {
    this.api.destroy(this.system);
  }

  addSheet(sheet: JoltSheet) {
    const Jolt = this.api;
    const shared = this.#describe(sheet);
    const creation = new Jolt.SoftBodyCreationSettings(
      shared,
      new Jolt.RVec3(0, 0, 0),
      new Jolt.Quat(0, 0, 0, 1),
      CLOTH,
    );
    Object.assign(creation, {
      mNumIterations: sheet.substeps,
      mLinearDamping: sheet.damping ?? 0,
      mUpdatePosition: false,
      mAllowSleeping: sheet.sleeps ?? false,
    });
    const body = this.bodies.CreateSoftBody(creation);
    this.bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
    const links = shared.mEdgeConstraints.size();
    Jolt.destroy(creation);
    const particles = () =>
      Array.from({ length: sheet.n * sheet.n }).flatMap((_, particle) => {
        const position = motion.GetVertex(particle).mPosition;
        return [position.GetX(), position.GetY(), position.GetZ()];
      });
    return { body, motion, links, particles };
  }

  addSolid(shape: ReturnType<Instance<'ShapeResult'>['Get']>, position: Vector, moves = false) {
    const Jolt = this.api;
    const kind = moves ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Static;
    const place = new Jolt.RVec3(...position);
    const body = this.bodies.CreateBody(
      new Jolt.BodyCreationSettings(shape, place, new Jolt.Quat(0, 0, 0, 1), kind, SOLID),
    );
    this.bodies.AddBody(
      body.GetID(),
      moves ? Jolt.EActivation_Activate : Jolt.EActivation_DontActivate,
    );
    return body;
  }

  #describe({ n, points, tethers, skinned }: JoltSheet) {
    const Jolt = this.api;
    const shared = new Jolt.SoftBodySharedSettings();
    const vertex = new Jolt.SoftBodySharedSettingsVertex();
    for (let particle = 0; particle < n * n; particle++) {
      const [x, y, z] = [0, 1, 2].map((axis) => points[3 * particle + axis]);
      Object.assign(vertex.mPosition, { x, y, z });
      vertex.mInvMass = particle < n ? 0 : 1;
      shared.mVertices.push_back(vertex);
    }
    const edge = new Jolt.SoftBodySharedSettingsEdge(0, 0, 0);
    for (const [a, b] of linksOf(n)) {
      edge.set_mVertex(0, a);
      edge.set_mVertex(1, b);
      shared.mEdgeConstraints.push_back(edge);
    }
    shared.CalculateEdgeLengths();
    for (let particle = n; tethers && particle < n * n; particle++) {
      const tether = new Jolt.SoftBodySharedSettingsLRA(particle % n, particle, 0);
      shared.mLRAConstraints.push_back(tether);
      Jolt.destroy(tether);
    }
    shared.CalculateLRALengths();
    if (skinned) {
      shared.mInvBindMatrices.resize(1);
      shared.mSkinnedConstraints.resize(n);
      for (let pin = 0; pin < n; pin++) {
        const constraint = Object.assign(shared.mSkinnedConstraints.at(pin), {
          mVertex: pin,
          mMaxDistance: 0,
        });
        constraint.get_mWeights(0).mWeight = 1;
      }
      shared.CalculateSkinnedConstraintNormals();
    }
    shared.Optimize();
    return shared;
  }
}
