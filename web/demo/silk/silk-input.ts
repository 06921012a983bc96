import { Vector3 } from 'three';
import type { Action } from '../../replay/route.js';
import type { Vector } from '../../sim/index.js';
import { GestureInput, quantizeVector } from '../shared/input/gesture-input.js';
import type { SilkAction } from './action.js';
import { startSilkGesture } from './silk-gestures.js';
import { BALL_RADIUS } from './silk-scene.js';
import type { SilkView } from './silk-view.js';

/** The ball rolls out when so many looks in a row, so many ticks apart, have found it hidden. */
const LOOKS = { count: 3, ticks: 30 };
/** A ball this far to either side is past the curtain's edge, in metres. */
const ASIDE = 1.5;
/** The ball's goal leads it by this many metres, which rolls it at about 1.4 m/s. */
const LEAD = 0.1;

/**
 * The silk page's gestures. It also rolls out a ball that the curtain hides, as a soft one does by
 * sagging to the floor. That takes actions, as a hand's move does, so a route replays as it was made.
 */
export class SilkInput extends GestureInput {
  readonly #view: SilkView;
  #lastLook = 0;
  #hiddenLooks = 0;
  #rollsTo: Vector | undefined;

  constructor(view: SilkView) {
    super(view, (press) => startSilkGesture(view, press));
    this.#view = view;
  }

  override poll(): Action[] {
    const actions = super.poll();
    if (this.#view.isHeld || !this.#view.silk.hanging) this.#leaveBall();
    else if (this.#rollsTo) actions.push(this.#roll(this.#rollsTo));
    else this.#look();
    return actions;
  }

  override restart(): void {
    super.restart();
    this.#leaveBall();
  }

  #leaveBall(): void {
    this.#lastLook = this.#view.silk.world.ticks;
    this.#hiddenLooks = 0;
    this.#rollsTo = undefined;
  }

  #look(): void {
    const view = this.#view;
    const { ball, world } = view.silk;
    if (world.ticks < this.#lastLook + LOOKS.ticks) return;
    this.#lastLook = world.ticks;
    this.#hiddenLooks = view.hidesBallAt(ball) ? this.#hiddenLooks + 1 : 0;
    if (this.#hiddenLooks < LOOKS.count) return;
    // It goes along the curtain, because through it the cloth would be dragged along.
    const sides = [ASIDE, -ASIDE].map((x): Vector => [x, BALL_RADIUS, ball[2]]);
    this.#rollsTo = sides.find((side) => !view.hidesBallAt(side));
  }

  #roll(to: Vector): SilkAction {
    const ball = new Vector3(...this.#view.silk.ball);
    const way = new Vector3(...to).sub(ball);
    if (way.length() <= LEAD) this.#leaveBall();
    return { ball: quantizeVector(ball.add(way.clampLength(0, LEAD))) };
  }
}
