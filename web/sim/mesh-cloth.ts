/** Checks a caller's triangles, and hands them to the module. */
import {
  CG_ERROR_DEGENERATE,
  CG_MAX_JOINTS,
  CG_MAX_VERTICES,
  CgClothDef,
  CgClothProxy,
} from './bindings.js';
import {
  checkNumber,
  checkNumbers,
  checkOptions,
  FINITE,
  indexBelow,
  type Limits,
} from './check.js';
import { Cloth, checkPins, type FabricOptions } from './cloth.js';
import { checked, type Engine } from './engine.js';
import { checkMotionLimits, MOTION_LIMITS, type MotionLimit } from './motion-limits.js';
import type { Packed, Pointer } from './struct.js';
import { checkTriangles, noAreaError } from './triangles.js';
import { namesUnder, packOptions, tunablesOf } from './tunables.js';

export interface ClothOptions extends FabricOptions {
  /** World xyz for each vertex. Those that coincide are welded into one particle. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle. Without them, each three positions are one. */
  indices?: ArrayLike<number>;
  /** Two numbers for each vertex. */
  uvs?: ArrayLike<number>;
  /** The numbers of the vertices that stay where they start, or where `pose` puts them. */
  pins?: ArrayLike<number>;
  /** For each vertex, from 0, which is free, to 1, which is a pin. Between, a spring holds it. */
  pinWeights?: ArrayLike<number>;
  /** Four joint numbers for each vertex, and their weights, for `pose`. */
  skin?: { joints: ArrayLike<number>; weights: ArrayLike<number>; jointCount?: number };
}

const FRACTION: Limits = { min: 0, max: 1 };
const UV: Limits = { min: -1e30, max: 1e30 };

/** A list with `each` numbers for every vertex. */
function checkPerVertex(
  name: string,
  value: unknown,
  limits: Limits,
  each: number,
  vertices: number,
) {
  const numbers = checkNumbers(name, value, limits, each * CG_MAX_VERTICES);
  if (numbers.length === each * vertices) return numbers;
  throw new RangeError(
    `${name} must hold ${each * vertices} numbers, ${each} for each vertex, not ${numbers.length}.`,
  );
}

/** Sorts each vertex's joints with the heaviest first, and scales their weights to add up to 1. */
function checkSkin(skin: unknown, vertices: number) {
  const given = checkOptions('skin', skin, ['joints', 'weights', 'jointCount']);
  const stated =
    given.jointCount === undefined
      ? undefined
      : checkNumber('skin.jointCount', given.jointCount, {
          min: 1,
          max: CG_MAX_JOINTS,
          multipleOf: 1,
        });
  const joints = checkPerVertex(
    'skin.joints',
    given.joints,
    indexBelow(stated ?? CG_MAX_JOINTS),
    4,
    vertices,
  );
  const weights = checkPerVertex('skin.weights', given.weights, { ...FINITE, min: 0 }, 4, vertices);
  const sorted = { joints: new Int32Array(4 * vertices), weights: new Float32Array(4 * vertices) };
  for (let vertex = 0; vertex < vertices; vertex++) {
    const weightOf = (slot: number) => weights[4 * vertex + slot] ?? 0;
    const slots = [0, 1, 2, 3].sort((a, b) => weightOf(b) - weightOf(a));
    const sum = slots.reduce((total, slot) => total + weightOf(slot), 0);
    for (const [rank, slot] of slots.entries()) {
      sorted.joints[4 * vertex + rank] = joints[4 * vertex + slot] ?? 0;
      sorted.weights[4 * vertex + rank] = sum > 0 ? weightOf(slot) / sum : 0;
    }
  }
  return { ...sorted, jointCount: stated ?? 1 + joints.reduce((a, b) => Math.max(a, b)) };
}

export function fabricNames(engine: Engine): string[] {
  return namesUnder('', [...tunablesOf(engine, 'cloth').map(({ name }) => name), ...MOTION_LIMITS]);
}

/** How a mesh is shaded as it is made: xyz for each vertex's normal, and xyzw for its tangent. */
export interface Shading {
  normals?: Float32Array;
  tangents?: Float32Array;
}

