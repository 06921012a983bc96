import { PMREMGenerator, type Texture, type WebGLRenderer } from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

/** A room for metal and gloss to reflect. It is rendered when it is first needed. */
export class Environment {
  /** At this, a matt surface is about as bright as under the stage's own sky. */
  static readonly INTENSITY = 0.4;
  readonly #renderer: WebGLRenderer;
  #texture: Texture | undefined;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    // What was rendered is lost with the context.
    renderer.domElement.addEventListener('webglcontextrestored', () => (this.#texture = undefined));
  }

  get texture(): Texture {
    if (this.#texture) return this.#texture;
    const [generator, room] = [new PMREMGenerator(this.#renderer), new RoomEnvironment()];
    this.#texture = generator.fromScene(room, 0.04, 0.1, 100, { size: 128 }).texture;
    generator.dispose();
    room.dispose();
    return this.#texture;
  }
}
