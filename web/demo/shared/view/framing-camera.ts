import { MathUtils, Matrix4, PerspectiveCamera, Quaternion, type Vector2, Vector3 } from 'three';
import type { Vector } from '../../../sim/index.js';
import type { Margins } from '../page/view.js';

/** What must be in view, and from where. */
export interface Framing {
  points: readonly Vector[];
  /** The direction from the scene to the camera. */
  from: Vector;
}

const FIELD_OF_VIEW = 28; // degrees, across the canvas's shorter side
/** The points keep this fraction of the space between them and its edges. */
const PADDING = 0.05;
/** However much the margins ask for, this fraction of the width and of the height is the scene's. */
const MIN_CLEAR = 0.45;
/** In 1/s. It closes in slowly, so that it does not breathe with every gust. */
const RATE = { moving: 5, closingIn: 0.4 };
const UP = new Vector3(0, 1, 0);

/** The eight corners of a box. */
export function cornersOf(min: Vector, max: Vector): Vector[] {
  return [min, max].flatMap(([x]) =>
    [min, max].flatMap(([, y]) => [min, max].map(([, , z]): Vector => [x, y, z])),
  );
}

/** A perspective camera that stands as near as it can with a framing's points all in view. */
export class FramingCamera extends PerspectiveCamera {
  /** The tangents of the angles between which the points must lie, rightwards and upwards. */
  readonly #slopes = { x: { min: -1, max: 1 }, y: { min: -1, max: 1 } };
  /** Whether it is on its way to a framing from another direction. */
  #isTurning = false;

  constructor() {
    super(FIELD_OF_VIEW, 1, 0.3, 200);
  }

  /** Sets the lens for a canvas of `size` CSS pixels, and keeps the points out of its margins. */
  fit(size: Vector2, { top, bottom, left, right }: Margins): void {
    const focalLength =
      Math.min(size.x, size.y) / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const slopesFor = (length: number, before: number, after: number) => {
      const middle = (before - after) / 2;
      const half = ((1 - PADDING) * Math.max(length - before - after, MIN_CLEAR * length)) / 2;
      return { min: (middle - half) / focalLength, max: (middle + half) / focalLength };
    };
    this.#slopes.x = slopesFor(size.x, left, right);
    this.#slopes.y = slopesFor(size.y, bottom, top);
    this.fov = 2 * MathUtils.radToDeg(Math.atan(size.y / 2 / focalLength));
    this.aspect = size.x / size.y;
    this.updateProjectionMatrix();
  }

  cutTo(framing: Framing): void {
    this.#moveTowards(this.#poseFor(framing), 1);
    this.#isTurning = false;
  }

  easeTo(framing: Framing, seconds: number): void {
    const pose = this.#poseFor(framing);
    const way = pose.position.clone().sub(this.position);
    this.#isTurning = this.quaternion.angleTo(pose.rotation) > (this.#isTurning ? 0.002 : 0.02);
    const isClosingIn = !this.#isTurning && way.dot(new Vector3(...framing.from)) < 0;
    const rate = isClosingIn ? RATE.closingIn : RATE.moving;
    this.#moveTowards(pose, 1 - Math.exp(-rate * seconds));
  }

  #moveTowards({ position, rotation }: { position: Vector3; rotation: Quaternion }, part: number) {
    this.position.lerp(position, part);
    this.quaternion.slerp(rotation, part);
    this.updateMatrixWorld();
  }

  /**
   * In the camera's axes, a point is in view from `c` if (x - c.x) / (c.z - z) is between the slopes, and
   * likewise in y. So each point bounds `c.x` from both sides, and the nearest `c.z` is where the bounds meet.
   */
  #poseFor({ points, from }: Framing) {
    const axes = new Matrix4().lookAt(new Vector3(...from), new Vector3(), UP);
    const rotation = new Quaternion().setFromRotationMatrix(axes);
    const inverse = rotation.clone().invert();
    const local = points.map((point) => new Vector3(...point).applyQuaternion(inverse));
    const bounds = (['x', 'y'] as const).map((axis) => {
      const { min, max } = this.#slopes[axis];
      const high = Math.max(...local.map((point) => point[axis] + max * point.z));
      const low = Math.min(...local.map((point) => point[axis] + min * point.z));
      return {
        depth: (high - low) / (max - min),
        middle: (high + low) / 2,
        slope: (min + max) / 2,
      };
    });
    const z = Math.max(...bounds.map(({ depth }) => depth));
    const [x, y] = bounds.map(({ middle, slope }) => middle - slope * z);
    const position = new Vector3(x, y, z);
    return { position: position.applyQuaternion(rotation), rotation };
  }
}
