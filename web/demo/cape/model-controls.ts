/** The controls for a visitor's model: its animation, the mesh that is cloth, and that mesh's pins. */
import type GUI from 'lil-gui';
import { announce } from '../shared/page/status.js';
import { addSlider } from '../shared/panel/slider.js';
import type { ImportedModel } from './imported-model.js';
import { PinChoices } from './pin-choices.js';

const NONE = 'none';

/** Each label starts with its item's name, so that typing in a list finds it. Repeats are numbered. */
function byLabel<Item extends { name: string }>(items: readonly Item[]): Map<string, Item> {
  const labelled = new Map<string, Item>();
  for (const item of items) {
    const name = item.name || 'unnamed';
    let label = name;
    for (let copy = 2; label === NONE || labelled.has(label); copy++) label = `${name} (${copy})`;
    labelled.set(label, item);
  }
  return labelled;
}

function addAnimationChoice(folder: GUI, model: ImportedModel): void {
  const clips = byLabel(model.clips);
  const shown = { clip: [...clips].find(([, clip]) => clip === model.clip)?.[0] ?? NONE };
  folder
    .add(shown, 'clip', [NONE, ...clips.keys()])
    .name('Animation')
    .onChange((label: string) => model.play(clips.get(label)))
    .show(clips.size > 0);
}

function addClothChoices(folder: GUI, model: ImportedModel, onNewCloth: () => void): void {
  const sheets = byLabel(
    model.sheets.map((part) => ({ name: part.name, part, choices: new PinChoices(part) })),
  );
  const shown = { mesh: NONE, pins: '', depth: 0.04 };
  const mesh = folder.add(shown, 'mesh', [NONE, ...sheets.keys()]).name('Mesh as cloth');
  const pins = folder.add(shown, 'pins', ['']).name('Pins');
  const depth = addSlider(folder, 'Edge depth', shown, 'depth', { min: 0, max: 0.5, step: 0.01 });

  const apply = ({ refits = false } = {}) => {
    const chosen = sheets.get(shown.mesh);
    try {
      if (chosen) model.makeCloth(chosen.part, chosen.choices.pinsFor(shown.pins, shown.depth));
      else model.makeWhole();
      if (refits) model.refit();
    } catch (error) {
      announce(`The model cannot be simulated. ${(error as Error).message}`);
      shown.mesh = NONE;
      model.makeWhole();
    }
    onNewCloth();
    const choices = sheets.get(shown.mesh)?.choices;
    mesh.updateDisplay();
    pins.options(choices?.names ?? []).show(Boolean(choices));
    depth.show(Boolean(choices)).enable(Boolean(choices?.isEdge(shown.pins)));
  };
  const choose = (label: string) => {
    Object.assign(shown, { mesh: label, pins: sheets.get(label)?.choices.names[0] ?? '' });
    apply({ refits: true });
    model.turnToShowCloth();
  };
  mesh.onChange(choose).enable(sheets.size > 0);
  pins.onChange(() => apply());
  depth.onFinishChange(() => apply());

  const [meant = NONE] =
    [...sheets].find(([, { choices }]) => choices.isPainted) ??
    [...sheets].find(([, { choices }]) => choices.isNamedAsCloth) ??
    [];
  choose(meant);
}

/** It also makes cloth of the mesh that seems meant for it. */
export function addModelControls(folder: GUI, model: ImportedModel, onNewCloth: () => void): void {
  addAnimationChoice(folder, model);
  addClothChoices(folder, model, onNewCloth);
}
