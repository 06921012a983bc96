// Runs in the browser: a world that moves, tears and grows, under WebGPURenderer.
import { createWorld } from 'cloth-ghost';
import { BodyMesh } from 'cloth-ghost/three';
import { GhostMesh } from 'cloth-ghost/webgpu';
import * as THREE from 'three/webgpu';
import { renderer } from './lighting.js';

const camera = new THREE.PerspectiveCamera(50, 1);
camera.position.set(0, 1.2, 5);
const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 2), { castShadow: true });
sun.position.set(1, 3, 4);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight());

/** The typed arrays that are sent to the GPU during a call. */
function uploadsIn(call) {
  const [owner, name, at] = renderer.backend.isWebGPUBackend
    ? [GPUQueue.prototype, 'writeBuffer', 2]
    : [WebGL2RenderingContext.prototype, 'bufferSubData', 2];
  const [original, arrays] = [owner[name], []];
  owner[name] = function (...args) {
    arrays.push(args[at]);
    return original.apply(this, args);
  };
  call();
  owner[name] = original;
  return arrays;
}

/** Counts the pixels of each pure colour, in the upper left quarter and in the upper right. */
function draw() {
  testFrames.next();
  const uploads = uploadsIn(() => renderer.render(scene, camera));
  const context = new OffscreenCanvas(400, 400).getContext('2d');
  context.drawImage(renderer.domElement, 0, 0);
  const { data } = context.getImageData(0, 0, 400, 200);
  const counts = { red: [0, 0], green: [0, 0], blue: [0, 0] };
  for (let at = 0; at < data.length; at += 4) {
    const colour = [...data.subarray(at, at + 3)];
    for (const [channel, halves] of Object.values(counts).entries()) {
      const isPure = colour.every(
        (each, other) => other === channel || colour[channel] > 2 * each + 40,
      );
      halves[Number((at / 4) % 400 >= 200)] += isPure;
    }
  }
  return { uploads, counts };
}

export async function play() {
  const world = await createWorld();
  const ghostAt = (x, color) =>
    new GhostMesh(world.addGhost({ position: [x, 0, 0], yaw: 0 }), { eyes: { color, glow: 1 } });
  const [left, right] = [ghostAt(-1.4, 'red'), ghostAt(1.4, 'lime')];
  const cloth = world.addSheet({
    position: [-0.9, 3, -1],
    columns: 12,
    rows: 12,
    pins: [0, 11],
    width: 0.8,
    height: 1,
  });
  const blue = new THREE.MeshBasicMaterial({ color: 'blue', side: THREE.DoubleSide });
  const meshes = [
    left,
    right,
    new BodyMesh(cloth, blue),
    new BodyMesh(world.addRope({ pins: [{ at: 0 }] })),
  ];
  for (const { body } of [left, right]) body.express('neutral');
  scene.add(...meshes);
  const first = draw().counts;
  const { geometries, textures } = renderer.info.memory;

  // The memory grows, the ghosts change places, and half of the sheet is cut off.
  const { buffer } = world.memory;
  while (world.memory.buffer === buffer)
    meshes.push({ body: world.addSheet({ position: [50, 2, 9 * meshes.length] }) });
  left.body.place([1.4, 0, 0]);
  right.body.place([-1.4, 0, 0]);
  cloth.cut([-2, 2.5, -3], [2, 2.5, -3], [0, 2.5, 6]);
  world.step(90);
  const second = draw().counts;

  world.step();
  const { uploads } = draw();
  const moving = meshes
    .flatMap(({ geometry }) => (geometry ? [geometry.attributes.position.array] : []))
    .map(
      (array) =>
        uploads.filter((each) => each === array && each.buffer === world.memory.buffer).length,
    );

  for (const mesh of meshes) mesh.dispose?.();
  const { memory } = renderer.info;
  const freed = [geometries - memory.geometries, textures - memory.textures];
  world.dispose();
  return { first, second, moving, freed };
}
