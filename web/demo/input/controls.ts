import type { Input } from '../page/view.js';
import type { Action } from '../play/route.js';
import { aimAlongScreen, screenToFloor } from '../stage/follow-camera.js';
import type { Stage } from '../stage/stage.js';
import { Keys } from './keys.js';
import { Pointers } from './pointers.js';

/** Three decimals are finer than any hand, and keep a recorded route short. */
const tidy = (value: number) => Math.round(value * 1000) / 1000 + 0;

/** Keys and pointers together, as steering and hops. */
export class Controls implements Input {
  readonly #stage: Stage;
  readonly #keys: Keys;
  readonly #pointers: Pointers;
  #hopWanted = false;
  #reported: Action['steer'];

  constructor(stage: Stage) {
    const onHop = () => {
      this.#hopWanted = true;
    };
    this.#stage = stage;
    this.#keys = new Keys(onHop);
    this.#pointers = new Pointers(stage.renderer.domElement, onHop);

    // After any of these, the event that would end a hold may never come.
    const release = () => {
      this.#keys.release();
      this.#pointers.release();
    };
    addEventListener('blur', release);
    addEventListener('pointercancel', release);
    addEventListener('keydown', (event) => event.key === 'Meta' && release(), true);
    document.addEventListener('visibilitychange', () => document.hidden && release());
  }

  poll(): Action | undefined {
    const [x, z] = this.#steering();
    const steer = [tidy(x), tidy(z)] as const;
    const turned = steer[0] !== this.#reported?.[0] || steer[1] !== this.#reported[1];
    const hop = this.#hopWanted;
    this.#reported = steer;
    this.#hopWanted = false;
    return turned || hop ? { ...(turned && { steer }), ...(hop && { hop }) } : undefined;
  }

  restart(): void {
    this.#reported = undefined;
  }

  /** Keys win over a pointer. */
  #steering(): [x: number, z: number] {
    const [right, up] = this.#keys.direction();
    // Two keys together then run along the grid's lines.
    if (right !== 0 || up !== 0) return screenToFloor(right, up);
    return aimAlongScreen(...this.#pointers.direction(this.#stage.ghostOnScreen()));
  }
}
