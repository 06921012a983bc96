/** Shows on the page how the game stands: the count of sleepers, and whether dusk has fallen. */
import { element } from '../../shared/page/dom.js';
import type { LiveController } from '../../shared/page/live-controller.js';
import { SLEEPER_LOOKS } from '../drawing/wardrobe.js';
import { Playground } from './playground.js';

/** From this much dusk on, the buttons and the text take their dark colours. */
const DARK = 0.3;

function wording({ left, sleepers }: Playground): string {
  if (left === sleepers.length) return `Free ${left} sleeping cloths`;
  return left > 0 ? `${left} still asleep` : 'All awake';
}

export function showProgress(live: LiveController): void {
  const [count, words, badges] = [element('left'), element('left-words'), element('left-badges')];
  const { dataset } = document.body;
  let shown: string | undefined;
  const show = () => {
    const { instance } = live.playback;
    const game = instance instanceof Playground ? instance : undefined;
    const isDark = (game?.dusk ?? 0) > DARK;
    const state = `${game?.sleepers.map(({ ghost }) => Boolean(ghost))} ${isDark}`;
    if (state === shown) return;
    shown = state;
    count.hidden = !game;
    dataset.game = 'none';
    if (!game) return;
    dataset.game = isDark ? 'dusk' : 'day';
    // A screen reader would repeat text that is set again.
    if (words.textContent !== wording(game)) words.textContent = wording(game);
    for (const [index, { name, ghost }] of game.sleepers.entries()) {
      const badge = badges.children[index] ?? badges.appendChild(document.createElement('i'));
      badge.setAttribute('style', `--dye: ${SLEEPER_LOOKS[name].badge}`);
      badge.toggleAttribute('data-awake', Boolean(ghost));
    }
  };
  for (const type of ['change', 'tick']) live.addEventListener(type, show);
  show();
}
