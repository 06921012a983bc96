import { Color, DirectionalLight, Group, HemisphereLight, Matrix4, Vector3 } from 'three';

const TOWARDS_KEY = new Vector3(-1.3, 2.6, 2.6).normalize();
const KEY_AXES = new Matrix4().lookAt(TOWARDS_KEY, new Vector3(), new Vector3(0, 1, 0));
const INVERSE_KEY_AXES = KEY_AXES.clone().invert();
const SHADOW_DEPTH = 30; // m either way
const SHADOW_BLUR = 0.02; // m

/** Each light's colour and intensity, by day and at dusk. */
const KEY = { day: [0xfff8f0, 2.05], dusk: [0xa99be0, 0.4] } as const;
const RIM = { day: [0xdce6ff, 0.8], dusk: [0xff9f86, 0.35] } as const;
const SKY = { day: [0xf2f5ff, 1.5], dusk: [0x8c98e6, 0.8] } as const;

/**
 * A warm key light from the viewer's left that rakes the folds and casts shadows, a cool rim light,
 * and a soft sky.
 */
export class Lights extends Group {
  readonly #key = new DirectionalLight();
  readonly #rim = new DirectionalLight();
  readonly #sky = new HemisphereLight(0, 0xa3a6b4);

  constructor() {
    super();
    this.#rim.position.set(1.5, 1.2, -2.5);
    this.#key.castShadow = true;
    this.add(this.#key, this.#key.target, this.#rim, this.#sky);
    this.dim(0);
  }

  /** Goes from daylight at 0 to a blue dusk at 1. */
  dim(amount: number): void {
    for (const [light, { day, dusk }] of [
      [this.#key, KEY],
      [this.#rim, RIM],
      [this.#sky, SKY],
    ] as const) {
      light.color.set(day[0]).lerp(new Color(dusk[0]), amount);
      light.intensity = day[1] + (dusk[1] - day[1]) * amount;
    }
  }

  /**
   * Casts shadows within `reach` metres of `centre`, with a map of `texels` a side. The map keeps to
   * whole texels of a world whose origin is at `worldOrigin`, so that edges do not crawl.
   */
  fitShadow(reach: number, texels: number, centre: Vector3, worldOrigin = new Vector3()): void {
    const { shadow, target } = this.#key;
    const texel = (2 * reach) / texels;
    target.position.subVectors(centre, worldOrigin).applyMatrix4(INVERSE_KEY_AXES);
    target.position.divideScalar(texel).round().multiplyScalar(texel);
    target.position.applyMatrix4(KEY_AXES).add(worldOrigin);
    this.#key.position.copy(target.position).add(TOWARDS_KEY);
    const bounds = { left: -reach, right: reach, bottom: -reach, top: reach };
    Object.assign(shadow.camera, { ...bounds, near: -SHADOW_DEPTH, far: SHADOW_DEPTH });
    shadow.camera.updateProjectionMatrix();
    shadow.radius = Math.min(Math.max(SHADOW_BLUR / texel, 1), 3);
    shadow.normalBias = (1 + shadow.radius) * texel;
    if (shadow.mapSize.x === texels) return;
    shadow.mapSize.setScalar(texels);
    shadow.map?.dispose();
    shadow.map = null;
  }
}
