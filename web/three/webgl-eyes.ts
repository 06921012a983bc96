/** Paints eyes on any of three.js's own materials, under WebGLRenderer. */
import type { Material, WebGLProgramParametersWithUniforms } from 'three';
import type { EyePaint } from './eye-paint.js';
import { keepPatch, patch } from './patch-shader.js';
import eyeShape from './shaders/eye-shape.glsl?raw';
import paint from './shaders/eyes.glsl?raw';

const UNIFORMS = `
  uniform float faceAngle;
  uniform vec2 eyeScale, eyeLook;
  uniform vec3 eyeShape, eyeColour, eyeStyle;`;
const VARYING = 'varying vec3 vFaceMap;';

/** `place` is GLSL for a fragment's direction from the head's centre. */
export function addEyes(
  shader: WebGLProgramParametersWithUniforms,
  eyes: EyePaint,
  place: string,
): void {
  const isLit = shader.fragmentShader.includes('<lights_fragment_end>');
  const lit = isLit
    ? 'reflectedLight.directDiffuse + reflectedLight.indirectDiffuse'
    : 'diffuseColor.rgb';
  Object.assign(shader.uniforms, eyes.uniforms);
  shader.fragmentShader = patch(shader.fragmentShader, {
    common: eyeShape + paint + UNIFORMS,
    alphahash_fragment: 'diffuseColor.rgb = neverBlack(diffuseColor.rgb);',
    opaque_fragment: `
      float whiteLight = lightOnWhite(${lit}, diffuseColor.rgb, outgoingLight);
      gl_FragColor.rgb = paintEyes(gl_FragColor.rgb, diffuseColor.rgb, whiteLight, ${place}, faceAngle, eyeShape, eyeScale, eyeLook, eyeColour, eyeStyle);`,
  });
}

/** A material that inherits from a worn cloth's own, and has eyes by the geometry's `faceMap`. */
export function withEyes(own: Material, eyes: EyePaint): Material {
  const prototype: Material = Object.create(own);
  keepPatch(prototype, (shader, renderer) => {
    own.onBeforeCompile(shader, renderer);
    shader.vertexShader = patch(shader.vertexShader, {
      common: `attribute vec3 faceMap;\n${VARYING}`,
      begin_vertex: 'vFaceMap = faceMap;',
    });
    shader.fragmentShader = patch(shader.fragmentShader, { common: VARYING });
    addEyes(shader, eyes, 'vFaceMap');
  });
  const material: Material = Object.create(prototype);
  material.customProgramCacheKey = () => own.customProgramCacheKey() + material.onBeforeCompile;
  return material;
}
