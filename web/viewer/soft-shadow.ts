import {
  DoubleSide,
  type IUniform,
  Mesh,
  OrthographicCamera,
  ShaderMaterial,
  Vector2,
  Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import type { GhostMesh } from '../three/ghost-mesh.js';
import blur from './shadow-blur.glsl?raw';

/** The square of floor for one ghost's shadow: its side in metres, and in texels. */
const UNDER_GHOST = { span: 6, texels: 192 };
/** A caster that is higher than this, in metres, hides no sky to speak of. */
const TALLEST = 8;

/**
 * Red is the shade on the floor: the nearer a caster is to it, the more sky it hides. Green is the
 * cover, and blue is that times the caster's height, from which the shade at any height follows.
 */
const silhouette = {
  vertexShader: `varying float height;
    void main() {
      vec4 seen = modelViewMatrix * vec4(position, 1.0);
      height = -seen.z;
      gl_Position = projectionMatrix * seen;
    }`,
  fragmentShader: `varying float height;
    void main() {
      float above = max(height, 0.0);
      float cover = 1.0 - smoothstep(0.7, 1.0, above / ${TALLEST}.0);
      gl_FragColor = cover * vec4(1.0 / (1.0 + 0.3 * above), 1.0, above / ${TALLEST}.0, 1.0);
    }`,
};

/** The height of the ghost's middle above its ground, in metres. */
function middleHeightOf({ body }: GhostMesh): number {
  const crownToMiddle = 0.8 * body.scale;
  return (body.mesh.positions[1] ?? 0) - crownToMiddle;
}

/** A shadow under an overcast sky: its casters seen from beneath, and blurred. */
export class SoftShadow {
  readonly #image = new WebGLRenderTarget();
  readonly #halfBlurred = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  readonly #place = new Vector4();
  readonly #camera: OrthographicCamera;
  /** It takes each caster's geometry in turn, and leaves out the caster's children. */
  readonly #standIn = Object.assign(
    new Mesh(undefined, new ShaderMaterial({ ...silhouette, side: DoubleSide })),
    { matrixWorldAutoUpdate: false },
  );
  readonly #blurUniforms = {
    image: { value: this.#image.texture },
    reach: { value: new Vector2() },
  };
  readonly #blur = new FullScreenQuad(
    new ShaderMaterial({
      uniforms: this.#blurUniforms,
      vertexShader:
        'varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position, 1.0); }',
      fragmentShader: blur,
      depthTest: false,
    }),
  );

  /** Only what is lower than `ceiling`, in metres, casts it. */
  constructor(ceiling = TALLEST) {
    this.#camera = new OrthographicCamera(-1, 1, 1, -1, -1, ceiling);
    this.#camera.rotation.x = Math.PI / 2; // looking up, with x and z as the image's axes
  }

  /** The uniforms `name` and `namePlace`, as surroundings.glsl reads them. */
  uniforms(name: string): Record<string, IUniform> {
    return { [name]: { value: this.#image.texture }, [`${name}Place`]: { value: this.#place } };
  }

  /** Chooses the square of floor that the shadow falls on, by its middle and its side in metres. */
  cover(centre: Vector3, span: number, texels: number): void {
    this.#place.z = span;
    this.slideTo(centre);
    this.#camera.zoom = 2 / span;
    this.#camera.updateProjectionMatrix();
    this.#image.setSize(texels, texels);
    this.#halfBlurred.setSize(texels, texels);
  }

  /** Moves the shadow with casters that have slid since it was rendered. */
  slideTo(centre: Vector3): void {
    this.#camera.position.copy(centre);
    this.#place.set(centre.x, centre.z, this.#place.z, centre.y);
  }

  /**
   * Renders one ghost's shadow, which spreads as the ghost rises. In flight the floor is `altitude`
   * metres under the ghost's position, which only fades the shadow.
   */
  renderGhost(renderer: WebGLRenderer, ghostMesh: GhostMesh, altitude = 0): void {
    const softness = 0.15 * ghostMesh.body.scale + 0.3 * middleHeightOf(ghostMesh);
    const centre = ghostMesh.getWorldPosition(new Vector3());
    this.cover(centre.setY(centre.y - altitude), UNDER_GHOST.span, UNDER_GHOST.texels);
    this.render(renderer, [ghostMesh], softness);
  }

  /** Renders the shadow of any meshes. `softness` is the blur's radius in metres. */
  render(renderer: WebGLRenderer, casters: readonly Mesh[], softness: number): void {
    renderer.setRenderTarget(this.#image);
    renderer.setClearColor(0, renderer.getClearAlpha());
    renderer.clear();
    renderer.autoClear = false;
    for (const caster of casters) {
      if (!caster.visible || !caster.layers.test(this.#camera.layers)) continue;
      caster.parent?.updateWorldMatrix(true, false);
      caster.updateMatrixWorld(true);
      this.#standIn.geometry = caster.geometry;
      this.#standIn.matrixWorld.copy(caster.matrixWorld);
      renderer.render(this.#standIn, this.#camera);
    }
    renderer.autoClear = true;

    const reach = softness / this.#place.z;
    this.#blurPass(renderer, this.#image, this.#halfBlurred, reach, 0);
    this.#blurPass(renderer, this.#halfBlurred, this.#image, 0, reach);
    renderer.setRenderTarget(null);
  }

  #blurPass(
    renderer: WebGLRenderer,
    from: WebGLRenderTarget,
    to: WebGLRenderTarget,
    reachX: number,
    reachY: number,
  ): void {
    this.#blurUniforms.image.value = from.texture;
    this.#blurUniforms.reach.value.set(reachX, reachY);
    renderer.setRenderTarget(to);
    this.#blur.render(renderer);
  }
}
