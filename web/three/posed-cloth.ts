import { Matrix4 } from 'three';
import type { Cloth } from '../sim/index.js';
import { type PoseSource, type WorldOf, worldNow } from './pose-source.js';
import { SceneTracker } from './scene-tracker.js';

const [IDENTITY, scratch] = [new Matrix4(), new Matrix4()];

export interface Posing {
  /** It is left alone until its joint first moves, since a cloth that is posed costs more. */
  waits: boolean;
  /** Each move of its joint is a jump. That is the only way to move a cloth with no pins. */
  alwaysJumps: boolean;
}

/** Poses a cloth by objects of a scene, in each tick and in each frame. */
export class PosedCloth {
  /** Has the next tick be a jump, for the whole character. */
  readonly teleport: () => void;
  readonly #source: PoseSource;
  /** Undoes the first joint as it was when the vertices were written. */
  readonly #undoShown = new Matrix4();

  constructor(cloth: Cloth, source: PoseSource, { waits, alwaysJumps }: Posing) {
    this.#source = source;
    const { joints, objects, read } = source;
    const matrices = new Float64Array(16 * joints);
    const poseIn = (worldOf: WorldOf) => {
      for (let joint = 0; joint < joints; joint++) {
        matrices.set(read(joint, worldOf, scratch).elements, 16 * joint);
      }
      return matrices;
    };
    let isWaiting = waits;
    /** The last joint in the last tick. */
    const posed = new Matrix4();
    const { stop, teleport } = SceneTracker.follow(cloth.engine, {
      objects,
      isCloth: true,
      beforeTick(worldOf, jumps) {
        const pose = poseIn(worldOf);
        const moves = !posed.equals(scratch);
        posed.copy(scratch);
        isWaiting &&= !moves;
        if (isWaiting) return;
        cloth.pose(pose);
        if (jumps || (moves && alwaysJumps)) cloth.teleport();
      },
      beforeFrame: (worldOf) => {
        if (isWaiting) return void this.#undoShown.identity();
        if (alwaysJumps) matrices.set(posed.elements);
        cloth.show(alwaysJumps ? matrices : poseIn(worldOf));
        this.#undoShown.fromArray(matrices).invert();
      },
    });
    const returnTo = (wasWaiting: boolean, pose: Matrix4) => () => {
      isWaiting = wasWaiting;
      posed.copy(pose);
    };
    const removeListener = cloth.engine.listeners.add({
      reset: returnTo(waits, IDENTITY),
      save: () => returnTo(isWaiting, posed.clone()),
    });
    cloth.onDetach(() => {
      stop();
      removeListener();
    });
    this.teleport = () => (isWaiting ? cloth.teleport() : teleport());
  }

  /** How the first joint has moved since the vertices were written. */
  findMoveSinceShown(into: Matrix4): Matrix4 {
    return this.#source.read(0, worldNow, into).multiply(this.#undoShown);
  }
}
