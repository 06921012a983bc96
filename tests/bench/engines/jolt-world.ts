/** A Jolt system, and the soft bodies and the solids that the benchmark puts in it. */
import initJolt from 'jolt-physics/wasm-compat-multithread';
import type { Vector } from '../../../web/sim/index.js';
import type { Triangles } from '../../crossings.js';
import { linksOf, type Settings } from '../sheet.js';

type Api = Awaited<ReturnType<typeof initJolt>>;
type Instance<Name extends keyof Api> = Api[Name] extends new (
  ...args: never[]
) => infer Made
  ? Made
  : never;

/** Cloth meets solids, and nothing else meets anything, so Jolt does no work that we are spared. */
const [CLOTH, SOLID] = [0, 1];

export interface SoftBodySettings {
  /** Jolt calls these iterations. */
  substeps: number;
  /** In 1/s. */
  damping?: number;
  /** How far vertices are kept from solids, in metres. */
  vertexRadius?: number;
  sleeps?: boolean;
}

export interface JoltSheet extends Settings, SoftBodySettings {
  n: number;
  /** Each particle's xyz, row by row. The first row is pinned. */
  points: ArrayLike<number>;
}

let loading: Promise<Api> | undefined;

/** Jolt runs as its multithread build even with no worker threads, because only that build has SIMD. */
export class JoltWorld {
  readonly api: Api;
  readonly system: Instance<'JoltInterface'>;
  readonly bodies: ReturnType<Instance<'PhysicsSystem'>['GetBodyInterface']>;

  static async create(workers = 0): Promise<JoltWorld> {
    loading ??= initJolt();
    return new JoltWorld(await loading, workers);
  }

  private constructor(Jolt: Api, workers: number) {
    const pairs = new Jolt.ObjectLayerPairFilterTable(2);
    pairs.EnableCollision(CLOTH, SOLID);
    const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
    for (const layer of [CLOTH, SOLID])
      layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
    const settings = Object.assign(new Jolt.JoltSettings(), {
      mMaxWorkerThreads: workers,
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

  /** Also ends its worker threads. */
  dispose(): void {
    this.api.destroy(this.system);
  }

  addSheet(sheet: JoltSheet) {
    return this.addSoftBody(this.#describe(sheet), sheet);
  }

  addSoftBody(shared: Instance<'SoftBodySharedSettings'>, settings: SoftBodySettings) {
    const Jolt = this.api;
    shared.Optimize();
    const creation = new Jolt.SoftBodyCreationSettings(
      shared,
      new Jolt.RVec3(0, 0, 0),
      new Jolt.Quat(0, 0, 0, 1),
      CLOTH,
    );
    Object.assign(creation, {
      mNumIterations: settings.substeps,
      mLinearDamping: settings.damping ?? 0,
      mVertexRadius: settings.vertexRadius ?? 0,
      mUpdatePosition: false,
      mAllowSleeping: settings.sleeps ?? false,
    });
    const body = this.bodies.CreateSoftBody(creation);
    this.bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
    const links = shared.mEdgeConstraints.size();
    Jolt.destroy(creation);
    const particles = () =>
      Array.from({ length: shared.mVertices.size() }).flatMap((_, particle) => {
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

  meshShape({ positions, indices }: Triangles) {
    const Jolt = this.api;
    const settings = new Jolt.MeshShapeSettings();
    settings.mTriangleVertices.resize(positions.length / 3);
    for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
      const [x, y, z] = [0, 1, 2].map((axis) => positions[3 * vertex + axis]);
      Object.assign(settings.mTriangleVertices.at(vertex), { x, y, z });
    }
    const triangle = new Jolt.IndexedTriangle(0, 0, 0, 0);
    for (let corner = 0; corner < indices.length; corner++) {
      triangle.set_mIdx(corner % 3, indices[corner] ?? 0);
      if (corner % 3 === 2) settings.mIndexedTriangles.push_back(triangle);
    }
    settings.Sanitize();
    return settings.Create().Get();
  }

  /** Starts the settings of a soft body whose first `pinned` points are pinned. The mass is in kg. */
  describeVertices(points: ArrayLike<number>, pinned: number, inverseMass = 1) {
    const shared = new this.api.SoftBodySharedSettings();
    const vertex = new this.api.SoftBodySharedSettingsVertex();
    for (let particle = 0; 3 * particle < points.length; particle++) {
      const [x, y, z] = [0, 1, 2].map((axis) => points[3 * particle + axis]);
      Object.assign(vertex.mPosition, { x, y, z });
      vertex.mInvMass = particle < pinned ? 0 : inverseMass;
      shared.mVertices.push_back(vertex);
    }
    return shared;
  }

  #describe({ n, points, tethers }: JoltSheet) {
    const Jolt = this.api;
    const shared = this.describeVertices(points, n);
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
    return shared;
  }
}
