import { type Settings, TICKS_PER_SECOND } from '../../../replay/route.js';
import type { Ghost, Vector, World } from '../../../sim/index.js';
import { levelGap, levelWay, plus } from './geometry.js';
import { FRIEND_START } from './layout.js';
import { type Moods, TOWARDS_VIEWER } from './moods.js';

const SCALE = 0.45;
// These distances between the two are in metres.
const NOTICES_WITHIN = 3;
const FOLLOWS_AT = 1.6;
const BUMPS_AT = 0.95;
const MISSES_BEYOND = 4.5;
/** It asks for attention when the other has been left alone for each of these many seconds. */
const BUMPS_AFTER = [3.6, 9];
/** It hops when it has got nowhere for so many ticks. */
const STUCK_TICKS = 14;

type State = 'asleep' | 'noticing' | 'following' | 'charging' | 'giggling';

/** The small ghost, who notices the player's, follows it and bumps into it. */
export class Friend {
  readonly ghost: Ghost;
  state: State = 'asleep';
  #seconds = 0;
  #stuckFor = 0;
  #lastPosition: Vector = FRIEND_START;
  #wasTouching = false;

  /** It moves as calmly as the `settings` of the player's ghost ask. `detail` scales its grid. */
  constructor(world: World, settings: Settings, detail: number) {
    const manners = Object.entries(settings).filter(([name]) =>
      ['bobHeight', 'windStrength', 'squash', 'lean'].includes(name),
    );
    this.ghost = world.addGhost({
      ...Object.fromEntries(manners),
      ...{ rings: Math.round(24 * detail), segments: 4 * Math.round(16 * detail) },
      ...{ position: FRIEND_START, scale: SCALE, maxSpeed: 4, hoverHeight: 0.4, hopHeight: 0.8 },
    });
  }

  get head(): Vector {
    return plus(this.ghost.position, [0, 1.6 * SCALE, 0]);
  }

  /** `other` is the point on the ground beneath the player's ghost. */
  tick(other: Vector, moods: Moods): void {
    const here = this.ghost.position;
    const gap = levelGap(here, other);
    const isLevel = Math.abs(here[1] - other[1]) < 0.6;
    const isTouching = gap < BUMPS_AT && isLevel;
    if (isTouching && !this.#wasTouching) moods.startle(true);
    this.#wasTouching = isTouching;
    this.#seconds += 1 / TICKS_PER_SECOND;
    this.#enter(this.#nextState(gap, isTouching, moods));

    const { state } = this;
    const isLonely = state === 'following' && (gap > MISSES_BEYOND || !isLevel);
    const faces = {
      asleep: 'sleepy',
      noticing: 'startled',
      charging: 'determined',
      giggling: 'happy',
      following: null,
    } as const;
    this.ghost.express(isLonely ? 'sad' : faces[state]);
    this.ghost.lookAt(this.#interest(here, other));
    const goal = state === 'charging' ? other : this.#placeBeside(here, other);
    const stays = state === 'asleep' || state === 'noticing';
    this.ghost.goTo(stays ? null : goal);
    this.#hopIfStuck(here, !stays && levelGap(here, goal) > 0.3 && !isTouching);
  }

  #nextState(gap: number, isTouching: boolean, moods: Moods): State {
    const seconds = this.#seconds;
    switch (this.state) {
      case 'asleep':
        return seconds > 0.9 && gap < NOTICES_WITHIN && !moods.isDozing ? 'noticing' : 'asleep';
      case 'noticing':
        return seconds > 0.8 ? 'giggling' : 'noticing';
      case 'charging':
        if (isTouching) return 'giggling';
        return seconds > 2 ? 'following' : 'charging';
      case 'giggling':
        return seconds > 1.3 ? 'following' : 'giggling';
      case 'following': {
        if (isTouching) return 'giggling';
        if (moods.isDozing && seconds > 5 && gap < NOTICES_WITHIN) return 'asleep';
        const isBored = BUMPS_AFTER.some((after) => Math.abs(moods.leftAlone - after) < 0.1);
        return isBored ? 'charging' : 'following';
      }
    }
  }

  #enter(state: State): void {
    if (state === this.state) return;
    if (state === 'noticing') this.ghost.hop();
    this.state = state;
    this.#seconds = 0;
  }

  /** It looks half at the other ghost and half at the viewer, as an actor would. */
  #interest(here: Vector, other: Vector): Vector {
    const head = plus(other, [0, 1.4, 0]);
    if (this.state === 'charging') return head;
    return plus(this.state === 'asleep' ? here : head, TOWARDS_VIEWER, 0.06);
  }

  /** The nearest place at its distance, moved round a little from behind the other, where it would be hidden. */
  #placeBeside(here: Vector, other: Vector): Vector {
    const [x, , z] = levelWay(other, here);
    const aside = x + z < 0 && Math.abs(x - z) < 1.6 ? (x > z ? 0.4 : -0.4) : 0;
    const way: Vector = [x + aside, 0, z - aside];
    return plus(other, way, FOLLOWS_AT / (levelGap([0, 0, 0], way) || 1));
  }

  #hopIfStuck(here: Vector, wantsToMove: boolean): void {
    const isStill = levelGap(here, this.#lastPosition) * TICKS_PER_SECOND < 0.4;
    this.#lastPosition = here;
    this.#stuckFor = wantsToMove && isStill ? this.#stuckFor + 1 : 0;
    if (this.#stuckFor < STUCK_TICKS) return;
    this.ghost.hop();
    this.#stuckFor = -STUCK_TICKS;
  }
}
