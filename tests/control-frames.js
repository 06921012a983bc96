/**
 * Runs in a page, and takes over its animation frames. A page that runs in wall time while the test
 * is busy elsewhere takes most of the processor, so frames come slowly unless a test is waiting for
 * them. To the page they are a sixtieth of a second apart.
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
    /** The mean ticks of `worlds[0]` in a frame of 100 ms, on a device where a tick takes `cost` ms. */
    ticksInSlowFrames(worlds, cost) {
      let now = time;
      performance.now = () => now;
      const removers = worlds.map((world) => world.on('tick', () => (now += cost)));
      const play = (frames) => {
        const before = worlds[0].ticks;
        for (let frame = 0; frame < frames; frame++) {
          time += 100 - 1000 / 60;
          now = time + 1000 / 60;
          next();
        }
        return (worlds[0].ticks - before) / frames;
      };
      play(4);
      const mean = play(12);
      for (const remove of removers) remove();
      return mean;
    },
    stop: () => clearInterval(idling),
  };
}

/** Runs so many frames at once, on a page that was opened with `controlFrames`. */
export const runFrames = (page, count) =>
  page.evaluate((left) => testFrames.runUntil(() => left-- === 0), count);
