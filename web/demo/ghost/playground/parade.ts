import { tickAt } from '../../../replay/route.js';
import type { Ghost, Vector } from '../../../sim/index.js';
import { screenToFloor } from '../../../viewer/isometric.js';
import { Dance } from './dance.js';
import type { Follower } from './follower.js';
import { lengthOf, levelGap, levelWay, plus } from './geometry.js';
import type { Moods } from './moods.js';
import { Navigator } from './navigator.js';
import type { Obstacles } from './obstacles.js';
import { isInSight, isOpen } from './paths.js';
import { Trail } from './trail.js';

/** Two ghosts keep this many metres apart for each unit of their mean scale, and a little more. */
const SPACING = { perScale: 1.7, extra: 0.4 };
/** A ghost lags a moving goal by about this many seconds, so its place is led by as much. */
const LAG = 0.3;
/** A follower's top speed in m/s, over the player's. */
const CATCHING_UP = 1.7;
/** The followers gather round a player that has been slower than `speed` m/s for so many ticks. */
const REST = { speed: 0.3, ticks: tickAt(0.9) };
/** A hop passes down the line, with so many ticks between two followers. */
const RIPPLE_TICKS = 7;

/** Places round the player that hide no face, in metres right and up the screen's floor. */
const GATHERING: readonly Vector[] = (
  [
    [1.05, -1.15],
    [-1.05, -1.15],
    [1.5, 0.3],
    [-1.5, 0.3],
    [0.95, 1.9],
    [-0.95, 1.9],
    [0, -2.5],
    [2.3, -1.2],
    [-2.3, -1.2],
    [1.5, -2.8],
    [-1.5, -2.8],
    [0, 3.1],
  ] as const
).map(([right, up]) => {
  const [x, z] = screenToFloor(right, up);
  return [x, 0, z];
});

/** A follower clears a lane in front of a moving player, of this length and half width in metres. */
const LANE = { length: 2.6, halfWidth: 1.15 };

/** Where a follower that is in the player's lane could make for, with the nearer side first. */
function placesAside(follower: Vector, player: Vector, velocity: Vector): Vector[] {
  const speed = lengthOf(velocity);
  if (speed < REST.speed || Math.abs(follower[1] - player[1]) > 1) return [];
  const [x, , z] = levelWay(player, follower);
  const [forwardX, forwardZ] = [velocity[0] / speed, velocity[2] / speed];
  const [ahead, across] = [x * forwardX + z * forwardZ, z * forwardX - x * forwardZ];
  if (ahead < 0 || ahead > LANE.length || Math.abs(across) > LANE.halfWidth) return [];
  // It aims well beyond the lane's edge, or it would slow down before it got there.
  return (across < 0 ? [-2, 2] : [2, -2]).map((side) =>
    plus(follower, [-forwardZ, 0, forwardX], side * LANE.halfWidth - across),
  );
}

interface Member {
  follower: Follower;
  navigator: Navigator;
  /** Its place in the line, in metres behind the player. */
  distance: number;
  /** Its place while the player rests, if there is room for it. */
  gathered?: Vector | undefined;
}

/** The followers, who keep to the player's trail, gather round when it rests, and dance in the end. */
export class Parade {
  readonly #player: Ghost;
  readonly #obstacles: Obstacles;
  readonly #members: Member[] = [];
  readonly #crowd: Ghost[];
  #trail: Trail;
  #dance: Dance | undefined;
  #restTicks = REST.ticks;
  #sinceHop = Number.POSITIVE_INFINITY;

  constructor(player: Ghost, obstacles: Obstacles) {
    this.#player = player;
    this.#obstacles = obstacles;
    this.#crowd = [player];
    this.#trail = new Trail(player.position);
  }

