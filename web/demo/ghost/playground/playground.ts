import { type Settings, tickAt } from '../../../replay/route.js';
import type {
  Cloth,
  Ghost,
  GhostTuning,
  Rope,
  Vector,
  WindZone,
  World,
} from '../../../sim/index.js';
import { direct } from '../action.js';
import type { PlaygroundAction } from './action.js';
import { Bunting } from './bunting.js';
import { hangCurtain } from './curtain.js';
import { Fan } from './fan.js';
import { Woken } from './follower.js';
import { Friend } from './friend.js';
import { gap, levelGap, mix, plus, smoothstep } from './geometry.js';
import { HOME, SOLIDS } from './layout.js';
import { Moods } from './moods.js';
import { Navigator } from './navigator.js';
import { Obstacles } from './obstacles.js';
import { Parade } from './parade.js';
import type { Sleeper } from './sleeper.js';
import { addSleepers } from './sleepers.js';

/**
 * The breeze blows only round the player, so that what is far away sleeps. Its `velocity` is for
 * each m/s of the ghost's own, and its `radius` is in metres.
 */
const BREEZE = { velocity: [0.7, 0, 0.3], radius: 3.5, maxStrength: 2 } as const;
const DEFAULTS = { windStrength: 0.6, maxSpeed: 3.2 };
/** The other ghosts move as calmly as these settings of the player's ask. */
const MANNERS = ['bobHeight', 'windStrength', 'squash', 'lean'];
const DUSK_TICKS = tickAt(4);
/** From further than this many metres, the way back would be dull, so the ghost is first put this near. */
const LONGEST_WAY_BACK = 12;

/** The game: a ghost, its friend, and six cloths to free. It uses only the package's public API. */
export class Playground {
  readonly ghost: Ghost;
  readonly friend: Friend;
  readonly curtains: Cloth[];
  readonly sleepers: readonly Sleeper[];
  readonly fan: Fan;
  /** Its `rope` is simulated. Its pennants are only drawn. */
  readonly bunting: Bunting;
  /** Every body that can be tugged, in the order in which routes number them. */
  readonly cloths: readonly (Ghost | Cloth | Rope)[];
  readonly moods: Moods;
  readonly parade: Parade;
  readonly #world: World;
  readonly #manners: GhostTuning;
  readonly #breeze: WindZone;
  readonly #navigator: Navigator;
  #maxSpeed: number;
  #isSteered = false;
  #isGoingBack = false;
  #grabbed: { body: Ghost | Cloth | Rope; particle: number } | undefined;
  #duskTicks = 0;

