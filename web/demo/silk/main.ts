import { showCutButton } from '../shared/input/cut-button.js';
import { startPage } from '../shared/page/start.js';
import { silkDefinition } from './definition.js';
import { SilkInput } from './silk-input.js';
import { SilkView } from './silk-view.js';

startPage({
  scenes: [silkDefinition],
  panel: {
    openWhenWide: true,
    restarts: { 'Set-up': { curtain: { drop: false }, 'drop on the ball': { drop: true } } },
    sliders: {
      'Stiffness (passes)': 'passes',
      'Wind (m/s)': 'wind',
      'Wind direction (°)': 'windDirection',
      'Draw the curtain': 'open',
    },
    switches: { Tethers: 'tethers', Gravity: 'gravity', Tearing: 'tearing' },
    viewSwitches: { 'Show strain': 'strain' },
    actions: { 'Let go of the rings': { letGo: true } },
    idle: ({ hanging }) =>
      hanging
        ? []
        : [
            'Wind (m/s)',
            'Wind direction (°)',
            'Draw the curtain',
            'Tethers',
            'Let go of the rings',
          ],
    counters: { points: 'particles', links: 'links', broken: 'brokenLinks' },
  },
  reducedMotionSettings: { wind: 0 },
  createView: (canvas, silk) => new SilkView(canvas, silk),
  createInput: (view) => new SilkInput(view),
  extend: ({ live }) => showCutButton(live),
});
