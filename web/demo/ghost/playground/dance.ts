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

/** `seconds` count from the figure's start, `turn` is the dancer's bearing in turns, and `share` its place in the ring, from 0 to 1. */
type Figure = (seconds: number, turn: number, share: number) => Pose;

/** The ring stays low where it passes the viewer, who would otherwise lose sight of the player's face. */
const tilt = (turn: number) => -wave(turn + 0.125);

const FIGURES: readonly Figure[] = [
  // It rises from the floor and tilts, until it circles the player like a fairground wheel.
  (seconds, turn) => {
    const risen = smoothstep(seconds / 2.5);
    return [2.1, 1 + risen * (0.65 + 0.65 * tilt(turn))];
  },
  // It closes as it climbs and opens as it falls, so that the skirts stream and billow.
  (seconds, turn) => {
    const high = wave(seconds / 2.5);
    return [2 - 0.5 * high, 1.7 + 0.7 * high + 0.3 * tilt(turn)];
  },
  // Neighbours rise and fall against each other, like a carousel's horses.
  (seconds, turn, share) => [2.1, 1.6 + 0.65 * wave(seconds / 1.7 + 3 * share) + 0.3 * tilt(turn)],
  // They weave in and out, as round a maypole.
  (seconds, turn, share) => {
    const out = wave(seconds / 2.5 + 3 * share);
    return [2.1 + 0.55 * out, 1.5 - 0.3 * out + 0.4 * tilt(turn)];
  },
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
      const share = index / this.#dancers.length;
      const turn = this.#firstTurn + share + TURNS_PER_SECOND * seconds;
      const leaps = Math.floor((sinceHop - index * LEAP.stagger) / LEAP.ticks) === 0;
      const place = plus(
        plus(centre, offsetAt(seconds, turn, share)),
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
function offsetAt(seconds: number, turn: number, share: number): Vector {
  const number = Math.floor(seconds / FIGURE_SECONDS);
  const inFigure = (figure: number) => {
    const since = seconds - figure * FIGURE_SECONDS;
    const [radius, height] = (FIGURES[figure % FIGURES.length] as Figure)(since, turn, share);
    return plus([0, height, 0], direction(turn), radius);
  };
  const blend = smoothstep((seconds - number * FIGURE_SECONDS) / BLEND_SECONDS);
  return mix(inFigure(Math.max(0, number - 1)), inFigure(number), blend);
}
