import { MathUtils, OrthographicCamera, Vector2, Vector3 } from 'three';

/** The least that a view shows, in metres. A very narrow screen gives up width to keep to `maxHeight`. */
interface Framing {
  width: number;
  height: number;
  maxHeight: number;
}

/** The ghost fills over a third of the height of any screen. */
export const CLOSE_FRAMING: Framing = { width: 2.9, height: 3.7, maxHeight: 4.7 };
/** An upright phone shows the washing, the chairs and the doorway from the start, and holds a parade. */
export const YARD_FRAMING: Framing = { width: 4.9, height: 5.8, maxHeight: 10.6 };

const LOOK_HEIGHT = 1.05; // m
/** How much higher the camera looks when zoomed right in, to keep the face in view. */
const FACE_RISE = 0.3; // m
const DISTANCE = 30; // m; only the clipping planes care
const ZOOM = { min: 0.6, max: 3.2, rate: 12 };

/** The camera cuts to a subject that jumps further than this, in metres. */
const CUT_DISTANCE = 2;
const FOLLOW_RATE = 7; // 1/s
/**
 * The subject's velocity is low-pass filtered, so that a flick of the keys does not shake the view.
 */
const VELOCITY_FILTER_RATE = 3; // 1/s
const LEAD = { seconds: 0.11, minSeconds: -0.175 };
/** A skirt streams this far behind its ghost, in metres, at about this speed in m/s. */
const TRAIL = { length: 1.62, speed: 3.2 };

const easingFraction = (rate: number, seconds: number) => 1 - Math.exp(-rate * seconds);

/**
 * An isometric camera that eases after a point on the floor, and a little ahead of it. It never
 * moves: the scene slides by `-focus` instead, so that the GPU's floats stay small however far the
 * ghost travels.
 */
export class FollowCamera extends OrthographicCamera {
  /** The point that the view is centred over. */
  readonly focus = new Vector3();
  /** Keeps the subject still on the screen, with no easing or leading. */
  reducedMotion = false;
  framing = CLOSE_FRAMING;
  readonly #latest = new Vector3();
  readonly #previous = new Vector3();
  readonly #subject = new Vector3();
  readonly #velocity = new Vector3();
  readonly #goal = new Vector3();
  readonly #rightwards = new Vector3();
  #wantedZoom = 1;

  constructor() {
    super(-1, 1, 1, -1, 0, 2 * DISTANCE);
    this.aim(new Vector3(1, 1, 1), 1);
  }

  /** Stands in the direction `from` of its subject. */
  aim(from: Vector3, zoom: number): void {
    this.position.copy(from).setLength(DISTANCE).y += LOOK_HEIGHT;
    this.lookAt(0, LOOK_HEIGHT, 0);
    this.updateMatrixWorld();
    this.#rightwards.set(from.z, 0, -from.x).normalize();
    this.zoom = this.#wantedZoom = zoom;
    this.updateProjectionMatrix();
  }

  /** `size` scales the view. */
  fit(aspect: number, size: number): void {
    const { width, height, maxHeight } = this.framing;
    this.top = (size * MathUtils.clamp(width / aspect, height, maxHeight)) / 2;
    this.bottom = -this.top;
    this.right = this.top * aspect;
    this.left = -this.right;
    this.updateProjectionMatrix();
  }

  /** Whole metres from the focus within which all that is in view lies, as a light above sees it. */
  get reach(): number {
    return Math.ceil(Math.hypot(this.right, 1.5 * this.top) / this.zoom + 0.5);
  }

  zoomBy(factor: number): void {
    this.#wantedZoom = MathUtils.clamp(this.#wantedZoom * factor, ZOOM.min, ZOOM.max);
  }

  resetZoom(): void {
    this.#wantedZoom = 1;
  }

  follow(subject: Vector3, seconds: number): void {
    if (seconds === 0) return;
    if (subject.distanceTo(this.#subject) > CUT_DISTANCE) this.cutTo(subject);
    const eased = (rate: number) => (this.reducedMotion ? 1 : easingFraction(rate, seconds));
    this.zoom = MathUtils.lerp(this.zoom, this.#wantedZoom, eased(ZOOM.rate));
    this.updateProjectionMatrix();

    const measured = this.#goal.subVectors(subject, this.#subject).divideScalar(seconds);
    this.#velocity.lerp(measured, easingFraction(VELOCITY_FILTER_RATE, seconds));
    this.#subject.copy(subject);

    const rate = FOLLOW_RATE * Math.max(1, this.zoom);
    const goal = this.#goal.copy(subject);
    goal.y += this.#rise();
    if (!this.reducedMotion) this.#lead(goal, 1 / rate);
    this.#previous.copy(this.#latest);
    this.focus.copy(this.#latest.lerp(goal, eased(rate)));
  }

  /**
   * Moves `goal` ahead by more than the easing's `lag` in seconds, except sideways where the skirt
   * would not fit.
   */
  #lead(goal: Vector3, lag: number): void {
    const ahead = LEAD.seconds / this.zoom;
    const spareSeconds = (this.right / this.zoom - TRAIL.length) / TRAIL.speed;
    const sideways = MathUtils.clamp(spareSeconds, LEAD.minSeconds / this.zoom, ahead);
    goal.addScaledVector(this.#velocity, lag + ahead);
    goal.addScaledVector(
      this.#rightwards,
      this.#velocity.dot(this.#rightwards) * (sideways - ahead),
    );
  }

  /** Shows a moment `blend` of the way through the last `follow`. */
  blend(blend: number): void {
    this.focus.lerpVectors(this.#latest, this.#previous, 1 - blend);
  }

  /** Fills the view with what is round `point`, until the next `follow`. */
  closeUpOn(point: Vector3): void {
    this.#latest.copy(point).y -= LOOK_HEIGHT;
    this.zoom = ZOOM.max;
    this.updateProjectionMatrix();
  }

  /** Jumps to a point on the floor. */
  cutTo(subject: Vector3): void {
    this.#subject.copy(subject);
    for (const point of [this.focus, this.#latest, this.#previous])
      point.copy(subject).y += this.#rise();
    this.#velocity.set(0, 0, 0);
  }

  #rise(): number {
    return FACE_RISE * MathUtils.smoothstep(this.zoom, 1, ZOOM.max);
  }

  /** Where a point in the world appears, from -1 to 1 with y up. */
  toScreen(point: Vector3): Vector2 {
    const { x, y } = point.clone().sub(this.focus).project(this);
    return new Vector2(x, y);
  }
}
