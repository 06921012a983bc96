import { tickAt } from '../../../replay/route.js';
import type { Cloth, Ghost, GhostTuning, Vector, World } from '../../../sim/index.js';
import type { Peg } from './pegs.js';

export type SleeperName = 'sheet' | 'towel' | 'blanket' | 'tablecloth' | 'kerchief' | 'flag';

/** What keeps a cloth in its place, until physics takes it away. */
export interface Mount {
  readonly pegs: readonly Peg[];
  /** Call it once the cloth has settled, which would have shaken it loose. */
  arm(): void;
  /** Returns whether the cloth is free. */
  tick(player: Ghost): boolean;
  /** Ends whatever still holds the cloth, as it wakes. */
  release?(): void;
}

export interface SleeperOptions {
  name: SleeperName;
  cloth: Cloth;
  size: number;
  mount: Mount;
  trigger: readonly Vector[];
}

/** A freed cloth stays limp for so many ticks, or for longer while it rides on the player's head. */
const LIMP_TICKS = { falling: tickAt(1.3), riding: tickAt(2.6) };
/** Enough to ride on the head. The grip that pulls off pegs would drag it into the player's skirt. */
const FREE_FRICTION = 1;
/** A cloth that is this near to the player's crown, in metres, rides on it. */
const RIDING_GAP = 0.2;

/** Metres. The head is a little smaller than the default, which leaves more cloth to trail. */
const SIDE_PER_SCALE = 2.7;
/**
 * Bodies that touch take the most substeps that any asks for, so it asks for no more than the player.
 * Its folds would be dear to keep apart, and its print hides where they cross. The ghost gives it
 * all the shear that it needs.
 */
const WORN_FABRIC = {
  substeps: 6,
  selfCollision: false,
  friction: 0.2,
  compliance: { shear: 0.05 },
  bendingLength: 0.028,
};

/** A square cloth that wakes as a ghost once it is free. Its UVs run from 0 to 1. */
export class Sleeper {
  readonly name: SleeperName;
  readonly cloth: Cloth;
  /** The length of its side, in metres. */
  readonly size: number;
  readonly mount: Mount;
  /** Points round anything other than its cloth that frees it at a touch. */
  readonly trigger: readonly Vector[];
  ghost: Ghost | undefined;
  #freeTicks = 0;

  constructor({ name, cloth, size, mount, trigger }: SleeperOptions) {
    this.name = name;
    this.cloth = cloth;
    this.size = size;
    this.mount = mount;
    this.trigger = trigger;
  }

  get pegs(): readonly Peg[] {
    return this.mount.pegs;
  }

  get middle(): Vector {
    return this.cloth.pointAt(this.cloth.pointCount >> 1);
  }

  get isFree(): boolean {
    return this.#freeTicks > 0;
  }

  ridesOn(player: Ghost): boolean {
    return this.cloth.nearest(player.pointAt(0)).distance < RIDING_GAP;
  }

  /** Returns its ghost in the one tick in which it wakes. */
  tick(world: World, player: Ghost, options: GhostTuning): Ghost | undefined {
    if (this.ghost) return undefined;
    if (this.mount.tick(player) || this.isFree) this.#freeTicks++;
    if (this.#freeTicks === 1) this.cloth.tune({ friction: FREE_FRICTION });
    if (this.#freeTicks < LIMP_TICKS.falling) return undefined;
    if (this.#freeTicks < LIMP_TICKS.riding && this.ridesOn(player)) return undefined;
    this.mount.release?.();
    this.cloth.tune(WORN_FABRIC);
    this.ghost = world.addGhost({
      ...options,
      cloth: this.cloth,
      scale: this.size / SIDE_PER_SCALE,
    });
    return this.ghost;
  }
}
