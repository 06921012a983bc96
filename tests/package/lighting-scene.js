// Runs in the browser: a ghost in someone else's scene, lit as they might light it.
import { createWorld } from 'cloth-ghost';
import { BodyMesh, GhostMesh } from 'cloth-ghost/three';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(400, 400);
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(30, 1, 0.1, 50);
camera.position.set(0, 1.3, 3.8);
camera.lookAt(0, 1.1, 0);

const world = await createWorld();
const ghost = world.addGhost({ yaw: 0, windStrength: 0 });
world.step(40);

const sheetWorld = await createWorld();
const sheet = { columns: 24, rows: 24, width: 2.4, height: 3, position: [-1.2, 0.01, -1.5] };
const cloth = sheetWorld.addSheet({ ...sheet, orientation: 'horizontal' });
const own = new BodyMesh(cloth, new THREE.MeshLambertMaterial({ side: THREE.DoubleSide }));
const worn = sheetWorld.addGhost({ cloth, yaw: 0, scale: 1, windStrength: 0 });
worn.express('neutral');
sheetWorld.step(100);

/** Gives a PNG's data URL. The sun's shadow is left at three.js's defaults, with no bias. */
export function still({ sun = 0, lamp = 0, shadows = false, eyes, ...twist }) {
  const mesh = new GhostMesh(twist.worn ? worn : ghost, { eyes });
  (twist.worn ? own : mesh).material.color.set(twist.dye ?? 0xf9f8f5);
  const above = new THREE.DirectionalLight(0xffffff, sun);
  above.position.set(3, 4, 3);
  const inside = new THREE.PointLight(0xffffff, lamp);
  mesh.head.add(inside);
  mesh.receiveShadow = above.castShadow = inside.castShadow = shadows;
  const scene = new THREE.Scene().add(mesh, above);
  if (twist.clonesMaterial) mesh.material = mesh.material.clone();
  if (twist.backlit) above.position.set(0, 2, -8);
  if (twist.wall) {
    const wall = new THREE.Mesh(
      new THREE.BoxGeometry(9, 9, 0.2),
      new THREE.MeshBasicMaterial({ color: 0 }),
    );
    scene.add(Object.assign(wall.translateZ(-2), { castShadow: true }));
  }
  if (twist.composed) {
    const composer = new EffectComposer(renderer);
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new OutputPass());
    composer.render();
  } else renderer.render(scene, camera);
  const picture = renderer.domElement.toDataURL();
  return picture;
}
