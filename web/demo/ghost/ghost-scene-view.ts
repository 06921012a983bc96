import {
  Color,
  Group,
  MathUtils,
  Mesh,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  type Vector2,
  Vector3,
  type WebGLRenderer,
} from 'three';
import type { Settings } from '../../replay/route.js';
import type { Ghost } from '../../sim/index.js';
import { GhostMesh } from '../../three/ghost-mesh.js';
import { Lights } from '../../viewer/lights.js';
import { Screen } from '../../viewer/screen.js';
import { LOD_SCALES, type Look, towardsCamera, type View } from '../shared/page/view.js';
import { Floor } from '../shared/view/floor.js';
import { Ambience, Lamp } from './drawing/ambience.js';
import { GhostDress } from './drawing/ghost-dress.js';
import { compileWokenCloth } from './drawing/precompile.js';
import { ghostPrint } from './drawing/print.js';
import { buildToys } from './drawing/toys.js';
import { CLOSE_FRAMING, FollowCamera, YARD_FRAMING } from './follow-camera.js';
import { Playground } from './playground/playground.js';
import { PlaygroundStage } from './playground/playground-stage.js';
import { PROPS } from './props.js';
import { Stage } from './stage.js';
import { type Pattern, UNDYED } from './styles.js';

/** The ghost alone with its props, or the playground. */
export type GhostScene = Ghost | Playground;

/** The camera looks at a point above the floor, and so sees this many metres further along it. */
const SHADOW_MARGIN = 1;
const SHADOW_TEXELS = 2048;
/** The opacity of the key light's shadows on the floor. */
const KEY_SHADOW = { day: 0.11, dusk: 0.02 };
/** At dusk the view grows by this fraction, to hold the dance. */
const DANCE_ROOM = 0.18;
/** The camera follows a head that is higher than this above its ground, in metres. A hop stays under it. */
const HEAD_ROOM = 2.05;

