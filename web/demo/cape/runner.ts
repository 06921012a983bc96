import { Group, type Mesh } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { TICK_SECONDS } from '../../sim/engine.js';
import type { Collider, World } from '../../sim/index.js';
import { ClothMesh } from '../../three/cloth-mesh.js';
import { fitColliders } from '../../three/fit-colliders.js';
import { cadenceAt, Gait } from './gait.js';

export const TRACK_RADIUS = 1.75; // m
const EASING = 3; // 1/s
const LEAN = 0.016; // rad for each (m/s)²

/** The attributes that the model's clothes are painted with, and what both fabrics share. */
const WORN = {
  pins: '_pin',
  maxDistance: '_reach',
  backstop: '_backstop',
  thickness: 0.008,
  smooth: true,
};

/** The figure that runs round the track, and its clothes. */
export class Runner extends Group {
  readonly cape: ClothMesh;
  readonly skirt: ClothMesh;
  readonly #world: World;
  readonly #gait: Gait;
  readonly #colliders: Collider[];
  #distance = 0;
  #speed = 0;
  #strides = 0;

  constructor(world: World, model: GLTF) {
    super();
    const { scene } = model;
    this.#world = world;
    this.add(scene);
    this.#gait = new Gait(model);
    this.pose(0);

    const part = (name: string) => scene.getObjectByName(name) as Mesh;
    this.cape = new ClothMesh(world, part('cape'), {
      ...WORN,
      bendingLength: 0.025,
      aero: 0.9,
      gusts: 1,
    });
    this.skirt = new ClothMesh(world, part('skirt'), { ...WORN, aero: 0.5, gusts: 0.5 });
    this.add(this.cape, this.skirt);
    this.#colliders = fitColliders(world, scene);
  }

  /** Runs on for a tick, while its speed eases towards `pace`, in m/s. */
  tick(pace: number): void {
    this.#speed += (pace - this.#speed) * EASING * TICK_SECONDS;
    this.#distance += this.#speed * TICK_SECONDS;
    this.#strides += cadenceAt(this.#speed) * TICK_SECONDS;
  }

  /** Puts it on the far side of the track. */
  teleport(): void {
    this.#distance += Math.PI * TRACK_RADIUS;
    this.cape.teleport();
  }

  /** Poses the figure as it was `behind` seconds before the end of the last tick. */
  pose(behind: number): void {
    const speed = this.#speed;
    const { cgSin: sin, cgCos: cos } = this.#world.engine.exports;
    const angle = (this.#distance - behind * speed) / TRACK_RADIUS;
    this.position.set(TRACK_RADIUS * sin(angle), 0, TRACK_RADIUS * cos(angle));
    // The figure faces along the track, and leans into the bend.
    const [yaw, roll] = [(angle + Math.PI / 2) / 2, (-LEAN * speed * speed) / 2];
    this.quaternion.set(
      sin(yaw) * sin(roll),
      sin(yaw) * cos(roll),
      cos(yaw) * sin(roll),
      cos(yaw) * cos(roll),
    );
    this.#gait.pose(this.#strides - behind * cadenceAt(speed), speed);
  }

  /** Removes the figure, its clothes and its colliders from the world. */
  destroy(): void {
    this.removeFromParent();
    this.cape.dispose();
    this.skirt.dispose();
    for (const collider of this.#colliders) collider.dispose();
  }
}
