import {
  BackSide,
  type BufferGeometry,
  DoubleSide,
  FrontSide,
  type Material,
  Matrix4,
  type Mesh,
  type Object3D,
  type Vector3,
} from 'three';
import { checkBoolean, checkOptions } from '../sim/check.js';
import type { Cloth } from '../sim/index.js';
import { fabricNames } from '../sim/mesh-cloth.js';
import { checkWorld, type World } from '../sim/world.js';
import { BodyMesh } from './body-mesh.js';
import { ClothGeometry } from './cloth-geometry.js';
import { findMeshes, numberParts, type Part } from './cloth-parts.js';
import { checkObject } from './follow.js';
import { drawLike, hide } from './hidden-sources.js';
import { followMorphs } from './live-morph.js';
import { type MadeCloth, type MakingOptions, makeCloth } from './make-cloth.js';
import { OwnTransform } from './own-transform.js';
import { isSkinned, rigidPose, skinnedPose, worldNow } from './pose-source.js';
import { PosedCloth } from './posed-cloth.js';

export interface ClothMeshOptions extends MakingOptions {
  /** What the pins move with. By default, the source or its bones. A bare geometry's move with this mesh. */
  follow?: Object3D;
  /** By default, the source's own. */
  material?: Material | Material[];
  /** Draws it with a smooth outline and a hem, as a `BodyMesh` does. By default it has its source's own triangles. */
  smooth?: boolean;
}

const scratch = new Matrix4();

/** @internal Cloth is seen from behind too. Other meshes may share the material, so their shadows are kept. */
export function showBothSides(material: Material): void {
  if (material.side !== FrontSide) return;
  material.shadowSide ??= BackSide;
  Object.assign(material, { side: DoubleSide, needsUpdate: true });
}

/**
 * Turns a geometry, a mesh or a group of meshes into cloth. Meshes are hidden until this is disposed,
 * and this takes their place in the world, wherever in the scene it is added. A bare geometry goes
 * where this mesh's own transform puts it.
 */
export class ClothMesh extends BodyMesh<Cloth> {
  readonly #posed: PosedCloth;
  readonly #hasOwnTransform: boolean;
  /** Its `position` as it was last set here, until someone else is found to have set it. */
  #watched: Vector3 | undefined;