  constructor(world: World, settings: Settings) {
    this.#world = world;
    this.#manners = Object.fromEntries(
      Object.entries(settings).filter(([name]) => MANNERS.includes(name)),
    );
    this.#maxSpeed = Number(settings.maxSpeed ?? DEFAULTS.maxSpeed);
    for (const prop of Object.values(SOLIDS).flat()) world.addCollider(prop);
    // The rest of the cloth follows the ghost's quality, within narrower limits.
    const detail = Math.min(
      Math.max(Math.sqrt(Number(settings.segments ?? 128) / 128), 0.72),
      1.25,
    );
    this.bunting = new Bunting(world);
    this.sleepers = addSleepers(world, this.bunting, detail);
    this.fan = new Fan(world);
    this.ghost = world.addGhost(settings);
    this.friend = new Friend(world, this.#manners, detail);
    this.curtains = [-1, 1].map((side) => hangCurtain(world, side, detail));
    const sleepers = this.sleepers.map(({ cloth }) => cloth);
    this.cloths = [this.ghost, this.friend.ghost, ...this.curtains, ...sleepers, this.bunting.rope];

    const strength = Math.min(
      Number(settings.windStrength ?? DEFAULTS.windStrength),
      BREEZE.maxStrength,
    );
    const velocity = plus([0, 0, 0], BREEZE.velocity, strength);
    this.#breeze = world.addWindZone({ position: HOME, radius: BREEZE.radius, velocity });
    const obstacles = new Obstacles(this.sleepers);
    this.#navigator = new Navigator(this.ghost, obstacles);
    this.moods = new Moods(this.ghost);
    this.parade = new Parade(this.ghost, obstacles);
    this.parade.add(this.friend);
    this.parade.pace(this.#maxSpeed);
    world.on('tick', () => this.#tick());
  }

  /** How many sleepers have yet to wake. */
  get left(): number {
    return this.sleepers.filter(({ ghost }) => !ghost).length;
  }

  /** It is 0 by day, and eases to 1 once every sleeper is awake. */
  get dusk(): number {
    return smoothstep(this.#duskTicks / DUSK_TICKS);
  }

  /** A body's number in `cloths`, or -1. */
  numberOf(body: unknown): number {
    return (this.cloths as readonly unknown[]).indexOf(body);
  }

  act(action: PlaygroundAction): void {
    const { cloth = 0, grab, release, back, ...own } = action;
    const { tune, steer, goTo, flyTo, hop, place, lookAt, express } = own;
    direct(this.ghost, own);
    if (release) this.#release();
    if (grab) this.#grab(cloth, grab[0], [grab[1], grab[2], grab[3]]);
    if (lookAt !== undefined) this.moods.told.lookAt = lookAt;
    if (express !== undefined) this.moods.told.express = express;
    if (steer || goTo || flyTo || back) this.#isSteered = steer?.some(Boolean) ?? false;
    if (steer || goTo !== undefined || flyTo !== undefined) this.#isGoingBack = false;
    if (hop || goTo || flyTo || place || back) this.moods.rouse();
    if (hop) this.parade.ripple();
    if (place) this.#forgetMotion();
    if (back) this.#goBack();
    if (tune?.maxSpeed === undefined) return;
    this.#maxSpeed = Number(tune.maxSpeed);
    this.parade.pace(this.#maxSpeed);
  }

  /** One particle is held at a time. A cloth's size depends on the quality, so a number past its end means the last. */
  #grab(cloth: number, wanted: number, target: Vector): void {
    const body = this.cloths[cloth] ?? this.ghost;
    const particle = Math.min(wanted, body.pointCount - 1);
    if (body !== this.#grabbed?.body || particle !== this.#grabbed.particle) this.#release();
    body.grab(particle, target);
    this.#grabbed = { body, particle };
  }

  #release(): void {
    this.#grabbed?.body.release();
    this.#grabbed = undefined;
  }

  #forgetMotion(): void {
    this.moods.forgetMotion();
    this.parade.forgetTrail();
  }

  #goBack(): void {
    const { position } = this.ghost;
    const share = LONGEST_WAY_BACK / levelGap(position, HOME);
    this.#isGoingBack = true;
    if (share >= 1) return;
    this.ghost.place(mix([HOME[0], position[1], HOME[2]], position, share));
    this.#forgetMotion();
    this.parade.bringAlong(HOME);
  }

  #tick(): void {
    const { ghost, moods, parade } = this;
    const { position } = ghost;
    if (this.#isSteered || this.#grabbed || moods.speed > 1) moods.rouse();
    if (this.#isGoingBack) this.#navigator.goTo(HOME);
    this.#breeze.moveTo(plus(position, [0, 1, 0]));
    this.fan.tick(position);
    for (const sleeper of this.sleepers) {
      const woken = sleeper.tick(this.#world, ghost, this.#manners);
      if (woken) this.#welcome(woken, sleeper);
    }
    if (this.left === 0) {
      this.#duskTicks++;
      if (parade.isReady) parade.dance();
    }
    parade.tick(moods);
    moods.tick(this.friend.head, this.#nextSleeper(position));
  }

  #welcome(ghost: Ghost, sleeper: Sleeper): void {
    this.parade.add(new Woken(ghost, sleeper, this.ghost));
    this.parade.pace(this.#maxSpeed);
    this.parade.ripple();
    this.moods.rouse();
    this.moods.welcome(ghost);
  }

  #nextSleeper(from: Vector): Vector | undefined {
    const places = this.sleepers.filter(({ ghost }) => !ghost).map(({ middle }) => middle);
    return places.sort((a, b) => gap(from, a) - gap(from, b))[0];
  }
}
