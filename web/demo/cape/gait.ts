/** The runner's limbs at any speed: its run, blended with its standing pose. */
import { type KeyframeTrack, LinearInterpolant, type Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

/** The speed from which the run has its full weight, and the ground that one stride then covers. */
const RUN = { speed: 3, stride: 2.1 }; // m/s, m

/** Below a run, the stride and the cadence shrink alike. */
const weightAt = (speed: number) => Math.sqrt(Math.min(speed / RUN.speed, 1));

/** Strides a second. */
export const cadenceAt = (speed: number) => speed && speed / (RUN.stride * weightAt(speed));

interface Channel {
  target: Object3D['position' | 'quaternion'];
  running: LinearInterpolant;
  standing: KeyframeTrack['values'];
}

/** It lerps where an `AnimationMixer` would slerp, whose trig differs between JavaScript engines. */
export class Gait {
  readonly #channels: Channel[];
  readonly #seconds: number;

  constructor({ scene, animations: [run, stand] }: GLTF) {
    if (!run || !stand) throw new Error('The runner needs a run and a standing pose.');
    this.#seconds = run.duration;
    this.#channels = run.tracks.map((track, index) => {
      const [bone, property] = track.name.split('.') as [string, 'position' | 'quaternion'];
      return {
        target: (scene.getObjectByName(bone) as Object3D)[property],
        running: new LinearInterpolant(track.times, track.values, track.getValueSize()),
        standing: (stand.tracks[index] as KeyframeTrack).values,
      };
    });
  }

  /** Poses the bones after so many `strides`, at a `speed` in m/s. */
  pose(strides: number, speed: number): void {
    const weight = weightAt(speed);
    for (const { target, running, standing } of this.#channels) {
      const values = running.evaluate((strides % 1) * this.#seconds);
      target.fromArray(
        Array.from(standing, (still, part) => still + weight * ((values[part] ?? 0) - still)),
      );
      if ('isQuaternion' in target) target.normalize();
    }
  }
}
