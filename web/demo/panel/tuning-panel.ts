import GUI from 'lil-gui';
import { element } from '../page/elements.js';
import type { Live } from '../page/live.js';
import { chooseFile, saveRecording } from '../page/route-bar.js';
import { copyLink, savePreset } from '../page/sharing.js';
import { presetOf } from '../play/preset.js';
import { Graph } from './graph.js';
import type { PanelLayout } from './layout.js';
import { SettingsControls } from './settings-controls.js';

/** Measuring takes time, so they run only while the panel is open. */
function addGraphs(panel: GUI, live: Live): void {
  const lengths = live.play.scene.plotted.map((name) => ({ name, graph: new Graph(name, 'm') }));
  const tickTime = new Graph('tick', 'ms');
  panel.$children.append(...lengths.map(({ graph }) => graph.element), tickTime.element);
  live.addEventListener('tick', () => {
    if (panel._closed) return;
    const metrics = live.play.scene.measure(live.play.cast);
    for (const { name, graph } of lengths) graph.add(Number(metrics[name]));
    tickTime.add(live.tickMilliseconds);
  });
}

function addButtons(panel: GUI, live: Live): void {
  const buttons = {
    'Copy share link': () => copyLink(live),
    'Save preset': () => savePreset(live),
    'Open preset or route': () => chooseFile(live),
    'Reset everything': () => {
      saveRecording(live);
      live.startOver({});
    },
  };
  for (const name of Object.keys(buttons)) panel.add(buttons, name as keyof typeof buttons);
}

/** Closed at first. Its sliders are made from the module's own table of options. */
export async function showTuningPanel(live: Live, layout: PanelLayout): Promise<void> {
  const { scene } = live.play;
  const tunables = await scene.tunables();
  const controls = new SettingsControls(live, (await presetOf(scene, {})).settings);
  const panel = new GUI({ title: 'Tune', container: element('tuning') }).close();

  controls.addFabrics(panel, layout.fabrics);
  controls.addQualities(panel, layout.qualities);
  for (const [label, name] of Object.entries(layout.switches))
    controls.addSwitch(panel, label, name);
  const folders = Object.entries(layout.folders).map(([title, names]) => {
    return { names, folder: panel.addFolder(title).close() };
  });
  for (const tunable of tunables.filter(({ isLive, isSwitch }) => isLive && !isSwitch)) {
    const home = folders.find(({ names }) => names.includes(tunable.name)) ?? folders.at(-1);
    controls.addSlider(home?.folder ?? panel, tunable);
  }
  const settingControls = panel.controllersRecursive();
  live.addEventListener('change', () => {
    for (const control of settingControls) control.disable(live.mode === 'replaying');
  });

  panel.add(live.view, 'wireframe').name('Wireframe');
  addGraphs(panel, live);
  addButtons(panel, live);

  // After a click, the keys go back to the ghost. Someone who tabs through keeps their place.
  const giveBackKeys = (event: Event) => {
    const control = document.activeElement;
    const typing = control instanceof HTMLInputElement && control.type !== 'checkbox';
    const choosing = control instanceof HTMLSelectElement && event.type === 'click';
    if (byPointer && control instanceof HTMLElement && !typing && !choosing) control.blur();
  };
  let byPointer = false;
  for (const type of ['pointerdown', 'keydown']) {
    addEventListener(type, () => (byPointer = type === 'pointerdown'), true);
  }
  for (const type of ['click', 'change']) panel.domElement.addEventListener(type, giveBackKeys);
}
