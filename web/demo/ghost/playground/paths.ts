/** Shortest paths among upright boxes, by A* over the visibility graph of their corners. */
import type { Vector } from '../../../sim/index.js';
import { levelGap } from './geometry.js';

/** An upright box that stands on the floor: its middle, its half sizes and its height, in metres. */
export interface Obstacle {
  x: number;
  z: number;
  halfX: number;
  halfZ: number;
  top: number;
}

/** Corners are rounded this much wider than the clearance, in metres, so that the next comes into sight early. */
const CORNER_ROOM = 0.2;
const TOLERANCE = 1e-3; // m

/** The level distance along the axis on which a point is furthest outside. It is negative inside. */
export const distanceTo = ({ x, z, halfX, halfZ }: Obstacle, point: Vector): number =>
  Math.max(Math.abs(point[0] - x) - halfX, Math.abs(point[2] - z) - halfZ);

/**
 * A line whose end is within the clearance may come as near as that end is, so that there is always
 * a way out. An obstacle with an end inside it does not count.
 */
function blocks(obstacle: Obstacle, from: Vector, to: Vector, clearance: number): boolean {
  const nearest = Math.min(distanceTo(obstacle, from), distanceTo(obstacle, to));
  if (nearest < 0) return false;
  const margin = Math.min(clearance, nearest) - TOLERANCE;
  const [halfX, halfZ] = [obstacle.halfX + margin, obstacle.halfZ + margin];
  // The separating axes of a box and a line are the box's two, and the line's normal.
  const [x, z] = [(from[0] + to[0]) / 2 - obstacle.x, (from[2] + to[2]) / 2 - obstacle.z];
  const [dx, dz] = [(to[0] - from[0]) / 2, (to[2] - from[2]) / 2];
  return (
    Math.abs(x) < halfX + Math.abs(dx) &&
    Math.abs(z) < halfZ + Math.abs(dz) &&
    Math.abs(x * dz - z * dx) < halfX * Math.abs(dz) + halfZ * Math.abs(dx)
  );
}

export const isInSight = (
  from: Vector,
  to: Vector,
  obstacles: readonly Obstacle[],
  clearance: number,
): boolean => !obstacles.some((obstacle) => blocks(obstacle, from, to, clearance));

export const isOpen = (point: Vector, obstacles: readonly Obstacle[], clearance: number): boolean =>
  obstacles.every((obstacle) => distanceTo(obstacle, point) >= clearance);

function cornersOf({ x, z, halfX, halfZ }: Obstacle, margin: number): Vector[] {
  return [-1, 1].flatMap((sideX) =>
    [-1, 1].map((sideZ): Vector => [x + sideX * (halfX + margin), 0, z + sideZ * (halfZ + margin)]),
  );
}

interface Node {
  point: Vector;
  /** The shortest known path from the start, and a straight line on to the goal, in metres. */
  cost: number;
  remaining: number;
  previous?: Node;
}

/** The corners to go by, in order, to keep `clearance` metres from all obstacles. With no way, there are none. */
export function findPath(
  from: Vector,
  to: Vector,
  obstacles: readonly Obstacle[],
  clearance: number,
): Vector[] {
  const nodeAt = (point: Vector): Node => ({
    point,
    cost: Number.POSITIVE_INFINITY,
    remaining: levelGap(point, to),
  });
  const goal = nodeAt(to);
  const corners = obstacles
    .flatMap((obstacle) => cornersOf(obstacle, clearance + CORNER_ROOM))
    .filter((corner) => isOpen(corner, obstacles, clearance));
  const open = new Set([goal, ...corners.map(nodeAt)]);
  let current: Node = { ...nodeAt(from), cost: 0 };
  while (current !== goal) {
    let best = goal;
    for (const node of open) {
      const cost = current.cost + levelGap(current.point, node.point);
      if (cost < node.cost && isInSight(current.point, node.point, obstacles, clearance))
        Object.assign(node, { cost, previous: current });
      if (node.cost + node.remaining < best.cost + best.remaining) best = node;
    }
    open.delete(best);
    current = best;
  }
  const path: Vector[] = [];
  for (let node = goal.previous; node?.previous; node = node.previous) path.unshift(node.point);
  return path;
}
