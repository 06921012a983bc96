import { Color, Vector2, Vector3, type WebGLProgramParametersWithUniforms } from 'three';
import type { Face } from '../sim/index.js';
import type { EyeStyle } from './eye-options.js';
import eyes from './eyes.glsl?raw';
import { patch } from './patch-shader.js';

/**
 * The light on the eyes is the fabric's with its colour divided out. Black has none to divide, so
 * the fabric is lit as if it were at least this bright. Metal has no diffuse light, and goes by its shine.
 */
const DARKEST = '0.004';

/** The uniforms and the shader code that paint eyes on any of three.js's own materials. */
export class EyePaint {
  readonly #uniforms = {
    eyeShape: { value: new Vector3(1, 0, 0) },
    eyeScale: { value: new Vector2(1, 1) },
    eyeLook: { value: new Vector2() },
    eyeColour: { value: new Color() },
    eyeStyle: { value: new Vector3() },
    faceAngle: { value: 0 },
  };
  readonly #style: EyeStyle;
  #face: Face | undefined;

  constructor(style: EyeStyle) {
    this.#style = style;
    this.#uniforms.eyeColour.value.copy(style.colour);
    this.#uniforms.eyeStyle.value.set(style.size, style.spacing, style.glow);
  }

  clone(): EyePaint {
    const twin = new EyePaint(this.#style);
    if (this.#face) twin.show(this.#face);
    return twin;
  }

  show(face: Face): void {
    const { eyeShape, eyeScale, eyeLook, faceAngle } = this.#uniforms;
    eyeShape.value.set(face.open, face.tilt, face.curve);
    eyeScale.value.set(face.width, face.height);
    eyeLook.value.set(face.lookAcross, face.lookUp);
    faceAngle.value = face.angle;
    this.#face = face;
  }

  /** `place` is GLSL for a fragment's direction from the head's centre. */
  addTo(shader: WebGLProgramParametersWithUniforms, place: string): void {
    const isLit = shader.fragmentShader.includes('<lights_fragment_end>');
    const lit = isLit
      ? 'reflectedLight.directDiffuse + reflectedLight.indirectDiffuse'
      : 'diffuseColor.rgb';
    Object.assign(shader.uniforms, this.#uniforms);
    shader.fragmentShader = patch(shader.fragmentShader, {
      common: eyes,
      alphahash_fragment: `diffuseColor.rgb = max(diffuseColor.rgb, ${DARKEST});`,
      opaque_fragment: `
        vec3 whiteLight = max((${lit}) / diffuseColor.rgb, min(outgoingLight, 1.0));
        gl_FragColor.rgb = paintEyes(gl_FragColor.rgb, diffuseColor.rgb, vec3(max3(whiteLight)), ${place});`,
    });
  }
}
