import GUI from 'lil-gui';
import type { Action } from '../../../replay/route.js';
import { defaultSettings } from '../../../replay/settings.js';
import type { Address } from '../page/address.js';
import { element } from '../page/dom.js';
import type { LiveController } from '../page/live-controller.js';
import type { RouteFiles } from '../page/route-files.js';
import { canShareLink, copyLink, savePreset } from '../page/sharing.js';
import { createDock, dockPanel, isWide } from './dock.js';
import { Graph } from './graph.js';
import type { PanelLayout } from './layout.js';
import { SettingsControls } from './settings-controls.js';

interface Page {
  live: LiveController;
  files: RouteFiles;
  address: Address;
}

const FRAMES_PER_COUNT = 6;

const entries = <Value>(record: Record<string, Value> = {}) => Object.entries(record);

/** Measuring takes time, so the graphs update only while the panel is open. */
function addGraphs(panel: GUI, live: LiveController): void {
  const lengths = Object.entries(live.playback.scene.plotted).map(([name, unit]) => ({
    name,
    graph: new Graph(name, unit),
  }));
  const tickTime = new Graph('tick', 'ms');
  panel.$children.append(...lengths.map(({ graph }) => graph.element), tickTime.element);
  live.addEventListener('tick', () => {
    if (panel._closed) return;
    const metrics = live.playback.scene.measure(live.playback.instance);
    for (const { name, graph } of lengths) graph.add(Number(metrics[name]));
    tickTime.add(live.tickMilliseconds);
  });
}

function showCounters(live: LiveController, counters: Record<string, string>): void {
  const show = () => {
    const metrics = live.playback.scene.measure(live.playback.instance);
    const parts = Object.entries(counters).map(([label, name]) => {
      return `${Number(metrics[name]).toLocaleString('en')} ${label}`;
    });
    // The dots are elements, so that a narrow layout can make line breaks of them.
    const dot = () => Object.assign(document.createElement('span'), { textContent: ' · ' });
    element('counters').replaceChildren(...parts.flatMap((part) => [dot(), part]).slice(1));
  };
  let frames = 0;
  live.addEventListener('tick', () => frames++ % FRAMES_PER_COUNT === 0 && show());
  live.addEventListener('change', show);
  show();
}

function addActions(panel: GUI, live: LiveController, actions: Record<string, Action>): void {
  for (const [label, action] of Object.entries(actions)) {
    panel.add({ [label]: () => live.act(action) }, label);
  }
}

/** A replay has no use for the controls so far, and the scene may have none for some at other times. */
function disableWhenIdle(panel: GUI, live: LiveController, layout: PanelLayout): void {
  const controls = panel.controllersRecursive();
  const update = () => {
    const idle = layout.idle?.(live.playback.instance) ?? [];
    for (const each of controls)
      each.disable(live.mode === 'replaying' || idle.includes(each._name));
  };
  for (const type of ['change', 'tick']) live.addEventListener(type, update);
  update();
}

function addViewSwitches(
  panel: GUI,
  live: LiveController,
  switches?: Record<string, string>,
): void {
  for (const [label, name] of entries(switches)) {
    const control = panel.add(live.view as unknown as Record<string, boolean>, name).name(label);
    live.addEventListener('reset', () => control.reset());
  }
}

function addButtons(panel: GUI, { live, files, address }: Page): void {
  const buttons = {
    ...(canShareLink() && { 'Copy share link': () => copyLink(live, address) }),
    'Save preset': () => savePreset(live),
    'Open preset or route': () => files.choose(),
    'Reset everything': () => address.resetEverything(live),
  };
  for (const name of Object.keys(buttons)) panel.add(buttons, name as keyof typeof buttons);
}

/** Builds the tuning panel. Its sliders are made from the scene's own table of options. */
export async function showTuningPanel(page: Page, layout: PanelLayout): Promise<GUI> {
  const { live } = page;
  const { scene } = live.playback;
  const tunables = await scene.tunables();
  const controls = new SettingsControls(live, await defaultSettings(scene));
  const dock = createDock();
  const panel = new GUI({ container: dock }).open(Boolean(layout.openWhenWide) && isWide());

  for (const [label, name] of entries(layout.styles)) {
    const style = scene.styles?.find((each) => each.name === name);
    if (style) controls.addStyle(panel, label, style);
  }
  if (layout.fabrics) controls.addFabrics(panel, layout.fabrics);
  for (const [label, choices] of entries(layout.restarts))
    controls.addRestart(panel, label, choices);
  for (const [label, name] of entries(layout.sliders)) {
    for (const tunable of tunables)
      if (tunable.name === name) controls.addSlider(panel, tunable, label);
  }
  for (const [label, name] of entries(layout.switches)) controls.addSwitch(panel, label, name);
  const folders = entries(layout.folders).map(([title, names]) => {
    return { names, folder: panel.addFolder(title).close() };
  });
  for (const tunable of tunables.filter(({ isLive, isSwitch }) => isLive && !isSwitch)) {
    const home = folders.find(({ names }) => names.includes(tunable.name)) ?? folders.at(-1);
    if (home) controls.addSlider(home.folder, tunable);
  }
  addActions(panel, live, layout.actions ?? {});
  disableWhenIdle(panel, live, layout);

  addViewSwitches(panel, live, layout.viewSwitches);
  if (layout.graphs) addGraphs(panel, live);
  if (layout.counters) showCounters(live, layout.counters);
  addButtons(panel, page);
  dockPanel(panel, dock);
  return panel;
}
