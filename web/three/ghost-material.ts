import {
  type Box3,
  DoubleSide,
  MeshPhysicalMaterial,
  Vector3,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import type { Face } from '../sim/index.js';
import cotton from './cotton.glsl?raw';
import cottonLighting from './cotton-lighting.glsl?raw';
import { createCrumpleMap } from './crumple-map.js';
import type { EyeStyle } from './eye-options.js';
import { EyePaint } from './eye-paint.js';
import { patch } from './patch-shader.js';
import shadowOffset from './shadow-offset.glsl?raw';

/** How far up the inside the hem is turned, in v for each metre of `hemRadius`. */
const HEM_WIDTH = 1.15;

/** Looks up each shadow of one kind of light again, with shadow-offset.glsl. */
const offsetShadows = (
  count: string,
  target: string,
  how: string,
  matrix: string,
  light: string,
) => `
  #if defined(USE_SHADOWMAP) && ${count} > 0
  for (int i = 0; i < ${count}; i++) {
    ${target}[i] = ${how}(${matrix}[i], ${light}[i].shadowMapSize, ${light}[i].shadowRadius, worldPosition, shadowWorldNormal);
  }
  #endif`;

const VERTEX_PATCHES = {
  common: `attribute float foldOcclusion; centroid varying float vFoldOcclusion; centroid varying vec3 vClothNormal;\n${shadowOffset}`,
  begin_vertex: 'vFoldOcclusion = foldOcclusion; vClothNormal = normalize(transformedNormal);',
  shadowmap_vertex: [
    offsetShadows(
      'NUM_DIR_LIGHT_SHADOWS',
      'vDirectionalShadowCoord',
      'shadowCoordinates',
      'directionalShadowMatrix',
      'directionalLightShadows',
    ),
    offsetShadows(
      'NUM_SPOT_LIGHT_SHADOWS',
      'vSpotLightCoord',
      'shadowCoordinates',
      'spotLightMatrix',
      'spotLightShadows',
    ),
    offsetShadows(
      'NUM_POINT_LIGHT_SHADOWS',
      'vPointShadowCoord',
      'cubeCoordinates',
      'pointShadowMatrix',
      'pointLightShadows',
    ),
    `
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  for (int i = 0; i < NUM_DIR_LIGHT_SHADOWS; i++) {
    vEntryDepth[i] = entryDepth(directionalShadowMatrix[i], transformed);
  }
  #endif`,
  ].join(''),
};

const FRAGMENT_PATCHES = {
  common: cotton,
  normal_pars_fragment: '#define vNormal vClothNormal',
  shadowmap_pars_fragment: cottonLighting,
  normal_fragment_maps: `
    inside = insideAt(normal, vUv.y);
    if (!gl_FrontFacing && inside == 0.0) normal = -normal;
    vec2 sheetPlace = flatPlace(vUv);
    normal = creased(normal, -vViewPosition, vUv, sheetPlace);
    layers += inHem(vUv.y);`,
  lights_fragment_end: 'occlude(reflectedLight, diffuseColor.rgb, vUv.y);',
  // The weave comes after tone mapping, so that highlights keep it.
  colorspace_fragment: 'gl_FragColor.rgb *= weave(sheetPlace);',
};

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

/** The cotton of a ghost's own skirt, with a weave, and the eyes painted on its outside. */
export class GhostMaterial extends MeshPhysicalMaterial {
  readonly #uniforms = {
    crumpleMap: { value: createCrumpleMap() },
    sheetScale: { value: 1 },
    hemWidth: { value: 0 },
    boundsMin: { value: new Vector3() },
    boundsMax: { value: new Vector3() },
  };
  #eyes: EyePaint | undefined;

  constructor(scale = 1, eyeStyle?: EyeStyle) {
    super(COTTON);
    // No shader reads HAS_EYES. It keeps three.js from sharing a program with a ghost that has none.
    this.defines = { ...this.defines, USE_UV: '', ...(eyeStyle && { HAS_EYES: '' }) };
    this.#uniforms.sheetScale.value = scale;
    this.#eyes = eyeStyle && new EyePaint(eyeStyle);
  }

  override copy(source: MeshPhysicalMaterial): this {
    const { defines } = source instanceof GhostMaterial ? source : this;
    super.copy(source).defines = { ...defines };
    if (!(source instanceof GhostMaterial)) return this;
    this.#eyes = source.#eyes?.clone();
    const { crumpleMap: _, ...uniforms } = source.#uniforms;
    for (const [name, { value }] of Object.entries(uniforms)) {
      const uniform: { value: unknown } = this.#uniforms[name as keyof typeof uniforms];
      uniform.value = typeof value === 'number' ? value : value.clone();
    }
    return this;
  }

  /** `bounds` are those of the geometry. */
  show(face: Face, hemRadius: number, bounds: Box3): void {
    const { hemWidth, boundsMin, boundsMax } = this.#uniforms;
    boundsMin.value.copy(bounds.min);
    boundsMax.value.copy(bounds.max);
    hemWidth.value = HEM_WIDTH * hemRadius;
    this.showFace(face);
  }

  showFace(face: Face): void {
    this.#eyes?.show(face);
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    Object.assign(shader.uniforms, this.#uniforms);
    shader.vertexShader = patch(shader.vertexShader, VERTEX_PATCHES);
    shader.fragmentShader = patch(shader.fragmentShader, FRAGMENT_PATCHES);
    this.#eyes?.addTo(shader, 'directionOfUv(gl_FrontFacing ? vUv : vec2(0.0))');
  }

  override dispose(): void {
    this.#uniforms.crumpleMap.value.dispose();
    super.dispose();
  }
}
