import {
  type Color,
  DoubleSide,
  MeshPhysicalMaterial,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import { patch } from '../../three/patch-shader.js';
import silk from './silk.glsl?raw';

const LIGHT_THROUGH = `
  for (int light = 0; light < NUM_DIR_LIGHTS; light++) {
    vec3 towards = directionalLights[light].direction;
    reflectedLight.directDiffuse += directionalLights[light].color *
      transmitted(vUv, -dot(normal, towards), -dot(geometryViewDir, towards));
  }`;

/** Silk, whose smooth yarns stretch the highlight along the folds. */
export class SilkMaterial extends MeshPhysicalMaterial {
  constructor() {
    super({
      roughness: 0.36,
      metalness: 0.45,
      anisotropy: 0.8,
      anisotropyRotation: Math.PI / 2,
      specularColor: 0xffc4c4,
      sheen: 0.5,
      sheenColor: 0xff7f96,
      sheenRoughness: 0.35,
      side: DoubleSide,
    });
    this.defines = { ...this.defines, USE_UV: '' };
  }

  /** Replaces its own red with one colour. The border stays gold. */
  dye(colour: Color): void {
    this.color.copy(colour);
    this.sheenColor.copy(colour);
    this.specularColor.set(0xffffff);
    this.needsUpdate = this.defines?.DYED === undefined;
    this.defines = { ...this.defines, DYED: '' };
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    const dye = 'diffuseColor.rgb = silkColour(vUv, abs(dot(normal, normalize(vViewPosition))));';
    shader.fragmentShader = patch(shader.fragmentShader, {
      common: silk,
      normal_fragment_maps: dye,
      lights_fragment_end: LIGHT_THROUGH,
    });
  }
}
