// A visitor's hand on each kind of screen, with the page's time under the test's control.
import { fingers, playUntil } from './page.js';

const phone = { hasTouch: true, isMobile: true };
export const SCREENS = {
  'a wide screen': { viewport: { width: 1100, height: 620 } },
  'an upright phone': { viewport: { width: 390, height: 844 }, ...phone },
  "a phone's side": { viewport: { width: 844, height: 390 }, ...phone },
};

const MAX_STEPS = 24;

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/**
 * Stops the page's own frames, so that a stroke takes as long as it says on any machine. The input is
 * real: a mouse, or a finger where the screen has touch.
 */
export async function visit(page) {
  await page.evaluate(() => clothGhost.view.renderer.setAnimationLoop(null));
  const isTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const touch = await fingers(page);
  const wait = (seconds) =>
    page.evaluate(
      (frames) => {
        for (let frame = 0; frame < frames; frame++) clothGhost.frame(1 / 60);
      },
      Math.max(1, Math.round(60 * seconds)),
    );
  const move = (at) => (isTouch ? touch('touchMove', at) : page.mouse.move(...at));

  /** Goes from one place to another in so many seconds, and stays down. */
  const drag = async (from, to, seconds) => {
    if (isTouch) await touch('touchStart', from);
    else await move(from).then(() => page.mouse.down());
    const steps = Math.min(Math.ceil(30 * seconds), MAX_STEPS);
    for (let step = 1; step <= steps; step++) {
      await move(from.map((part, axis) => part + ((to[axis] - part) * step) / steps));
      await wait(seconds / steps);
    }
  };
  const lift = () => (isTouch ? touch('touchEnd') : page.mouse.up());
  const press = async (target) => {
    await (isTouch ? target.tap() : target.click());
    await page.evaluate(() => testFrames.rendered());
    await wait(0);
  };
  return {
    isTouch,
    wait,
    drag,
    lift,
    press,
    stroke: (...path) => drag(...path).then(lift),
    async setPanel(isOpen) {
      const tune = button(page, 'Tune');
      if ((await tune.getAttribute('aria-expanded')) !== String(isOpen)) await press(tune);
    },
    /** Presses a button that starts the scene over, and waits for the new one. */
    async restart(name = 'Reset') {
      await page.evaluate('void (window.before = clothGhost.playback)');
      await press(button(page, name));
      await playUntil(page, () => clothGhost.playback !== window.before);
      await wait(0);
    },
  };
}

/** The points in the world that do not appear in the clear part of the scene. */
export const outOfView = (page, points) =>
  page.evaluate((places) => {
    const { top, bottom, left, right } = document
      .querySelector('#clearing')
      .getBoundingClientRect();
    return places.filter((place) => {
      const { x, y } = clothGhost.view.toPixels(place);
      return x < left - 8 || x > right + 8 || y < top - 8 || y > bottom + 8;
    });
  }, points);