/** Draws the ghost, its stage and the floor, from a following camera. */
export class GhostSceneView implements View<GhostScene> {
  readonly screen: Screen;
  readonly camera = new FollowCamera();
  readonly scene = new Scene();
  ghostMesh!: GhostMesh;
  wireframe = false;
  reducedMotion = false;
  lod = 0;
  #stage!: Stage;
  readonly #lights = new Lights();
  readonly #ambience = new Ambience();
  /** The first picture of a scene also draws the props' shadows, and compiles every shader. */
  #isFirstPicture = true;
  readonly #floor = new Floor(this.#ambience.uniforms);
  readonly #lamp = new Lamp();
  #dress!: GhostDress;
  /** Takes the key light's shadows on the floor. */
  readonly #shade = new Mesh(
    new PlaneGeometry(60, 60).rotateX(-Math.PI / 2),
    new ShadowMaterial({ color: 0x2a2e40, depthWrite: false }),
  );
  /** The parent of everything that is placed in world coordinates. */
  readonly #world = new Group();
  #look: Look = {};

  constructor(canvas: HTMLCanvasElement, scene: GhostScene) {
    this.screen = new Screen(canvas);
    this.renderer.shadowMap.enabled = true;
    // So large a quad is rounded coarsely, and would show through what lies flat on it.
    Object.assign(this.#floor.material, { polygonOffset: true, polygonOffsetFactor: 1 });
    const shade = this.#shade;
    shade.receiveShadow = true;
    shade.renderOrder = -1;
    this.scene.add(this.#floor.add(shade), this.#world, this.#lights);
    canvas.addEventListener('webglcontextrestored', () => {
      this.#isFirstPicture = true;
    });
    this.#build(scene);
  }

  get renderer(): WebGLRenderer {
    return this.screen.renderer;
  }

  show(scene: GhostScene): void {
    this.ghostMesh.dispose();
    this.#stage.dispose();
    this.#build(scene);
  }

  /** Compiles the shader of a woken cloth, which play would otherwise first need in its middle. */
  precompile(): Promise<void> {
    return compileWokenCloth(this.#ambience, (mesh) => {
      this.scene.add(mesh);
      this.#isFirstPicture = true;
      this.draw();
    });
  }

  restyle({ color = UNDYED, pattern = 'plain' }: Settings): void {
    this.#dress.print = ghostPrint(this.#look.colour ?? String(color), pattern as Pattern);
  }

  follow(seconds: number): void {
    this.camera.reducedMotion = this.reducedMotion;
    this.camera.follow(this.#subject(), seconds);
    const backwards = this.camera.getWorldDirection(new Vector3()).negate();
    this.#stage.reveal([this.#belowHead(-0.1), this.#belowHead(0.5)], backwards, seconds);
  }

  closeUp(): void {
    this.camera.closeUpOn(this.#belowHead(0));
  }

  setLook(look: Look): void {
    this.#look = look;
    if (look.orbit) this.camera.aim(towardsCamera(look.orbit), look.orbit.zoom);
    if (look.transparent) this.#floor.makeClear();
    else if (look.orbit) this.scene.background = new Color(Floor.FAR_COLOUR);
  }

  viewpoint(blend: number): number[] {
    this.camera.blend(blend);
    return this.camera.focus.toArray();
  }

  draw(blend = 1, viewpoint?: readonly number[]): void {
    const detail = LOD_SCALES[this.lod] ?? 1;
    this.#stage.update();
    this.#fit(detail);
    if (viewpoint) this.camera.focus.fromArray(viewpoint);
    else this.camera.blend(blend);
    this.#world.position.copy(this.camera.focus).negate();
    this.#floor.slide(this.camera.focus);
    this.#drawAmbience(detail);
    this.#lights.fitShadow(
      this.camera.reach,
      SHADOW_TEXELS * detail,
      new Vector3(0, 1, 0),
      this.#world.position,
    );
    this.ghostMesh.material.wireframe = this.wireframe;
    const culled = this.#isFirstPicture
      ? this.scene.getObjectsByProperty('frustumCulled', true)
      : [];
    for (const each of culled) each.frustumCulled = false;
    this.renderer.render(this.scene, this.camera);
    for (const each of culled) each.frustumCulled = true;
    this.#isFirstPicture = false;
  }

  /** Where the middle of the ghost appears, in CSS pixels from the canvas's top left. */
  ghostOnScreen(): Vector2 {
    return this.screen.toPixels(this.camera.toScreen(this.#belowHead(0.38)));
  }

  #build(scene: GhostScene): void {
    const isPlayground = scene instanceof Playground;
    this.ghostMesh = new GhostMesh(isPlayground ? scene.ghost : scene);
    this.ghostMesh.receiveShadow = true;
    this.#lamp.ghost = this.ghostMesh;
    this.#dress = new GhostDress(this.ghostMesh, this.#lamp);
    this.#stage = isPlayground
      ? new PlaygroundStage(scene, this.#ambience)
      : new Stage(buildToys(PROPS), this.#ambience);
    // A cut-out of the ghost has no props, and no long shadow for the picture's edge to cut off.
    for (const part of [this.#stage, this.#shade])
      part.visible = isPlayground || !this.#look.transparent;
    this.#world.add(this.ghostMesh, this.#stage);
    this.#isFirstPicture = true;
    this.camera.framing = isPlayground ? YARD_FRAMING : CLOSE_FRAMING;
    this.#fit(LOD_SCALES[this.lod]);
    this.camera.cutTo(this.#subject());
  }

  #fit(detail?: number): void {
    this.screen.fit(detail);
    const dusk = this.reducedMotion ? 0 : this.#stage.dusk;
    this.camera.fit(this.screen.aspect, 1 + DANCE_ROOM * dusk);
  }

  /** The point in the world that is so many metres below the head's centre. */
  #belowHead(metres: number): Vector3 {
    const { position, head } = this.ghostMesh;
    return position.clone().setY(position.y + head.position.y - metres);
  }

  #subject(): Vector3 {
    const point = this.#belowHead(HEAD_ROOM);
    return point.setY(Math.max(point.y, this.ghostMesh.position.y));
  }

  #drawAmbience(detail: number): void {
    const { renderer, camera } = this;
    const { props, cloths, lamps, dusk, visible } = this.#stage;
    const origin = this.#world.position;
    if (this.#isFirstPicture) this.#ambience.shadeProps(renderer, visible ? props : [], origin);
    const casters = [this.ghostMesh, ...cloths];
    this.#ambience.shadeCloth(renderer, casters, origin, camera.reach + SHADOW_MARGIN, detail);
    this.#ambience.light([this.#lamp, ...lamps], dusk);
    this.#lights.dim(dusk);
    this.#shade.material.opacity = MathUtils.lerp(KEY_SHADOW.day, KEY_SHADOW.dusk, dusk);
  }
}
