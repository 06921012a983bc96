import { onShortcut } from '../shared/page/keyboard-focus.js';

const PER_WHEEL_PIXEL = 0.0015;
const PIXELS_PER_LINE = 30;
/** A trackpad's pinch arrives as a wheel with Control held, in much smaller steps. */
const PINCH_GAIN = 6;
const KEYS: Record<string, number> = { '+': 1.25, '=': 1.25, '-': 0.8 };

/** Zooms with the wheel, and with the plus and minus keys. */
export function listenForZoom(canvas: HTMLCanvasElement, zoomBy: (factor: number) => void): void {
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels =
        event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
      zoomBy(Math.exp(-pixels * PER_WHEEL_PIXEL * (event.ctrlKey ? PINCH_GAIN : 1)));
    },
    { passive: false },
  );
  onShortcut(({ key }) => zoomBy(KEYS[key] ?? 1));
}
