import { type Camera, Mesh, PlaneGeometry, Scene, ShaderMaterial, type WebGLRenderer } from 'three';
import type { GhostMesh } from '../three/ghost-mesh.js';
import { Lights } from '../viewer/lights.js';
import { createRenderer } from '../viewer/screen.js';
import { SoftShadow } from '../viewer/soft-shadow.js';

/** In metres. The floor moves with the ghost, and holds its shadow. */
const FLOOR_SIDE = 6;
const SHADOW = { reach: 2.4, texels: 512 };

/** A buffer is kept if it has at most so many times a picture's pixels, and so many more. */
const MAX_WASTE = 4;
const SMALL_BUFFER = 512 * 512;
/** A lost context gets so long to come back, as it does after the GPU is reset. */
const RESTORE_MILLISECONDS = 2000;

/** The shadow fades out at the edge of the view, which would otherwise cut a line in it. */
const shadowShader = {
  vertexShader: `varying vec2 floorPoint, viewPoint;
    void main() {
      floorPoint = (modelMatrix * vec4(position, 1.0)).xz;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      viewPoint = gl_Position.xy;
    }`,
  fragmentShader: `uniform sampler2D shadow;
    uniform vec4 shadowPlace;
    varying vec2 floorPoint, viewPoint;
    void main() {
      float shade = texture2D(shadow, (floorPoint - shadowPlace.xy) / shadowPlace.z + 0.5).r;
      shade *= 1.0 - smoothstep(0.92, 1.0, max(abs(viewPoint.x), abs(viewPoint.y)));
      gl_FragColor = vec4(0.02, 0.03, 0.12, 0.4 * shade);
    }`,
};

/** Hears that the context has stayed lost, or with no error that there is one again. */
export type ContextListener = (error?: Error) => void;

let current: SharedRenderer | undefined;

/**
 * The one WebGL context of all the elements on a page, with their lights and their floor. A browser
 * allows as few as eight contexts, and takes away the page's own to make room for more.
 */
export class SharedRenderer {
  readonly #lights = new Lights();
  readonly #shadow = new SoftShadow();
  readonly #floor = new Mesh(
    new PlaneGeometry(FLOOR_SIDE, FLOOR_SIDE).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      ...shadowShader,
      uniforms: this.#shadow.uniforms('shadow'),
      transparent: true,
    }),
  );
  readonly #scene = new Scene().add(this.#floor, this.#lights);
  readonly #users = new Map<AbortSignal, ContextListener>();
  readonly #onLost = () => {
    const error = new Error('The browser took away the WebGL context.');
    this.#restoreTimer = setTimeout(() => this.#report(error), RESTORE_MILLISECONDS);
  };
  readonly #onRestored = () => this.#report();
  #renderer = this.#open();
  #restoreTimer: ReturnType<typeof setTimeout> | undefined;
  #staysLost = false;

  /**
   * Gives the page's renderer, which lasts until every user's `signal` has aborted. Only this call
   * replaces a context that stays lost. The browser may have taken it for want of room, and would
   * then take one of the page's in return.
   */
  static acquire(signal: AbortSignal, listener: ContextListener): SharedRenderer {
    current ??= new SharedRenderer();
    const shared = current;
    if (shared.#staysLost) shared.#replace();
    if (!shared.#users.has(signal)) signal.addEventListener('abort', () => shared.#release(signal));
    shared.#users.set(signal, listener);
    return shared;
  }

  /** Draws a ghost and its shadow in a corner of the buffer, and copies that to all of `target`. */
  draw(ghostMesh: GhostMesh, camera: Camera, target: CanvasRenderingContext2D): void {
    if (this.#isLost) return; // the target keeps its last picture
    const { width, height } = target.canvas;
    const { position } = ghostMesh;
    const renderer = this.#renderer;
    this.#fit(width, height);
    renderer.setViewport(0, 0, width, height);
    renderer.setScissor(0, 0, width, height);
    // The map need only hold the ghost, which shades itself.
    this.#lights.fitShadow(SHADOW.reach, SHADOW.texels, position);
    this.#floor.position.copy(position).setY(0);
    this.#shadow.renderGhost(renderer, ghostMesh, position.y);
    renderer.render(this.#scene.add(ghostMesh), camera);
    ghostMesh.removeFromParent();
    target.clearRect(0, 0, width, height);
    // WebGL's rows count from the bottom, and a 2D canvas's from the top.
    target.drawImage(renderer.domElement, 0, height - renderer.domElement.height);
  }

  get #isLost(): boolean {
    return this.#renderer.getContext().isContextLost();
  }

  /**
   * A new buffer is costly, so pictures of similar sizes share one. But a browser reads all of it for
   * each copy, so one that is far too large is not kept.
   */
  #fit(width: number, height: number): void {
    const buffer = this.#renderer.domElement;
    let [wide, high] = [Math.max(width, buffer.width), Math.max(height, buffer.height)];
    if (wide * high > MAX_WASTE * width * height + SMALL_BUFFER) [wide, high] = [width, height];
    if (wide !== buffer.width || high !== buffer.height) this.#renderer.setSize(wide, high, false);
  }

  #open(): WebGLRenderer {
    const canvas = document.createElement('canvas');
    const renderer = createRenderer(canvas, { alpha: true });
    renderer.shadowMap.enabled = true;
    renderer.setScissorTest(true);
    canvas.addEventListener('webglcontextlost', this.#onLost);
    canvas.addEventListener('webglcontextrestored', this.#onRestored);
    return renderer;
  }

  /** The context is given back at once, because a browser collects them late. */
  #close(): void {
    const renderer = this.#renderer;
    clearTimeout(this.#restoreTimer);
    renderer.domElement.removeEventListener('webglcontextlost', this.#onLost);
    renderer.domElement.removeEventListener('webglcontextrestored', this.#onRestored);
    renderer.dispose();
    if (!this.#isLost) renderer.forceContextLoss();
  }

  #replace(): void {
    const renderer = this.#open();
    this.#close();
    this.#renderer = renderer;
    this.#report();
  }

  #report(error?: Error): void {
    clearTimeout(this.#restoreTimer);
    this.#staysLost = error !== undefined;
    for (const listener of this.#users.values()) listener(error);
  }

  #release(user: AbortSignal): void {
    this.#users.delete(user);
    if (this.#users.size > 0) return;
    current = undefined;
    this.#close();
  }
}
