import { NeutralToneMapping, Vector2, WebGLRenderer } from 'three';

/** Past this ratio, more pixels cost a phone much and show little. */
const MAX_PIXEL_RATIO = 2;

/** The pixels to draw for each CSS pixel. */
export const pixelRatio = (): number => Math.min(devicePixelRatio, MAX_PIXEL_RATIO);

export function createRenderer(canvas: HTMLCanvasElement, { alpha = false } = {}): WebGLRenderer {
  const context = canvas.getContext('webgl2', { alpha, antialias: true });
  if (!context) throw new Error('Cloth Ghost needs WebGL 2, which this browser does not offer.');
  const renderer = new WebGLRenderer({ canvas, context, alpha });
  renderer.toneMapping = NeutralToneMapping;
  return renderer;
}

/** A canvas and its renderer, kept at the size that the page gives it. */
export class Screen {
  readonly renderer: WebGLRenderer;
  /** The canvas's size in CSS pixels, which is never zero. */
  readonly size = new Vector2();

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = createRenderer(canvas);
  }

  get aspect(): number {
    return this.size.x / this.size.y;
  }

  /**
   * Resizes the drawing buffer, and returns whether it changed. Call this in each frame, because no
   * one event reports every change of size and pixel ratio. `detail` scales that ratio.
   */
  fit(detail = 1): boolean {
    const canvas = this.renderer.domElement;
    const width = Math.max(1, canvas.clientWidth);
    const height = Math.max(1, canvas.clientHeight);
    // A buffer of less than one pixel is an error.
    const ratio = Math.max(pixelRatio() * detail, 1 / Math.min(width, height));
    const same = width === this.size.x && height === this.size.y;
    if (same && ratio === this.renderer.getPixelRatio()) return false;
    this.size.set(width, height);
    this.renderer.setDrawingBufferSize(width, height, ratio);
    return true;
  }

  /** Converts CSS pixels to clip space: -1 to 1, with y up. */
  toClip({ x, y }: Vector2): Vector2 {
    return new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y);
  }

  toPixels({ x, y }: { x: number; y: number }): Vector2 {
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.size);
  }
}
