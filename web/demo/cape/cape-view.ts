import {
  Box3,
  type Color,
  CylinderGeometry,
  Mesh,
  MeshStandardMaterial,
  Sphere,
  SphereGeometry,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { ClothHelper } from '../../three/cloth-helper.js';
import type { ClothMesh } from '../../three/index.js';
import type { Gesture, PressStart } from '../shared/input/gesture-input.js';
import { grabCloth } from '../shared/input/grab-cloth.js';
import { FramedView } from '../shared/view/framed-view.js';
import { cornersOf, type Framing } from '../shared/view/framing-camera.js';
import { type CapeScene, FLAG, POLE } from './cape-scene.js';
import { disposeOf } from './dispose.js';
import { Environment } from './environment.js';
import { ImportedModel } from './imported-model.js';

const FLAG_POINTS = cornersOf(
  [POLE.x, POLE.height, POLE.z],
  [POLE.x + FLAG.width, POLE.height, POLE.z],
);
const TRACK_POINTS = [
  ...cornersOf([-2.3, 0, 0], [2.3, 1.8, 0]),
  ...cornersOf([0, 0, 2.1], [0, 0, 2.1]),
];
const SHADED = new Sphere(new Vector3(0, 1.2, 0.2), 3.9);
/** The camera eases, so it keeps this many metres of room round a visitor's cloth. */
const CLOTH_MARGIN = 0.1;
/** The page's message appears over the top of the picture. */
const HEADROOM = 1.1;
const TURN_PER_PIXEL = 0.012; // rad

export class CapeView extends FramedView<CapeScene> {
  showsHelper = false;
  #instance: CapeScene;
  #helper: ClothHelper | undefined;
  readonly #pole: Mesh;
  readonly #environment = new Environment(this.renderer);

  constructor(canvas: HTMLCanvasElement, instance: CapeScene) {
    super(canvas, SHADED);
    const parts = [
      new CylinderGeometry(POLE.radius, POLE.radius, POLE.height, 14).translate(
        0,
        POLE.height / 2,
        0,
      ),
      new CylinderGeometry(0.16, 0.2, 0.06, 24).translate(0, 0.03, 0),
      new SphereGeometry(0.045, 16, 10).translate(0, POLE.height, 0),
    ];
    const pole = new Mesh(
      mergeGeometries(parts),
      new MeshStandardMaterial({ color: 0x44464f, roughness: 0.5 }),
    );
    pole.position.set(POLE.x, 0, POLE.z);
    pole.castShadow = true;
    this.scene.add(pole);
    this.#pole = pole;
    this.scene.environmentIntensity = Environment.INTENSITY;
    this.#instance = instance;
    this.show(instance);
  }

  show(instance: CapeScene): void {
    if (instance !== this.#instance) disposeOf(this.#instance);
    this.#instance = instance;
    instance.traverse((part) =>
      Object.assign(part, { castShadow: true, receiveShadow: true, frustumCulled: false }),
    );
    this.#helper?.dispose();
    this.#helper = new ClothHelper(instance.world);
    this.scene.add(instance, this.#helper);
    this.reframe();
  }

  /** A press on cloth grabs it. Any other turns a visitor's model. */
  startGesture({ ray, at }: PressStart): Gesture | undefined {
    const { cloths, character } = this.#instance;
    const [hit] = ray.intersectObjects(
      cloths.filter((cloth) => cloth !== undefined),
      false,
    );
    const cloth = cloths.indexOf(hit?.object as ClothMesh);
    if (hit) return grabCloth(hit.object as ClothMesh, hit, ray, { cloth });
    if (!(character instanceof ImportedModel)) return undefined;
    const yaw = character.rotation.y;
    return {
      move(_, to) {
        character.rotation.y = yaw + TURN_PER_PIXEL * (to.x - at.x);
        return undefined;
      },
    };
  }

  protected framing(): Framing {
    const { character } = this.#instance;
    if (!(character instanceof ImportedModel))
      return { points: [...FLAG_POINTS, ...TRACK_POINTS], from: [0, 0.3, 1] };
    const { min, max } = character.bounds;
    const model = cornersOf([min.x, 0, min.z], [max.x, HEADROOM * max.y, max.z]).map((corner) =>
      new Vector3(...corner).applyEuler(character.rotation).toArray(),
    );
    const cloth = new Box3();
    if (character.cape) cloth.setFromObject(character.cape).expandByScalar(CLOTH_MARGIN);
    return {
      points: cloth.isEmpty()
        ? model
        : [...model, ...cornersOf(cloth.min.toArray(), cloth.max.toArray())],
      from: [0, 0.25, 1],
    };
  }

  protected dye(colour: Color): void {
    const material = this.#instance.character.cape?.material;
    if (material instanceof MeshStandardMaterial) material.color.copy(colour);
  }

  protected update(): void {
    const isImported = this.#instance.character instanceof ImportedModel;
    this.#pole.visible = this.sky.visible = !isImported;
    this.scene.environment = isImported ? this.#environment.texture : null;
    if (this.#helper) this.#helper.visible = this.showsHelper;
    for (const material of this.#instance.cloths.flatMap((cloth) => cloth?.material ?? []))
      Object.assign(material, { wireframe: this.wireframe });
  }
}
