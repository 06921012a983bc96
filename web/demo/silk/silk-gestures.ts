import { type Raycaster, Vector3 } from 'three';
import { dragging, type Gesture } from '../studio/gestures.js';
import { CLOTH } from './silk.js';
import type { SilkView } from './silk-view.js';

/** The ball moves in an upright plane that runs through the curtain, and still faces the camera. */
const BALL_PLANE = new Vector3(0.9, 0, 0.44).normalize();

/** What a press takes hold of: the cloth or the ball, whichever is nearer. */
export function takeSilk({ cloth, ball, silk }: SilkView, ray: Raycaster): Gesture | undefined {
  const [hit] = ray.intersectObjects([cloth, ball], false);
  if (!hit?.face) return undefined;
  if (hit.object === ball) {
    const follow = dragging(ray, ball.position, silk.drop ? undefined : BALL_PLANE);
    return { move: (moved) => ({ ball: follow(moved) }) };
  }
  // At a torn edge, some of a triangle's corners are no particles.
  const { a, b, c } = hit.face;
  const corners = [a, b, c].filter((vertex) => vertex < CLOTH.columns * CLOTH.rows);
  const placeOf = (vertex: number) =>
    cloth.localToWorld(cloth.getVertexPosition(vertex, new Vector3()));
  const gap = (vertex: number) => placeOf(vertex).distanceTo(hit.point);
  const particle = corners.reduce((best, vertex) => (gap(vertex) < gap(best) ? vertex : best));
  const follow = dragging(ray, placeOf(particle));
  return { move: (moved) => ({ grab: [particle, ...follow(moved)] }), end: { release: particle } };
}
