import { REDUCED_MOTION_OPTIONS } from '../../viewer/reduced-motion.js';
import { startPage } from '../shared/page/start.js';
import type { GhostAction } from './action.js';
import { ghostDefinition } from './definition.js';
import { GhostInput } from './ghost-input.js';
import { type GhostScene, GhostSceneView } from './ghost-scene-view.js';
import { GHOST_PANEL } from './panel.js';
import { playgroundDefinition } from './playground/definition.js';
import { showProgress } from './playground/progress.js';
import { showWayHome } from './playground/way-home.js';
import { suggestQuality } from './quality.js';

startPage<GhostScene, GhostAction, GhostSceneView>({
  scenes: [playgroundDefinition, ghostDefinition],
  panel: GHOST_PANEL,
  reducedMotionSettings: REDUCED_MOTION_OPTIONS,
  suggest: suggestQuality,
  createView: (canvas, scene) => new GhostSceneView(canvas, scene),
  createInput: (view) => new GhostInput(view),
  extend({ live, view }) {
    showProgress(live);
    view.precompile();
    showWayHome(live, view);
    live.addEventListener('reset', () => view.camera.resetZoom());
  },
});
