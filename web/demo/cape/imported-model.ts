import { type AnimationClip, type Box3, DoubleSide, Group, Vector3 } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { TICK_SECONDS } from '../../sim/engine.js';
import type { Collider, WindZone, World } from '../../sim/index.js';
import { ClothMesh } from '../../three/cloth-mesh.js';
import type { Pins } from '../../three/cloth-source.js';
import { fitColliders } from '../../three/fit-colliders.js';
import { disposeOf } from './dispose.js';
import { InPlaceModel } from './in-place-model.js';
import { canBeCloth, type Part, partsOf } from './parts.js';

/** A model that is under this high lies flat. It is raised while it is cloth, to give that room to hang. */
const FLAT = { height: 0.18, lift: 1.4 }; // m
/** Finer cloth than this would take more than its share of a frame. */
const BUDGET = { particles: 1500, spacing: 0.015 };
/** The wind fades out over this many metres past the model, so loose cloth settles within the picture. */
const WIND_REACH = 1.6;
/** A clip that crosses a whole scene in a moment would otherwise blow a hurricane. */
const MAX_WIND = 15; // m/s
/** Cloth that is all on one side of its model is turned this far from the camera, towards downwind. */
const CLOTH_BEARING = 0.9; // rad

/** The kinds of animation that show clothes best, with the best first. */
const LIKELY_CLIPS = [/^(run|jog)/i, /^walk/i, /run|jog|walk/i, /idle/i, /^/];

/** The spacing of a coarser cloth, if a mesh of so many square metres and vertices is too fine. */
function spacingFor(area: number, vertices: number): number | undefined {
  // Equilateral triangles have 1.15 vertices in a square of their side.
  const spacingOf = (particles: number) => Math.sqrt((1.15 * area) / particles);
  const finest = Math.max(spacingOf(BUDGET.particles), BUDGET.spacing);
  return spacingOf(vertices) < finest ? finest : undefined;
}

/** A visitor's model, playing one of its animations on the spot. One of its parts may be cloth. */
export class ImportedModel extends Group {
  cape: ClothMesh | undefined;
  readonly clips: readonly AnimationClip[];
  /** The parts that can be cloth. */
  readonly sheets: readonly Part[];
  readonly #world: World;
  readonly #model: InPlaceModel;
  readonly #partCount: number;
  readonly #wind: WindZone;
  #colliders: Collider[] = [];
  #seconds = 0;

  constructor(world: World, gltf: GLTF) {
    super();
    const { scene, animations } = gltf;
    this.#world = world;
    this.clips = animations;
    const parts = partsOf(gltf);
    if (parts.length === 0) throw new Error('It has no surface: no mesh in it has any area.');
    this.#partCount = parts.length;
    this.sheets = parts.filter(canBeCloth);
    const [clip] = LIKELY_CLIPS.flatMap((kind) => animations.filter(({ name }) => kind.test(name)));
    this.#model = new InPlaceModel(scene, clip);
    this.add(this.#model);
    scene.traverse((part) =>
      Object.assign(part, { castShadow: true, receiveShadow: true, frustumCulled: false }),
    );
    this.#wind = world.addWindZone({ position: [0, 0, 0], radius: 1, velocity: [0, 0, 0] });
  }

  get clip(): AnimationClip | undefined {
    return this.#model.clip;
  }

  /** All that its animation sweeps through, before it is turned. */
  get bounds(): Box3 {
    return this.#model.bounds.clone().translate(this.position);
  }

  /** With no clip, the model stands as it was saved. */
  play(clip: AnimationClip | undefined): void {
    this.#model.play(clip);
    this.#seconds = 0;
    this.cape?.teleport();
  }

  /** Makes a part cloth, in place of the one before. */
  makeCloth({ source, meshes, surface }: Part, pins: Pins): void {
    this.makeWhole();
    if (this.bounds.max.y < FLAT.height) this.#raise(FLAT.lift);
    // The cloth has copies, so that how it is drawn does not stay with the mesh or reach others.
    const copies = meshes
      .flatMap(({ material }) => material)
      .map((each) => Object.assign(each.clone(), { side: DoubleSide }));
    const material = copies.length > 1 ? copies : copies[0];
    const spacing = spacingFor(surface.area * this.#model.scale.x ** 2, surface.vertices);
    this.cape = new ClothMesh(this.#world, source, { pins, material, gusts: 0.7, spacing });
    this.add(this.cape);
  }

  makeWhole(): void {
    for (const material of [this.cape?.material ?? []].flat()) material.dispose();
    this.cape?.dispose();
    this.cape = undefined;
    this.#raise(0);
  }

  /** Gives colliders to all that is not cloth now. */
  refit(): void {
    for (const collider of this.#colliders.splice(0)) collider.dispose();
    if (this.#partCount > (this.cape ? 1 : 0)) this.#colliders = fitColliders(this.#world, this);
  }

  /** Turns it so that it does not hide its cloth, as a figure that faces the camera hides a cape. */
  turnToShowCloth(): void {
    const particles = this.cape?.body.particles() ?? [];
    const [side, point] = [new Vector3(), new Vector3()];
    for (let first = 0; first < particles.length; first += 3)
      side.addScaledVector(
        point.fromArray(particles, first).setY(0).normalize(),
        3 / particles.length,
      );
    // The directions to a skirt's particles cancel out, and a cape's add up to nearly 1.
    if (side.length() < 0.5) return;
    this.rotation.y += CLOTH_BEARING - Math.atan2(side.x, side.z);
    this.cape?.teleport();
  }

  /** Plays on for a tick. The cloth feels `wind`, and the headwind of the root motion that is taken out. */
  tick(wind: Vector3): void {
    this.#seconds += TICK_SECONDS;
    const { bounds } = this;
    const velocity = this.#model.velocity.clone().applyEuler(this.rotation).negate().add(wind);
    this.#wind.tune({
      position: bounds.getCenter(new Vector3()).toArray(),
      radius: bounds.getSize(new Vector3()).length() / 2 + WIND_REACH,
      velocity: velocity.clampLength(0, MAX_WIND).toArray(),
    });
  }

  /** Poses it as it was `behind` seconds before the end of the last tick. */
  pose(behind: number): void {
    this.#model.pose(Math.max(this.#seconds - behind, 0));
  }

  destroy(): void {
    this.makeWhole();
    for (const collider of this.#colliders) collider.dispose();
    this.#wind.dispose();
    disposeOf(this);
  }

  #raise(height: number): void {
    this.position.y = height;
    this.updateMatrixWorld(true);
  }
}
