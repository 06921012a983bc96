/** The panel's controls for settings. Each reads the playback afresh, so none can go stale. */
import type GUI from 'lil-gui';
import type { Settings } from '../../../replay/route.js';
import type { Style } from '../../../replay/scene-definition.js';
import type { Tunable } from '../../../sim/tunables.js';
import type { LiveController } from '../page/live-controller.js';
import { saveAndStartOver } from '../page/route-files.js';
import { addSlider } from './slider.js';

/**
 * Allowed ranges are far wider than useful ones, so a slider stops at this multiple of the default.
 */
const SLIDER_MAX_FACTOR = 6;
const CUSTOM = 'custom';

function bind<Value>(get: () => Value, set: (value: Value) => void): { value: Value } {
  return Object.defineProperty({} as { value: Value }, 'value', { get, set });
}

export class SettingsControls {
  readonly #live: LiveController;
  readonly #defaults: Settings;

  constructor(live: LiveController, defaults: Settings) {
    this.#live = live;
    this.#defaults = defaults;
  }

  addStyle(panel: GUI, label: string, { name, choices }: Style): void {
    const style = bind(
      () => this.#inForce(name),
      (wanted) => this.#live.act({ tune: { [name]: wanted } }),
    );
    const control = choices
      ? panel.add(style, 'value', [...choices])
      : panel.addColor(style, 'value');
    control.name(label).listen();
  }

  addFabrics(panel: GUI, fabrics: Record<string, Settings>): void {
    const names = Object.values(fabrics).flatMap(Object.keys);
    const plain = Object.fromEntries(names.map((name) => [name, this.#defaults[name] ?? 0]));
    const whole = Object.entries(fabrics).map(([name, own]) => [name, { ...plain, ...own }]);
    this.#addChoice(panel, 'Fabric', Object.fromEntries(whole), (tune) => this.#live.act({ tune }));
  }

  addRestart(panel: GUI, label: string, choices: Record<string, Settings>): void {
    this.#addChoice(panel, label, choices, (chosen) => {
      saveAndStartOver(this.#live, { ...this.#live.playback.settings, ...chosen });
    });
  }

  /** Switching back on restores the value from before. */
  addSwitch(panel: GUI, label: string, name: string): void {
    let whenOn = this.#defaults[name] ?? true;
    const flip = (on: boolean) => {
      whenOn = this.#inForce(name) || whenOn;
      const off = typeof whenOn === 'number' ? 0 : false;
      this.#live.act({ tune: { [name]: on ? whenOn : off } });
    };
    const isOn = () => Boolean(this.#inForce(name));
    panel.add(bind(isOn, flip), 'value').name(label).listen();
  }

  /** A slider with a `label` covers the option's whole range. */
  addSlider(
    panel: GUI,
    { name, value, min, max, unit, multipleOf }: Tunable,
    label?: string,
  ): void {
    const top =
      value > 0 && !label ? Math.min(max, Number((SLIDER_MAX_FACTOR * value).toFixed(3))) : max;
    const setting = bind(
      () => this.#inForce(name),
      (wanted) => this.#live.act({ tune: { [name]: wanted } }),
    );
    const step = multipleOf || (top < 1 ? 0.001 : 0.01);
    const title = label ?? (unit ? `${name} (${unit})` : name);
    addSlider(panel, title, setting, 'value', { min, max: top, step });
  }

  #inForce(name: string): Settings[string] {
    return this.#live.playback.settings[name] ?? this.#defaults[name] ?? 0;
  }

  #addChoice(
    panel: GUI,
    label: string,
    choices: Record<string, Settings>,
    choose: (settings: Settings) => void,
  ): void {
    const inForce = ([, settings]: [string, Settings]) =>
      Object.entries(settings).every(([name, value]) => this.#inForce(name) === value);
    const choice = bind(
      () => Object.entries(choices).find(inForce)?.[0] ?? CUSTOM,
      (name) => choices[name] && choose(choices[name]),
    );
    panel.add(choice, 'value', Object.keys(choices)).name(label).listen();
  }
}
