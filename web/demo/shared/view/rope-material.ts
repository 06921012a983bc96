import { MeshStandardMaterial, type WebGLProgramParametersWithUniforms } from 'three';
import { patch } from '../../../three/patch-shader.js';

/** Three strands wind round the rope. Their grooves fade out before they are too fine to draw. */
const STRANDS = `
  float strand = 3.0 * vUv.x + lays * vUv.y;
  float groove = 1.0 - sqrt(abs(sin(PI * strand)));
  diffuseColor.rgb *= 1.0 - 0.75 * mix(groove, 0.24, smoothstep(0.3, 0.7, fwidth(strand)));`;
/** The distance along the rope from one strand to the next, in metres. */
const LAY = 0.075;

/** Paints the twisted strands of a rope on a plain tube. */
export class RopeMaterial extends MeshStandardMaterial {
  readonly #lays = { value: 1 };

  constructor(color: number) {
    super({ color, roughness: 0.9 });
    this.defines = { ...this.defines, USE_UV: '' };
  }

  /** The rope's length, in metres. */
  set length(length: number) {
    this.#lays.value = length / LAY;
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    shader.uniforms.lays = this.#lays;
    shader.fragmentShader = patch(shader.fragmentShader, {
      common: 'uniform float lays;',
      color_fragment: STRANDS,
    });
  }
}
