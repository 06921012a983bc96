import {
  Color,
  DirectionalLight,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Raycaster,
  Scene,
  ShadowMaterial,
  type Sphere,
  Vector2,
  Vector3,
  type WebGLRenderer,
} from 'three';
import type { Vector } from '../../../sim/index.js';
import { BodyMesh } from '../../../three/body-mesh.js';
import { Screen } from '../../../viewer/screen.js';
import { LOD_SCALES, type Look, type Margins, towardsCamera, type View } from '../page/view.js';
import { Floor } from './floor.js';
import { type Framing, FramingCamera } from './framing-camera.js';

const SHADOW_TEXELS = 1024;
/** With no buttons over it, as in a capture, this fraction of the height stays clear at each end. */
const BARE_MARGIN = 0.06;
const CLOSE_UP_ZOOM = 3;

/** The base of views that keep a whole scene in the picture, on the grey floor, in one light's shadows. */
export abstract class FramedView<Instance> implements View<Instance> {
  readonly screen: Screen;
  readonly camera = new FramingCamera();
  /** Keeps the camera still, because a pointer is at work in the picture. */
  isHeld = false;
  wireframe = false;
  reducedMotion = false;
  lod = 0;
  readonly scene = new Scene();
  protected readonly sky = new HemisphereLight(0xf2f5ff, 0x8d90a0, 1.35);
  readonly #floor = new Floor();
  #look: Look = {};
  readonly #key = new DirectionalLight(0xfff6ec, 2.4);
  #margins: Margins | undefined;
  /** The canvas's size when the margins were last given. */
  readonly #sizeAtMargins = new Vector2();

  /** Shadows fall within `shaded`. */
  constructor(canvas: HTMLCanvasElement, shaded: Sphere) {
    this.screen = new Screen(canvas);
    this.renderer.shadowMap.enabled = true;

    const shade = new Mesh(
      new PlaneGeometry(30, 30).rotateX(-Math.PI / 2),
      new ShadowMaterial({ color: 0x2a2e40, opacity: 0.3, depthWrite: false }),
    );
    shade.receiveShadow = true;
    shade.renderOrder = -1;
    const floor = this.#floor;
    floor.material.depthWrite = false; // or it would flicker against what lies on it
    floor.renderOrder = -1;
    const rim = new DirectionalLight(0xe4ecff, 1.3);
    rim.position.set(2, 1.6, -3);
    this.#key.castShadow = true;
    Object.assign(this.#key.shadow, { radius: 3.5, bias: -0.0012, normalBias: 0.025 });
    this.scene.background = new Color(Floor.FAR_COLOUR);
    this.scene.add(floor, shade, rim, this.sky, this.#key, this.#key.target);
    const { center, radius } = shaded;
    this.#key.target.position.copy(center);
    this.#key.position
      .set(-1.6, 3.2, 2)
      .setLength(2 * radius)
      .add(center);
    const bounds = { left: -radius, right: radius, bottom: -radius, top: radius, far: 4 * radius };
    Object.assign(this.#key.shadow.camera, bounds);
  }

  /** The camera cuts when the canvas has been resized, and eases when only a line of text has. */
  set margins(margins: Margins) {
    this.#margins = margins;
    const { clientWidth, clientHeight } = this.renderer.domElement;
    const size = new Vector2(clientWidth, clientHeight);
    if (size.equals(this.#sizeAtMargins)) this.camera.fit(this.screen.size, margins);
    else this.reframe();
    this.#sizeAtMargins.copy(size);
  }

  get renderer(): WebGLRenderer {
    return this.screen.renderer;
  }

  abstract show(instance: Instance): void;
  /** Brings what is drawn up to date. */
  protected abstract update(): void;

  protected abstract dye(colour: Color): void;

  /** What to show now. A scene may look best from elsewhere on a tall screen. */
  protected abstract framing(aspect: number): Framing;

  follow(seconds: number): void {
    if (!this.isHeld) this.camera.easeTo(this.#framing(), seconds);
  }

  closeUp(): void {
    this.camera.zoom = CLOSE_UP_ZOOM;
    this.camera.updateProjectionMatrix();
  }

  setLook(look: Look): void {
    this.#look = look;
    if (!look.transparent) return;
    this.scene.background = null;
    this.#floor.visible = false;
  }

  viewpoint(): number[] {
    return this.camera.position.toArray();
  }

  movingSolids(): Vector3[] {
    this.update();
    const places: Vector3[] = [];
    // A point that is off each origin shows a turn too.
    const add = (matrix: Matrix4) => places.push(new Vector3(0.2, 0.2, 0.2).applyMatrix4(matrix));
    this.scene.updateMatrixWorld();
    this.scene.traverseVisible((part) => {
      if (!(part instanceof BodyMesh)) add(part.matrixWorld);
      for (let index = 0; part instanceof InstancedMesh && index < part.count; index++)
        add(new Matrix4().fromArray(part.instanceMatrix.array, 16 * index));
    });
    return places;
  }

  draw(_blend?: number, viewpoint?: readonly number[]): void {
    const detail = LOD_SCALES[this.lod] ?? 1;
    const before = this.screen.size.clone();
    if (this.screen.fit(detail) && !before.equals(this.screen.size)) this.reframe();
    const { shadow } = this.#key;
    if (shadow.mapSize.x !== SHADOW_TEXELS * detail) {
      shadow.mapSize.setScalar(SHADOW_TEXELS * detail);
      shadow.map?.dispose();
      shadow.map = null;
    }
    this.update();
    if (this.#look.colour) this.dye(new Color(this.#look.colour));
    const camera = viewpoint ? this.camera.clone() : this.camera;
    if (viewpoint) camera.position.fromArray(viewpoint);
    this.renderer.render(this.scene, camera);
  }

  /** The ray from the camera through a point in CSS pixels. */
  rayThrough(at: Vector2): Raycaster {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(this.screen.toClip(at), this.camera);
    return raycaster;
  }

  /** Where a point in the world appears, in CSS pixels. */
  toPixels(point: Vector): Vector2 {
    return this.screen.toPixels(new Vector3(...point).project(this.camera));
  }

  /** Cuts to the present framing. */
  reframe(): void {
    this.screen.fit(LOD_SCALES[this.lod]);
    const { size } = this.screen;
    const bare = BARE_MARGIN * size.y;
    this.camera.zoom = this.#look.orbit?.zoom ?? 1;
    this.camera.fit(size, this.#margins ?? { top: bare, bottom: bare, left: 0, right: 0 });
    this.camera.cutTo(this.#framing());
  }

  #framing(): Framing {
    const framing = this.framing(this.screen.aspect);
    const { orbit } = this.#look;
    return orbit ? { ...framing, from: towardsCamera(orbit).toArray() } : framing;
  }
}
