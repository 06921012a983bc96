// Two elements of different sizes, in cards that are narrower than their own width.
import { root } from '../../scripts/lib/shell.js';

/** Runs in the page, and reports each element's width and what is in its middle and its corner. */
const CHECK = `
  const report = (text) => fetch('/report', { method: 'POST', body: text });
  addEventListener('error', ({ message }) => report(message), true);
  const elements = [...document.querySelectorAll('cloth-ghost')];
  while (!elements.every(({ runtime }) => runtime?.world.ticks > 10))
    await new Promise(requestAnimationFrame);
  const describe = ({ shadowRoot, offsetWidth }) => {
    const canvas = shadowRoot.querySelector('canvas');
    const pixel = (x, y) => canvas.getContext('2d').getImageData(x, y, 1, 1).data;
    const [red, , blue, alpha] = pixel(canvas.width / 2, 0.6 * canvas.height);
    const ghost = alpha < 255 ? 'blank' : red > blue ? 'red' : 'blue';
    return [offsetWidth, 'px', ghost, 'on', pixel(0, 0)[3] ? 'opaque' : 'clear'].join(' ');
  };
  report(elements.map(describe).join(', '));`;

const card = (colour) =>
  `<div><cloth-ghost color="${colour}" style="width: 100%; height: auto"></cloth-ghost></div>`;

export const ELEMENT_PAGE = {
  address: '/elements',
  html: `<!doctype html>
    <div style="display: grid; grid-template-columns: 2fr 1fr; width: 240px">${card('red')}${card('blue')}</div>
    <script type="module">${CHECK}</script>
    <script type="module" src="/@fs/${root}/web/element/index.ts"></script>`,
  wanted: '160 px red on clear, 80 px blue on clear',
};
