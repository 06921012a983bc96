/** Reads three.js geometries into what `addCloth` takes. */
import { Matrix3, Vector3 } from 'three';
import { CG_MAX_VERTICES } from '../sim/bindings.js';
import { isList, quote } from '../sim/check.js';
import type { MeshOptions, Shading } from '../sim/mesh-cloth.js';
import { changeVectors, countOf, joinLists, type Part } from './cloth-parts.js';
import { readAttribute, readCorners, readMorphed } from './read-attribute.js';

/**
 * Vertex numbers, or the name of an attribute that is painted from 0 (free) to 1 (pinned), or a
 * function of each vertex's position in the geometry that gives such a weight, or true for a pin.
 */
export type Pins =
  ArrayLike<number> | string | ((position: Vector3, index: number) => boolean | number);

/**
 * Metres: one number, or one for each vertex, or the name of an attribute that is painted with them,
 * or a function of each vertex's position in the geometry.
 */
export type Distances =
  number | ArrayLike<number> | string | ((position: Vector3, index: number) => number);

export interface Paint {
  pins?: Pins;
  maxDistance?: Distances;
  backstop?: Distances;
}

/** The value at each vertex of an option that is a function or an attribute's name. */
function readPaint(
  name: keyof Paint,
  paint: Paint[keyof Paint],
  parts: readonly Part[],
): Float64Array | undefined {
  if (typeof paint === 'function') {
    const point = new Vector3();
    return joinLists(parts, ({ geometry, first }) =>
      Float64Array.from({ length: countOf(geometry) }, (_, vertex) =>
        Number(
          paint(
            point.fromBufferAttribute(geometry.getAttribute('position'), vertex),
            first + vertex,
          ),
        ),
      ),
    );
  }
  if (typeof paint !== 'string') return undefined;
  const free = name === 'pins' ? 0 : Number.POSITIVE_INFINITY;
  const painted = joinLists(parts, ({ geometry }) => readAttribute(geometry, paint, 1), 1, free);
  if (painted) return painted.map((value) => Math.max(value, 0));
  const names = new Set(parts.flatMap(({ geometry }) => Object.keys(geometry.attributes)));
  throw new RangeError(
    `${name} names the attribute ${quote(paint)}, but the geometry has only ${[...names].join(', ')}.`,
  );
}

function readPins(pins: Pins, parts: readonly Part[]): Partial<MeshOptions> {
  const weights = readPaint('pins', pins, parts);
  // Paint that was stored in bytes or halves seldom reaches 1 exactly.
  if (weights && typeof pins === 'string')
    return { pinWeights: weights.map((weight) => (weight > 0.995 ? 1 : weight)) };
  if (weights) return { pinWeights: weights };
  if (isList(pins)) return { pins: pins as ArrayLike<number> };
  throw new TypeError(
    `pins must be vertex numbers, a function or an attribute's name, not ${quote(pins)}.`,
  );
}

/** A mirror turns the triangles inside out, and the cloth has no matrix to say so. */
function readIndices({ geometry, placement, first }: Part): Float64Array {
  const corners = readCorners(geometry);
  const order = placement.determinant() < 0 ? [0, 1, -1] : [0, 0, 0];
  return corners.map((_, corner) => first + (corners[corner + (order[corner % 3] ?? 0)] ?? 0));
}

export function readGeometry(
  parts: readonly Part[],
  { pins = [], maxDistance, backstop }: Paint,
): MeshOptions {
  const count = parts.reduce((sum, { geometry }) => sum + countOf(geometry), 0);
  if (count === 0 || count > CG_MAX_VERTICES) {
    throw new RangeError(
      `The geometry must have from 3 to ${CG_MAX_VERTICES} vertices, not ${count}.`,
    );
  }
  const positionsOf = ({ geometry, mesh, placement }: Part) =>
    changeVectors(readMorphed(geometry, 'position', mesh?.morphTargetInfluences), 3, (point) =>
      point.applyMatrix4(placement),
    );
  const distances = (name: keyof Paint, given: Distances | undefined) =>
    readPaint(name, given, parts) ?? (given as MeshOptions['maxDistance']);
  return {
    positions: joinLists(parts, positionsOf, 3) ?? [],
    indices: joinLists(parts, readIndices),
    uvs: joinLists(parts, ({ geometry }) => readAttribute(geometry, 'uv', 2), 2),
    maxDistance: distances('maxDistance', maxDistance),
    backstop: distances('backstop', backstop),
    ...readPins(pins, parts),
  };
}

/** The normals and tangents in the world. Each is left out if any part's are missing, short or not finite. */
export function readShading(parts: readonly Part[]): Shading {
  const vertices = parts.reduce((sum, { geometry }) => sum + countOf(geometry), 0);
  const join = (size: number, read: (part: Part) => Float64Array | undefined) => {
    const values = joinLists(parts, read, size, Number.NaN);
    const isWhole = values?.length === size * vertices;
    return isWhole && values.every(Number.isFinite) ? Float32Array.from(values) : undefined;
  };
  return {
    normals: join(3, ({ geometry, mesh, placement }) => {
      const matrix = new Matrix3().getNormalMatrix(placement);
      const normals = readMorphed(geometry, 'normal', mesh?.morphTargetInfluences);
      return changeVectors(normals, 3, (normal) => normal.applyNormalMatrix(matrix));
    }),
    tangents: join(4, ({ geometry, placement }) =>
      changeVectors(readAttribute(geometry, 'tangent', 4), 4, (tangent) =>
        tangent.transformDirection(placement),
      ),
    ),
  };
}
