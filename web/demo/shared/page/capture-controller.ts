import type { Playback } from '../../../replay/playback.js';
import { type Route, TICKS_PER_SECOND } from '../../../replay/route.js';
import type { Sample, SceneFinder } from '../../../replay/scene-definition.js';
import { DrawnMoment } from './drawn-moment.js';
import { startPlayback } from './start-playback.js';
import type { View } from './view.js';

/** Runs a page for the capture tools: time moves only when they ask for ticks. */
export class CaptureController<Instance = unknown> {
  #playback: Playback<Instance>;
  readonly #view: View<Instance>;
  readonly #findScene: SceneFinder<Instance>;
  readonly #kept: DrawnMoment[] = [];

  constructor(
    playback: Playback<Instance>,
    view: View<Instance>,
    findScene: SceneFinder<Instance>,
  ) {
    this.#findScene = findScene;
    this.#playback = playback;
    this.#view = view;
  }

  /** Starts a route, and returns the sample before its first tick. */
  async load(route: Route): Promise<Sample> {
    const before = this.#playback;
    this.#playback = await startPlayback(this.#findScene(route.scene), route);
    this.#view.show(this.#playback.instance);
    before.dispose();
    return this.#playback.sample();
  }

  /** The camera moves with each tick, so a picture never depends on which others were drawn. */
  runTo(tick: number): Sample[] {
    const samples = [];
    while (this.#playback.ticks < tick) {
      this.#playback.step();
      this.#view.follow(1 / TICKS_PER_SECOND);
      samples.push(this.#playback.sample());
    }
    return samples;
  }

  closeUp(): void {
    this.#view.closeUp();
  }

  /** A PNG data URL of the moment `blend` of the way through the last tick; null if it is blank. */
  picture(blend: number): string | null {
    this.#at(blend, () => this.#view.draw(blend));
    return this.#readPicture();
  }

  /** Adds such a moment to a list that outlasts the route. */
  keep(blend: number): void {
    this.#kept.push(this.#at(blend, () => this.#moment(blend)));
  }

  /** A picture with a `weight` of a kept moment blended in, or the reason why there can be none. */
  blendedPicture({ blend, kept, weight }: { blend: number; kept: number; weight: number }) {
    const other = this.#kept[kept] as DrawnMoment;
    return this.#at(blend, (): { mismatch?: string; url?: string | null } => {
      const moment = this.#moment(blend);
      const mismatch = moment.mismatchWith(other, kept === 0);
      if (mismatch) return { mismatch };
      moment.drawBlended(other, weight, this.#playback.world, this.#view);
      return { url: this.#readPicture() };
    });
  }

  #moment(blend: number): DrawnMoment {
    return new DrawnMoment(this.#playback.world, this.#view, blend);
  }

  #at<Result>(blend: number, look: () => Result): Result {
    const { world, settings } = this.#playback;
    this.#view.restyle?.(settings);
    world.present(blend);
    const result = look();
    world.present(1);
    return result;
  }

  #readPicture(): string | null {
    const { renderer } = this.#view;
    const gl = renderer.getContext();
    const isUniform = (bottom: number, rows: number) => {
      const pixels = new Uint32Array(gl.drawingBufferWidth * rows);
      const bytes = new Uint8Array(pixels.buffer);
      gl.readPixels(0, bottom, gl.drawingBufferWidth, rows, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      return pixels.every((pixel) => pixel === pixels[0]);
    };
    // The scene stands in the middle, so that row nearly always settles it.
    const height = gl.drawingBufferHeight;
    const isBlank = gl.isContextLost() || (isUniform(height >> 1, 1) && isUniform(0, height));
    return isBlank ? null : renderer.domElement.toDataURL('image/png');
  }
}
