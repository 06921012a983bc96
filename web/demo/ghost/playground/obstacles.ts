/** The yard as a path-finder sees it. */
import type { Prop } from '../props.js';
import { SOLIDS } from './layout.js';
import type { Obstacle } from './paths.js';
import type { Sleeper } from './sleeper.js';

/** A ghost passes under what starts higher than this, in metres. */
const HEADROOM = 2;
/** A skirt swings this far beyond a ghost's body, in metres, and a sleeper stirs in the breeze. */
const SKIRT_ROOM = 0.35;

function halfSizeOf(prop: Prop): number[] {
  if (prop.shape === 'box') return (prop.size ?? [1, 1, 1]).map((side) => side / 2);
  const { radius = 0 } = prop;
  if (prop.shape === 'sphere') return [radius, radius, radius];
  return (prop.axis ?? [0, 1, 0]).map((part) => radius + (Math.abs(part) * (prop.length ?? 0)) / 2);
}

/** The box round some points, grown by `margin`, or none if none of them is within a ghost's reach. */
function around(coordinates: readonly number[] | Float64Array, margin = 0): Obstacle[] {
  const rangeOf = (axis: number) => {
    const values = coordinates.filter((_, index) => index % 3 === axis);
    return [Math.min(...values), Math.max(...values)] as const;
  };
  const [[left, right], [bottom, top], [back, front]] = [rangeOf(0), rangeOf(1), rangeOf(2)];
  if (bottom > HEADROOM) return [];
  const [halfX, halfZ] = [(right - left) / 2 + margin, (front - back) / 2 + margin];
  return [{ x: (left + right) / 2, z: (back + front) / 2, halfX, halfZ, top }];
}

function aroundProps(props: readonly Prop[]): Obstacle[] {
  const corner = (prop: Prop, side: number) =>
    halfSizeOf(prop).map((half, axis) => (prop.position?.[axis] ?? 0) + side * half);
  return around(props.flatMap((prop) => [...corner(prop, -1), ...corner(prop, 1)]));
}

const { doorway, washingPoles, buntingPoles, stairs, mast, chairs, ...others } = SOLIDS;
const chairSides = [chairs.slice(0, chairs.length / 2), chairs.slice(chairs.length / 2)];

/** A ghost may go between the parts of some props, or up them, so each of those parts counts alone. */
const PROPS: readonly Obstacle[] = [
  ...[doorway, washingPoles, buntingPoles, stairs, mast].flat().map((part) => [part]),
  ...chairSides,
  ...Object.values(others),
].flatMap(aroundProps);

/** The props, and the places where a passing ghost would free a sleeper. */
export class Obstacles {
  readonly #sleepers: Map<Sleeper, Obstacle[]>;

  constructor(sleepers: readonly Sleeper[]) {
    const zonesOf = ({ cloth, trigger }: Sleeper) =>
      [cloth.particles(), trigger.flat()].flatMap((points) => around(points, SKIRT_ROOM));
    this.#sleepers = new Map(sleepers.map((sleeper) => [sleeper, zonesOf(sleeper)]));
  }

  /** Those that stand higher than so many metres. */
  above(height: number): Obstacle[] {
    const zones = [...this.#sleepers].flatMap(([{ isFree }, zone]) => (isFree ? [] : zone));
    return [...PROPS, ...zones].filter(({ top }) => top > height);
  }
}