/** See `CgClothProxy`. */
export interface ClothProxy {
  positions: Float64Array;
  indices: Uint32Array;
  pinWeights: Float32Array;
  corners: Int32Array;
  weights: Float32Array;
}

export type MeshOptions = Omit<ClothOptions, Exclude<keyof FabricOptions, MotionLimit>>;

export function checkMesh(options: MeshOptions) {
  const { positions, indices } = checkTriangles(options);
  const vertices = positions.length / 3;
  const uvs =
    options.uvs === undefined
      ? undefined
      : Float32Array.from(checkPerVertex('uvs', options.uvs, UV, 2, vertices));
  const pinWeights =
    options.pinWeights === undefined
      ? new Float32Array(vertices)
      : Float32Array.from(checkPerVertex('pinWeights', options.pinWeights, FRACTION, 1, vertices));
  const { pins = [] } = options;
  for (const pin of checkPins(pins, vertices)) pinWeights[pin] = 1;
  const skin = options.skin === undefined ? undefined : checkSkin(options.skin, vertices);
  const [maxDistances, backstops] = checkMotionLimits(options, vertices);
  return { positions, indices, uvs, pinWeights, skin, maxDistances, backstops };
}

export type CheckedMesh = ReturnType<typeof checkMesh>;

export function packFabric(engine: Engine, options: FabricOptions): Packed {
  const own = ['positions', 'indices', 'uvs', 'pins', 'pinWeights', 'skin', ...MOTION_LIMITS];
  return packOptions(tunablesOf(engine, 'cloth'), "a cloth's options", options, own);
}

/** Lends `use` a pointer to a `CgClothProxy`, which is null if there is none. */
function lendProxy(
  engine: Engine,
  proxy: ClothProxy | undefined,
  use: (at: Pointer) => number,
): number {
  if (!proxy) return use(0);
  const counts = { vertexCount: proxy.pinWeights.length, indexCount: proxy.indices.length };
  const arrays = [
    proxy.positions,
    proxy.indices,
    proxy.pinWeights,
    proxy.corners,
    proxy.weights,
  ] as const;
  return engine.lend(arrays, (positions, indices, pinWeights, corners, weights) =>
    engine.pass(CgClothProxy, { ...counts, positions, indices, pinWeights, corners, weights }, use),
  );
}

/** A mesh with a `proxy` needs normals. */
export function createCloth(
  engine: Engine,
  fabric: Packed,
  mesh: CheckedMesh & Shading,
  proxy?: ClothProxy,
): Cloth {
  const jointCount = mesh.skin?.jointCount ?? 1;
  const arrays = [
    fabric.bytes,
    mesh.positions,
    mesh.indices,
    mesh.uvs,
    mesh.pinWeights,
    mesh.skin?.joints,
    mesh.skin?.weights,
    mesh.maxDistances,
    mesh.backstops,
    mesh.normals,
    mesh.tangents,
  ] as const;
  const handle = engine.lend(arrays, (options, positions, indices, uvs, pinWeights, ...others) => {
    const [joints, jointWeights, maxDistances, backstops, normals, tangents] = others;
    const def = {
      options,
      optionCount: fabric.count,
      positions,
      vertexCount: mesh.pinWeights.length,
      indices,
      indexCount: mesh.indices.length,
      uvs,
      pinWeights,
      maxDistances,
      backstops,
      normals,
      tangents,
      joints,
      jointWeights,
      jointCount,
    };
    const create = (at: Pointer) => engine.exports.cgCreateCloth(engine.world, at);
    return lendProxy(engine, proxy, (at) => engine.pass(CgClothDef, { ...def, proxy: at }, create));
  });
  if (handle === CG_ERROR_DEGENERATE) throw noAreaError();
  return new Cloth(engine, checked(handle, 'this cloth'), jointCount);
}

export function addCloth(engine: Engine, options: ClothOptions): Cloth {
  return createCloth(engine, packFabric(engine, options), checkMesh(options));
}
