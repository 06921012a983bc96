import { type IUniform, Mesh, PlaneGeometry, ShaderMaterial, Vector2, type Vector3 } from 'three';
import floor from './floor.glsl?raw';
import surroundings from './surroundings.glsl?raw';

const SIDE = 120; // m, past the corners of the widest screen
const GRID_PERIOD = 1; // m

const vertexShader = `varying vec3 fromFocus;
  void main() {
    fromFocus = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

/** A floor that seems endless: it stays under the camera, and its pattern slides. */
export class Floor extends Mesh<PlaneGeometry, ShaderMaterial> {
  /** The colour that floor.glsl fades to in the distance. */
  static readonly FAR_COLOUR = 0x92959b;
  readonly #gridOffset = new Vector2();

  /**
   * Without the uniforms of soft `shadows` and dusk, the floor suits a perspective camera: its grid fades towards the
   * horizon.
   */
  constructor(shadows?: Record<string, IUniform>) {
    super(new PlaneGeometry(SIDE, SIDE).rotateX(-Math.PI / 2));
    this.material = new ShaderMaterial({
      defines: shadows ? { SOFT_SHADOWS: '' } : {},
      vertexShader,
      fragmentShader: surroundings + floor,
      uniforms: { ...shadows, gridOffset: { value: this.#gridOffset } },
    });
  }

  /** Leaves only the shadows on it, as black with alpha. */
  makeClear(): void {
    this.material.defines.SHADOWS_ONLY = '';
    this.material.needsUpdate = true;
  }

  slide(focus: Vector3): void {
    this.position.y = -focus.y;
    this.#gridOffset.set(focus.x % GRID_PERIOD, focus.z % GRID_PERIOD);
  }
}
