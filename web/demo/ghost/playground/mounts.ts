/** The ways in which a cloth is kept in its place. The flag's is in bunting.ts. */
import type { Cloth, Ghost, Sheet, Stitch, Vector, World } from '../../../sim/index.js';
import { gap, levelGap, plus } from './geometry.js';
import { LinePeg, topCorners } from './pegs.js';
import type { Mount } from './sleeper.js';

/** Pegs stand this much as far apart as the cloth is wide, so that it hangs in a swag. */
const GATHER = 0.9;

/** A cloth that hangs by its top corners, from pegs that let go at `breakForce` newtons. */
export class Pegged implements Mount {
  readonly pegs: readonly LinePeg[];
  readonly #breakForce: number;

  constructor(sheet: Sheet, breakForce: number) {
    const corners = topCorners(sheet);
    const [left, right] = [sheet.pointAt(0), sheet.pointAt(corners[1])];
    const across = plus(right, left, -1);
    const inset = (1 - GATHER) / 2;
    this.pegs = corners.map(
      (corner) => new LinePeg(sheet, corner, plus(left, across, corner ? 1 - inset : inset)),
    );
    this.#breakForce = breakForce;
  }

  arm(): void {
    for (const peg of this.pegs) peg.loosen(this.#breakForce);
  }

  tick(): boolean {
    for (const peg of this.pegs) peg.tick();
    return this.pegs.every(({ holds }) => !holds);
  }
}

/** A cloth that only friction holds. It is free once its middle has moved by `shift` metres. */
export class Draped implements Mount {
  readonly pegs = [];
  protected readonly cloth: Cloth;
  protected home: Vector;
  readonly #middle: number;
  readonly #shift: number;

  constructor(sheet: Sheet, shift: number) {
    this.cloth = sheet;
    this.#middle = sheet.pointCount >> 1;
    this.#shift = shift;
    this.home = sheet.pointAt(this.#middle);
  }

  arm(): void {
    this.home = this.cloth.pointAt(this.#middle);
  }

  tick(_player: Ghost): boolean {
    return gap(this.cloth.pointAt(this.#middle), this.home) > this.#shift;
  }
}

const CLING = {
  /** The two cling when they are this near, in metres. */
  reach: 0.2,
  /** The player's skirt reaches a tablecloth from no further than this from its middle, in metres. */
  range: 1.7,
  breakForce: 60, // N
  /** The height above the player's ground at which its skirt meets the cloth, in metres. */
  height: 0.75,
};

/** A draped cloth that clings to the skirt that brushes it, and so is pulled along by that. */
export class Clinging extends Draped {
  readonly #world: World;
  #cling: { stitch: Stitch; pair: [own: number, skirt: number] } | undefined;

  constructor(world: World, sheet: Sheet, shift: number) {
    super(sheet, shift);
    this.#world = world;
  }

  override tick(player: Ghost): boolean {
    if (this.#cling) {
      const [own, skirt] = this.#cling.pair;
      if (gap(this.cloth.pointAt(own), player.pointAt(skirt)) > 2 * CLING.reach) this.release();
    } else if (levelGap(player.position, this.home) < CLING.range) this.#clingTo(player);
    return super.tick(player);
  }

  release(): void {
    this.#cling?.stitch.dispose();
    this.#cling = undefined;
  }

  #clingTo(player: Ghost): void {
    const own = this.cloth.nearest(plus(player.position, [0, CLING.height, 0])).index;
    const { index, distance } = player.nearest(this.cloth.pointAt(own));
    if (distance > CLING.reach) return;
    const pair: [number, number] = [own, index];
    const stitch = this.#world.addStitch({
      ...{ a: this.cloth, b: player, pairs: [pair] },
      ...{ length: 0.05, breakForce: CLING.breakForce },
    });
    this.#cling = { stitch, pair };
  }
}
