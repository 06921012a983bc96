import type { Settings } from '../../../replay/route.js';
import type { Cloth, Ghost, Rope, World } from '../../../sim/index.js';
import { direct, type GhostAction } from '../action.js';
import { makeBeds } from './beds.js';
import { Bunting } from './bunting.js';
import { hangCurtain } from './curtain.js';
import { Fan } from './fan.js';
import { Friend } from './friend.js';
import { PROP_GROUPS } from './layout.js';
import { Moods } from './moods.js';
import type { Sleeper } from './sleeper.js';

/** A breeze for the washing, in m/s for each m/s of the ghost's own. */
const BREEZE = [0.7, 0, 0.3] as const;
const DEFAULT_WIND_STRENGTH = 0.6;

/** The ghost, its friend, and the things to play with. It uses only the package's public API. */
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
  /** It is 0 by day, and eases to 1 once every sleeper is awake. */
  dusk = 0;
  readonly moods: Moods;
  /** Whether the player is steering, and whether it is holding the cloth. */
  readonly #held = { steering: false, grab: false };

  constructor(world: World, settings: Settings) {
    for (const prop of PROP_GROUPS.flat()) world.addCollider(prop);
    this.ghost = world.addGhost(settings);
    this.moods = new Moods(this.ghost);
    // The rest of the cloth follows the ghost's quality, within narrower limits.
    const detail = Math.min(Math.max(Math.sqrt(this.ghost.segments / 128), 0.72), 1.25);
    this.friend = new Friend(world, settings, detail);
    this.curtains = [-1, 1].map((side) => hangCurtain(world, side, detail));
    this.fan = new Fan();
    this.bunting = new Bunting(world);
    this.sleepers = makeBeds(world, this.bunting, detail);
    this.cloths = [
      this.ghost,
      this.friend.ghost,
      ...this.curtains,
      ...this.sleepers.map(({ cloth }) => cloth),
      this.bunting.rope,
    ];
    const strength = Math.min(Number(settings.windStrength ?? DEFAULT_WIND_STRENGTH), 2);
    world.setWind([BREEZE[0] * strength, 0, BREEZE[2] * strength]);
    world.step();
    world.on('tick', () => this.#tick());
  }

  /** How many sleepers have yet to wake. */
  get left(): number {
    return this.sleepers.filter(({ ghost }) => !ghost).length;
  }

  act(action: GhostAction): void {
    const { steer, goTo, hop, grab, release, place, lookAt, express } = action;
    direct(this.ghost, action);
    if (lookAt !== undefined) this.moods.told.lookAt = lookAt;
    if (express !== undefined) this.moods.told.express = express;
    if (steer || goTo) this.#held.steering = steer?.some(Boolean) ?? false;
    if (grab || release) this.#held.grab = Boolean(grab);
    if (hop || goTo || place) this.moods.rouse();
    if (place) this.moods.forgetMotion();
  }

  #tick(): void {
    const { ghost, moods, friend } = this;
    if (this.#held.steering || this.#held.grab || moods.speed > 1) moods.rouse();
    friend.tick(ghost.position, moods);
    moods.tick(friend.head);
  }
}
