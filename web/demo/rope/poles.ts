/** The two poles that hold the editable rope, each by a short arm that keeps it clear of the pole. */
import type { Collider, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import type { ControlPoint, Vector } from '../../sim/index.js';
import { addArm, type RigidContext } from './rigid-context.js';

export const POLE = { radius: 0.05, arm: 0.2, armRadius: 0.025, above: 0.08 }; // m
/** A collider keeps its size, so each is long enough for any height, with the rest under the floor. */
const COLLIDER_LENGTH = 24;

/** For each end of a shape: that end, and the top of its pole, which stands further out. */
export function polesFor(shape: readonly ControlPoint[]): { end: Vector; top: Vector }[] {
  const ends = [shape[0], shape.at(-1)].map((point): Vector => point?.position ?? [0, 0, 0]);
  return ends.map((end, index) => {
    const [x, y, z] = end;
    const [otherX, , otherZ] = ends[1 - index] as Vector;
    const gap = Math.sqrt((x - otherX) * (x - otherX) + (z - otherZ) * (z - otherZ));
    const [outX, outZ] = gap > 0 ? [(x - otherX) / gap, (z - otherZ) / gap] : [2 * index - 1, 0];
    return { end, top: [x + POLE.arm * outX, y + POLE.above, z + POLE.arm * outZ] };
  });
}

/** Where a pole's body is: at its end of the rope, with the pole along its +x. */
function poseFor({ end: [x, y, z], top }: { end: Vector; top: Vector }) {
  const [cosine, sine] = [(top[0] - x) / POLE.arm, (z - top[2]) / POLE.arm];
  // The half angle comes from square roots, which every JavaScript engine rounds alike.
  const half = (sign: number) => Math.sqrt(Math.max(0, 1 + sign * cosine) / 2);
  return {
    position: { x, y, z },
    rotation: { x: 0, y: sine < 0 ? -half(-1) : half(-1), z: 0, w: half(1) },
  };
}

export class Poles {
  /** What the rope's ends are on. */
  readonly arms: Collider[] = [];
  readonly #bodies: RigidBody[];

  constructor(rigid: RigidContext, shape: readonly ControlPoint[]) {
    const { api, world } = rigid;
    this.#bodies = polesFor(shape).map((pole) => {
      const { position, rotation } = poseFor(pole);
      const kinematic = api.RigidBodyDesc.kinematicPositionBased();
      const body = world.createRigidBody(
        kinematic.setTranslation(position.x, position.y, position.z).setRotation(rotation),
      );
      const upright = api.ColliderDesc.capsule(COLLIDER_LENGTH / 2, POLE.radius);
      world.createCollider(
        upright.setTranslation(POLE.arm, POLE.above - COLLIDER_LENGTH / 2, 0),
        body,
      );
      this.arms.push(addArm(rigid, body, POLE.arm, POLE.armRadius));
      return body;
    });
  }

  moveTo(shape: readonly ControlPoint[]): void {
    for (const [index, pole] of polesFor(shape).entries()) {
      const { position, rotation } = poseFor(pole);
      this.#bodies[index]?.setNextKinematicTranslation(position);
      this.#bodies[index]?.setNextKinematicRotation(rotation);
    }
  }
}
