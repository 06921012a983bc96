import { TICKS_PER_SECOND } from '../../../replay/route.js';
import type { Ghost, Sheet, Vector, World } from '../../../sim/index.js';
import { lengthOf, levelGap, levelWay, plus, pointOf } from './geometry.js';
import { LINE } from './layout.js';

const SIZE = { width: 1.6, height: 1.75 }; // m
/** The pegs stand this much as far apart as the sheet is wide, so that it hangs in swags. */
const GATHER = 0.93;
/** A ghost that is slower than this, in m/s, only brushes a sheet. */
const SNATCHING_SPEED = 1.6;
/** The sheet is caught when the crown is this near, in metres, to its middle at this fraction down. */
const CATCH = { reach: 0.6, down: 0.76 };
/** Metres, which is more than a ghost travels in a tick. */
const APPROACH = 0.5;
/** The caught particle keeps this many metres outside the head. */
const CLEARANCE = 0.05;
const CARRYING_TICKS = 12 * TICKS_PER_SECOND;
/** A sheet that was only let go would often ride on, so it is drawn off by this many metres in each tick. */
const SHEDDING = { ticks: 24, back: 0.05, up: 0.03 };

/** A sheet on the washing line, which a ghost that dashes under it carries off on its head. */
export class Washing {
  readonly sheet: Sheet;
  readonly pegs: Vector[];
  state: 'pegged' | 'carried' | 'shed' | 'dropped' = 'pegged';
  readonly #pegged: number[];
  readonly #middle: Vector;
  /** The particle that rides on the crown, and how far it still is from there. */
  readonly #hook: number;
  #slip: Vector = [0, 0, 0];
  /** The centre of the ghost's head a tick ago, while it is near. */
  #lastCentre: Vector = [0, 0, 0];
  #ticksInState = 0;
  /** Where the hook is held, and its step in each tick while the sheet is shed. */
  #held: Vector = [0, 0, 0];
  #away: Vector = [0, 0, 0];

  /** `z` is its middle on the line, and `detail` scales its grid. */
  constructor(world: World, z: number, detail: number) {
    const columns = 4 * Math.round(6 * detail);
    const rows = Math.round(28 * detail);
    this.#middle = [LINE.x, LINE.height, z];
    this.#pegged = [0, columns / 2, columns - 1];
    this.#hook = Math.round(CATCH.down * rows) * columns + columns / 2;
    this.sheet = world.addSheet({
      ...{ ...SIZE, columns, rows, position: [0, 0, 0], pins: this.#pegged },
      ...{ compliance: { shear: 3 }, friction: 0.2, damping: 0.8 },
    });
    // A sheet is made along +x, so it is turned to lie along the line.
    const start = z - (GATHER * SIZE.width) / 2;
    this.sheet.pose([0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, LINE.x, LINE.height, start, 1]);
    this.sheet.teleport();
    this.pegs = this.#pegged.map((column) => [
      LINE.x,
      LINE.height,
      start + (GATHER * SIZE.width * column) / (columns - 1),
    ]);
  }

  /** Draws the pegs together. Call it once the sheet has had a tick to get to the line. */
  gather(): void {
    this.#pegged.forEach((particle, peg) => void this.sheet.pin(particle, this.pegs[peg]));
  }

  /** `speed` is the ghost's, in m/s. A ghost that already has a sheet is not `free`. */
  tick(ghost: Ghost, speed: number, free: boolean): void {
    if (this.state === 'shed') this.#drawOff();
    const gap = levelGap(ghost.position, this.#middle);
    // Finding the head copies all of the ghost, so it is done only from a little before a catch.
    const isNear = this.state === 'pegged' && gap <= SIZE.height + APPROACH;
    if (!isNear && this.state !== 'carried') return;
    const head = headOf(ghost);
    if (this.state === 'carried') this.#carry(head);
    else if (free && speed > SNATCHING_SPEED && gap <= SIZE.height) this.#tryToCatch(head);
    this.#lastCentre = head.centre;
  }

  drop(): void {
    if (this.state !== 'carried') return;
    // It goes the way that most of it hangs, which is behind a ghost that is moving.
    const way = levelWay(this.#held, pointOf(this.sheet.particles(), this.#pegged[1] ?? 0));
    this.#away = plus([0, SHEDDING.up, 0], way, SHEDDING.back / (lengthOf(way) || 1));
    this.state = 'shed';
    this.#ticksInState = 0;
  }

  #drawOff(): void {
    this.#held = plus(this.#held, this.#away);
    this.sheet.pin(this.#hook, this.#held);
    if (++this.#ticksInState < SHEDDING.ticks) return;
    this.sheet.unpin(this.#hook);
    this.state = 'dropped';
  }

  #tryToCatch(head: Head): void {
    this.#slip = plus(pointOf(this.sheet.particles(), this.#hook), head.crown, -1);
    if (lengthOf(this.#slip) > CATCH.reach) return;
    for (const particle of this.#pegged) this.sheet.unpin(particle);
    this.state = 'carried';
    this.#carry(head);
  }

  #carry({ crown, centre }: Head): void {
    // The pin takes hold in the next tick, by when the head has made another step.
    const nextCentre = plus(centre, plus(centre, this.#lastCentre, -1));
    this.#slip = plus([0, 0, 0], this.#slip, 0.9);
    // The straight way to the crown leads through the head, so the pin goes round it.
    const up = plus(crown, centre, -1);
    const way = plus(up, this.#slip);
    this.#held = plus(nextCentre, way, Math.max(1, (lengthOf(up) + CLEARANCE) / lengthOf(way)));
    this.sheet.pin(this.#hook, this.#held);
    if (++this.#ticksInState > CARRYING_TICKS) this.drop();
  }
}

interface Head {
  crown: Vector;
  centre: Vector;
}

function headOf(ghost: Ghost): Head {
  const particles = ghost.particles();
  const onEquator = ghost.skirtStartRing * ghost.segments;
  const side = pointOf(particles, onEquator);
  const across = plus(pointOf(particles, onEquator + ghost.segments / 2), side, -1);
  return { crown: pointOf(particles, 0), centre: plus(side, across, 0.5) };
}
