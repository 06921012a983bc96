/** Jolt's copies of our scenes, with the same particles, triangles, solids and friction. */
import { Matrix4, Vector3 } from 'three';
import { TICK_SECONDS } from '../../../web/sim/engine.js';
import type { Drape } from '../scenes/drapes.js';
import type { Outfits } from '../scenes/outfit.js';
import { deformed } from '../scenes/pattern.js';
import type { Scene } from '../scenes/scene.js';
import { addJoltCloth, type JoltFabric } from './jolt-cloth.js';
import { JoltWorld } from './jolt-world.js';

/** These are our defaults. Both engines take the geometric mean of two frictions. */
const FRICTION = { cloth: 0.5, solid: 0.3, fitted: 0.1 };
/** A garment whose first pin is further from its bone than this, in metres, has come off. */
const MAX_PIN_GAP = 1;

/** Disposes of `ours`. A scene with a solid has a floor too. */
export async function joltDrape(ours: Drape, fabric: JoltFabric): Promise<Scene> {
  const world = await JoltWorld.create();
  const Jolt = world.api;
  const { pattern, solids } = ours;
  ours.dispose?.();
  const shapes = solids?.().map((solid) => world.meshShape(solid)) ?? [];
  if (solids) shapes.push(new Jolt.PlaneShape(new Jolt.Plane(new Jolt.Vec3(0, 1, 0), 0)));
  for (const shape of shapes) world.addSolid(shape, [0, 0, 0]).SetFriction(FRICTION.solid);
  const { body, particles } = addJoltCloth(world, pattern, fabric);
  body.SetFriction(FRICTION.cloth);
  world.system.GetPhysicsSystem().OptimizeBroadPhase();
  return {
    cloths: () => [deformed(pattern, particles())],
    solids,
    step: () => world.step(),
    dispose: () => world.dispose(),
  };
}

/** `guide` loses its cloth, and runs beside Jolt, untimed, to say where the capsules are. */
export async function joltOutfits(guide: Outfits, fabric: JoltFabric, workers = 0): Promise<Scene> {
  const world = await JoltWorld.create(workers);
  const Jolt = world.api;
  const garments = guide.cast.map(({ figure, garment, cloth, pattern }) => {
    cloth.dispose();
    const bone = (garment.parent ?? figure).matrixWorld;
    const joints = new Jolt.ArrayMat44();
    joints.resize(1);
    const made = addJoltCloth(world, pattern, { ...fabric, skinned: true });
    made.body.SetFriction(FRICTION.cloth);
    return { ...made, pattern, bone, undo: bone.clone().invert(), joints };
  });
  const capsules = guide.cast
    .flatMap(({ colliders }) => colliders)
    .map((collider) => {
      const { core, radius, taper } = collider.outline;
      const shape = new Jolt.TaperedCapsuleShapeSettings(core[1], radius + taper, radius);
      const pose = collider.shownPose;
      const [position, rotation] = [
        new Jolt.RVec3(...pose.position),
        new Jolt.Quat(...pose.rotation),
      ];
      const body = world.addSolid(shape.Create().Get(), pose.position, true);
      world.bodies.SetPositionAndRotation(
        body.GetID(),
        position,
        rotation,
        Jolt.EActivation_Activate,
      );
      body.SetFriction(FRICTION.fitted);
      return { collider, body, position, rotation };
    });
  const root = new Jolt.RMat44();
  const [joint, allocator] = [new Matrix4(), world.system.GetTempAllocator()];
  const write = (matrix: Matrix4, into: object) =>
    Jolt.HEAPF32.set(matrix.elements, Jolt.getPointer(into) / 4);
  write(joint, root);
  for (const { motion, joints } of garments) {
    write(joint, joints.data());
    motion.SkinVertices(root, joints.data(), 1, true, allocator); // the first pose has none before it
  }
  return {
    cloths: () =>
      garments.map(({ pattern, particles, bone }) => {
        const positions = particles();
        const gap = new Vector3().fromArray(positions).distanceTo(new Vector3().applyMatrix4(bone));
        if (!(gap < MAX_PIN_GAP)) throw new Error("Jolt's garment has come off.");
        return deformed(pattern, positions);
      }),
    solids: guide.solids,
    prepare() {
      guide.prepare?.();
      guide.step();
      for (const { collider, position, rotation } of capsules) {
        position.Set(...collider.shownPose.position);
        rotation.Set(...collider.shownPose.rotation);
      }
      for (const { figure } of guide.cast) figure.updateMatrixWorld();
      for (const { bone, undo, joints } of garments)
        write(joint.multiplyMatrices(bone, undo), joints.data());
    },
    step() {
      for (const { body, position, rotation } of capsules)
        body.MoveKinematic(position, rotation, TICK_SECONDS);
      for (const { motion, joints } of garments)
        motion.SkinVertices(root, joints.data(), 1, false, allocator);
      world.step();
    },
    dispose() {
      world.dispose();
      guide.dispose?.();
    },
  };
}
