import { CustomBlending, InstancedMesh, OneFactor, PlaneGeometry, ShaderMaterial } from 'three';
import { type Ambience, MAX_LAMPS } from './ambience.js';

/** This adds nothing to the alpha, so that a capture with no background shows no quads. */
const ADD_COLOUR = { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneFactor };

/** A quad faces the camera from just behind each lamp. That of a lamp that is out has no size. */
const vertexShader = `uniform int lampCount;
  uniform vec4 lamps[${MAX_LAMPS}];
  varying vec2 fromMiddle;
  void main() {
    vec4 lamp = lamps[gl_InstanceID];
    float scale = gl_InstanceID < lampCount ? lamp.w : 0.0;
    fromMiddle = position.xy;
    vec3 offset = scale * vec3(1.35 * position.xy + vec2(0.0, -0.12), -0.3);
    gl_Position = projectionMatrix * (viewMatrix * vec4(lamp.xyz, 1.0) + vec4(offset, 0.0));
  }`;

const fragmentShader = `uniform float lampPower;
  varying vec2 fromMiddle;
  void main() {
    float fall = max(1.0 - length(fromMiddle), 0.0);
    gl_FragColor = vec4(lampPower * vec3(0.8, 0.52, 0.2) * fall * fall * sqrt(fall), 0.0);
  }`;

/** The haze round each glowing ghost, which does for a bloom at the cost of one draw call. */
export function createHalos({ uniforms }: Ambience): InstancedMesh<PlaneGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({
    ...{ uniforms, vertexShader, fragmentShader },
    ...{ transparent: true, depthWrite: false, ...ADD_COLOUR },
  });
  const halos = new InstancedMesh(new PlaneGeometry(2, 2), material, MAX_LAMPS);
  return Object.assign(halos, { frustumCulled: false, renderOrder: 3 });
}
