import {
  BackSide,
  type BatchedMesh,
  type BufferGeometry,
  DoubleSide,
  FrontSide,
  type InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { checkOptions, quote } from '../sim/check.js';
import type { Cloth, FabricOptions } from '../sim/index.js';
import { addCloth, fabricNames } from '../sim/mesh-cloth.js';
import { checkWorld, type World } from '../sim/world.js';
import { BodyMesh } from './body-mesh.js';
import { ClothGeometry } from './cloth-geometry.js';
import { type Paint, readGeometry, readShading } from './cloth-source.js';
import { checkObject } from './follow.js';
import { hide, layersOf } from './hidden-sources.js';
import { type PoseSource, rigidPose, skinnedPose, type WorldOf, worldNow } from './pose-source.js';
import { SceneTracker } from './scene-tracker.js';

export interface ClothMeshOptions extends Omit<FabricOptions, keyof Paint>, Paint {
  /** What the pins move with. By default, the source mesh or, if it is skinned, its bones. */
  follow?: Object3D;
  /** By default, the source mesh's own. */
  material?: Material | Material[];
}

/** Games start and turn a character faster than a body can, which would whip cloth through itself. */
const WORN_INERTIA = { maxAcceleration: 8, maxSpin: 3.5 };
/** Metres. Skin bulges a little beyond the colliders that are fitted to it. */
const WORN_THICKNESS = 0.006;

const scratch = new Matrix4();

function checkSource(source: unknown): [BufferGeometry, Mesh | undefined] {
  const mesh = (source as Mesh | undefined)?.isMesh ? (source as Mesh) : undefined;
  if ((mesh as InstancedMesh)?.isInstancedMesh || (mesh as BatchedMesh)?.isBatchedMesh) {
    throw new TypeError(
      'source must not be an InstancedMesh or a BatchedMesh. Make a Mesh and a cloth for each instance.',
    );
  }
  const geometry = mesh?.geometry ?? (source as BufferGeometry | undefined);
  if (geometry?.isBufferGeometry) return [geometry, mesh];
  throw new TypeError(`source must be a Mesh or a BufferGeometry, not ${quote(source)}.`);
}

/** Cloth is seen from behind too. Other meshes may share the material, so their shadows are kept. */
function showBothSides(material: Material): void {
  if (material.side !== FrontSide) return;
  material.shadowSide ??= BackSide;
  Object.assign(material, { side: DoubleSide, needsUpdate: true });
}

/**
 * Turns a geometry or a mesh into cloth. A mesh is hidden until this is disposed, and this takes its
 * place in the world, wherever in the scene it is added.
 */
export class ClothMesh extends BodyMesh<Cloth> {
  readonly #poseSource: PoseSource;
  readonly #following: { teleport(): void };
  /** Undoes the first joint as it was when the vertices were written. */
  readonly #undoShown = new Matrix4();

  constructor(world: World, source: Mesh | BufferGeometry, options: ClothMeshOptions = {}) {
    const { engine } = checkWorld(world);
    const [geometry, mesh] = checkSource(source);
    checkOptions("a cloth mesh's options", options, [
      ...fabricNames(engine),
      'pins',
      'follow',
      'material',
    ]);
    const { pins, maxDistance, backstop, follow, material = mesh?.material, ...fabric } = options;
    const skinned = follow === undefined && (mesh as SkinnedMesh | undefined)?.isSkinnedMesh;
    const poseSource = skinned
      ? skinnedPose(mesh as SkinnedMesh)
      : rigidPose(follow === undefined ? mesh : checkObject('follow', follow), mesh);
    const { placement, skin } = poseSource;
    const isWorn = poseSource.objects.length > 0;
    const cloth = addCloth(
      engine,
      {
        ...fabric,
        ...(isWorn && fabric.inertia === undefined && { inertia: WORN_INERTIA }),
        ...(isWorn && fabric.thickness === undefined && { thickness: WORN_THICKNESS }),
        ...readGeometry(geometry, placement, { pins, maxDistance, backstop }),
        skin,
      },
      readShading(geometry, placement),
    );
    super(cloth, material, new ClothGeometry(cloth, geometry));

    this.#poseSource = poseSource;
    this.#following = isWorn ? this.#followPose() : cloth;
    this.matrixWorldAutoUpdate = false;
    this.#place();
    if (mesh) this.#standInFor(mesh);
    if (options.material === undefined) [material ?? []].flat().forEach(showBothSides);
  }

  /**
   * Call it when what the cloth is on has been moved at a stroke: the cloth is carried along, and
   * so are the other cloths and the colliders on that character. A move of over 2 m or a turn of over
   * 75° in a frame does that by itself.
   */
  teleport(): void {
    this.#following.teleport();
  }

  /** Exporters go by `matrix`, so it says where the cloth is within its parent. */
  override updateMatrix(): void {
    this.matrix.copy(this.matrixWorld);
    if (this.parent) this.matrix.premultiply(scratch.copy(this.parent.matrixWorld).invert());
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

  #standInFor(mesh: Mesh): void {
    const { name, receiveShadow, renderOrder, customDepthMaterial, customDistanceMaterial } = mesh;
    Object.assign(this, { name, receiveShadow, renderOrder });
    Object.assign(this, { customDepthMaterial, customDistanceMaterial });
    // A mesh with neither has not been set up for shadows, and gets what every body has.
    this.castShadow = mesh.castShadow || !receiveShadow;
    this.layers.mask = layersOf(mesh);
    this.owned.push(hide(mesh));
  }

  #followPose(): { teleport(): void } {
    const { body } = this;
    const { joints, objects, read } = this.#poseSource;
    const matrices = new Float64Array(16 * joints);
    const poseIn = (worldOf: WorldOf) => {
      for (let joint = 0; joint < joints; joint++) {
        matrices.set(read(joint, worldOf, scratch).elements, 16 * joint);
      }
      return matrices;
    };
    const following = SceneTracker.follow(body.engine, {
      objects,
      isCloth: true,
      beforeTick(worldOf, jumps) {
        body.pose(poseIn(worldOf));
        if (jumps) body.teleport();
      },
      beforeFrame: (worldOf) => {
        body.show(poseIn(worldOf));
        this.#undoShown.fromArray(matrices).invert();
      },
    });
    body.onDetach(following.stop);
    return following;
  }

  /** What is moved after the world has advanced takes the cloth along by its first joint. */
  #place(): void {
    this.#poseSource.read(0, worldNow, this.matrixWorld).multiply(this.#undoShown);
    this.matrixWorld.multiply(scratch.makeTranslation(this.position));
  }
}
