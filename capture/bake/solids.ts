/** Gathers a world's colliders and those of its Rapier world, and where each is in each frame. */
import { Quaternion, Vector3 } from 'three';
import { CommandError } from '../../scripts/lib/shell.js';
import { poseInWorld, toVector } from '../../web/rapier/algebra.js';
import { poseOf } from '../../web/rapier/motion.js';
import type { RapierWorld } from '../../web/rapier/rapier-types.js';
import { isSolid } from '../../web/rapier/search.js';
import { partsOf } from '../../web/rapier/shapes.js';
import { CG_SHAPE_ROUNDED_BOX } from '../../web/sim/bindings.js';
import { Collider } from '../../web/sim/collider.js';
import type { Engine } from '../../web/sim/engine.js';
import { FLOATS_PER_VERTEX, type Model, type Pose, type Shape } from './model.js';
import { type RoundedBox, roundedBox, shrunk } from './rounded-box.js';

const COLOUR = '#8d909b';
const UP = new Vector3(0, 1, 0);

interface Solid {
  outline: RoundedBox & { kind: number };
  pose: Pose;
}

/** Each solid as it is now, by something that is the same in every tick. */
function solidsIn(engine: Engine): Map<object, Solid> {
  const solids = new Map<object, Solid>();
  for (const collider of engine.colliders.values()) {
    if (!(collider instanceof Collider)) continue;
    const { outline, shownPose } = collider;
    const [position, rotation] = [shownPose.position, shownPose.rotation];
    const pose = { position: new Vector3(...position), rotation: new Quaternion(...rotation) };
    solids.set(outline, { outline, pose });
  }
  // The module has only those of Rapier's that cloth is near.
  (engine.rigidWorld?.world as RapierWorld | undefined)?.forEachCollider((collider) => {
    const [part] = isSolid(collider) ? partsOf(collider, engine.exports) : [];
    if (!part) return;
    const { position, rotation } = poseInWorld(poseOf(collider), part.pose);
    solids.set(collider, {
      outline: { ...part, core: toVector(part.core), taper: 0 },
      pose: {
        position: new Vector3().copy(position),
        rotation: new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w),
      },
    });
  });
  return solids;
}

/**
 * Lifts the vertices that never rise above the floor to it, because some poles reach far below, and
 * viewers would frame all that. Returns whether any of the solid is above the floor.
 */
function trimToFloor(shape: Shape, poses: readonly Pose[], floor: number): boolean {
  const levels = poses.map(({ position, rotation }) => ({
    up: UP.clone().applyQuaternion(rotation.clone().invert()),
    height: position.y - floor,
  }));
  let shows = false;
  for (let at = 0; at < shape.length; at += FLOATS_PER_VERTEX) {
    const point = new Vector3().fromArray(shape, at);
    const heightIn = ({ up, height }: (typeof levels)[number]) => height + up.dot(point);
    const highest = levels.reduce((a, b) => (heightIn(a) < heightIn(b) ? b : a));
    if (heightIn(highest) > 0) shows = true;
    else point.addScaledVector(highest.up, -heightIn(highest)).toArray(shape, at);
  }
  return shows;
}

export class SolidTracks {
  readonly #engine: Engine;
  readonly #tracks: { outline: Solid['outline']; first: number; poses: Pose[] }[] = [];
  /** The poses so far of each solid that was in the last frame. */
  #open = new Map<object, Pose[]>();
  #before: Map<object, Solid>;
  #now: Map<object, Solid>;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#before = this.#now = solidsIn(engine);
  }

  /** Call it after each tick. */
  addTick(): void {
    [this.#before, this.#now] = [this.#now, solidsIn(this.#engine)];
  }

  /** Adds the moment `blend` of the way through the last tick. */
  addFrame(frame: number, blend: number): void {
    const open = new Map<object, Pose[]>();
    for (const [key, { outline, pose }] of this.#now) {
      const { position, rotation } = this.#before.get(key)?.pose ?? pose;
      const poses = this.#open.get(key) ?? [];
      if (poses.length === 0) this.#tracks.push({ outline, first: frame, poses });
      poses.push({
        position: position.clone().lerp(pose.position, blend),
        rotation: rotation.clone().slerp(pose.rotation, blend).normalize(),
      });
      open.set(key, poses);
    }
    this.#open = open;
  }

  /** Each is made smaller by the cloth's `tolerance`, in metres, or it would show through where they touch. */
  models(tolerance: number, unique: (name: string) => string): Model[] {
    const { floor } = this.#engine;
    return this.#tracks.flatMap(({ outline, first, poses }): Model[] => {
      if (outline.kind !== CG_SHAPE_ROUNDED_BOX)
        throw new CommandError('Of solids, only balls, capsules and boxes can be baked.');
      const { shape, indices } = roundedBox(shrunk(outline, tolerance));
      if (floor !== null && !trimToFloor(shape, poses, floor)) return [];
      const morph = { base: shape, targets: [], weights: new Float32Array() };
      const span = { first, count: poses.length };
      return [
        { poses, parts: [{ name: unique('solid'), colour: COLOUR, indices, span, ...morph }] },
      ];
    });
  }
}
