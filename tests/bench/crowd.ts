/** Running characters, each with a cape of 400 vertices and ten fitted capsules. */
import { AnimationMixer, type Bone, Mesh, type Object3D, PlaneGeometry, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { loadRunner } from '../../web/demo/cape/models.js';
import { TICK_SECONDS } from '../../web/sim/engine.js';
import { type Collider, createWorld, type World } from '../../web/sim/index.js';
import { ClothMesh } from '../../web/three/cloth-mesh.js';
import { fitColliders } from '../../web/three/fit-colliders.js';
import type { Simulation } from './sheet.js';

export const CAPE = { side: 20, width: 0.5, length: 0.9 };
/** Where the middle of the cape's top edge is on the figure at rest, in metres. */
const COLLAR = new Vector3(0, 1.32, -0.19);
const TRACK_RADIUS = 6; // m
const SPEED = 3.4; // m/s
const LANE_WIDTH = 2; // m

export interface Character {
  figure: Object3D;
  chest: Object3D;
  /** The cape as it is made, in the world. */
  cape: Mesh;
  /** Puts the figure where it is after so many seconds. */
  pose(seconds: number): void;
}

/** Figures with no cloth yet, each in its own lane of a round track. */
async function characters(count: number): Promise<Character[]> {
  const { scene, animations } = await loadRunner();
  for (const name of ['cape', 'skirt']) scene.getObjectByName(name)?.removeFromParent();
  return Array.from({ length: count }, (_, lane) => {
    const figure = clone(scene);
    const chest = figure.getObjectByName('chest') ?? figure;
    const { side, width, length } = CAPE;
    const geometry = new PlaneGeometry(width, length, side - 1, side - 1);
    const cape = new Mesh(geometry.translate(0, -length / 2, 0));
    cape.position.copy(COLLAR);
    figure.add(cape);
    chest.attach(cape);
    const mixer = new AnimationMixer(figure);
    for (const clip of animations.slice(0, 1)) mixer.clipAction(clip).play();
    const radius = TRACK_RADIUS + LANE_WIDTH * lane;
    const pose = (seconds: number) => {
      const angle = (SPEED * seconds) / radius;
      figure.position.set(radius * Math.sin(angle), 0, radius * Math.cos(angle));
      figure.rotation.y = angle + Math.PI / 2;
      mixer.setTime(seconds + 0.13 * lane);
    };
    pose(0);
    return { figure, chest, cape, pose };
  });
}

/** Jolt's capes meet only their colliders. */
const APART = { selfCollision: false, bodyCollision: false };

/** The head is left out, which leaves ten bones. */
const hasCapsule = (bone: Bone) => bone.name !== 'head';

export interface Crowd extends Simulation {
  world: World;
  cast: Character[];
  cloths: ClothMesh[];
  colliders: Collider[][];
}

/** The animation is three.js's work, and so is done in `prepare`, which is not timed. */
export async function crowd(count: number): Promise<Crowd> {
  const world = await createWorld();
  const cast = await characters(count);
  return {
    world,
    cast,
    cloths: cast.map(
      ({ cape }) => new ClothMesh(world, cape, { pins: ({ y }) => y > -0.001, ...APART }),
    ),
    colliders: cast.map(({ figure }) => fitColliders(world, figure, { bones: hasCapsule })),
    prepare() {
      for (const { pose } of cast) pose((world.ticks + 1) * TICK_SECONDS);
    },
    step: () => world.step(),
    dispose: () => world.dispose(),
  };
}
