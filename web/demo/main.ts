import { Controls } from './input/controls.js';
import { showHint } from './input/hint.js';
import { element } from './page/elements.js';
import { startPage } from './page/start.js';
import { ghostScene } from './play/ghost-scene.js';
import { Stage } from './stage/stage.js';

startPage({
  scene: ghostScene,
  createView: (canvas, ghost) => new Stage(canvas, ghost),
  createInput(stage) {
    showHint(element('hint'));
    return new Controls(stage);
  },
});
