/** The editable rope's shape as the points that a visitor drags, and as the curve that they give. */
import { CubicBezierCurve3, Vector3 } from 'three';
import type { ControlPoint, Vector } from '../../sim/index.js';

/** A control point, or the tip of one of its handles. */
export interface EditPoint {
  index: number;
  part: keyof ControlPoint;
  place: Vector3;
}

export function placeOf(point: ControlPoint, part: keyof ControlPoint): Vector3 {
  const handle: Vector = (part !== 'position' && point[part]) || [0, 0, 0];
  return new Vector3(...point.position).add(new Vector3(...handle));
}

export const partsOf = (point: ControlPoint) => Object.keys(point) as (keyof ControlPoint)[];

export function editPointsOf(shape: readonly ControlPoint[]): EditPoint[] {
  return shape.flatMap((point, index) =>
    partsOf(point).map((part) => ({ index, part, place: placeOf(point, part) })),
  );
}

export function spansOf(shape: readonly ControlPoint[]): CubicBezierCurve3[] {
  return shape.slice(1).map((to, index) => {
    const from = shape[index] as ControlPoint;
    return new CubicBezierCurve3(
      placeOf(from, 'position'),
      placeOf(from, 'handleOut'),
      placeOf(to, 'handleIn'),
      placeOf(to, 'position'),
    );
  });
}
