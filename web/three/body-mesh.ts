import {
  type BufferGeometry,
  DoubleSide,
  type Intersection,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Raycaster,
  Vector3,
} from 'three';
import { Body } from '../sim/body.js';
import { quote } from '../sim/check.js';
import { Rope } from '../sim/rope.js';
import { BodyGeometry } from './body-geometry.js';

const meshes = new WeakMap<Body<unknown>, BodyMesh>();

/** @internal The mesh that was last made for a body. */
export function meshOf(body: Body<unknown>): BodyMesh | undefined {
  return meshes.get(body);
}

/**
 * Draws a sheet, a cloth or a rope, and keeps up with it by itself. Its `position` follows the
 * body, so move, turn or scale a parent to show it elsewhere.
 */
export class BodyMesh<
  Kind extends Body<unknown> = Body<unknown>,
  Surface extends Material | Material[] = Material | Material[],
> extends Mesh<BufferGeometry, Surface> {
  readonly body: Kind;
  /** @internal */
  readonly views: BodyGeometry;
  /** @internal What was made for this mesh, and is disposed with it. */
  protected readonly owned: { dispose(): void }[] = [];

  /** @internal Where in the body's world its vertices are measured from. */
  origin = this.position;

  /** The default material is matt white, on both sides. */
  constructor(body: Kind, material?: Surface);
  /** @internal */
  constructor(body: Kind, material: Surface | undefined, geometry: BodyGeometry);
  constructor(body: Kind, material?: Surface, geometry?: BodyGeometry) {
    if (!(body instanceof Body)) {
      throw new TypeError(`body must be one that a world has made, not ${quote(body)}.`);
    }
    const views = geometry ?? new BodyGeometry(body);
    const plain = material ? [] : [new MeshStandardMaterial({ side: DoubleSide })];
    super(views, material ?? (plain[0] as Material as Surface));
    this.body = body;
    this.views = views;
    this.owned.push(...(views.body === body ? [views] : []), ...plain);
    meshes.set(body.unwrap(), this);
    body.onDetach(() => meshes.delete(body.unwrap()));
    this.castShadow = true;
    views.sync();
    this.position.fromArray(body.mesh.origin);
    body.addTickListener({ afterFrame: () => this.sync() });
  }

  /** @internal Catches up with the body, which is cheap when nothing has changed. Returns whether the vertices have moved. */
  sync(): boolean {
    if (!this.body.alive) {
      this.visible = false;
      return false;
    }
    this.origin.fromArray(this.body.mesh.origin);
    return this.views.sync();
  }

  /** Any call on the world may grow its memory, so the views are checked again before each render. */
  override updateMatrixWorld(force?: boolean): void {
    this.sync();
    super.updateMatrixWorld(force);
  }

  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    this.sync();
    this.updateWorldMatrix(true, false);
    if (this.body.alive) super.raycast(raycaster, intersects);
  }

  /**
   * The particle that is nearest to a raycast's hit, for `grab` or `pin`. A hit's own vertices will
   * not do: on a ghost, a rope or torn cloth, some are only for drawing.
   */
  particleAt(intersection: Pick<Intersection, 'point'>): number {
    if (!intersection?.point?.isVector3) {
      throw new TypeError(`intersection must be a raycast's hit, not ${quote(intersection)}.`);
    }
    this.sync();
    const body: Body<unknown> = this.body;
    const point = this.worldToLocal(intersection.point.clone());
    if (body instanceof Rope) return body.nearest(point.add(this.position).toArray()).index;
    const { mesh, pointCount } = body;
    const drawn = new Vector3();
    let [nearest, least] = [0, Number.POSITIVE_INFINITY];
    for (let particle = 0; particle < pointCount; particle++) {
      const squared = drawn.fromArray(mesh.positions, 3 * particle).distanceToSquared(point);
      if (squared < least) [nearest, least] = [particle, squared];
    }
    return nearest;
  }

  /** @internal Where a particle is drawn, in the scene's space. */
  drawnAt(particle: number): Vector3 {
    const body: Body<unknown> = this.body;
    const point = new Vector3();
    if (body instanceof Rope) point.fromArray(body.pointAt(particle)).sub(this.position);
    else point.fromArray(body.mesh.positions, 3 * particle);
    return this.localToWorld(point);
  }

  /** A plain mesh of this moment, which does not move. */
  override clone(recursive?: boolean): this {
    this.sync();
    const still = new Mesh().copy(this, recursive);
    still.geometry = this.geometry.clone();
    return still as unknown as this;
  }

  /** Leaves its scene, disposes of the body, and frees all but a material that it was given. */
  override dispose(): void {
    this.removeFromParent();
    for (const each of this.owned.splice(0)) each.dispose();
    this.body.dispose();
    (Mesh.prototype as { dispose?(): void }).dispose?.call(this); // only a newer three.js has one
  }
}
