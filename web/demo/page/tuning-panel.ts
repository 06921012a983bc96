import GUI from 'lil-gui';
import { element } from './elements.js';
import type { Live } from './live.js';

/** A control for each option that can change during play, made from the module's own table. */
export async function showTuningPanel(live: Live): Promise<void> {
  const tunables = (await live.play.scene.tunables()).filter(({ isLive }) => isLive);
  const panel = new GUI({ title: 'Tune', container: element('tuning') }).close();
  for (const { name, value, min, max, unit, isSwitch } of tunables) {
    const fallback = isSwitch ? value !== 0 : value;
    const setting = {
      get value() {
        return live.play.settings[name] ?? fallback;
      },
      set value(wanted) {
        live.act({ tune: { [name]: wanted } });
      },
    };
    panel
      .add(setting, 'value', min, max, 0.01)
      .name(unit ? `${name} (${unit})` : name)
      .listen();
  }
  live.addEventListener('change', () => {
    for (const control of panel.controllers) control.disable(live.mode === 'replaying');
  });
  // Left with the focus, the panel would keep the keys from the ghost.
  panel.domElement.addEventListener('click', ({ detail }) => {
    const focused = document.activeElement;
    if (detail > 0 && focused instanceof HTMLButtonElement) focused.blur();
  });
}
