/**
 * Runs in a page. Software rendering takes most of a test's time, so from now on WebGL draws only
 * while `window.isDrawing` is set. Until there is a canvas to draw on, the clock runs at the rate in
 * `window.clockRate`. That is slow by default, so that a busy machine is not taken for a slow device.
 */
export function skipDrawCalls() {
  const now = performance.now.bind(performance);
  performance.now = () => now() * (window.clockRate ?? 0.01);
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function withTrueClock(...args) {
    performance.now = now;
    return getContext.apply(this, args);
  };

  const { prototype } = WebGL2RenderingContext;
  for (const name of [
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
    'clear',
  ]) {
    const call = prototype[name];
    prototype[name] = function unlessSkipped(...args) {
      if (window.isDrawing) call.apply(this, args);
    };
  }
}
