import { quantize } from '../../replay/route.js';
import { aimAlongScreen, screenToFloor } from '../../viewer/isometric.js';
import { Keys } from '../../viewer/keys.js';
import { claimKey } from '../shared/page/keyboard-focus.js';
import type { Input } from '../shared/page/view.js';
import { Gamepads } from './gamepad.js';
import type { GhostSceneView } from './ghost-scene-view.js';
import { pickCloth } from './picking.js';
import type { PlaygroundAction } from './playground/action.js';
import { Playground } from './playground/playground.js';
import { Pointers } from './pointers.js';
import { listenForZoom } from './zoom.js';

/** Turns the ghost page's keys, pointers and gamepads into actions. */
export class GhostInput implements Input {
  readonly #view: GhostSceneView;
  readonly #keys: Keys;
  readonly #pointers: Pointers;
  readonly #gamepads: Gamepads;
  #hopWanted = false;
  /** The steering and the grab as last reported, so that only changes become actions. */
  #reported: { steer?: string; grab?: string } = {};

  constructor(view: GhostSceneView) {
    const canvas = view.renderer.domElement;
    const hop = () => {
      this.#hopWanted = true;
    };
    const zoomBy = (factor: number) => view.camera.zoomBy(factor);
    this.#view = view;
    this.#keys = new Keys(canvas, hop, claimKey);
    this.#gamepads = new Gamepads(hop);
    this.#pointers = new Pointers(canvas, { hop, zoomBy, pick: (at) => pickCloth(view, at) });
    listenForZoom(canvas, zoomBy);
  }

  poll(scene: unknown): PlaygroundAction[] {
    const [x, z] = this.#steering();
    const steer = [quantize(x), quantize(z)] as const;
    const grab = this.#grab(scene);
    const now = { steer: String(steer), grab: JSON.stringify(grab) };
    const action = {
      ...(now.steer !== this.#reported.steer && { steer }),
      ...(now.grab !== this.#reported.grab && grab),
      ...(this.#hopWanted && { hop: true }),
    };
    this.#reported = now;
    this.#hopWanted = false;
    return Object.keys(action).length > 0 ? [action] : [];
  }

  restart(): void {
    this.#reported = {};
    if (this.#pointers.holding()) this.#pointers.release(); // the held cloth has been replaced
  }

  /** The steering on the floor. Keys override a gamepad, and a gamepad overrides a pointer. */
  #steering(): [x: number, z: number] {
    const stick = this.#gamepads.poll();
    const keys = this.#keys.direction();
    // With no correction for foreshortening, two keys together steer along the grid's lines.
    if (keys.some(Boolean)) return screenToFloor(...keys);
    if (stick.some(Boolean)) return aimAlongScreen(...stick);
    return aimAlongScreen(...this.#pointers.direction(this.#view.ghostOnScreen()));
  }

  #grab(scene: unknown): PlaygroundAction {
    const held = this.#pointers.holding();
    if (!held) return { release: true };
    const { x, y, z } = held.pick.targetAt(held.at);
    const { body, particle } = held.pick;
    const cloth = scene instanceof Playground ? scene.numberOf(body) : 0;
    return { ...(cloth > 0 && { cloth }), grab: [particle, quantize(x), quantize(y), quantize(z)] };
  }
}
