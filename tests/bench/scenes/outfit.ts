/** Moving figures that each wear one garment, with a fitted capsule on every bone. */
import { type AnimationClip, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import { loadRunner } from '../../../web/demo/cape/models.js';
import { TICK_SECONDS } from '../../../web/sim/engine.js';
import {
  type Collider,
  createWorld,
  type World,
  type WorldOptions,
} from '../../../web/sim/index.js';
import { ClothMesh } from '../../../web/three/cloth-mesh.js';
import { fitColliders } from '../../../web/three/fit-colliders.js';
import { type Triangles, trianglesIn } from '../../crossings.js';
import { deformed, type Pattern, patternOf } from './pattern.js';
import type { Scene } from './scene.js';

export interface Character {
  figure: Object3D;
  /** A grid that is a child of a bone. Its first row is at y = 0 in its geometry, and is pinned. */
  garment: Mesh;
  /** How many particles that row has. */
  pinned: number;
  /** Puts the figure where it is after so many seconds. */
  pose(seconds: number): void;
}

export interface Outfits extends Scene {
  world: World;
  cast: (Character & { cloth: ClothMesh; pattern: Pattern; colliders: Collider[] })[];
}

/** The Cape page's figure without its clothes, and its two clips. */
export async function bareRunner() {
  const { scene: figure, animations } = await loadRunner();
  for (const name of ['cape', 'skirt']) figure.getObjectByName(name)?.removeFromParent();
  const [run, stand] = animations as [AnimationClip, AnimationClip];
  return { figure, run, stand };
}

/** A figure's triangles as they are drawn. */
function skinOf({ figure }: Character): Triangles {
  figure.updateMatrixWorld();
  const body = figure.getObjectByName('body') as SkinnedMesh;
  const { positions: rest, indices } = trianglesIn(body.geometry);
  const [positions, point] = [new Float64Array(rest.length), new Vector3()];
  for (let vertex = 0; 3 * vertex < rest.length; vertex++)
    body.localToWorld(body.getVertexPosition(vertex, point)).toArray(positions, 3 * vertex);
  return { positions, indices };
}

/** The animation is three.js's work, and so is done in `prepare`, which is not timed. */
export async function dress(characters: Character[], options?: WorldOptions): Promise<Outfits> {
  const world = await createWorld(options);
  const cast = characters.map((character) => {
    const { figure, garment, pinned } = character;
    const cloth = new ClothMesh(world, garment, { pins: ({ y }) => y > -0.001 });
    const pattern = patternOf(cloth.body, { pinned });
    return { ...character, cloth, pattern, colliders: fitColliders(world, figure) };
  });
  return {
    world,
    cast,
    cloths: () => cast.map(({ pattern }) => deformed(pattern, pattern.ours())),
    solids: () => cast.map(skinOf),
    prepare() {
      for (const { pose } of cast) pose((world.ticks + 1) * TICK_SECONDS);
    },
    step: () => world.step(),
    dispose: () => world.dispose(),
  };
}
