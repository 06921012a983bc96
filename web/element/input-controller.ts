import { MathUtils, Vector2 } from 'three';
import type { Ghost, Vector } from '../sim/index.js';
import { trackPresses } from '../three/presses.js';
import { Keys } from '../viewer/keys.js';
import { TAP } from '../viewer/tap.js';
import type { GhostView } from './ghost-view.js';
import type { LookTarget } from './look-target.js';

/** In m/s across the screen. The ghost is slower than on an open floor, so that its skirt stays in view. */
const SPEED = 2.2;
/** The ghost turns to where it goes, so it ignores a pointer that moves less than this sideways, in metres. */
const DEAD_ZONE = 0.15;

/** A place in the window is taken to be this many metres in front of the ghost. */
const GLASS_DISTANCE = 2.5;
/** The ghost turns to a pointer that is up to so many metres aside, and so never shows its back. */
const MAX_ASIDE = 2;
/** The yaw that faces the viewer, in radians. */
const FACING = Math.PI / 4;

/** Steers an element's ghost by keys and pointer, and keeps it in view. */
export class InputController {
  controls = false;
  followsPointer = false;
  lookTarget: LookTarget | null = null;
  readonly #ghost: Ghost;
  readonly #view: GhostView;
  readonly #keys: Keys;
  /** Where the ghost is to be, in metres right of and above its resting place on the screen. */
  readonly #goal = new Vector2();
  /** Where the pointer has last asked for it to be. */
  readonly #aim = new Vector2();
  /** The pointer's position, in the window's CSS pixels. */
  #pointer: Vector2 | undefined;
  #press: { at: Vector2; since: number } | undefined;

  /** The controller listens for input until `signal` aborts. */
  constructor(host: HTMLElement, ghost: Ghost, view: GhostView, signal: AbortSignal) {
    this.#ghost = ghost;
    this.#view = view;
    ghost.tune({ maxSpeed: SPEED });
    const hasKeys = () => this.controls && host.matches(':focus');
    this.#keys = new Keys(host, () => ghost.hop(), hasKeys, signal);
    host.addEventListener('blur', () => this.#keys.release(), { signal });

    const positionOf = ({ clientX, clientY }: PointerEvent) => new Vector2(clientX, clientY);
    const track = (event: PointerEvent) => {
      this.#pointer = positionOf(event);
    };
    host.ownerDocument.addEventListener('pointermove', track, { signal });
    const down = (event: PointerEvent) => {
      if (!this.controls || event.button !== 0) return false;
      track(event);
      this.#press = { at: positionOf(event), since: event.timeStamp };
      return true;
    };
    const end = (_: number, lift?: PointerEvent) => {
      const press = this.#press;
      this.#press = undefined;
      if (!press || !lift || lift.timeStamp - press.since >= TAP.milliseconds) return;
      if (press.at.distanceTo(positionOf(lift)) < TAP.pixels) ghost.hop();
    };
    trackPresses(host, { down, end }, signal);
  }

  /** Flies the ghost towards its goal. Call this in each frame. */
  steer(seconds: number): void {
    const [goal, aim, view] = [this.#goal, this.#aim, this.#view];
    const keys = new Vector2(...this.#keys.direction());
    const leader = this.followsPointer || this.#press ? this.#pointer : undefined;
    const pointed = leader && view.toView(leader);
    const keepInView = (place: Vector2) => place.clamp(view.bounds.clone().negate(), view.bounds);
    // The goal moves no faster than the ghost, so that the ghost stops when a key or a press ends.
    if (keys.lengthSq() > 0) goal.addScaledVector(keys, SPEED * seconds);
    else if (pointed) {
      if (Math.abs(pointed.x - aim.x) > DEAD_ZONE) aim.x = pointed.x;
      const step = keepInView(aim.setY(pointed.y).clone()).sub(goal);
      goal.add(step.clampLength(0, SPEED * seconds));
    }
    keepInView(goal);
    this.#ghost.flyTo(view.headAt(goal.x, goal.y));
    this.#ghost.lookAt(this.#pointToWatch(pointed));
  }

  /** What it watches also turns it, once it has stopped. */
  #pointToWatch(pointed: Vector2 | undefined): Vector | null {
    const [target, view] = [this.lookTarget, this.#view];
    if (target && !('clientX' in target)) return view.fromResting(target);
    if (target) {
      const offset = view.toView(new Vector2(target.clientX, target.clientY)).sub(view.head);
      return view.pointBefore(offset, GLASS_DISTANCE);
    }
    if (pointed) {
      const offset = pointed.clone().sub(view.head);
      offset.x = MathUtils.clamp(offset.x, -MAX_ASIDE, MAX_ASIDE);
      return view.pointBefore(offset, GLASS_DISTANCE);
    }
    // Once it faces the viewer again, its eyes are free to wander.
    const isTurnedAway = Math.cos(this.#ghost.yaw - FACING) < 0.9;
    return isTurnedAway ? view.pointBefore(new Vector2(), GLASS_DISTANCE) : null;
  }
}
