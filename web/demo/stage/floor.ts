import { Mesh, PlaneGeometry, ShaderMaterial, type Texture, Vector2, Vector3 } from 'three';
import fragmentShader from './floor.glsl?raw';
import { SHADOW_SPAN } from './soft-shadow.js';

const SIDE = 80; // m, past the corners of the widest screen
const GRID_PERIOD = 1; // m

const vertexShader = `varying vec2 fromFocus;
  void main() {
    fromFocus = position.xz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

/** A floor that seems endless: it stays under the camera, and its pattern slides. */
export class Floor extends Mesh<PlaneGeometry, ShaderMaterial> {
  readonly #gridOffset = new Vector2();
  readonly #shadowPlace = new Vector3();

  constructor(shadow: Texture) {
    super(new PlaneGeometry(SIDE, SIDE).rotateX(-Math.PI / 2));
    this.material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: {
        shadow: { value: shadow },
        shadowPlace: { value: this.#shadowPlace },
        gridOffset: { value: this.#gridOffset },
      },
    });
  }

  /** Both are points in the world. */
  slide(focus: Vector3, caster: Vector3): void {
    this.#gridOffset.set(focus.x % GRID_PERIOD, focus.z % GRID_PERIOD);
    this.position.y = -focus.y;
    this.#shadowPlace.set(caster.x - focus.x, caster.z - focus.z, SHADOW_SPAN);
  }
}