  constructor(world: World, source: Object3D | BufferGeometry, options: ClothMeshOptions = {}) {
    const { engine } = checkWorld(world);
    const meshes = findMeshes(source);
    const own = ['pins', 'spacing', 'follow', 'material', 'smooth'];
    checkOptions("a cloth mesh's options", options, [...fabricNames(engine), ...own]);
    const [first] = meshes;
    const isGroup = first !== undefined && first !== source;
    const materials = isGroup ? meshes.flatMap((mesh) => mesh.material) : first?.material;
    const { follow, material = materials, smooth = false, ...making } = options;
    const kind = checkBoolean('smooth', smooth) ? 'smoothMesh' : 'mesh';
    if (smooth && Array.isArray(material)) {
      throw new TypeError('smooth needs one material for all of the cloth. Give that as material.');
    }
    const carrier =
      follow === undefined ? first && (source as Object3D) : checkObject('follow', follow);
    const transform = new OwnTransform();
    const pose =
      follow === undefined && meshes.some(isSkinned)
        ? skinnedPose(meshes)
        : rigidPose(carrier ?? transform, meshes);
    const parts = numberParts(
      (first ? meshes : [undefined]).map((mesh, index) => ({
        mesh,
        geometry: mesh?.geometry ?? (source as BufferGeometry),
        placement: pose.placements[index] ?? new Matrix4(),
      })),
    );
    const made = makeCloth(engine, parts, making, { isWorn: Boolean(carrier), skin: pose.skin });
    super(made.cloth, material, new ClothGeometry(made.cloth, parts, isGroup, kind));

    this.#hasOwnTransform = !carrier;
    this.origin = this.position.clone();
    if (carrier) this.#watched = this.position.clone();
    else {
      this.position.set(0, 0, 0);
      transform.standFor(this);
    }
    this.#posed = new PosedCloth(this.body, pose, {
      waits: !carrier,
      alwaysJumps: !carrier && !made.hasPins,
    });
    this.matrixWorldAutoUpdate = false;
    this.#place();
    if (first) this.#standInFor(isGroup ? (source as Object3D) : first, parts, made);
    if (options.material === undefined) [material ?? []].flat().forEach(showBothSides);
  }

  /**
   * Call it when what the cloth is on has been moved at a stroke: the cloth is carried along, and
   * so are the other cloths and the colliders on that character. A move of over 2 m or a turn of over
   * 75° in a frame does that by itself.
   */
  teleport(): void {
    this.#posed.teleport();
  }

  /** @internal */
  override sync(): boolean {
    if (this.#watched?.equals(this.position) === false) {
      this.#watched = undefined;
      console.warn(
        `The ClothMesh ${JSON.stringify(this.name)} goes with its source, or with its follow option, so its own position does nothing. Move that, or make it from a bare geometry.`,
      );
    }
    const moved = super.sync();
    if (!this.#hasOwnTransform) this.position.copy(this.origin);
    this.#watched?.copy(this.position);
    return moved;
  }

  /** Exporters go by `matrix`, so it says where the cloth is within its parent. */
  override updateMatrix(): void {
    if (this.#hasOwnTransform && !this.matrixAutoUpdate) return void super.updateMatrix();
    this.matrix.copy(this.matrixWorld);
    if (this.parent) this.matrix.premultiply(scratch.copy(this.parent.matrixWorld).invert());
  }

  /** `attach` calls this. It changes the mesh's own transform, which `matrix` is not. */
  override applyMatrix4(matrix: Matrix4): void {
    if (!this.#hasOwnTransform) return;
    if (this.matrixAutoUpdate) super.updateMatrix();
    this.matrix.premultiply(matrix).decompose(this.position, this.quaternion, this.scale);
  }

  override updateMatrixWorld(): void {
    this.sync();
    this.#place();
    super.updateMatrixWorld(true);
  }

  override updateWorldMatrix(...reach: Parameters<Mesh['updateWorldMatrix']>): boolean {
    this.#place();
    return super.updateWorldMatrix(...reach);
  }

  /** A plain mesh of this moment, in the same place if it is added to the scene or beside this. */
  override clone(recursive?: boolean): this {
    const still = super.clone(recursive);
    still.matrixWorldAutoUpdate = true;
    worldNow(this).decompose(still.position, still.quaternion, still.scale);
    const parentWorld = this.parent?.matrixWorld.clone();
    const keepPlace = () => {
      still.removeEventListener('added', keepPlace);
      if (parentWorld && still.parent?.matrixWorld.equals(parentWorld))
        still.applyMatrix4(parentWorld.invert());
    };
    still.addEventListener('added', keepPlace);
    still.updateMatrix();
    return still;
  }

  #standInFor({ name }: Object3D, parts: readonly Part[], { isSkinned }: MadeCloth): void {
    const mesh = parts[0]?.mesh as Mesh;
    this.name = name;
    drawLike(this, mesh);
    // A mesh with neither has not been set up for shadows, and gets what every body has.
    this.castShadow = mesh.castShadow || !mesh.receiveShadow;
    for (const { mesh, first } of parts) {
      if (mesh) this.owned.push(hide(mesh, isSkinned && ((vertex) => isSkinned(first + vertex))));
    }
    if (parts.some(({ geometry }) => geometry.morphAttributes.position))
      this.body.onDetach(followMorphs(this.body, parts));
  }

  /** What is moved after the world has advanced takes the cloth along by its first joint. */
  #place(): void {
    this.#posed.findMoveSinceShown(this.matrixWorld).multiply(scratch.makeTranslation(this.origin));
  }
}
