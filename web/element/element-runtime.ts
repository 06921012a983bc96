import { createWorld, type Expression, type Ghost, type World } from '../sim/index.js';
import { Pacer } from '../viewer/pacer.js';
import { REDUCED_MOTION_OPTIONS } from '../viewer/reduced-motion.js';
import { ClothColour } from './colour.js';
import { GhostView } from './ghost-view.js';
import { InputController } from './input-controller.js';
import type { LookTarget } from './look-target.js';
import { SharedRenderer } from './shared-renderer.js';

let trial: Promise<void> | undefined;

/** Runs one element's world, view and input. */
export class ElementRuntime {
  readonly world: World;
  readonly ghost: Ghost;
  readonly #host: HTMLElement;
  readonly view: GhostView;
  readonly #input: InputController;
  readonly #colour: ClothColour;
  readonly #pacer = new Pacer();

  private constructor(
    host: HTMLElement,
    canvas: HTMLCanvasElement,
    world: World,
    renderer: SharedRenderer,
    signal: AbortSignal,
  ) {
    const ghost = world.addGhost(
      matchMedia('(prefers-reduced-motion: reduce)').matches ? REDUCED_MOTION_OPTIONS : {},
    );
    this.world = world;
    this.#host = host;
    this.ghost = ghost;
    this.view = new GhostView(canvas, ghost, renderer);
    signal.addEventListener('abort', () => this.view.dispose());
    this.#colour = new ClothColour(canvas);
    this.#input = new InputController(host, ghost, this.view, signal);
    this.readAttributes();
    this.view.fit(Number.POSITIVE_INFINITY);
    ghost.place(this.view.placeAt(0, 0));
  }

  /**
   * Starts a runtime that ends when `signal` aborts. Gives undefined if it aborts while the module
   * loads.
   */
  static async start(
    host: HTMLElement,
    canvas: HTMLCanvasElement,
    acquireRenderer: () => SharedRenderer,
    signal: AbortSignal,
  ): Promise<ElementRuntime | undefined> {
    const world = await createWorld({ seed: Math.floor(Math.random() * 2 ** 32) });
    if (signal.aborted) return void world.dispose();
    try {
      return new ElementRuntime(host, canvas, world, acquireRenderer(), signal);
    } finally {
      signal.addEventListener('abort', () => world.dispose());
    }
  }

  /** Resolves if this browser can run a ghost. It starts one to find out, once for the page. */
  static checkSupport(): Promise<void> {
    if (trial) return trial;
    const run = new AbortController();
    const [host, canvas] = [document.createElement('div'), document.createElement('canvas')];
    const acquire = () => SharedRenderer.acquire(run.signal, () => {});
    trial = ElementRuntime.start(host, canvas, acquire, run.signal)
      .finally(() => run.abort())
      .then(() => undefined);
    return trial;
  }

  readAttributes(): void {
    this.#colour.css = this.#host.getAttribute('color');
    this.#input.controls = this.#host.hasAttribute('controls');
    this.#input.followsPointer = this.#host.hasAttribute('follow-pointer');
    this.view.needsRoom = this.#input.controls || this.#input.followsPointer;
  }

  direct(target: LookTarget | null, expression: Expression | null): void {
    this.#input.lookTarget = target;
    this.ghost.express(expression);
  }

  /** Steps and draws one frame, which comes `seconds` after the last. */
  frame(seconds: number): void {
    this.view.fit(seconds);
    this.#pacer.run(seconds, (simulated) => {
      this.#input.steer(simulated);
      this.world.advance(simulated);
    });
    // No event reports that a variable or the colour scheme has changed.
    this.view.colour = this.#colour.read();
    this.view.draw();
  }
}
