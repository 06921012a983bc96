import { DoubleSide, MeshLambertMaterial, Vector2 } from 'three';
import { patch } from '../../../three/patch-shader.js';
import surroundings from '../../shared/view/surroundings.glsl?raw';
import { type Ambience, Lamp } from './ambience.js';
import { lightFromWithin } from './ghost-dress.js';
import glow from './glow.glsl?raw';
import print from './print.glsl?raw';
import { type Print, PrintUniforms } from './print.js';
import sheet from './sheet.glsl?raw';

/** Light that has bounced about between the folds keeps a shadow on cloth paler than one on wood. */
const BOUNCE = `for (int i = 0; i < NUM_DIR_LIGHTS; i++)
    reflectedLight.indirectDiffuse += vec3(0.25, 0.23, 0.19) * (1.0 - 0.6 * swell) * directionalLights[i].color * BRDF_Lambert(diffuseColor.rgb);
  float enclosed = enclosure(-vViewPosition, normal);
  reflectedLight.indirectDiffuse *= 1.0 - vec3(0.5, 0.54, 0.56) * enclosed;`;

/** A printed cloth passes this much more of its lamp than white cotton does, to make up for its dye. */
const SHEERNESS = 1.35;

/** A cloth that glows itself is far brighter than any other lamp could make it. */
const DUSK = `
  vec3 fromFocus = (-vViewPosition - viewMatrix[3].xyz) * mat3(viewMatrix);
  reflectedLight.indirectDiffuse += (1.0 - glowPower) * diffuseColor.rgb * lamplight(fromFocus, normal * mat3(viewMatrix));
  totalEmissiveRadiance += dusk * HAZE;`;

/** A shadow is looked up a little along the normal, which must be on the lit side of a thin cloth. */
const FACE_THE_LIGHT = `vec3 towardsLight = -mat3(viewMatrix) * transpose(directionalShadowMatrix[0])[2].xyz;
  transformedNormal *= 1.5 * sign(dot(transformedNormal, towardsLight));`;

/**
 * Printed cotton for a rectangle whose UVs run from 0 to 1, and whose `size` is in metres. Prints
 * differ only in their uniforms, so all share one shader.
 */
export function createSheetMaterial(
  design: Print,
  size: readonly [width: number, height: number],
  ambience: Ambience,
  lamp = new Lamp(),
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ color: design.ground, side: DoubleSide });
  const uniforms = {
    ...new PrintUniforms().set(design),
    ...ambience.uniforms,
    ...lamp.uniforms,
    sheetSize: { value: new Vector2(...size) },
    hemColour: { value: design.ink },
  };
  material.defines = { USE_UV: '' };
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = patch(shader.vertexShader, { worldpos_vertex: FACE_THE_LIGHT });
    shader.fragmentShader = patch(shader.fragmentShader, {
      lights_lambert_pars_fragment: surroundings + print + glow + sheet,
      color_fragment: `vec2 metres = (vUv - 0.5) * sheetSize;
        diffuseColor.rgb = hemmed(printedOnSheet(diffuseColor.rgb, metres), vUv);`,
      aomap_fragment: BOUNCE + DUSK + lightFromWithin('0.15 + 0.5 * enclosed', SHEERNESS),
      colorspace_fragment: 'gl_FragColor.rgb *= sheetWeave(metres);',
    });
  };
  return material;
}
