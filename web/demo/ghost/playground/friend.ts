import { TICKS_PER_SECOND } from '../../../replay/route.js';
import type { Ghost, GhostTuning, Vector, World } from '../../../sim/index.js';
import type { Follower } from './follower.js';
import { levelGap, plus } from './geometry.js';
import { FRIEND_START } from './layout.js';
import { cheatOut, type Moods, TOWARDS_VIEWER } from './moods.js';

const SCALE = 0.45;
// These distances between the two are in metres.
const DOZES_WITHIN = 3;
const BUMPS_AT = 0.95;
const MISSES_BEYOND = 4.5;
/** It asks for attention when the other has been left alone for each of these many seconds. */
const BUMPS_AFTER = [3.6, 9];

type State = 'asleep' | 'noticing' | 'following' | 'charging' | 'giggling';

/** The small ghost, who notices the player's, follows it and bumps into it. */
export class Friend implements Follower {
  readonly ghost: Ghost;
  state: State = 'asleep';
  #seconds = 0;
  #wasTouching = false;

  /** `detail` scales its grid. */
  constructor(world: World, manners: GhostTuning, detail: number) {
    this.ghost = world.addGhost({
      ...manners,
      ...{ rings: Math.round(21 * detail), segments: 4 * Math.round(14 * detail) },
      ...{ position: FRIEND_START, scale: SCALE, hoverHeight: 0.4, hopHeight: 0.8 },
    });
  }

  get intent(): Follower['intent'] {
    if (this.state === 'charging') return 'charges';
    return this.state === 'asleep' || this.state === 'noticing' ? 'stays' : 'place';
  }

  get head(): Vector {
    return plus(this.ghost.position, [0, 1.6 * SCALE, 0]);
  }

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
  }

  #nextState(gap: number, isTouching: boolean, moods: Moods): State {
    const seconds = this.#seconds;
    switch (this.state) {
      case 'asleep':
        return seconds > 0.9 && !moods.isDozing ? 'noticing' : 'asleep';
      case 'noticing':
        return seconds > 0.8 ? 'giggling' : 'noticing';
      case 'charging':
        if (isTouching) return 'giggling';
        return seconds > 2 ? 'following' : 'charging';
      case 'giggling':
        return seconds > 1.3 ? 'following' : 'giggling';
      case 'following': {
        if (isTouching) return 'giggling';
        if (moods.isDozing && seconds > 5 && gap < DOZES_WITHIN) return 'asleep';
        const isBored = BUMPS_AFTER.some((after) => Math.abs(moods.leftAlone - after) < 0.1);
        return isBored ? 'charging' : 'following';
      }
    }
  }

  #enter(state: State): void {
    if (state === this.state) return;
    if (state === 'noticing') this.ghost.hop();
    if (state === 'asleep') this.ghost.goTo(null);
    this.state = state;
    this.#seconds = 0;
  }

  #interest(here: Vector, other: Vector): Vector {
    if (this.state === 'charging') return plus(other, [0, 1.4, 0]);
    return this.state === 'asleep' ? plus(here, TOWARDS_VIEWER, 0.06) : cheatOut(other);
  }
}
