/** A button that points the way back to the playground, and takes the ghost there. */
import { Vector3 } from 'three';
import { element } from '../../shared/page/dom.js';
import type { LiveController } from '../../shared/page/live-controller.js';
import type { GhostSceneView } from '../ghost-scene-view.js';
import type { PlaygroundAction } from './action.js';
import { levelGap } from './geometry.js';
import { HOME } from './layout.js';
import { Playground } from './playground.js';

/** Beyond this many metres from home, the pointer shows. */
const STRAYED = 7;

export function showWayHome(live: LiveController, view: GhostSceneView): void {
  const here = () => view.ghostMesh.body.position;
  const pointer = element('home');
  const back: PlaygroundAction = { back: true };
  pointer.addEventListener('click', () => live.act(back));
  live.addEventListener('tick', () => {
    const canPlay = live.playback.instance instanceof Playground && live.mode !== 'replaying';
    pointer.hidden = !canPlay || levelGap(here(), HOME) < STRAYED;
    if (pointer.hidden) return;
    const way = view.camera.toScreen(new Vector3(...HOME)).normalize();
    pointer.style.setProperty('--x', way.x.toFixed(3));
    pointer.style.setProperty('--y', (-way.y).toFixed(3));
    pointer.style.setProperty('--way', `${Math.atan2(-way.y, way.x * view.screen.aspect)}rad`);
  });
}
