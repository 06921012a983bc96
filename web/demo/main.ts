import { CALM } from '../element/calm.js';
import { Controls } from './input/controls.js';
import { startPage } from './page/start.js';
import { GHOST_PANEL } from './panel/ghost-panel.js';
import { ghostScene } from './play/ghost-scene.js';
import { Stage } from './stage/stage.js';

startPage({
  scene: ghostScene,
  panel: GHOST_PANEL,
  calmSettings: CALM,
  createView: (canvas, ghost) => new Stage(canvas, ghost),
  createInput: (stage) => new Controls(stage),
});
