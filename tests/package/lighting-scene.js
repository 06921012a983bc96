// Runs in the browser: a ghost in someone else's scene, lit as they might light it.
import { createWorld } from 'cloth-ghost';
import { BodyMesh } from 'cloth-ghost/three';
import * as THREE from 'three';

/** `webgl`, or WebGPURenderer with the back end `webgl2` or `webgpu`. */
const kind = new URLSearchParams(location.search).get('renderer') ?? 'webgl';
const NODES = kind !== 'webgl' && (await import('three/webgpu'));
const { GhostMesh } = await import(NODES ? 'cloth-ghost/webgpu' : 'cloth-ghost/three');

export const renderer = NODES
  ? await new NODES.WebGPURenderer({ antialias: true, forceWebGL: kind === 'webgl2' }).init()
  : new THREE.WebGLRenderer({ antialias: true });
if (kind === 'webgpu' && !renderer.backend.isWebGPUBackend) throw new Error('No WebGPU adapter.');
renderer.setSize(400, 400);
renderer.setClearColor(0, 1);
renderer.shadowMap.enabled = true;

const world = await createWorld();
const ghost = world.addGhost({ yaw: 0, windStrength: 0 });
world.step(40);

const sheetWorld = await createWorld();
const sheet = { columns: 24, rows: 24, width: 2.4, height: 3, position: [-1.2, 0.01, -1.5] };
const cloth = sheetWorld.addSheet({ ...sheet, orientation: 'horizontal' });
const own = new BodyMesh(cloth);
const worn = sheetWorld.addGhost({ cloth, yaw: 0, scale: 1, windStrength: 0 });
worn.express('neutral');
sheetWorld.step(100);

const VIEWS = {
  front: [
    [0, 1.3, 3.8],
    [0, 1.1, 0],
  ],
  close: [
    [0.2, 1.6, 1],
    [0, 1.55, 0],
  ],
  below: [
    [0.5, -1.2, 2],
    [0, 0.9, 0],
  ],
};

function checkers() {
  const texels = [255, 255, 255, 255, 90, 160, 255, 255, 90, 160, 255, 255, 255, 255, 255, 255];
  const map = new THREE.DataTexture(Uint8Array.from(texels), 2, 2);
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.set(3, 3);
  return Object.assign(map, { needsUpdate: true });
}

/** Adds the light from above, of a `type`: directional, spot, sun or csm. */
async function addSun(scene, camera, { type = 'directional', sun, shadows, backlit }) {
  const position = new THREE.Vector3(...(backlit ? [0, 2, -8] : [3, 4, 3]));
  if (type === 'csm' && !NODES) {
    const { CSM } = await import('three/addons/csm/CSM.js');
    const lightDirection = position.normalize().negate();
    const csm = new CSM({
      camera,
      parent: scene,
      lightDirection,
      lightIntensity: sun,
      maxFar: 50,
      shadowMapSize: 512,
    });
    scene.traverse(({ material }) => material && csm.setupMaterial(material));
    csm.update();
    return;
  }
  let light = new THREE.DirectionalLight(0xffffff, sun);
  if (type === 'spot') light = new THREE.SpotLight(0xffffff, sun, 0, 0.6, 0, 0);
  if (type === 'sun') {
    const { SunLight } = await import('three/addons/lights/SunLight.js');
    if (NODES)
      SunLight.registerNode((await import('three/addons/lights/SunLightNode.js')).SunLightNode);
    light = new SunLight(0xffffff, sun);
  }
  if (type === 'csm') {
    const { CSMShadowNode } = await import('three/addons/csm/CSMShadowNode.js');
    light.shadow.shadowNode = new CSMShadowNode(light, { maxFar: 50 });
  }
  light.position.copy(position);
  scene.add(Object.assign(light, { castShadow: shadows }));
}

async function renderComposed(scene, camera) {
  const [{ EffectComposer }, { RenderPass }, { OutputPass }] = await Promise.all(
    ['EffectComposer', 'RenderPass', 'OutputPass'].map(
      (name) => import(`three/addons/postprocessing/${name}.js`),
    ),
  );
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutputPass());
  composer.render();
}

/** Shows only what a selective bloom would take. */
async function renderEmissive(scene, camera) {
  const { emissive, mrt, output, pass } = await import('three/tsl');
  const scenePass = pass(scene, camera).setMRT(mrt({ output, emissive }));
  new NODES.RenderPipeline(renderer, scenePass.getTextureNode('emissive').rgb).render();
}

/** Gives a PNG's data URL. Shadows are left at three.js's defaults, with no bias. */
export async function still({ sun = 0, lamp = 0, sky = 0, shadows = false, eyes, ...twist }) {
  const camera = new THREE.PerspectiveCamera(30, 1, 0.1, twist.far ?? 50);
  const [from, to] = VIEWS[twist.view ?? 'front'];
  camera.position.set(...from);
  camera.lookAt(...to);
  camera.updateMatrixWorld();

  if (twist.worn) {
    const Fabric = { ...THREE, ...NODES }[
      `Mesh${NODES ? twist.worn : twist.worn.replace('Node', '')}Material`
    ];
    own.material = new Fabric({ side: THREE.DoubleSide });
  }
  const mesh = new GhostMesh(twist.worn ? worn : ghost, { eyes });
  const { material } = twist.worn ? own : mesh;
  material.color.set(twist.dye ?? 0xf9f8f5);
  if (twist.mapped) material.map = checkers();
  if (twist.clonesMaterial) mesh.material = mesh.material.clone();
  const inside = new THREE.PointLight(0xffffff, lamp);
  if (lamp) mesh.head.add(inside);
  mesh.receiveShadow = inside.castShadow = shadows;

  const scene = new THREE.Scene().add(mesh, new THREE.HemisphereLight(0xffffff, 0x445566, sky));
  if (twist.wall) {
    const wall = new THREE.Mesh(
      new THREE.BoxGeometry(9, 9, 0.2),
      new THREE.MeshBasicMaterial({ color: 0 }),
    );
    scene.add(Object.assign(wall.translateZ(-2), { castShadow: true }));
  }
  await addSun(scene, camera, { sun, shadows, ...twist });
  if (twist.composed && !NODES) await renderComposed(scene, camera);
  else if (twist.emissive && NODES) await renderEmissive(scene, camera);
  else renderer.render(scene, camera);
  return renderer.domElement.toDataURL();
}
