import { Box3, Plane, Vector3 } from 'three';
import type { Vector } from '../../sim/index.js';
import {
  dragging,
  type Gesture,
  type PressStart,
  quantizeVector,
} from '../shared/input/gesture-input.js';
import { grabCloth } from '../shared/input/grab-cloth.js';
import type { SilkAction } from './action.js';
import { BALL_RADIUS, type SilkScene } from './silk-scene.js';
import type { SilkView } from './silk-view.js';

/** How far the ball may go, in metres. */
const BALL_REACH = new Box3(new Vector3(-2, 0, -0.8), new Vector3(2, 2.4, 1.6));
/** Over the curtain, the ball's centre aims so many metres beyond it. */
const PUSH = 0.3;
/** Cloth that is this near in front of the ball, in metres, lies on it. */
const DRAPED = 0.12;

const withinReach = (point: Vector3) => quantizeVector(BALL_REACH.clampPoint(point, point));

/** The z at which the ball clears the curtain, however far the wind has blown that. */
function depthInFront({ sheet }: SilkScene): number {
  return Math.max(0.3, ...sheet.particles().filter((_, index) => index % 3 === 2)) + BALL_RADIUS;
}

/** A pointer has no depth, so the ball keeps in front until it is over the curtain, then presses on. */
function dragThroughCurtain(view: SilkView, { at }: PressStart): Gesture<SilkAction> {
  const { cloth, silk } = view;
  const offset = view.toPixels(silk.ball).sub(at);
  let goal: Vector = silk.ball;
  let pressedTo = Number.POSITIVE_INFINITY;
  return {
    move(_, to) {
      const raycaster = view.rayThrough(to.clone().add(offset));
      const [hit] = raycaster.intersectObject(cloth, false);
      if (hit) pressedTo = Math.min(pressedTo, hit.point.z - PUSH);
      const depth = Math.max(Math.min(pressedTo, depthInFront(silk)), BALL_REACH.min.z);
      const plane = new Plane(new Vector3(0, 0, -1), depth);
      const point = raycaster.ray.intersectPlane(plane, new Vector3());
      if (point) goal = withinReach(point);
      return { ball: goal };
    },
    // The curtain hides a ball that is left in it, at once or as it swings back, so that sinks to the floor.
    end() {
      const isInCurtain = Number.isFinite(pressedTo) || view.hidesBallAt(silk.ball);
      return isInCurtain ? { ball: [goal[0], BALL_RADIUS, goal[2]] } : undefined;
    },
  };
}

function dragBall(view: SilkView, press: PressStart): Gesture<SilkAction> {
  if (view.silk.hanging) return dragThroughCurtain(view, press);
  const follow = dragging(press.ray, view.ball.position);
  return { move: (moved) => ({ ball: withinReach(new Vector3(...follow(moved))) }) };
}

/** Starts a gesture on the cloth or the ball, whichever a press hits first. */
export function startSilkGesture(
  view: SilkView,
  press: PressStart,
): Gesture<SilkAction> | undefined {
  const [onCloth] = press.ray.intersectObject(view.cloth, false);
  const [onBall] = press.ray.intersectObject(view.ball, false);
  const slack = view.silk.hanging ? DRAPED : 0;
  if (onBall && !(onCloth && onCloth.distance + slack < onBall.distance))
    return dragBall(view, press);
  return onCloth && grabCloth(view.cloth, onCloth, press.ray);
}
