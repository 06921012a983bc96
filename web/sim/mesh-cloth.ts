/** Checks a caller's triangles, and hands them to the module. */
import {
  COORDINATE,
  checkNumber,
  checkNumbers,
  checkOptions,
  FINITE,
  indexBelow,
  type Limits,
} from './check.js';
import { Cloth, checkPins, type FabricOptions } from './cloth.js';
import { allocated, type Engine } from './engine.js';
import { fillDraft, namesUnder, readTunables } from './tunables.js';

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

export const MOST_VERTICES = 2 ** 20;
export const MOST_TRIANGLES = 2 ** 20;
const MOST_JOINTS = 4096;
/** Floats hold a millimetre across this, in metres. */
const LARGEST_SIZE = 10_000;
const SHARE: Limits = { min: 0, max: 1 };
const UV: Limits = { min: -1e30, max: 1e30 };

/** A list with `each` numbers for every vertex. */
function checkPerVertex(
  name: string,
  value: unknown,
  limits: Limits,
  each: number,
  vertices: number,
) {
  const numbers = checkNumbers(name, value, limits, each * MOST_VERTICES);
  if (numbers.length === each * vertices) return numbers;
  throw new RangeError(
    `${name} must hold ${each * vertices} numbers, ${each} for each vertex, not ${numbers.length}.`,
  );
}

function checkTriples(name: string, numbers: Float64Array, of: string): Float64Array {
  if (numbers.length >= 3 && numbers.length % 3 === 0) return numbers;
  throw new RangeError(
    `${name} must hold three numbers for each ${of}, not ${numbers.length} in all.`,
  );
}

function checkSize(positions: Float64Array, indices: Uint32Array): void {
  const first = 3 * (indices[0] ?? 0);
  for (const vertex of indices) {
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.abs((positions[3 * vertex + axis] ?? 0) - (positions[first + axis] ?? 0));
      if (gap > LARGEST_SIZE) {
        throw new RangeError(
          `positions must lie within ${LARGEST_SIZE} m of each other, not ${gap} m.`,
        );
      }
    }
  }
}

/** As the module's `Influence`: four Int32 joints, heaviest first, then four Float32 weights. */
function packSkin(skin: unknown, vertices: number): { packed: Int32Array; jointCount: number } {
  const given = checkOptions('skin', skin, ['joints', 'weights', 'jointCount']);
  const stated =
    given.jointCount === undefined
      ? undefined
      : checkNumber('skin.jointCount', given.jointCount, {
          min: 1,
          max: MOST_JOINTS,
          multipleOf: 1,
        });
  const joints = checkPerVertex(
    'skin.joints',
    given.joints,
    indexBelow(stated ?? MOST_JOINTS),
    4,
    vertices,
  );
  const weights = checkPerVertex('skin.weights', given.weights, { ...FINITE, min: 0 }, 4, vertices);
  const packed = new Int32Array(8 * vertices);
  const floats = new Float32Array(packed.buffer);
  for (let vertex = 0; vertex < vertices; vertex++) {
    const weightOf = (slot: number) => weights[4 * vertex + slot] ?? 0;
    const slots = [0, 1, 2, 3].sort((a, b) => weightOf(b) - weightOf(a));
    const sum = slots.reduce((total, slot) => total + weightOf(slot), 0);
    for (const [rank, slot] of slots.entries()) {
      packed[8 * vertex + rank] = joints[4 * vertex + slot] ?? 0;
      floats[8 * vertex + 4 + rank] = sum > 0 ? weightOf(slot) / sum : 0;
    }
  }
  return { packed, jointCount: stated ?? 1 + joints.reduce((a, b) => Math.max(a, b)) };
}

export function fabricNames(engine: Engine): string[] {
  return namesUnder(
    '',
    readTunables(engine, engine.exports.cloth_draft()).map(({ name }) => name),
  );
}

export function addCloth(engine: Engine, options: ClothOptions): Cloth {
  const { exports } = engine;
  const own = ['positions', 'indices', 'uvs', 'pins', 'pinWeights', 'skin'];
  fillDraft(engine, readTunables(engine, exports.cloth_draft()), "a cloth's options", options, own);

  const coordinates = checkNumbers('positions', options.positions, COORDINATE, 3 * MOST_VERTICES);
  const positions = checkTriples('positions', coordinates, 'vertex');
  const vertices = positions.length / 3;
  const listed =
    options.indices === undefined
      ? Float64Array.from({ length: vertices }, (_, vertex) => vertex)
      : checkNumbers('indices', options.indices, indexBelow(vertices), 3 * MOST_TRIANGLES);
  const title = options.indices === undefined ? 'With no indices, the list of vertices' : 'indices';
  const indices = Uint32Array.from(checkTriples(title, listed, 'triangle'));
  checkSize(positions, indices);
  const uvs =
    options.uvs === undefined
      ? undefined
      : Float32Array.from(checkPerVertex('uvs', options.uvs, UV, 2, vertices));
  const hold =
    options.pinWeights === undefined
      ? new Float32Array(vertices)
      : Float32Array.from(checkPerVertex('pinWeights', options.pinWeights, SHARE, 1, vertices));
  const { pins = [] } = options;
  for (const pin of checkPins(pins, vertices)) hold[pin] = 1;
  const skin = options.skin === undefined ? undefined : packSkin(options.skin, vertices);
  const joints = skin?.jointCount ?? 1;

  const arrays = [positions, indices, uvs, hold, skin?.packed, new Int32Array(1)] as const;
  const handle = engine.lend(arrays, (xyz, corners, uv, held, influences, flat) => {
    const made = exports.cloth_add(
      vertices,
      xyz,
      indices.length,
      corners,
      uv,
      held,
      influences,
      joints,
      flat,
    );
    if (new Int32Array(engine.buffer, flat)[0]) {
      throw new RangeError('positions and indices must make at least one triangle with an area.');
    }
    return allocated(made, 'this cloth');
  });
  return new Cloth(engine, handle, joints);
}