  get isDancing(): boolean {
    return Boolean(this.#dance);
  }

  /** Whether every follower has come to. */
  get isReady(): boolean {
    return this.#members.slice(1).every(({ follower }) => follower.intent === 'place');
  }

  add(follower: Follower): void {
    const { ghost } = follower;
    const last = this.#members.at(-1);
    const meanScale = (ghost.scale + (last?.follower.ghost ?? this.#player).scale) / 2;
    const distance = (last?.distance ?? 0) + SPACING.perScale * meanScale + SPACING.extra;
    this.#members.push({
      follower,
      distance,
      navigator: new Navigator(ghost, this.#obstacles, this.#crowd),
    });
    this.#crowd.push(ghost);
  }

  /** Has each follower keep up with a player whose top speed is so many m/s. */
  pace(playerSpeed: number): void {
    for (const { follower } of this.#members) {
      // A ghost's speeds grow with the square root of its scale.
      const speed = (CATCHING_UP * Math.max(playerSpeed, 3.2)) / Math.sqrt(follower.ghost.scale);
      follower.ghost.tune({ maxSpeed: Math.min(speed, 10) });
    }
  }

  /** The followers hop, one after another. */
  ripple(): void {
    this.#sinceHop = 0;
  }

  dance(): void {
    const dancers = this.#members.map(({ follower: { ghost }, navigator }) => ({
      ghost,
      navigator,
    }));
    this.#dance ??= new Dance(dancers, this.#player.position, this.#obstacles);
  }

  /** Call it when the player has been put somewhere else, with no way between. */
  forgetTrail(): void {
    this.#trail = new Trail(this.#player.position);
    this.#restTicks = 0;
  }

  /** Puts those that are further off than the player in a line behind it, as seen from `origin`. */
  bringAlong(origin: Vector): void {
    const { position } = this.#player;
    const range = levelGap(origin, position);
    for (const { follower, distance } of this.#members) {
      if (levelGap(origin, follower.ghost.position) < range) continue;
      follower.ghost.place(plus(position, levelWay(origin, position), distance / range));
    }
  }

  tick(moods: Moods): void {
    const player = this.#player.position;
    this.#trail.extend(player);
    this.#restTicks = moods.speed < REST.speed ? this.#restTicks + 1 : 0;
    this.#sinceHop++;
    if (this.#dance) {
      this.#dance.tick(player, moods.velocity, this.#sinceHop);
      return;
    }
    for (const [index, member] of this.#members.entries()) {
      const { follower, navigator } = member;
      follower.tick(player, moods);
      if (follower.intent === 'stays') continue;
      const goal = follower.intent === 'charges' ? player : this.#placeOf(member, player, moods);
      if (goal) navigator.goTo(goal);
      else follower.ghost.goTo(null);
      if (this.#sinceHop === (index + 1) * RIPPLE_TICKS) follower.ghost.hop();
    }
  }

  /** Gives nothing for a follower that should wait where it is. */
  #placeOf(member: Member, player: Vector, moods: Moods): Vector | undefined {
    if (this.#restTicks < REST.ticks) member.gathered = undefined;
    else member.gathered ??= this.#gatheringPlace(member, player);
    if (member.gathered) return member.gathered;
    const { position } = member.follower.ghost;
    const aside = placesAside(position, player, moods.velocity).find((place) =>
      isOpen(place, this.#obstacles.above(position[1]), member.navigator.clearance),
    );
    if (aside) return aside;
    const place = this.#trail.behind(Math.max(0, member.distance - LAG * moods.speed));
    const range = levelGap(position, player);
    const isLevel = Math.abs(position[1] - player[1]) < 0.3;
    // It never runs from the player to get to its place, but lets the line go by until that comes.
    const isEarly = range < levelGap(place, player) - 0.5 || levelGap(place, player) < 0.1;
    return isEarly && isLevel && range < member.distance ? undefined : place;
  }

  #gatheringPlace({ follower, navigator }: Member, player: Vector): Vector | undefined {
    if (player[1] > 0.1) return undefined;
    const obstacles = this.#obstacles.above(0);
    const cost = (place: Vector) =>
      levelGap(place, follower.ghost.position) + 3 * levelGap(place, player);
    return GATHERING.map((offset) => plus(player, offset))
      .filter((place) =>
        this.#members.every(({ gathered }) => !gathered || levelGap(gathered, place) > 0.7),
      )
      .filter((place) => isOpen(place, obstacles, navigator.clearance))
      .filter((place) => isInSight(player, place, obstacles, 0))
      .sort((a, b) => cost(a) - cost(b))[0];
  }
}
