import { TICKS_PER_SECOND } from '../../../replay/route.js';
import type { Ghost, Vector } from '../../../sim/index.js';
import { levelWay, mix, plus, smoothstep, wave } from './geometry.js';
import { TOWARDS_VIEWER } from './moods.js';
import { HEAD_HEIGHT, type Navigator } from './navigator.js';
import type { Obstacles } from './obstacles.js';
import { distanceTo } from './paths.js';

interface Dancer {
  ghost: Ghost;
  navigator: Navigator;
}

/** A dancer's place on the ring: metres from its axis, and the head's height above the player's ground. */
type Pose = readonly [radius: number, height: number];

/** `turn` is the dancer's bearing in turns, and `seconds` count from the figure's start. */
type Figure = (seconds: number, turn: number, index: number) => Pose;

const FIGURES: readonly Figure[] = [
  // The ring winds up over the player's head.
  (seconds) => [2 - 0.12 * seconds, 1.2 + 2.3 * smoothstep(seconds / 4.5)],
  // It opens as it falls and closes as it climbs, so that the skirts billow and stream.
  (seconds) => {
    const high = wave(seconds / 2.5 + 0.25);
    return [1.9 - 0.5 * high, 2.4 + 1.1 * high];
  },
  // It tilts towards the viewer, like a fairground wheel.
  (_, turn) => [2, 2.3 - 1.1 * wave(turn + 0.125)],
  // Neighbours rise and fall against each other, like a carousel's horses.
  (seconds, _, index) => [1.9, 1.8 + 0.6 * wave(seconds / 1.7 + (3 * index) / 7)],
];

const FIGURE_SECONDS = 5;
const BLEND_SECONDS = 1;
const TURNS_PER_SECOND = 0.16;
/** The ring is led by so many seconds of the player's travel, which is about how far it lags. */
const LAG = 0.4;
/** When the player hops, each dancer in turn leaps by `height` metres. The times are in ticks. */
const LEAP = { height: 1, ticks: 30, stagger: 5 };
/** A dancer starts to rise over a prop from this many metres away. */
const RUN_UP = 0.9;

/** The direction at a bearing, in turns from +x towards +z. */
const direction = (turn: number): Vector => [wave(turn + 0.25), 0, wave(turn)];

/** A number from 0 to 1 that grows with a direction's bearing, and is within 0.012 turns of it. */
function bearingOf([x, , z]: Vector): number {
  const share = z / (Math.abs(x) + Math.abs(z) || 1) / 4;
  return x < 0 ? 0.5 - share : (1 + share) % 1;
}

/** The ring dance round the player, which goes wherever that goes. */
export class Dance {
  readonly #dancers: readonly Dancer[];
  readonly #obstacles: Obstacles;
  readonly #firstTurn: number;
  #ticks = 0;

  constructor(dancers: readonly Dancer[], centre: Vector, obstacles: Obstacles) {
    const bearing = ({ ghost }: Dancer) => bearingOf(levelWay(centre, ghost.position));
    // They take their places in the order in which they stand, so that no two cross.
    this.#dancers = [...dancers].sort((a, b) => bearing(a) - bearing(b));
    const offsets = this.#dancers.map((each, index) => bearing(each) - index / dancers.length);
    this.#firstTurn = offsets.reduce((sum, offset) => sum + offset) / dancers.length;
    this.#obstacles = obstacles;
  }

  /** `velocity` is the player's, in m/s, and `sinceHop` the ticks since it hopped. */
  tick(player: Vector, velocity: Vector, sinceHop: number): void {
    const seconds = this.#ticks++ / TICKS_PER_SECOND;
    const centre = plus(player, velocity, LAG);
    for (const [index, dancer] of this.#dancers.entries()) {
      const turn = this.#firstTurn + index / this.#dancers.length + TURNS_PER_SECOND * seconds;
      const leaps = Math.floor((sinceHop - index * LEAP.stagger) / LEAP.ticks) === 0;
      const place = plus(
        plus(centre, offsetAt(seconds, turn, index)),
        [0, LEAP.height, 0],
        Number(leaps),
      );
      dancer.navigator.flyTo(this.#overProps(place, dancer));
      dancer.ghost.lookAt(plus(place, TOWARDS_VIEWER));
      dancer.ghost.express('happy');
    }
  }

  #overProps([x, y, z]: Vector, { ghost, navigator }: Dancer): Vector {
    const heights = this.#obstacles.above(0).map((obstacle) => {
      const room = distanceTo(obstacle, [x, y, z]) - navigator.clearance;
      return smoothstep(1 - room / RUN_UP) * (obstacle.top + HEAD_HEIGHT * ghost.scale);
    });
    return [x, Math.max(y, ...heights), z];
  }
}

/** Each figure starts by easing out of the one before. */
function offsetAt(seconds: number, turn: number, index: number): Vector {
  const number = Math.floor(seconds / FIGURE_SECONDS);
  const inFigure = (figure: number) => {
    const since = seconds - figure * FIGURE_SECONDS;
    const [radius, height] = (FIGURES[figure % FIGURES.length] as Figure)(since, turn, index);
    return plus([0, height, 0], direction(turn), radius);
  };
  const share = smoothstep((seconds - number * FIGURE_SECONDS) / BLEND_SECONDS);
  return mix(inFigure(Math.max(0, number - 1)), inFigure(number), share);
}
