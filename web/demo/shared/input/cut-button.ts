/** The button that makes every stroke a cut, as Shift does for a mouse. */
import { element } from '../page/dom.js';
import { setHintMode } from '../page/hint.js';
import type { LiveController } from '../page/live-controller.js';

export const isCutting = () => element('cut').ariaPressed === 'true';

export function setCutting(cutting: boolean): void {
  element('cut').ariaPressed = String(cutting);
  setHintMode('cutting', cutting);
}

export function showCutButton(live: LiveController): void {
  const button = element('cut');
  button.addEventListener('click', () => setCutting(!isCutting()));
  live.addEventListener('reset', () => setCutting(false));
  live.addEventListener('change', () => (button.hidden = live.mode === 'replaying'));
  button.hidden = false;
}
