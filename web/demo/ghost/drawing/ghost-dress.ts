import type { GhostMesh } from '../../../three/index.js';
import { patch } from '../../../three/patch-shader.js';
import type { Lamp } from './ambience.js';
import glow from './glow.glsl?raw';
import print from './print.glsl?raw';
import { type Print, PrintUniforms } from './print.js';

/** GLSL that adds glow.glsl's light. Even black cloth passes a little of it, between its yarns. */
export const lightFromWithin = (shade: string, sheerness = 1) => `
  vec3 within = ${sheerness.toFixed(2)} * glow(-vViewPosition, normal, ${shade});
  reflectedLight.indirectDiffuse += within * diffuseColor.rgb;
  totalEmissiveRadiance += 0.1 * within * (1.0 - diffuseColor.rgb);`;

/** Adds a print and a lamp to the cotton of a polar ghost that has eyes. Changing either compiles nothing. */
export class GhostDress {
  readonly #mesh: GhostMesh;
  readonly #uniforms = new PrintUniforms();

  constructor(mesh: GhostMesh, lamp: Lamp) {
    const { material } = mesh;
    this.#mesh = mesh;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms, lamp.uniforms);
      shader.fragmentShader = patch(shader.fragmentShader, {
        common: print + glow,
        color_fragment: 'diffuseColor.rgb = printedOnGhost(diffuseColor.rgb, vUv, faceAngle);',
        aomap_fragment: lightFromWithin('min(vFoldOcclusion, 1.0)'),
      });
    };
  }

  set print(print: Print) {
    const { color, sheenColor } = this.#mesh.material;
    color.copy(print.ground);
    // The fuzz is dyed too, or a dark cloth would look dusty.
    sheenColor.setScalar(1).lerp(color, 0.6 * (1 - Math.min(color.r, color.g, color.b)) ** 2);
    this.#uniforms.set(print);
  }
}
