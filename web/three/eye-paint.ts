import { Color, Vector2, Vector3 } from 'three';
import type { Face } from '../sim/index.js';
import type { EyeStyle } from './eye-options.js';

/** What eyes.glsl needs to know of one ghost's eyes. */
export class EyePaint {
  readonly uniforms = {
    /** In radians round the head. */
    faceAngle: { value: 0 },
    /** Open, tilt and curve. */
    eyeShape: { value: new Vector3(1, 0, 0) },
    eyeScale: { value: new Vector2(1, 1) },
    /** In radians, across and up. */
    eyeLook: { value: new Vector2() },
    eyeColour: { value: new Color() },
    /** Size, spacing and glow. */
    eyeStyle: { value: new Vector3() },
  };
  readonly #style: EyeStyle;
  #face: Face | undefined;

  constructor(style: EyeStyle) {
    this.#style = style;
    this.uniforms.eyeColour.value.copy(style.colour);
    this.uniforms.eyeStyle.value.set(style.size, style.spacing, style.glow);
  }

  clone(): EyePaint {
    const twin = new EyePaint(this.#style);
    if (this.#face) twin.show(this.#face);
    return twin;
  }

  show(face: Face): void {
    const { eyeShape, eyeScale, eyeLook, faceAngle } = this.uniforms;
    eyeShape.value.set(face.open, face.tilt, face.curve);
    eyeScale.value.set(face.width, face.height);
    eyeLook.value.set(face.lookAcross, face.lookUp);
    faceAngle.value = face.angle;
    this.#face = face;
  }
}
