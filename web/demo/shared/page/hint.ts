/** The line that says what to do. It has a part for each device, and for each mode that changes that. */
import { element } from './dom.js';
import type { LiveController } from './live-controller.js';

let device: 'keys' | 'touch';
const modes = new Set<string>();

function update(): void {
  const shown = [...modes].at(-1) ?? device;
  for (const part of element('hint').children)
    part.toggleAttribute('hidden', !part.classList.contains(shown));
}

/** The mode that was switched on last shows the part with its name as a class. */
export function setHintMode(name: string, isOn: boolean): void {
  if (isOn === modes.has(name)) return;
  if (isOn) modes.add(name);
  else modes.delete(name);
  update();
}

/** Shows the hint that suits the device, and changes it if the visitor uses another. */
export function showHint(live: LiveController): void {
  const hint = element('hint');
  const showFor = (touch: boolean) => {
    device = touch ? 'touch' : 'keys';
    update();
  };
  showFor(matchMedia('(pointer: coarse)').matches);
  addEventListener('pointerdown', (event) => showFor(event.pointerType !== 'mouse'));
  addEventListener('keydown', () => showFor(false));
  // A replay takes no input. The hint keeps its room, so that the camera does not move for it.
  live.addEventListener('change', () => {
    hint.style.visibility = live.mode === 'replaying' ? 'hidden' : '';
  });
  hint.hidden = false;
}
