import { Vector3 } from 'three';
import { dragging, type Gesture, type PressStart } from '../shared/input/gesture-input.js';
import type { RopeAction } from './action.js';
import { editPointsOf } from './edit-points.js';
import type { RopeView } from './rope-view.js';
import { dragEditPoint } from './shape-drag.js';

/** A rope is thin, so a press within this many CSS pixels grabs it. */
const PICK_RADIUS = { mouse: 18, finger: 26 };

function nearestTo<Item extends { place: Vector3 }>(
  view: RopeView,
  { at, isFinger }: PressStart,
  items: Item[],
): Item | undefined {
  const gap = ({ place }: Item) => view.toPixels(place.toArray()).distanceTo(at);
  const radius = isFinger ? PICK_RADIUS.finger : PICK_RADIUS.mouse;
  return items.filter((item) => gap(item) < radius).sort((a, b) => gap(a) - gap(b))[0];
}

/** Starts a gesture on a rope or the hammock or, while editing, on a control point or a handle. */
export function startRopeGesture(
  view: RopeView,
  press: PressStart,
): Gesture<RopeAction> | undefined {
  const { ray } = press;
  const { instance } = view;
  const editPoint = view.editing ? nearestTo(view, press, editPointsOf(instance.shape)) : undefined;
  if (editPoint) {
    const follow = dragging(
      ray,
      editPoint.place,
      new Vector3(ray.ray.direction.x, 0, ray.ray.direction.z).normalize(),
    );
    const nextShape = dragEditPoint(instance.shape, editPoint);
    return {
      move: (moved) => ({ shape: nextShape(instance.shape, new Vector3(...follow(moved))) }),
    };
  }
  const points = instance.bodies.flatMap((each, rope) =>
    Array.from({ length: each.pointCount }, (_, point) => ({
      rope,
      point,
      place: new Vector3(...each.pointAt(point)),
    })),
  );
  const held = nearestTo(view, press, points);
  if (!held) return undefined;
  const { rope, point, place } = held;
  const follow = dragging(ray, place);
  return {
    move: (moved) => ({ rope, grab: [point, ...follow(moved)] }),
    end: () => ({ rope, release: point }),
  };
}
