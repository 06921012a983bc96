import { MeshPhysicalMaterial, ShaderChunk, type WebGLProgramParametersWithUniforms } from 'three';
import { COTTON, Cotton } from './cotton.js';
import { keepPatch, patch } from './patch-shader.js';
import cotton from './shaders/cotton.glsl?raw';
import cottonLighting from './shaders/cotton-lighting.glsl?raw';
import shadowOffset from './shaders/shadow-offset.glsl?raw';
import webglLighting from './shaders/webgl-lighting.glsl?raw';
import webglSun from './shaders/webgl-sun.glsl?raw';
import { addEyes } from './webgl-eyes.js';

/** Without `centroid`, the varyings would be extrapolated from the slivers of the outline, and speckle it. */
const IN_BOTH_STAGES = `
  uniform vec3 boundsMin, boundsMax;
  centroid varying vec3 vClothNormal;
  centroid varying float vFoldOcclusion;
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  varying float vEntryDepth[NUM_DIR_LIGHT_SHADOWS];
  #endif
  ${shadowOffset}`;

/** An older three.js has no SunLight, and no count of them. */
const SUN = ShaderChunk.lights_pars_begin.includes('NUM_SUN_LIGHTS')
  ? webglSun
  : webglSun.replace('NUM_SUN_LIGHTS', '0');

/** Looks up each shadow of one kind of light again, with shadow-offset.glsl. `more` may use `offset`. */
const offsetShadows = (
  count: string,
  target: string,
  how: string,
  matrix: string,
  light: string,
  more = '',
) => `
  #if defined(USE_SHADOWMAP) && ${count} > 0
  for (int i = 0; i < ${count}; i++) {
    float offset = ${how}(${matrix}[i], ${light}[i].shadowMapSize, ${light}[i].shadowRadius, worldPosition.xyz, shadowWorldNormal);
    ${target}[i] = ${matrix}[i] * (worldPosition + vec4(offset * shadowWorldNormal, 0.0));
    ${more}
  }
  #endif`;

const VERTEX_PATCHES = {
  common: `attribute float foldOcclusion;${IN_BOTH_STAGES}`,
  begin_vertex: 'vFoldOcclusion = foldOcclusion; vClothNormal = normalize(transformedNormal);',
  shadowmap_vertex: [
    offsetShadows(
      'NUM_DIR_LIGHT_SHADOWS',
      'vDirectionalShadowCoord',
      'flatMapOffset',
      'directionalShadowMatrix',
      'directionalLightShadows',
      `vec3 entry = entryPoint(directionalShadowMatrix[i], worldPosition.xyz, offset, boundsMin, boundsMax);
      vEntryDepth[i] = (directionalShadowMatrix[i] * vec4(entry, 1.0)).z;`,
    ),
    offsetShadows(
      'NUM_SPOT_LIGHT_SHADOWS',
      'vSpotLightCoord',
      'flatMapOffset',
      'spotLightMatrix',
      'spotLightShadows',
    ),
    offsetShadows(
      'NUM_POINT_LIGHT_SHADOWS',
      'vPointShadowCoord',
      'cubeMapOffset',
      'pointShadowMatrix',
      'pointLightShadows',
    ),
  ].join(''),
};

const FRAGMENT_PATCHES = {
  common: `uniform sampler2D crumpleMap; uniform float sheetScale, hemWidth;${IN_BOTH_STAGES}${cotton}`,
  normal_pars_fragment: '#define vNormal vClothNormal',
  shadowmap_pars_fragment: cottonLighting + SUN + webglLighting,
  normal_fragment_maps: `
    vec3 towardsEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
    if (!gl_FrontFacing) inside = insideAt(normal, towardsEye, viewMatrix[1].xyz, vUv.y);
    if (!gl_FrontFacing && inside == 0.0) normal = -normal;
    vec2 sheetPlace = flatPlace(vUv, sheetScale);
    normal = creased(normal, -vViewPosition, vUv, texture2D(crumpleMap, crumpleUv(sheetPlace)).xy, sheetScale, hemWidth);
    layers += inHem(vUv.y, hemWidth);`,
  lights_fragment_end: 'occlude(reflectedLight, diffuseColor.rgb, vUv.y);',
  // The weave comes after tone mapping, so that highlights keep it.
  colorspace_fragment: 'gl_FragColor.rgb *= weave(sheetPlace);',
};

/** The cotton of a ghost's own skirt under WebGLRenderer, with a weave, and the eyes painted on its outside. */
export class GhostMaterial extends MeshPhysicalMaterial {
  readonly cotton: Cotton;

  static {
    keepPatch(GhostMaterial.prototype, GhostMaterial.prototype.patchShader);
  }

  constructor(cotton = new Cotton()) {
    super(COTTON);
    // No shader reads HAS_EYES. It keeps three.js from sharing a program with a ghost that has none.
    this.defines = { ...this.defines, USE_UV: '', ...(cotton.eyes && { HAS_EYES: '' }) };
    this.cotton = cotton;
  }

  override copy(source: MeshPhysicalMaterial): this {
    const { defines } = source instanceof GhostMaterial ? source : this;
    super.copy(source).defines = { ...defines };
    if (source instanceof GhostMaterial) this.cotton.copy(source.cotton);
    return this;
  }

  override dispose(): void {
    this.cotton.dispose();
    super.dispose();
  }

  private patchShader(shader: WebGLProgramParametersWithUniforms): void {
    const { uniforms, eyes } = this.cotton;
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = patch(shader.vertexShader, VERTEX_PATCHES);
    shader.fragmentShader = patch(shader.fragmentShader, FRAGMENT_PATCHES);
    if (eyes) addEyes(shader, eyes, 'directionOfUv(gl_FrontFacing ? vUv : vec2(0.0))');
  }
}
