import { setCutting, showCutButton } from '../shared/input/cut-button.js';
import { GestureInput } from '../shared/input/gesture-input.js';
import { setHintMode } from '../shared/page/hint.js';
import { startPage } from '../shared/page/start.js';
import { ropeDefinition } from './definition.js';
import { startRopeGesture } from './rope-gestures.js';
import { RopeView } from './rope-view.js';

startPage({
  scenes: [ropeDefinition],
  panel: {
    openWhenWide: true,
    sliders: { 'Cube mass (kg)': 'cubeMass', 'Post speed (rad/s)': 'turnRate' },
    switches: { 'Cubes fall': 'rain', 'Bridge can snap': 'snapping' },
    viewSwitches: { 'Edit the blue rope': 'editing' },
    counters: { points: 'particles', broken: 'brokenLinks' },
  },
  reducedMotionSettings: { rain: false, turnRate: 1 },
  createView: (canvas, instance) => new RopeView(canvas, instance),
  createInput: (view) => new GestureInput(view, (press) => startRopeGesture(view, press)),
  extend({ live, panel }) {
    showCutButton(live);
    panel.onChange(({ property, value }) => {
      if (property !== 'editing') return;
      setHintMode('editing', value);
      if (value) setCutting(false); // or the knobs could not be dragged
    });
  },
});
