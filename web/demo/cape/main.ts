import { GestureInput } from '../shared/input/gesture-input.js';
import { startPage } from '../shared/page/start.js';
import { CapeView } from './cape-view.js';
import { capeDefinition } from './definition.js';
import { ImportedModel } from './imported-model.js';
import { ModelImporter } from './model-importer.js';

startPage({
  scenes: [capeDefinition],
  panel: {
    openWhenWide: true,
    sliders: { 'Pace (m/s)': 'speed', 'Wind (m/s)': 'wind' },
    viewSwitches: { Wireframe: 'wireframe', 'Colliders and pins': 'showsHelper' },
    actions: { Teleport: { teleport: true } },
    idle: ({ character }) => (character instanceof ImportedModel ? ['Pace (m/s)', 'Teleport'] : []),
  },
  reducedMotionSettings: { speed: 0.6, wind: 0.8 },
  createView: (canvas, instance) => new CapeView(canvas, instance),
  createInput: (view) =>
    new GestureInput(view, (press) => view.startGesture(press), { cuts: false }),
  extend({ live, panel, view, files }) {
    const importer = new ModelImporter(live, view, panel);
    files.openOther = (file) => importer.open(file);
  },
});
