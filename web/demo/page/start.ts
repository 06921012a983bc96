import { Play } from '../play/play.js';
import type { Scene } from '../play/scene.js';
import { element } from './elements.js';
import { Live } from './live.js';
import { Remote } from './remote.js';
import { showRouteBar } from './route-bar.js';
import { showTuningPanel } from './tuning-panel.js';
import type { Input, View } from './view.js';

declare global {
  interface Window {
    /** Set by the capture driver before the page loads. */
    clothGhostIsCaptured?: boolean;
    clothGhostRemote?: Remote;
    /** For the console and the tests. It is no stable interface. */
    clothGhost?: Live;
  }
}

export interface PageParts<Cast, SceneView extends View<Cast>> {
  scene: Scene<Cast>;
  createView(canvas: HTMLCanvasElement, cast: Cast): SceneView;
  createInput(view: SceneView): Input;
}

function animate(live: Live): void {
  let last: number | undefined;
  live.view.renderer.setAnimationLoop((milliseconds) => {
    live.frame(Math.max(0, milliseconds - (last ?? milliseconds)) / 1000);
    last = milliseconds;
  });
}

/** Runs a scene's page, or says plainly why it cannot. */
export async function startPage<Cast, SceneView extends View<Cast>>({
  scene,
  createView,
  createInput,
}: PageParts<Cast, SceneView>): Promise<void> {
  try {
    const play = await Play.start(scene, { ...scene.defaultRoute, duration: 0, events: [] });
    const view = createView(element('stage'), play.cast);
    if (window.clothGhostIsCaptured) {
      window.clothGhostRemote = new Remote(play, view);
      return;
    }
    const live = new Live(play, view, createInput(view));
    animate(live);
    showRouteBar(live);
    await showTuningPanel(live);
    window.clothGhost = live;
  } catch (error) {
    const failure = element('failure');
    failure.textContent = (error as Error).message;
    failure.hidden = false;
    console.error(failure.textContent);
  }
}
