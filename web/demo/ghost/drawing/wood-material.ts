import { MeshPhongMaterial } from 'three';
import { patch } from '../../../three/patch-shader.js';
import surroundings from '../../shared/view/surroundings.glsl?raw';
import type { Ambience } from './ambience.js';
import wood from './wood.glsl?raw';

const FROM_FOCUS = 'varying vec3 fromFocus;';

/** The floor hides half of the sky from what stands on it, and all of it from the last inch. */
const LIGHT = `
  const vec3 BOUNCE = vec3(1.5, 1.42, 1.3); // for the light that one toy throws on the next
  float height = fromFocus.y - floorHeight;
  float open = 1.0 - 0.2 * exp(-2.0 * height) - 0.3 * exp(-16.0 * height) * (1.0 - abs(worldNormal.y));
  reflectedLight.indirectDiffuse *= open * BOUNCE;
  reflectedLight.directDiffuse *= open;
  reflectedLight.indirectDiffuse += diffuseColor.rgb * lamplight(fromFocus, worldNormal);
  totalEmissiveRadiance += dusk * HAZE;`;

/** Waxed or painted wood for a `Woodwork`, on which the ghosts' shadows and lamplight fall. */
export function createWoodMaterial({ uniforms }: Ambience): MeshPhongMaterial {
  const material = new MeshPhongMaterial({ vertexColors: true, specular: 0x1c1a17, shininess: 22 });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = patch(shader.vertexShader, {
      common: `${FROM_FOCUS} attribute vec4 grain; varying vec4 vGrain;`,
      begin_vertex: 'vGrain = grain;',
      shadowmap_vertex: 'fromFocus = worldPosition.xyz;',
    });
    shader.fragmentShader = patch(shader.fragmentShader, {
      common: [FROM_FOCUS, 'uniform float floorHeight;', surroundings, wood].join('\n'),
      color_fragment: 'diffuseColor.rgb *= woodGrain();',
      lights_fragment_end: `vec3 worldNormal = normal * mat3(viewMatrix);${LIGHT}`,
      colorspace_fragment: 'gl_FragColor.rgb *= clothShadowTint(fromFocus);',
    });
  };
  return material;
}
