import { tickAt } from '../../../replay/route.js';
import type { Expression, Ghost, Vector } from '../../../sim/index.js';
import { levelWay, mix, plus, smoothstep } from './geometry.js';
import { cheatOut, type Moods, TOWARDS_VIEWER } from './moods.js';
import type { Sleeper, SleeperName } from './sleeper.js';

/** A member of the parade. It chooses its own faces, and the parade tells it where to go. */
export interface Follower {
  readonly ghost: Ghost;
  /** Whether it keeps its `place` in the parade, `stays` where it is, or `charges` at the player. */
  readonly intent: 'place' | 'stays' | 'charges';
  /** `player` is the point on the ground beneath the player's ghost. */
  tick(player: Vector, moods: Moods): void;
}

/** A face that lasts until so many seconds after waking, and may start with a hop. */
type Beat = readonly [until: number, face: Expression, hop?: 'hop'];

/** Each starts with its eyes nearly shut, while its head swells. */
const WAKINGS = {
  drowsy: [
    [1.6, 'sleepy'],
    [2, 'neutral'],
    [2.5, 'sleepy'],
    [2.9, 'startled', 'hop'],
  ],
  startled: [
    [1.2, 'sleepy'],
    [2.2, 'startled', 'hop'],
  ],
  happy: [
    [1.3, 'sleepy'],
    [1.9, 'happy', 'hop'],
    [2.5, 'happy', 'hop'],
  ],
} satisfies Record<string, Beat[]>;

const TEMPERS: Record<SleeperName, readonly Beat[]> = {
  sheet: WAKINGS.happy,
  towel: WAKINGS.startled,
  blanket: WAKINGS.drowsy,
  tablecloth: WAKINGS.drowsy,
  kerchief: WAKINGS.happy,
  flag: WAKINGS.startled,
};

/** One that wakes on the player's head moves so many metres up and across the screen, to where it can be seen. */
const LIFT_OFF = { up: 0.4, aside: 1, ticks: tickAt(1) };
/** It smiles for so many ticks as it sets off. */
const GLAD_TICKS = tickAt(2);

/** A sleeper's ghost, which comes to in its own way and then follows. */
export class Woken implements Follower {
  readonly ghost: Ghost;
  readonly #beats: Beat[];
  readonly #liftOff: { from: Vector; to: Vector } | undefined;
  #ticks = 0;
  #gladUntil = 0;

  constructor(ghost: Ghost, sleeper: Sleeper, player: Ghost) {
    this.ghost = ghost;
    this.#beats = [...TEMPERS[sleeper.name]];
    if (!sleeper.ridesOn(player)) return;
    const [x, , z] = levelWay(player.position, sleeper.middle);
    const aside = x > z ? LIFT_OFF.aside : -LIFT_OFF.aside;
    const from = plus(player.pointAt(0), [0, LIFT_OFF.up, 0]);
    this.#liftOff = { from, to: plus(from, [aside, 0, -aside]) };
  }

  get intent(): Follower['intent'] {
    return this.#beats.length > 0 ? 'stays' : 'place';
  }

  tick(player: Vector, moods: Moods): void {
    const { ghost } = this;
    const [beat, next] = this.#beats;
    this.#ticks++;
    if (!beat) {
      const face = moods.isDozing ? 'sleepy' : null;
      ghost.express(this.#ticks < this.#gladUntil ? 'happy' : face);
      ghost.lookAt(cheatOut(player));
      return;
    }
    if (this.#liftOff && this.#ticks <= LIFT_OFF.ticks) {
      const { from, to } = this.#liftOff;
      ghost.flyTo(mix(from, to, smoothstep(this.#ticks / LIFT_OFF.ticks)));
    }
    ghost.express(beat[1]);
    ghost.lookAt(plus(ghost.position, TOWARDS_VIEWER));
    if (this.#ticks < tickAt(beat[0])) return;
    this.#beats.shift();
    ghost.goTo(null);
    if (next?.[2]) ghost.hop();
    this.#gladUntil = this.#ticks + GLAD_TICKS;
  }
}
