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
  #face: Face | undefined;

  constructor(style: EyeStyle) {
    this.style = style;
  }

  get style(): EyeStyle {
    const { x: size, y: spacing, z: glow } = this.uniforms.eyeStyle.value;
    return { colour: this.uniforms.eyeColour.value, size, spacing, glow };
  }

  set style({ colour, size, spacing, glow }: EyeStyle) {
    this.uniforms.eyeColour.value.copy(colour);
    this.uniforms.eyeStyle.value.set(size, spacing, glow);
  }

  clone(): EyePaint {
    const twin = new EyePaint(this.style);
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
