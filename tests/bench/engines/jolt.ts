import { Matrix4, Vector3 } from 'three';
import { CAPE, crowd } from '../crowd.js';
import { type Engine, type Simulation, startingPoints } from '../sheet.js';
import { JoltWorld } from './jolt-world.js';

export const jolt: Engine = {
  name: 'Jolt',
  hasTethers: true,
  async sheet(n, settings) {
    const world = await JoltWorld.create();
    const { links, particles } = world.addSheet({ ...settings, n, points: startingPoints(n) });
    return { links, particles, step: () => world.step(), dispose: () => world.dispose() };
  },
};

/**
 * The same capes and capsules, with as many substeps as ours. One of our own crowds runs beside it,
 * untimed, to say where they are. `worstGap` is how far a cape's middle is from ours, in metres.
 */
export async function joltCrowd(count: number): Promise<Simulation & { worstGap(): number }> {
  const [world, guide] = [await JoltWorld.create(), await crowd(count)];
  const Jolt = world.api;
  const capes = guide.cloths.map(({ body }, index) => {
    const chest = guide.cast[index]?.chest.matrixWorld ?? new Matrix4();
    const sheet = { n: CAPE.side, points: body.particles(), substeps: 10, tethers: true };
    const joints = new Jolt.ArrayMat44();
    joints.resize(1);
    const made = world.addSheet({ ...sheet, skinned: true, damping: 2 });
    return { ...made, ours: body, chest, undo: chest.clone().invert(), joints };
  });
  const capsules = guide.colliders.flat().map((collider) => {
    const { core, radius, taper } = collider.outline;
    const shape = new Jolt.TaperedCapsuleShapeSettings(core[1], radius + taper, radius);
    const { position, rotation } = collider.shownPose;
    const body = world.addSolid(shape.Create().Get(), position, true);
    return {
      collider,
      body,
      position: new Jolt.RVec3(...position),
      rotation: new Jolt.Quat(...rotation),
    };
  });
  const root = new Jolt.RMat44();
  const [joint, allocator] = [new Matrix4(), world.system.GetTempAllocator()];
  const write = (matrix: Matrix4, into: object) =>
    Jolt.HEAPF32.set(matrix.elements, Jolt.getPointer(into) / 4);
  write(joint, root);
  for (const { motion, joints } of capes) {
    write(joint, joints.data());
    motion.SkinVertices(root, joints.data(), 1, true, allocator); // the first pose has none before it
  }
  return {
    prepare() {
      guide.prepare?.();
      guide.step();
      for (const { collider, position, rotation } of capsules) {
        position.Set(...collider.shownPose.position);
        rotation.Set(...collider.shownPose.rotation);
      }
      for (const { figure } of guide.cast) figure.updateMatrixWorld();
      for (const { chest, undo, joints } of capes)
        write(joint.multiplyMatrices(chest, undo), joints.data());
    },
    step() {
      for (const { body, position, rotation } of capsules)
        body.MoveKinematic(position, rotation, 1 / 60);
      for (const { motion, joints } of capes)
        motion.SkinVertices(root, joints.data(), 1, false, allocator);
      world.step();
    },
    worstGap() {
      const middle = (points: ArrayLike<number>) =>
        new Vector3().fromArray(points, (3 * CAPE.side * (CAPE.side + 1)) / 2);
      return Math.max(
        ...capes.map(({ particles, ours }) =>
          middle(particles()).distanceTo(middle(ours.particles())),
        ),
      );
    },
    dispose() {
      world.dispose();
      guide.dispose?.();
    },
  };
}
