import { Color, MathUtils, OrthographicCamera, Vector2, Vector3 } from 'three';
import type { Ghost, Vector } from '../sim/index.js';
import { GhostMesh } from '../three/ghost-mesh.js';
import { FORESHORTENING, screenToFloor, UPRIGHT_FORESHORTENING } from '../viewer/isometric.js';
import { pixelRatio } from '../viewer/screen.js';
import type { SharedRenderer } from './shared-renderer.js';

/** The part of the view that a ghost needs, with its hop and its shadow, in metres. */
const GHOST_SPACE = { width: 2.4, height: 2.8 };
/** A ghost that can be steered gets at least this much more on each side, in metres. */
const ROOM = { across: 0.9, up: 0.7 };
/** How fast the view makes that room or takes it back, in 1/s. */
const ZOOM_RATE = 4;
/** However long the view is, the ghost goes no further than this from its middle, in metres. */
const MAX_RANGE = 20;
/** Over the ghost's position, in metres: the middle of its space, and of its head. */
const LOOK_HEIGHT = 0.98;
const HEAD_HEIGHT = 1.43;
const DISTANCE = 60;
/** Every GPU that has WebGL 2 in practice draws a buffer of this many pixels a side. */
const MAX_PIXELS = 4096;
const WHITE = new Color(0xffffff);

/**
 * Shows a ghost and its shadow on a clear canvas, from a fixed isometric camera. Places in the view
 * are in metres to the right of and above its middle, where the ghost rests.
 */
export class GhostView {
  readonly ghostMesh: GhostMesh;
  /** Whether the ghost can be steered. One that cannot fills the view. */
  needsRoom = false;
  /** How far the ghost may go from the middle, either way, and stay in view. */
  readonly bounds = new Vector2();
  readonly #renderer: SharedRenderer;
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #defaultColour: Color;
  readonly #camera = new OrthographicCamera(-1, 1, 1, -1, 0, 2 * DISTANCE);
  /** From 0 to 1, how much of `ROOM` there is. */
  #room = 0;

  constructor(canvas: HTMLCanvasElement, ghost: Ghost, renderer: SharedRenderer) {
    const context = canvas.getContext('2d');
    if (!context) throw new Error('The browser has no memory left for a canvas.');
    [this.#canvas, this.#context, this.#renderer] = [canvas, context, renderer];
    this.ghostMesh = new GhostMesh(ghost);
    this.ghostMesh.receiveShadow = true;
    this.#defaultColour = this.ghostMesh.material.color.clone();
    this.#camera.lookAt(-1, -1, -1);
  }

  /** The cloth's colour in sRGB, as 0xrrggbb. Undefined gives the cotton's own white. */
  set colour(colour: number | undefined) {
    const { color, sheenColor } = this.ghostMesh.material;
    color.set(colour ?? this.#defaultColour);
    sheenColor.copy(color).lerp(WHITE, colour === undefined ? 1 : 0.25);
  }

  /** Where the ghost's head is in the view. */
  get head(): Vector2 {
    const { x, y } = this.#headInWorld().applyMatrix4(this.#camera.matrixWorldInverse);
    return new Vector2(x, y);
  }

  /**
   * The position at which the ghost appears at a place in the view. It rises and sinks, and so keeps
   * its face to the viewer. Only in a tall view does it reach the floor, and come forward on that.
   */
  placeAt(right: number, up: number): Vector {
    const rise = this.#restingHeight + up / UPRIGHT_FORESHORTENING;
    const away = (Math.min(rise, 0) * UPRIGHT_FORESHORTENING) / FORESHORTENING;
    const [x, z] = screenToFloor(right, away);
    return [x, Math.max(rise, 0), z];
  }

  /** Like `placeAt`, for the middle of its head. */
  headAt(right: number, up: number): Vector {
    const [x, y, z] = this.placeAt(right, up);
    return [x, y + HEAD_HEIGHT, z];
  }

  /** Converts a point that is measured from the ghost's resting position. */
  fromResting([x, y, z]: Vector): Vector {
    return [x, y + this.#restingHeight, z];
  }

  /**
   * Converts the window's CSS pixels to a place in the view. This goes by the box that the canvas is
   * shown in, which a parent may have scaled.
   */
  toView({ x, y }: Vector2): Vector2 {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return new Vector2(
      ((2 * (x - left)) / (width || 1) - 1) * this.#camera.right,
      (1 - (2 * (y - top)) / (height || 1)) * this.#camera.top,
    );
  }

  /** The point that is `offset` from the head, on an upright pane `distance` metres in front of it. */
  pointBefore(offset: Vector2, distance: number): Vector {
    const head = this.#headInWorld();
    const [alongX, alongZ] = screenToFloor(offset.x, -distance);
    return [head.x + alongX, head.y + offset.y, head.z + alongZ];
  }

  /**
   * Fits the camera and the canvas's pixels to its box, `seconds` after the last fit. Call this in
   * each frame, because no one event reports every change of size and pixel ratio.
   */
  fit(seconds: number): void {
    const [canvas, camera] = [this.#canvas, this.#camera];
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight).clampScalar(1, Infinity);
    const ratio = Math.min(pixelRatio(), MAX_PIXELS / Math.max(size.x, size.y));
    const { x: width, y: height } = size
      .clone()
      .multiplyScalar(ratio)
      .round()
      .clampScalar(1, Infinity);
    if (width !== canvas.width || height !== canvas.height)
      Object.assign(canvas, { width, height });

    this.#room = MathUtils.damp(this.#room, Number(this.needsRoom), ZOOM_RATE, seconds);
    const space = new Vector2(GHOST_SPACE.width, GHOST_SPACE.height).divideScalar(2);
    const least = new Vector2(ROOM.across, ROOM.up).multiplyScalar(this.#room).add(space);
    const { x: right, y: top } = size.multiplyScalar(Math.max(least.x / size.x, least.y / size.y));
    this.bounds.set(right, top).sub(space).clampScalar(0, MAX_RANGE);
    Object.assign(camera, { top, bottom: -top, right, left: -right }).updateProjectionMatrix();
    camera.position.set(1, 1, 1).setLength(DISTANCE).y += LOOK_HEIGHT + this.#restingHeight;
    camera.updateMatrixWorld();
  }

  draw(): void {
    this.#renderer.draw(this.ghostMesh, this.#camera, this.#context);
  }

  dispose(): void {
    this.ghostMesh.dispose();
    this.#canvas.width = 0; // Safari limits the memory of canvases, and collects them late
  }

  /** In metres over the floor. It is the room that the ghost has to sink in. */
  get #restingHeight(): number {
    return (this.#room * ROOM.up) / UPRIGHT_FORESHORTENING;
  }

  #headInWorld(): Vector3 {
    return this.ghostMesh.head.getWorldPosition(new Vector3());
  }
}
