import type GUI from 'lil-gui';
import type { Action, Settings } from '../../../replay/route.js';
import type { SceneDefinition } from '../../../replay/scene-definition.js';
import type { PanelLayout } from '../panel/layout.js';
import { showTuningPanel } from '../panel/tuning-panel.js';
import { onlyScenes } from '../scene-finder.js';
import { AdaptiveQuality } from './adaptive-quality.js';
import { Address } from './address.js';
import { CaptureController } from './capture-controller.js';
import { element } from './dom.js';
import { showHint } from './hint.js';
import { watchFocus } from './keyboard-focus.js';
import { LiveController } from './live-controller.js';
import { RouteFiles } from './route-files.js';
import { startPlayback } from './start-playback.js';
import { announce, timeMessages } from './status.js';
import { showToolbar } from './toolbar.js';
import { type Input, type Look, MAX_LOD, type View } from './view.js';

declare global {
  interface Window {
    /** The capture driver sets this before the page loads. */
    clothGhostCaptureLook?: Look;
    clothGhostCapture?: CaptureController;
    /** The running page, for the console and the tests. It is not a stable interface. */
    clothGhost?: LiveController;
  }
}

/** Settings that suit this device, and what the visitor is told about them. */
export interface Suggestion {
  settings: Settings;
  reason: string;
}

export interface PageParts<Instance, SceneAction extends Action, SceneView extends View<Instance>> {
  /** The scenes that the page can show. It opens on the first, unless a link or the file names another. */
  scenes: readonly [
    SceneDefinition<Instance, SceneAction>,
    ...SceneDefinition<Instance, SceneAction>[],
  ];
  panel: PanelLayout<NoInfer<SceneAction>, NoInfer<Instance>>;
  /** The settings for a visitor who prefers reduced motion and brings no preset. */
  reducedMotionSettings: Settings;
  /** It is asked once, before play begins. A link, a preset and a capture keep their own settings. */
  suggest?(): Promise<Suggestion | undefined>;
  createView(canvas: HTMLCanvasElement, instance: Instance): SceneView;
  createInput(view: SceneView): Input;
  /** Adds the controls that only this page has. */
  extend?(page: {
    live: LiveController<Instance>;
    panel: GUI;
    view: SceneView;
    files: RouteFiles;
  }): void;
}

function animate(live: LiveController, reducedMotion: MediaQueryList): void {
  const quality = new AdaptiveQuality(MAX_LOD);
  const noteFrame = timeMessages();
  let last: number | undefined;
  live.view.renderer.setAnimationLoop((milliseconds) => {
    const seconds = Math.max(0, milliseconds - (last ?? milliseconds)) / 1000;
    last = milliseconds;
    // Most browsers give a hidden tab no frames, but none promises it.
    if (document.hidden) return;
    noteFrame();
    quality.observe(seconds);
    live.view.lod = quality.level;
    live.view.reducedMotion = reducedMotion.matches;
    live.frame(seconds);
  });
}

/** Tells the view how much of the canvas the toolbar and the lines of text cover. */
function reportMargins(view: View<unknown>): void {
  const [stage, clearing] = [element('stage'), element('clearing')];
  new ResizeObserver(() => {
    const { offsetTop: top, offsetLeft: left, offsetHeight, offsetWidth } = clearing;
    const bottom = stage.clientHeight - top - offsetHeight;
    view.margins = { top, bottom, left, right: stage.clientWidth - left - offsetWidth };
  }).observe(clearing);
}

/** Runs a scene's page, or says plainly why it cannot. */
export async function startPage<
  Instance,
  SceneAction extends Action,
  SceneView extends View<Instance>,
>(parts: PageParts<Instance, SceneAction, SceneView>): Promise<void> {
  try {
    const findScene = onlyScenes<Instance>(parts.scenes);
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
    const look = window.clothGhostCaptureLook;
    const suggestion = look ? undefined : await parts.suggest?.();
    const address = new Address(findScene, parts.scenes[0].name, () => ({
      ...suggestion?.settings,
      ...(reducedMotion.matches && parts.reducedMotionSettings),
    }));
    const { scene: name, settings } = await address.read();
    const scene = findScene(name);
    const playback = await startPlayback(scene, {
      ...scene.defaultRoute,
      settings,
      duration: 0,
      events: [],
    });
    const canvas = element<HTMLCanvasElement>('stage');
    // A canvas keeps the attributes of the first context that it is asked for.
    if (look?.transparent) canvas.getContext('webgl2', { alpha: true, antialias: true });
    const view = parts.createView(canvas, playback.instance);
    if (look) {
      view.setLook(look);
      window.clothGhostCapture = new CaptureController(playback, view, findScene);
      return;
    }
    const live = new LiveController(playback, view, parts.createInput(view), findScene);
    const files = new RouteFiles(live);
    address.follow(live);
    watchFocus();
    showHint(live);
    showToolbar(live);
    reportMargins(view);
    const panel = await showTuningPanel({ live, files, address }, parts.panel);
    parts.extend?.({ live, panel, view, files });
    if (suggestion && address.gaveUsualSettings) announce(suggestion.reason);
    animate(live, reducedMotion);
    window.clothGhost = live;
  } catch (error) {
    const failure = element('failure');
    failure.textContent = (error as Error).message;
    failure.hidden = false;
    console.error(failure.textContent);
  }
}
