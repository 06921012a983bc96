import { Matrix4, type Object3D, Vector3 } from 'three';
import { CG_TELEPORT_DISTANCE, CG_TELEPORT_TURN } from '../sim/bindings.js';
import { Transform } from './transform.js';

/** The cosine of half the turn that is a jump. It is rounded, because `cos` differs between engines. */
const JUMP_COSINE = Math.round(1e6 * Math.cos((CG_TELEPORT_TURN * Math.PI) / 360)) / 1e6;

const [move, linear] = [new Vector3(), new Matrix4()];

/** A scale that changes by more than this factor in a tick, or that changes its sign, is a jump. */
const JUMP_SCALE = 1.25;

function isResized(from: Vector3, to: Vector3): boolean {
  if (from.equals(to)) return false;
  move.copy(to).divide(from);
  return (
    Math.max(move.x, move.y, move.z) > JUMP_SCALE ||
    Math.min(move.x, move.y, move.z) < 1 / JUMP_SCALE
  );
}

/** What an object hangs from. One that keeps its own world matrix hangs from nothing. */
export function parentOf(object: Object3D): Object3D | null {
  return object.matrixWorldAutoUpdate ? object.parent : null;
}

/**
 * One object of a scene, as ticks see it. Its own transform is interpolated, and not its world
 * matrix, so that a limb swings about its joint.
 */
export class TrackedObject {
  readonly object: Object3D;
  parent: TrackedObject | undefined;
  /** Whether a cloth goes with it as a whole, which makes an instant turn a jump. */
  carriesCloth = false;
  /** Whether it gets to this tick by a jump, its own or an ancestor's. */
  jumps = false;
  /** Has the next tick make a jump, however short. */
  mustJump = false;
  readonly worldAtTick = new Matrix4();
  /** It is `worldAtTick` itself if the frame ends with the tick. */
  worldInFrame = this.worldAtTick;
  readonly #worldBetweenTicks = new Matrix4();
  /** The three moments below mostly agree, so they share these rather than copy them. */
  readonly #transforms = [new Transform(), new Transform(), new Transform()] as const;
  #lastFrame = this.#transforms[0];
  #thisFrame = this.#lastFrame;
  #atTick = this.#lastFrame;
  /** How far it has moved within its parent since the last tick, in the world's metres. */
  #distance = 0;
  /** The cosine of half its turn since then. */
  #turnCosine = 1;

  constructor(object: Object3D) {
    this.object = object;
  }

  /** Reads the object. Returns whether it has changed since it was last read. */
  sample(): boolean {
    const { object } = this;
    if (!object.matrixWorldAutoUpdate) object.updateWorldMatrix(false, false);
    else if (object.matrixAutoUpdate) object.updateMatrix();
    const matrix = object.matrixWorldAutoUpdate ? object.matrix : object.matrixWorld;
    if (matrix.equals(this.#thisFrame.matrix)) return false;
    this.#thisFrame = this.#otherThan(this.#lastFrame, this.#atTick).set(matrix);
    return true;
  }

  /** Forgets where it was, for when that was measured from another parent. */
  restart(): void {
    this.sample();
    this.skipInterpolation();
    this.#atTick = this.#thisFrame;
    this.#atTick.toWorld(this.parent?.worldAtTick, this.worldAtTick);
  }

  /** Has this frame's ticks take it as it stands. */
  skipInterpolation(): void {
    this.#lastFrame = this.#thisFrame;
  }

  /** About how far its own change since the last tick moves what it carries, in metres. */
  get change(): number {
    this.#measureChange();
    return this.#distance + 2 * Math.sqrt(Math.max(0, 1 - this.#turnCosine * this.#turnCosine));
  }

  /** The tick ends at this `fraction` of the frame. Its parent must have begun it. */
  beginTick(fraction: number): void {
    this.#measureChange();
    this.jumps =
      this.mustJump ||
      this.parent?.jumps === true ||
      this.#distance > CG_TELEPORT_DISTANCE ||
      isResized(this.#atTick.scale, this.#thisFrame.scale) ||
      (this.carriesCloth && this.#turnCosine < JUMP_COSINE);
    this.mustJump = false;
    if (this.jumps) this.skipInterpolation();
    const from = this.#lastFrame;
    const to = this.#thisFrame;
    const isThere = fraction === 1 || from.matrix.equals(to.matrix);
    this.#atTick = isThere ? to : this.#otherThan(from, to).mix(from, to, fraction);
    this.#atTick.toWorld(this.parent?.worldAtTick, this.worldAtTick);
  }

  /** Its parent must have ended the frame. */
  endFrame(): void {
    this.skipInterpolation();
    const { parent } = this;
    const endsWithTick =
      this.#thisFrame === this.#atTick && parent?.worldInFrame === parent?.worldAtTick;
    this.worldInFrame = endsWithTick
      ? this.worldAtTick
      : this.#thisFrame.toWorld(parent?.worldInFrame, this.#worldBetweenTicks);
  }

  /** For a snapshot. Returns what puts the present state back. */
  save(): () => void {
    const lastFrame = new Transform().copy(this.#lastFrame);
    const atTick = new Transform().copy(this.#atTick);
    const { mustJump } = this;
    return () => {
      this.#lastFrame = this.#otherThan(this.#thisFrame).copy(lastFrame);
      this.#atTick = this.#otherThan(this.#thisFrame, this.#lastFrame).copy(atTick);
      this.mustJump = mustJump;
    };
  }

  #otherThan(one: Transform, another?: Transform): Transform {
    const transforms = this.#transforms;
    if (transforms[0] !== one && transforms[0] !== another) return transforms[0];
    return transforms[1] !== one && transforms[1] !== another ? transforms[1] : transforms[2];
  }

  /** The results are fields, because a fraction that is returned may be garbage. */
  #measureChange(): void {
    const now = this.#thisFrame;
    const before = this.#atTick;
    move.subVectors(now.position, before.position);
    if (this.parent) move.applyMatrix4(linear.copy(this.parent.worldAtTick).setPosition(0, 0, 0));
    this.#distance = Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
    const { x, y, z, w } = now.rotation;
    const { rotation } = before;
    this.#turnCosine = Math.abs(x * rotation.x + y * rotation.y + z * rotation.z + w * rotation.w);
  }
}
