/** Finds the solids that a shape of the editable rope, or one of its poles, would be in. */
import { Box3, Line3, Vector3 } from 'three';
import type { ControlPoint, Vector } from '../../sim/index.js';
import { BOLLARD, TOWER } from './bridge.js';
import { spansOf } from './edit-points.js';
import { HAMMOCK_POST } from './hammock.js';
import { POLE, polesFor } from './poles.js';
import { POST } from './rope-scene.js';

/** The rope's middle line and the poles' axes keep this far from a solid, in metres. */
export const CLEARANCE = 0.07;
/** Points this many metres apart are tested, so that not even a pole's arm fits between two. */
const SPACING = 0.04;

/** The box from the floor up to some points, with `radius` to spare round them. */
function boxUnder(tops: readonly Vector[], radius: number): Box3 {
  const box = new Box3().setFromArray(tops.flat()).expandByScalar(radius + CLEARANCE);
  box.min.y = Number.NEGATIVE_INFINITY;
  return box;
}

const [WIDTH, HEIGHT, DEPTH] = TOWER.size;
const TOWER_CORNERS = [-1, 1].map(
  (side): Vector => [side * (TOWER.x + WIDTH / 2), HEIGHT, (side * DEPTH) / 2],
);
const ARM_CORNERS = [-POST.arm, POST.arm].map(
  (reach): Vector => [POST.x + reach, POST.height, POST.z + reach],
);
/** Planks sag, the hammock swings and the post's arm turns, so each box holds all that they reach. */
const FIXTURES = {
  bridge: boxUnder([...TOWER_CORNERS, ...BOLLARD.tops], BOLLARD.radius),
  hammock: boxUnder(HAMMOCK_POST.tops, HAMMOCK_POST.radius),
  post: boxUnder(ARM_CORNERS, POST.radius),
};

function isNear(points: readonly Vector3[], axis: Line3, radius: number): boolean {
  const nearest = new Vector3();
  return points.some(
    (point) =>
      axis.closestPointToPoint(point, true, nearest).distanceTo(point) < radius + CLEARANCE,
  );
}

/** The names of the solids that a shape meets. */
export function solidsMetBy(shape: readonly ControlPoint[]): string[] {
  const spans = spansOf(shape).map((span) =>
    span.getSpacedPoints(Math.ceil(span.getLength() / SPACING) + 1),
  );
  const rope = spans.flat();
  const poles = polesFor(shape).map(({ end, top: [x, y, z] }) => ({
    upright: new Line3(new Vector3(x, 0, z), new Vector3(x, y, z)),
    arm: new Line3(new Vector3(...end), new Vector3(x, end[1], z)),
  }));
  // Every box reaches the floor, so a pole is in one only if its foot is.
  const all = [...rope, ...poles.map(({ upright }) => upright.start)];
  const fixtures = Object.entries(FIXTURES)
    .filter(([, box]) => all.some((point) => box.containsPoint(point)))
    .map(([name]) => name);
  const own = poles.flatMap(({ upright, arm }, end) => {
    // The span at each end is tied to that end's arm.
    const untied = (end === 0 ? spans.slice(1) : spans.slice(0, -1)).flat();
    const isMet = isNear(rope, upright, POLE.radius) || isNear(untied, arm, POLE.armRadius);
    return isMet ? [`pole ${end}`] : [];
  });
  return [...fixtures, ...own];
}
