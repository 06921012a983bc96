/**
 * Runs in a page, and takes over its animation frames. A page that runs in wall time while the test
 * is busy elsewhere takes most of the processor, so frames come slowly unless a test is waiting for
 * them. To the page they are always a sixtieth of a second apart.
 */
export function controlFrames() {
  const waiting = new Map();
  let [lastId, time] = [0, 0];
  const next = () => {
    const due = [...waiting.values()];
    waiting.clear();
    time += 1000 / 60;
    for (const callback of due) callback(time);
  };
  const idling = setInterval(next, 100);
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  window.testFrames = {
    /** Runs frames as fast as it can. It pauses between some, for the page's own promises. */
    async runUntil(isDone) {
      for (let frame = 0; !isDone(); frame++) {
        if (frame % 8 === 0) await new Promise((resolve) => setTimeout(resolve));
        next();
      }
    },
    /** Waits until the browser has laid the page out. */
    rendered: () => new Promise((resolve) => request(() => setTimeout(resolve))),
    next,
    stop: () => clearInterval(idling),
  };
}
