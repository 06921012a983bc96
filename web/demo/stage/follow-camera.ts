import { OrthographicCamera, Vector2, Vector3 } from 'three';

/** Metres in view, at least. The ghost then fills over a third of the height of any screen. */
const LEAST_VIEW = { width: 2.9, height: 3.7 };
const MOST_VIEW_HEIGHT = 4.7;
const LOOK_HEIGHT = 1.05; // m
const DISTANCE = 30; // m; only the clipping planes care
const FOLLOW_RATE = 7; // 1/s
/** The furthest that the subject may get ahead, as a share of the view's width. */
const LEASH = 0.08;

/** How much the isometric view shortens the floor's depth: the sine of its elevation. */
const FORESHORTENING = 1 / Math.sqrt(3);

/**
 * An isometric camera that eases after a point on the floor. It never moves: the scene slides by
 * `-focus` instead, so that the GPU's floats stay small however far the ghost travels.
 */
export class FollowCamera extends OrthographicCamera {
  /** The point of the floor that the view is centred over. */
  readonly focus = new Vector3();
  readonly #latest = new Vector3();
  readonly #previous = new Vector3();
  readonly #behind = new Vector3();

  constructor() {
    super(-1, 1, 1, -1, 0, 2 * DISTANCE);
    this.position.set(1, 1, 1).setLength(DISTANCE).y += LOOK_HEIGHT;
    this.lookAt(0, LOOK_HEIGHT, 0);
    this.updateMatrixWorld();
  }

  fit(aspect: number): void {
    const wanted = Math.max(LEAST_VIEW.height, LEAST_VIEW.width / aspect);
    this.top = Math.min(wanted, MOST_VIEW_HEIGHT) / 2;
    this.bottom = -this.top;
    this.right = this.top * aspect;
    this.left = -this.right;
    this.updateProjectionMatrix();
  }

  follow(subject: Vector3, seconds: number): void {
    const leash = 2 * LEASH * this.right;
    this.#previous.copy(this.#latest);
    this.#behind.subVectors(this.#latest, subject).multiplyScalar(Math.exp(-FOLLOW_RATE * seconds));
    // The camera catches up harder as the leash runs out, so it never stops with a jolt.
    const strain = this.#behind.length() / leash;
    this.#behind.divideScalar(1 + strain * strain * FOLLOW_RATE * seconds);
    this.focus.copy(this.#latest.addVectors(subject, this.#behind));
  }

  /** Shows a moment `blend` of the way through the last `follow`. */
  blend(blend: number): void {
    this.focus.lerpVectors(this.#latest, this.#previous, 1 - blend);
  }

  /** Puts `point`, which may be off the floor, in the middle of the view at once. */
  centreOn(point: Vector3): void {
    this.cutTo(point.clone().setY(point.y - LOOK_HEIGHT));
  }

  /** Jumps to a point on the floor. */
  cutTo(subject: Vector3): void {
    for (const point of [this.focus, this.#latest, this.#previous]) point.copy(subject);
  }

  /** Where a point in the world appears, from -1 to 1 with y up. */
  toScreen(point: Vector3): Vector2 {
    const { x, y } = point.clone().sub(this.focus).project(this);
    return new Vector2(x, y);
  }
}

/** The floor's x and z for a step `right` and `up` the screen, of the same length. */
export function screenToFloor(right: number, up: number): [x: number, z: number] {
  return [(right - up) * Math.SQRT1_2, (-right - up) * Math.SQRT1_2];
}

/** Like `screenToFloor`, but travel along the result appears to go exactly that way. */
export function aimAlongScreen(right: number, up: number): [x: number, z: number] {
  const depth = up / FORESHORTENING;
  const scale = Math.hypot(right, up) / (Math.hypot(right, depth) || 1);
  return screenToFloor(right * scale, depth * scale);
}
