import type { Settings } from '../../../replay/route.js';
import type { Cloth, Ghost, World } from '../../../sim/index.js';
import { direct, type GhostAction } from '../action.js';
import { hangCurtain } from './curtain.js';
import { Friend } from './friend.js';
import { PROP_GROUPS } from './layout.js';
import { Moods } from './moods.js';
import { Washing } from './washing.js';

/** A breeze for the washing, in m/s for each m/s of the ghost's own. */
const BREEZE = [0.7, 0, 0.3] as const;
const DEFAULT_WIND_STRENGTH = 0.6;
/** Where the sheets' middles are on the line, in metres. */
const WASHING_PLACES = [-0.4, 1.4];

/** The ghost, its friend, and the things to play with. It uses only the package's public API. */
export class Playground {
  readonly ghost: Ghost;
  readonly friend: Friend;
  readonly curtains: Cloth[];
  readonly washing: Washing[];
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
    this.washing = WASHING_PLACES.map((z) => new Washing(world, z, detail));
    const strength = Math.min(Number(settings.windStrength ?? DEFAULT_WIND_STRENGTH), 2);
    world.setWind([BREEZE[0] * strength, 0, BREEZE[2] * strength]);
    world.step();
    for (const each of this.washing) each.gather();
    world.on('tick', () => this.#tick());
  }

  act(action: GhostAction): void {
    const { steer, goTo, hop, grab, release, place, lookAt, express } = action;
    direct(this.ghost, action);
    if (lookAt !== undefined) this.moods.told.lookAt = lookAt;
    if (express !== undefined) this.moods.told.express = express;
    if (steer || goTo) this.#held.steering = steer?.some(Boolean) ?? false;
    if (grab || release) this.#held.grab = Boolean(grab);
    if (hop || goTo || place) this.moods.rouse();
    if (hop || place) for (const each of this.washing) each.drop();
    if (place) this.moods.forgetMotion();
  }

  #tick(): void {
    const { ghost, moods, friend, washing } = this;
    if (this.#held.steering || this.#held.grab || moods.speed > 1) moods.rouse();
    friend.tick(ghost.position, moods);
    moods.tick(friend.head);
    for (const each of washing) {
      each.tick(
        ghost,
        moods.speed,
        washing.every(({ state }) => state !== 'carried'),
      );
    }
  }
}
