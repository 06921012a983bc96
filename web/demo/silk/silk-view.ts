import {
  CapsuleGeometry,
  type Color,
  CylinderGeometry,
  FrontSide,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Sphere,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Sheet, Vector } from '../../sim/index.js';
import { BodyMesh } from '../../three/body-mesh.js';
import { FramedView } from '../shared/view/framed-view.js';
import { cornersOf, type Framing } from '../shared/view/framing-camera.js';
import { SilkMaterial } from './silk-material.js';
import { BALL_RADIUS, CLOTH, RAIL, RINGS, type SilkScene } from './silk-scene.js';
import { StrainView } from './strain-view.js';

/** What is always in view: the rod or the sheet's start, and the floor on which cloth lands. */
const FRAMING = {
  curtain: {
    points: [
      ...cornersOf([-1.2, 2.3, 0], [1.2, 2.3, 0]),
      ...cornersOf([-1.05, 0, -0.3], [1.1, 0, 0.7]),
      [-1.1, 1, 0.9], // where the usual wind takes the hem
    ],
    from: [0.42, 0.24, 1],
  },
  drop: { points: cornersOf([-1.1, 0.1, -0.6], [1.1, 1.6, 0.6]), from: [0.5, 0.42, 1] },
} satisfies Record<string, Framing>;
/** The camera also keeps one in so many particles in view, while they are within this sphere. */
const FOLLOWED = { every: 13, within: new Sphere(new Vector3(0, 1, 0), 4) };
const SHADED = new Sphere(new Vector3(0, 1.1, 0.3), 2.8);
const RING_RADIUS = 0.034;
/** The rod lies in the top of the rings, and the cloth hangs from their bottom. */
const ROD = { radius: 0.014, height: RAIL.height + 2 * RING_RADIUS - 0.026, reach: 1.12 };

/** A rod that hangs by two wires. */
function rodGeometry() {
  const rod = new CapsuleGeometry(ROD.radius, 2 * ROD.reach + 0.12, 4, 16).rotateZ(Math.PI / 2);
  const ends = [-ROD.reach, ROD.reach].flatMap((x) => [
    new SphereGeometry(0.03, 20, 12).translate(x, ROD.height, 0),
    new CylinderGeometry(0.004, 0.004, 12, 6).translate(x, ROD.height + 6, 0),
  ]);
  return mergeGeometries([rod.translate(0, ROD.height, 0), ...ends]);
}

export class SilkView extends FramedView<SilkScene> {
  /** Shows the bare points and links in place of the cloth. */
  strain = false;
  silk: SilkScene;
  cloth: BodyMesh<Sheet>;
  /**
   * The ball is drawn a little smaller than its collider, or it would show between the particles.
   */
  readonly ball = new Mesh(
    new SphereGeometry(BALL_RADIUS - 0.006, 48, 24),
    new MeshStandardMaterial({ color: 0xe9e7e2, roughness: 0.45, shadowSide: FrontSide }),
  );
  readonly #material = new SilkMaterial();
  readonly #rail = new Group();
  readonly #rings: InstancedMesh;
  #strainView: StrainView | undefined;

  constructor(canvas: HTMLCanvasElement, silk: SilkScene) {
    super(canvas, SHADED);
    this.silk = silk;
    this.cloth = new BodyMesh(silk.sheet, this.#material);
    const brass = new MeshStandardMaterial({ color: 0xd9ab5c, metalness: 0.55, roughness: 0.35 });
    const ring = new TorusGeometry(RING_RADIUS, 0.006, 8, 24).rotateY(Math.PI / 2 - 0.25);
    this.#rings = new InstancedMesh(ring.translate(0, RING_RADIUS - 0.006, 0), brass, RINGS.length);
    this.#rings.frustumCulled = false;
    const iron = new MeshStandardMaterial({ color: 0x3c3e46, roughness: 0.5 });
    this.#rail.add(new Mesh(rodGeometry(), iron), this.#rings);
    this.ball.castShadow = this.ball.receiveShadow = true;
    this.scene.add(this.cloth, this.ball, this.#rail);
    this.reframe();
  }

  show(silk: SilkScene): void {
    this.cloth.dispose();
    this.#strainView?.dispose();
    this.#strainView = undefined;
    this.silk = silk;
    this.cloth = new BodyMesh(silk.sheet, this.#material);
    this.scene.add(this.cloth);
    this.reframe();
  }

  /** Whether the cloth is between the camera and a ball with this centre. */
  hidesBallAt(centre: Vector): boolean {
    const raycaster = this.rayThrough(this.toPixels(centre));
    raycaster.far = raycaster.ray.origin.distanceTo(new Vector3(...centre));
    return raycaster.intersectObject(this.cloth, false).length > 0;
  }

  protected framing(): Framing {
    const { sheet, drop, ball } = this.silk;
    const { points, from } = drop ? FRAMING.drop : FRAMING.curtain;
    const positions = sheet.particles();
    const followed: Vector[] = [];
    const point = new Vector3();
    for (let particle = 0; particle < CLOTH.columns * CLOTH.rows; particle += FOLLOWED.every) {
      point.fromArray(positions, 3 * particle);
      if (FOLLOWED.within.containsPoint(point)) followed.push(point.toArray());
    }
    if (FOLLOWED.within.containsPoint(point.fromArray(ball))) {
      const half = 0.7 * BALL_RADIUS;
      followed.push(
        ...cornersOf(point.subScalar(half).toArray(), point.addScalar(2 * half).toArray()),
      );
    }
    return { points: [...points, ...followed], from };
  }

  protected dye(colour: Color): void {
    this.#material.dye(colour);
  }

  protected update(): void {
    const { silk } = this;
    this.cloth.receiveShadow = true;
    this.#material.wireframe = this.wireframe;
    this.ball.position.fromArray(silk.ball);
    this.#rail.visible = !silk.drop;
    this.#placeRings();

    if (this.strain && !this.#strainView) {
      this.#strainView = new StrainView(silk.sheet, silk.world.engine);
      this.scene.add(this.#strainView);
    }
    this.cloth.visible = !this.strain;
    if (this.#strainView) this.#strainView.visible = this.strain;
    if (this.strain) this.#strainView?.update();
  }

  /** Places the rings on the mesh's own vertices, which are interpolated between ticks. */
  #placeRings(): void {
    const { positions, origin } = this.silk.sheet.mesh;
    const matrix = new Matrix4();
    for (const [index, vertex] of RINGS.entries()) {
      const [x, y, z] = this.silk.ringAt(index);
      const drawnX = (origin[0] ?? 0) + (positions[3 * vertex] ?? 0);
      this.#rings.setMatrixAt(index, matrix.makeTranslation(this.silk.hanging ? drawnX : x, y, z));
    }
    this.#rings.instanceMatrix.needsUpdate = true;
  }
}
