import { TICKS_PER_SECOND } from '../../../replay/route.js';
import type { Expression, Ghost, Vector } from '../../../sim/index.js';
import { cosine, lengthOf, levelGap, levelWay, plus } from './geometry.js';
import { SIGHTS } from './layout.js';

// All of these times are in seconds.
const STARTLED_FOR = 0.55;
const PLEASED_FOR = 1.1;
const DOZES_AFTER = 14;
/** Left alone, it looks by turns at what is near, at the next sleeper and at the viewer. */
const FACES_VIEWER = { after: 1.3, every: 2.6, lasting: 0.7 };

/** On the move, it glances at the next sleeper for a moment at each of these times. */
const GLANCES = { every: 3, lasting: 0.8 };
/** It watches a cloth wake for this long. */
const WATCHES_FOR = 2.4;

const SEES_WITHIN = 2.6; // m
/** Steering alone never takes this many m/s off its speed in one tick. */
const BUMP = 0.5;
export const TOWARDS_VIEWER: Vector = [30, 8, 30];

/** A point to look at that is half towards the ghost at `other` and half towards the viewer, as an actor's is. */
export const cheatOut = (other: Vector): Vector =>
  plus(plus(other, [0, 1.4, 0]), TOWARDS_VIEWER, 0.06);

/** What the player's ghost looks at and shows, when a route has not told it. */
export class Moods {
  /** What a route holds. Null leaves it to the ghost. */
  readonly told: { lookAt: Vector | null; express: Expression | null } = {
    lookAt: null,
    express: null,
  };
  /** Seconds since the player last did anything. */
  leftAlone = 0;
  /** Its level velocity, in m/s. */
  velocity: Vector = [0, 0, 0];
  readonly #ghost: Ghost;
  #lastPosition: Vector;
  #sinceStartled = Number.POSITIVE_INFINITY;
  #wasPleased = false;
  #seconds = 0;
  #watched: { ghost: Ghost; until: number } | undefined;

  constructor(ghost: Ghost) {
    this.#ghost = ghost;
    this.#lastPosition = ghost.position;
  }

  get speed(): number {
    return lengthOf(this.velocity);
  }

  get isDozing(): boolean {
    return this.leftAlone > DOZES_AFTER;
  }

  /** A bump that is `friendly` ends in a smile. */
  startle(friendly = false): void {
    this.#sinceStartled = 0;
    this.#wasPleased = friendly;
  }

  /** It is glad to see this ghost wake. */
  welcome(ghost: Ghost): void {
    this.#watched = { ghost, until: this.#seconds + WATCHES_FOR };
  }

  /** Call it when the player does anything. */
  rouse(): void {
    if (this.isDozing) this.startle();
    this.leftAlone = 0;
  }

  /** Call it after a jump, which is no bump. */
  forgetMotion(): void {
    this.#lastPosition = this.#ghost.position;
    this.velocity = [0, 0, 0];
  }

  /** `friend` is where its friend's head is. `next` is the nearest sleeper, and with none it is glad. */
  tick(friend: Vector, next: Vector | undefined): void {
    const here = this.#ghost.position;
    const velocity = plus([0, 0, 0], levelWay(this.#lastPosition, here), TICKS_PER_SECOND);
    if (this.speed - lengthOf(velocity) > BUMP) this.startle();
    [this.#lastPosition, this.velocity] = [here, velocity];
    this.#seconds += 1 / TICKS_PER_SECOND;
    this.leftAlone = next ? this.leftAlone + 1 / TICKS_PER_SECOND : 0;
    this.#sinceStartled += 1 / TICKS_PER_SECOND;
    if (this.#watched && this.#seconds > this.#watched.until) this.#watched = undefined;
    this.#ghost.express(this.told.express ?? this.#expression(!next));
    this.#ghost.lookAt(this.told.lookAt ?? this.#interest(here, friend, next));
  }

  #expression(isGlad: boolean): Expression | null {
    if (this.#sinceStartled < STARTLED_FOR) return 'startled';
    const isPleased = this.#wasPleased && this.#sinceStartled < STARTLED_FOR + PLEASED_FOR;
    if (isGlad || isPleased || this.#watched) return 'happy';
    return this.isDozing ? 'sleepy' : null;
  }

  #interest(here: Vector, friend: Vector, next: Vector | undefined): Vector | null {
    const nearest = (ahead: Vector, minCosine: number) =>
      [friend, ...SIGHTS]
        .filter((point) => levelGap(here, point) < SEES_WITHIN)
        .filter((point) => cosine(levelWay(here, point), ahead) > minCosine)
        .sort((a, b) => levelGap(here, a) - levelGap(here, b))[0] ?? null;
    const viewer = plus(here, TOWARDS_VIEWER);
    if (this.#watched) return cheatOut(this.#watched.ghost.position);
    if (!next) return this.speed > 0.5 ? null : viewer;
    if (this.speed > 0.5 && this.leftAlone < 1)
      return this.#seconds % GLANCES.every < GLANCES.lasting ? next : nearest(this.velocity, 0.3);
    if (this.leftAlone < FACES_VIEWER.after) return null;
    if (this.isDozing) return viewer;
    const { after, every, lasting } = FACES_VIEWER;
    const phase = (this.leftAlone - after) % (2 * every);
    // Only for the next sleeper does it turn its back on the viewer, and then it turns round again.
    const sight = nearest(TOWARDS_VIEWER, 0.1);
    if (sight && this.#sinceStartled < STARTLED_FOR) return sight;
    if (phase < every) return sight ?? (phase < lasting ? viewer : null);
    return phase < every + 2 * lasting ? next : viewer;
  }
}
