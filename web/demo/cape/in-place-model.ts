import { type AnimationClip, AnimationMixer, Box3, Group, type Object3D, Vector3 } from 'three';
import { type ClipExtent, measureClip } from './clip-extent.js';

/** The length of a model's longest side, in metres. */
const MODEL_SIZE = 1.8;

/** Scales a model, stands it on the origin, and plays its animations there without their root motion. */
export class InPlaceModel extends Group {
  /** All that it sweeps through, in its parent's space. */
  readonly bounds = new Box3();
  /** What it would travel at with its root motion, in its parent's space, in m/s. */
  readonly velocity = new Vector3();
  readonly #scene: Object3D;
  readonly #mixer: AnimationMixer;
  readonly #start = new Vector3();
  #clip: AnimationClip | undefined;

  /** The model is measured in `clip`, because some are saved in other units than they move in. */
  constructor(scene: Object3D, clip: AnimationClip | undefined) {
    super();
    this.add(scene);
    this.#scene = scene;
    this.#mixer = new AnimationMixer(scene);
    const extent = this.#measure(clip);
    this.#seek(0);
    this.updateMatrixWorld(true);
    const box = new Box3().setFromObject(scene, true);
    const scale = MODEL_SIZE / Math.max(...box.getSize(new Vector3()));
    if (!(scale > 0 && Number.isFinite(scale))) throw new Error('Its size cannot be measured.');
    this.scale.setScalar(scale);
    this.#start.y = -scale * Math.min(box.min.y, extent.bounds.min.y);
    this.#centre(extent);
  }

  get clip(): AnimationClip | undefined {
    return this.#clip;
  }

  /** With no clip, the model stands as it was saved. */
  play(clip: AnimationClip | undefined): void {
    this.#centre(this.#measure(clip));
  }

  pose(seconds: number): void {
    const time = this.#clip?.duration ? seconds % this.#clip.duration : 0;
    this.#seek(time);
    this.position.copy(this.#start).addScaledVector(this.velocity, -time);
  }

  /** Unlike `setTime`, this does not wrap the end of the clip round to its start. */
  #seek(time: number): void {
    if (this.#clip) this.#mixer.clipAction(this.#clip).play().time = time;
    this.#mixer.update(0);
  }

  #measure(clip: AnimationClip | undefined): ClipExtent {
    this.#mixer.stopAllAction();
    this.#clip = clip;
    return measureClip(this.#scene, (fraction) => this.#seek(fraction * (clip?.duration ?? 0)));
  }

  #centre({ bounds, travel }: ClipExtent): void {
    const scale = this.scale.x;
    this.velocity.copy(travel).multiplyScalar(scale / (this.#clip?.duration || 1));
    bounds.getCenter(this.position).multiplyScalar(-scale).setY(this.#start.y);
    this.#start.copy(this.position);
    this.updateMatrix();
    this.bounds.copy(bounds).applyMatrix4(this.matrix);
    this.pose(0);
  }
}
