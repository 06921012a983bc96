import { AnimationMixer, Group, KeyframeTrack, type Mesh } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { Collider, World } from '../../sim/index.js';
import { ClothMesh } from '../../three/cloth-mesh.js';
import { fitColliders } from '../../three/fit-colliders.js';

export const TRACK_RADIUS = 1.75; // m
/** Metres that one stride covers. */
const STRIDE = 2.1;
const LEAN = 0.016; // rad for each (m/s)²

/** The attributes that the model's clothes are painted with, and what both fabrics share. */
const WORN = {
  pins: '_pin',
  maxDistance: '_reach',
  backstop: '_backstop',
  thickness: 0.008,
};

/** The figure that runs round the track, and its clothes. */
export class Runner extends Group {
  readonly cape: ClothMesh;
  readonly skirt: ClothMesh;
  readonly #world: World;
  readonly #mixer: AnimationMixer;
  readonly #clipSeconds: number;
  readonly #colliders: Collider[];

  constructor(world: World, { scene, animations: [run] }: GLTF) {
    super();
    this.#world = world;
    this.add(scene);
    this.#mixer = new AnimationMixer(scene);
    this.#clipSeconds = run?.duration ?? 1;
    for (const track of run?.tracks ?? []) {
      // The keyframes are close enough to lerp. A slerp's trig differs between JavaScript engines.
      Object.assign(track, {
        createInterpolant: KeyframeTrack.prototype.InterpolantFactoryMethodLinear,
      });
    }
    if (run) this.#mixer.clipAction(run).play();
    this.pose(0, 0);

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

  /** Poses the figure after it has run `distance` metres, at a present `speed` in m/s. */
  pose(distance: number, speed: number): void {
    const { cgSin: sin, cgCos: cos } = this.#world.engine.exports;
    const angle = distance / TRACK_RADIUS;
    this.position.set(TRACK_RADIUS * sin(angle), 0, TRACK_RADIUS * cos(angle));
    // The figure faces along the track, and leans into the bend.
    const [yaw, roll] = [(angle + Math.PI / 2) / 2, (-LEAN * speed * speed) / 2];
    this.quaternion.set(
      sin(yaw) * sin(roll),
      sin(yaw) * cos(roll),
      cos(yaw) * sin(roll),
      cos(yaw) * cos(roll),
    );
    this.#mixer.setTime(((distance / STRIDE) % 1) * this.#clipSeconds);
  }

  /** Removes the figure, its clothes and its colliders from the world. */
  destroy(): void {
    this.removeFromParent();
    this.cape.dispose();
    this.skirt.dispose();
    for (const collider of this.#colliders) collider.dispose();
  }
}
