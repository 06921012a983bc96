import { Group, Mesh, Ray, Raycaster, type Vector3 } from 'three';
import type { Ambience, Lamp } from './drawing/ambience.js';
import { Fader, type Part } from './drawing/fader.js';
import { createWoodMaterial } from './drawing/wood-material.js';
import type { Woodwork } from './drawing/woodwork.js';

/** What is nearer than this to the ghost's middle, in metres, is touching it and stays solid. */
const TOUCHING = 0.75;

/** Everything round the player's ghost. Whatever hides that ghost fades until it no longer does. */
export class Stage extends Group {
  /** The props that stand still, and the cloth that moves, for their soft shadows. */
  readonly props: Mesh[] = [];
  readonly cloths: Mesh[] = [];
  readonly lamps: Lamp[] = [];
  /** From 0 by day to 1. */
  dusk = 0;
  protected readonly ambience: Ambience;
  /** Each fader, with its test of a ray in the stage's own coordinates. */
  readonly #faders = new Map<Fader, (ray: Ray) => boolean>();
  readonly #owned: { dispose(): void }[] = [];

  constructor(props: readonly Woodwork[], ambience: Ambience) {
    super();
    this.ambience = ambience;
    for (const work of props) this.addProp(work);
  }

  /** Catches up with the scene, before a picture. */
  update(): void {}

  /** `points` are on the ghost, in the stage's own coordinates. */
  reveal(points: readonly Vector3[], towardsCamera: Vector3, seconds: number): void {
    this.updateWorldMatrix(true, true);
    const rays = points.map((point) => new Ray(point.clone(), towardsCamera).recast(TOUCHING));
    for (const [fader, isHit] of this.#faders) fader.update(rays.some(isHit), seconds);
  }

  override dispose(): void {
    this.removeFromParent();
    for (const each of this.#owned) each.dispose();
  }

  /** Adds a mesh that is disposed with the stage. */
  protected adopt<Kind extends Part & { dispose?(): void }>(
    mesh: Kind,
    { hasShadows = true } = {},
  ): Kind {
    mesh.castShadow = mesh.receiveShadow = hasShadows;
    this.#owned.push(mesh.material, mesh.geometry, { dispose: () => mesh.dispose?.() });
    this.add(mesh);
    return mesh;
  }

  protected addWood(work: Woodwork): Part {
    return this.adopt(new Mesh(work.toGeometry(), createWoodMaterial(this.ambience)));
  }

  /** Adds a prop that stands still. Its `movingParts` fade with it. */
  protected addProp(work: Woodwork, ...movingParts: Part[]): void {
    const mesh = this.addWood(work);
    this.props.push(mesh);
    this.#fade([mesh, ...movingParts], (ray) => work.bounds.some((box) => ray.intersectsBox(box)));
  }

  /** Adds cloths that fade together, and only while a ray can hit them: one that a ghost wears stays solid. */
  protected addCloth(...meshes: Part[]): void {
    const raycaster = new Raycaster();
    this.cloths.push(...meshes.map((mesh) => this.adopt(mesh)));
    this.#fade(meshes, ({ origin, direction }) => {
      raycaster.set(this.localToWorld(origin.clone()), direction);
      return raycaster.intersectObjects(meshes, false).length > 0;
    });
  }

  #fade(parts: readonly Part[], isHit: (ray: Ray) => boolean): void {
    const fader = new Fader(parts);
    this.#faders.set(fader, isHit);
    this.#owned.push(fader);
  }
}
