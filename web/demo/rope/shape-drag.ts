/** Drags a point of the editable rope's shape as far as the floor and the solids allow. */
import type { Vector3 } from 'three';
import type { ControlPoint } from '../../sim/index.js';
import { quantizeVector } from '../shared/input/gesture-input.js';
import { CLEARANCE, solidsMetBy } from './clearance.js';
import { type EditPoint, partsOf, placeOf } from './edit-points.js';

type Shape = readonly ControlPoint[];

/** No coordinate of a dragged point is larger than this, in metres. */
const REACH = 9;
/** These bring a point that is stopped to within a thousandth of its move from the solid. */
const BISECTIONS = 10;

/** A Bézier curve stays within its control points, so it is above the floor if the handles' tips are. */
function moved(point: ControlPoint, part: keyof ControlPoint, to: Vector3): ControlPoint {
  const position = part === 'position' ? to : placeOf(point, 'position');
  const shift = position.clone().sub(placeOf(point, 'position'));
  const handles = partsOf(point)
    .filter((each) => each !== 'position')
    .map((handle) => {
      const tip = handle === part ? to.clone() : placeOf(point, handle).add(shift);
      return [handle, quantizeVector(tip.setY(Math.max(tip.y, CLEARANCE)).sub(position))];
    });
  return { position: quantizeVector(position), ...Object.fromEntries(handles) };
}

/**
 * Returns a function that gives the next shape from the present one, for each place that the point
 * is dragged to. Handles that the floor has flattened recover as their point is lifted again.
 */
export function dragEditPoint(
  first: Shape,
  { index, part }: EditPoint,
): (shape: Shape, to: Vector3) => Shape {
  const asGrabbed = first[index] as ControlPoint;
  return (shape, to) => {
    // A stored shape may be in a solid already, and has to be free to leave it.
    const met = solidsMetBy(shape);
    let reached = { shape, place: placeOf(shape[index] as ControlPoint, part) };
    const tryPlace = (place: Vector3) => {
      const next = shape.map((point, each) =>
        each === index ? moved(asGrabbed, part, place) : point,
      );
      const isAllowed = solidsMetBy(next).every((solid) => met.includes(solid));
      if (isAllowed) reached = { shape: next, place };
      return isAllowed;
    };
    const approach = (goal: Vector3) => {
      if (tryPlace(goal)) return;
      let blocked = goal;
      for (let step = 0; step < BISECTIONS; step++) {
        const middle = reached.place.clone().lerp(blocked, 0.5);
        if (!tryPlace(middle)) blocked = middle;
      }
    };

    const goal = to.clone().clampScalar(-REACH, REACH);
    goal.y = Math.max(goal.y, CLEARANCE);
    if (tryPlace(goal)) return reached.shape;
    // Going up or down first, and then along, lets the point slide on what stops it.
    approach(reached.place.clone().setY(goal.y));
    approach(goal.clone().setY(reached.place.y));
    return reached.shape;
  };
}
