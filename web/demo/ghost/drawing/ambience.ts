import { MathUtils, type Mesh, Vector3, Vector4, type WebGLRenderer } from 'three';
import type { GhostMesh } from '../../../three/index.js';
import { SoftShadow } from '../../../viewer/soft-shadow.js';

/** As in surroundings.glsl. */
export const MAX_LAMPS = 8;
const HEAD_RADIUS = 0.42; // m, at scale 1
/** The lamps come on between these values of dusk, once there is some dark to show them in. */
const LIGHTING_UP = [0.15, 0.9] as const;

/** The radii of the shadows' blurs, in metres. */
const SOFTNESS = { cloth: 0.43, props: 0.5, contact: 0.11 };
const CLOTH_TEXELS = 192;
/** The props' shadows are drawn once, for a square of this side about this point, in metres. */
const YARD = { span: 16, centre: new Vector3(1, 0, 0), texels: 512 };
/** What is lower than this, in metres, stands on the floor. */
const CONTACT_HEIGHT = 0.12;

/** One ghost's head and the light in it, as glow.glsl and sheet.glsl read them. */
export class Lamp {
  readonly uniforms = {
    lamp: { value: new Vector4(0, 0, 0, 1) },
    glowPower: { value: 0 },
    swell: { value: 0 },
  };
  /** A lamp that is in no ghost stays dark. */
  ghost: GhostMesh | undefined;
}

/** The soft shadows and the lamplight, which the floor and the props share through `uniforms`. */
export class Ambience {
  readonly #cloth = new SoftShadow();
  readonly #props = new SoftShadow();
  readonly #contact = new SoftShadow(CONTACT_HEIGHT);
  readonly uniforms = {
    ...this.#cloth.uniforms('clothShadow'),
    ...this.#props.uniforms('propsShadow'),
    ...this.#contact.uniforms('contactShadow'),
    floorHeight: { value: 0 },
    dusk: { value: 0 },
    lampPower: { value: 0 },
    lampCount: { value: 0 },
    lamps: { value: Array.from({ length: MAX_LAMPS }, () => new Vector4()) },
  };

  /** `origin` is where the world's origin is in the scene, here and below. */
  shadeProps(renderer: WebGLRenderer, props: readonly Mesh[], origin: Vector3): void {
    const centre = YARD.centre.clone().add(origin);
    this.#props.cover(centre, YARD.span, YARD.texels / 2);
    this.#props.render(renderer, props, SOFTNESS.props);
    this.#contact.cover(centre, YARD.span, YARD.texels);
    this.#contact.render(renderer, props, SOFTNESS.contact);
  }

  /** Draws the shadows of all the `cloths` within `reach` metres of the focus. `detail` scales them. */
  shadeCloth(
    renderer: WebGLRenderer,
    cloths: readonly Mesh[],
    origin: Vector3,
    reach: number,
    detail: number,
  ): void {
    // The texels keep to a grid in the world, so that what lies still has a still shadow. It repeats
    // in each metre, as the floor's does.
    const perMetre = Math.ceil((CLOTH_TEXELS * detail) / (2 * reach));
    const centre = new Vector3(origin.x % (1 / perMetre), origin.y, origin.z % (1 / perMetre));
    this.#cloth.cover(centre, 2 * reach, 2 * reach * perMetre);
    this.#cloth.render(renderer, cloths, SOFTNESS.cloth);
    for (const each of [this.#props, this.#contact]) each.slideTo(YARD.centre.clone().add(origin));
    this.uniforms.floorHeight.value = origin.y;
  }

  /** Puts each lamp in its ghost's head, and turns it up as `dusk` goes from 0 to 1. */
  light(lamps: readonly Lamp[], dusk: number): void {
    const power = MathUtils.smoothstep(dusk, ...LIGHTING_UP);
    const head = new Vector3();
    let count = 0;
    for (const { ghost, uniforms } of lamps) {
      uniforms.glowPower.value = ghost ? power : 0;
      if (!ghost) continue;
      const { x, y, z } = ghost.head.getWorldPosition(head);
      uniforms.swell.value = Math.min(ghost.head.scale.x / ghost.body.scale, 1);
      uniforms.lamp.value.set(x, y, z, HEAD_RADIUS * ghost.body.scale);
      this.uniforms.lamps.value[count++]?.set(x, y, z, ghost.body.scale);
    }
    this.uniforms.lampCount.value = power > 0 ? Math.min(count, MAX_LAMPS) : 0;
    this.uniforms.lampPower.value = power;
    this.uniforms.dusk.value = dusk;
  }
}
