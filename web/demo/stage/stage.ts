import {
  DirectionalLight,
  Group,
  HemisphereLight,
  NeutralToneMapping,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { Ghost } from '../../sim/index.js';
import { GhostMesh } from '../../three/ghost-mesh.js';
import type { View } from '../page/view.js';
import { PROPS } from '../play/props.js';
import { Floor } from './floor.js';
import { FollowCamera } from './follow-camera.js';
import { createPropsMesh } from './props-mesh.js';
import { SoftShadow } from './soft-shadow.js';

/** Past this, more pixels cost a phone much and show little. */
const MOST_PIXEL_RATIO = 2;
/** From the crown down to the middle of the figure, in metres. */
const CROWN_TO_MIDDLE = 0.8;
/** Scales of the pixel ratio and of the shadow's resolution, for each level of plainness. */
const DETAIL = [1, 0.75, 0.5];
const PROPS_SOFTNESS = 0.22; // m

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  const context = canvas.getContext('webgl2', { alpha: false, antialias: true });
  if (!context) throw new Error('Cloth Ghost needs WebGL 2, which this browser does not offer.');
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.toneMapping = NeutralToneMapping;
  return renderer;
}

/** A warm key from the viewer's left that rakes the folds, a cool rim behind, and a soft sky. */
function createLights(): Group {
  const key = new DirectionalLight(0xfff8f0, 1.95);
  key.position.set(-1.2, 2, 2.8);
  const rim = new DirectionalLight(0xdce6ff, 0.9);
  rim.position.set(1.5, 1.2, -2.5);
  return new Group().add(key, rim, new HemisphereLight(0xf2f5ff, 0xa3a6b4, 1.6));
}

/** Everything that is drawn: the ghost, the props and the floor, from a following camera. */
export class Stage implements View<Ghost> {
  readonly renderer: WebGLRenderer;
  readonly camera = new FollowCamera();
  figure: GhostMesh;
  wireframe = false;
  steady = false;
  plainness = 0;
  readonly #shadow = new SoftShadow();
  readonly #propsShadow = new SoftShadow();
  #propsShadowDrawn = false;
  readonly #props = createPropsMesh(PROPS, this.#shadow.uniforms('ghostShadow'));
  readonly #floor = new Floor({
    ...this.#shadow.uniforms('ghostShadow'),
    ...this.#propsShadow.uniforms('propsShadow'),
  });
  /** Holds what stands in world coordinates. */
  readonly #world = new Group();
  readonly #scene = new Scene();
  readonly #size = new Vector2();
  readonly #subject = new Vector3();

  constructor(canvas: HTMLCanvasElement, ghost: Ghost) {
    this.renderer = createRenderer(canvas);
    this.figure = new GhostMesh(ghost);
    this.#scene.add(this.#floor, this.#world.add(this.figure, this.#props), createLights());
    canvas.addEventListener('webglcontextrestored', () => {
      this.#propsShadowDrawn = false;
    });
    this.#fitCanvas();
  }

  show(ghost: Ghost): void {
    this.figure.removeFromParent().dispose();
    this.figure = new GhostMesh(ghost);
    this.#world.add(this.figure);
    this.camera.cutTo(this.#subject.copy(this.figure.position));
  }

  follow(seconds: number): void {
    this.camera.steady = this.steady;
    this.camera.follow(this.#subject.fromArray(this.figure.ghost.mesh.origin), seconds);
  }

  closeUp(): void {
    this.camera.closeUpOn(new Vector3(...this.figure.ghost.metrics().position));
  }

  draw(blend = 1): void {
    this.#fitCanvas();
    this.figure.sync();
    this.camera.blend(blend);
    this.#world.position.copy(this.camera.focus).negate();
    this.#floor.slide(this.camera.focus);
    this.#drawShadows();
    this.figure.material.wireframe = this.wireframe;
    this.renderer.render(this.#scene, this.camera);
  }

  /** Where the middle of the ghost appears, in CSS pixels from the canvas's top left. */
  ghostOnScreen(): Vector2 {
    const { x, y } = this.camera.toScreen(this.#subject.clone().setY(this.#middleHeight()));
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.#size);
  }

  #drawShadows(): void {
    this.#shadow.setDetail(DETAIL[this.plainness] ?? 1);
    // It spreads as the ghost rises.
    this.#shadow.render(this.renderer, this.figure, 0.15 + 0.3 * this.#middleHeight());
    if (!this.#propsShadowDrawn)
      this.#propsShadow.render(this.renderer, this.#props, PROPS_SOFTNESS);
    this.#propsShadowDrawn = true;
    this.#propsShadow.placeUnder(this.#props);
  }

  #middleHeight(): number {
    const crownHeight = this.figure.ghost.mesh.positions[1] ?? 0;
    return crownHeight - CROWN_TO_MIDDLE;
  }

  /** Checked in each frame, because no one event reports every change of size and pixel ratio. */
  #fitCanvas(): void {
    const canvas = this.renderer.domElement;
    const width = Math.max(1, canvas.clientWidth);
    const height = Math.max(1, canvas.clientHeight);
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO) * (DETAIL[this.plainness] ?? 1);
    const same = width === this.#size.x && height === this.#size.y;
    if (same && ratio === this.renderer.getPixelRatio()) return;
    this.#size.set(width, height);
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.fit(width / height);
  }
}
