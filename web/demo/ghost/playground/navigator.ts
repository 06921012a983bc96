import type { Ghost, Vector } from '../../../sim/index.js';
import { gap } from './geometry.js';
import type { Obstacles } from './obstacles.js';
import { findPath, isInSight, type Obstacle } from './paths.js';

// These lengths are in metres, for a ghost of scale 1.
export const BODY_RADIUS = 0.5;
/** A ghost floats over what is no higher than this. */
const STEP = 0.3;
/** The head's centre is about this far above its ground. */
export const HEAD_HEIGHT = 1.5;
// These two are in metres, at any scale.
const ELBOW_ROOM = 0.1;
const NOTICES_WITHIN = 2.5;
/** A path is kept for so many ticks, unless its goal comes into sight. */
const PLAN_TICKS = 10;

/** Leads a ghost to a goal that may move, round whatever is in the way. */
export class Navigator {
  /** The distance that it keeps between its axis and any obstacle, in metres. */
  readonly clearance: number;
  readonly #ghost: Ghost;
  readonly #obstacles: Obstacles;
  readonly #crowd: readonly Ghost[];
  #path: Vector[] = [];
  #ticksToPlan = 0;

  /** `crowd` is a live list of the ghosts that it goes round. */
  constructor(ghost: Ghost, obstacles: Obstacles, crowd: readonly Ghost[] = []) {
    this.#crowd = crowd;
    this.#ghost = ghost;
    this.#obstacles = obstacles;
    this.clearance = BODY_RADIUS * ghost.scale + ELBOW_ROOM;
  }

  /** Call it in each tick. `goal` is where its `position` should be. It flies to one that is off the floor. */
  goTo(goal: Vector): void {
    const { position, scale } = this.#ghost;
    if (goal[1] > STEP * scale) this.flyTo([goal[0], goal[1] + HEAD_HEIGHT * scale, goal[2]]);
    else this.#ghost.goTo(this.#waypoint(goal, position[1]));
  }

  /** Call it in each tick. `goal` is for the head's centre. */
  flyTo(goal: Vector): void {
    const [x, , z] = this.#waypoint(goal, goal[1] - HEAD_HEIGHT * this.#ghost.scale);
    this.#ghost.flyTo([x, goal[1], z]);
  }

  #neighbours(): Obstacle[] {
    const here = this.#ghost.position;
    return this.#crowd.flatMap((other) => {
      const [x, y, z] = other.position;
      const half = BODY_RADIUS * other.scale;
      const isNear = gap(here, [x, y, z]) < NOTICES_WITHIN && Math.abs(y - here[1]) < 1;
      return isNear && other !== this.#ghost ? [{ x, z, halfX: half, halfZ: half, top: y }] : [];
    });
  }

  /** Where to head for now, for a ghost that travels over ground of this `height`. */
  #waypoint(goal: Vector, height: number): Vector {
    const { position, scale } = this.#ghost;
    const obstacles = [...this.#obstacles.above(height + STEP * scale), ...this.#neighbours()];
    const sees = (point: Vector) => isInSight(position, point, obstacles, this.clearance);
    if (sees(goal)) {
      this.#ticksToPlan = 0;
      return goal;
    }
    if (this.#ticksToPlan-- <= 0) {
      this.#path = findPath(position, goal, obstacles, this.clearance);
      this.#ticksToPlan = PLAN_TICKS;
    }
    while (this.#path[1] && sees(this.#path[1])) this.#path.shift();
    return this.#path[0] ?? goal;
  }
}
