import { type Box3, DoubleSide, Vector3 } from 'three';
import { createCrumpleMap } from './crumple-map.js';
import type { EyePaint } from './eye-paint.js';

/** How far up the inside the hem is turned, in v for each metre of `hemRadius`. */
const HEM_WIDTH = 1.15;

/** Matt white cotton, as three.js's own material can give it. */
export const COTTON = {
  color: 0xf9f8f5,
  roughness: 1,
  specularIntensity: 0,
  sheen: 0.5,
  sheenColor: 0xffffff,
  sheenRoughness: 0.55,
  side: DoubleSide,
};

/** What the shaders of either renderer need to know of one ghost's own skirt. */
export class Cotton {
  readonly uniforms = {
    crumpleMap: { value: createCrumpleMap() },
    sheetScale: { value: 1 },
    hemWidth: { value: 0 },
    boundsMin: { value: new Vector3() },
    boundsMax: { value: new Vector3() },
  };
  eyes: EyePaint | undefined;

  constructor(scale = 1, eyes?: EyePaint) {
    this.uniforms.sheetScale.value = scale;
    this.eyes = eyes;
  }

  copy({ uniforms, eyes }: Cotton): void {
    const { sheetScale, hemWidth, boundsMin, boundsMax } = this.uniforms;
    sheetScale.value = uniforms.sheetScale.value;
    hemWidth.value = uniforms.hemWidth.value;
    boundsMin.value.copy(uniforms.boundsMin.value);
    boundsMax.value.copy(uniforms.boundsMax.value);
    this.eyes = eyes?.clone();
  }

  set hemRadius(metres: number) {
    this.uniforms.hemWidth.value = HEM_WIDTH * metres;
  }

  /** In the scene's space. */
  set bounds({ min, max }: Box3) {
    this.uniforms.boundsMin.value.copy(min);
    this.uniforms.boundsMax.value.copy(max);
  }

  dispose(): void {
    this.uniforms.crumpleMap.value.dispose();
  }
}

/** That of a ghost's material, under either renderer. */
export function cottonOf(material: object): Cotton | undefined {
  return 'cotton' in material && material.cotton instanceof Cotton ? material.cotton : undefined;
}
