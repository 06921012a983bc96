import { Session } from 'node:inspector/promises';
import { Bone, Mesh, PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { BodyMesh, ClothMesh, follow } from '../../web/three/index.js';
import { range } from '../support.js';

/** The bytes that JavaScript allocates in each call of `frame`, once that has been compiled. */
async function garbageIn(frame, frames) {
  const run = () => {
    for (let index = 0; index < frames; index++) frame(index);
  };
  run();
  const inspector = new Session();
  inspector.connect();
  const garbageToo = {
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  await inspector.post('HeapProfiler.startSampling', { samplingInterval: 256, ...garbageToo });
  run();
  const { profile } = await inspector.post('HeapProfiler.stopSampling');
  const bytesIn = (node, inside) => {
    const counts = inside || node.callFrame.functionName === 'run';
    return node.children.reduce(
      (sum, child) => sum + bytesIn(child, counts),
      counts ? node.selfSize : 0,
    );
  };
  return bytesIn(profile.head, false) / frames;
}

// The least that can be allocated is 12 bytes. The compiler's own come to less than that.
test('a tick allocates nothing in JavaScript', async () => {
  const world = await createWorld({ wind: [1, 0, 0] });
  world.addSheet({ columns: 3, rows: 3, tearStrain: 1, gusts: 1 }).on('break', () => {});
  world.addRope({ spacing: 1 }).on('break', () => {});
  const [a, b] = [3, 4].map((x) => world.addSheet({ columns: 3, rows: 3, position: [x, 2, 0] }));
  world.addStitch({ a, b, pairs: [[8, 6]], breakForce: 1e5 }).on('break', () => {});
  world.addWindZone({ position: [4, 2, 0], radius: 2, velocity: [0, 0, 3] });
  world.addBlade({ handle: [9, 0, 0], tip: [9, 1, 0] });
  world.on('tick', () => {});
  expect(await garbageIn(() => world.step(), 20_000)).toBeLessThan(4);
});

test('keeping a smooth mesh up to date allocates nothing', async () => {
  const world = await createWorld({ wind: [1, 0, 0] });
  new BodyMesh(world.addSheet({ columns: 3, rows: 3, pins: [0], gusts: 1 }));
  expect(await garbageIn(() => world.step(), 20_000)).toBeLessThan(8);
});

async function onBones() {
  const world = await createWorld({ floor: null });
  const bones = range(8).map(() => new Bone());
  for (const [index, bone] of bones.entries()) {
    bones[index - 1]?.add(bone);
    bone.position.y = 0.25;
    follow(world.addCollider({ shape: 'capsule', length: 0.2 }), bone, [3, 0.1, 0]);
  }
  const cloth = new Mesh(new PlaneGeometry(0.5, 0.5, 2, 2));
  bones[3].add(cloth);
  new ClothMesh(world, cloth, { pins: ({ y }) => y > 0, substeps: 1 });
  const controlPoints = [{ position: [0, 2, 0] }, { position: [0, 1, 0] }];
  follow(world.addRope({ controlPoints, spacing: 1, pins: [{ at: 0 }] }).pins[0], bones[7]);
  const poses = range(16).map((step) => new Bone().rotateX(0.02 * Math.sin((step * Math.PI) / 8)));
  const animate = (frame) => {
    for (const bone of bones) bone.quaternion.copy(poses[frame % 16].quaternion);
  };
  return { world, animate };
}

test('following bones allocates nothing', async () => {
  const { world, animate } = await onBones();
  const frame = (index) => {
    animate(index);
    world.step();
  };
  expect(await garbageIn(frame, 20_000)).toBeLessThan(8);
});

test("between ticks it allocates only the clock's own few numbers, however many bones", async () => {
  const { world, animate } = await onBones();
  const frame = (index) => {
    animate(index);
    world.advance(1 / 90);
  };
  expect(await garbageIn(frame, 20_000)).toBeLessThan(64);
});
