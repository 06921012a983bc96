import { Controls } from './input/controls.js';
import { showHint } from './input/hint.js';
import { element } from './page/elements.js';
import { startPage } from './page/start.js';
import { GHOST_PANEL } from './panel/layout.js';
import { ghostScene } from './play/ghost-scene.js';
import { Stage } from './stage/stage.js';

startPage({
  scene: ghostScene,
  panel: GHOST_PANEL,
  calmSettings: { bobHeight: 0, windStrength: 0.15, squash: 0.4, lean: 0.5 },
  createView: (canvas, ghost) => new Stage(canvas, ghost),
  createInput(stage) {
    showHint(element('hint'));
    return new Controls(stage);
  },
});
