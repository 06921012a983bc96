import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';

/** In three.js 0.170, only these decode half floats. */
const GETTERS = ['getX', 'getY', 'getZ', 'getW'] as const;

/** Gives `size` plain numbers for each vertex, however the attribute is interleaved or quantised. */
function readValues(
  attribute: BufferAttribute | InterleavedBufferAttribute,
  size: number,
): Float64Array {
  const values = new Float64Array(size * attribute.count);
  for (let part = 0; part < Math.min(size, attribute.itemSize); part++) {
    const getter = GETTERS[part];
    for (let vertex = 0; vertex < attribute.count; vertex++) {
      values[size * vertex + part] = getter
        ? attribute[getter](vertex)
        : attribute.getComponent(vertex, part);
    }
  }
  return values;
}

export function readAttribute(
  geometry: BufferGeometry,
  name: string,
  size: number,
): Float64Array | undefined {
  if (!Object.hasOwn(geometry.attributes, name)) return undefined;
  return readValues(geometry.getAttribute(name), size);
}

/** The vertex at each corner of the triangles that are drawn. */
export function readCorners(geometry: BufferGeometry): Float64Array {
  const { index, drawRange, attributes } = geometry;
  const end = Math.min(
    (index ?? attributes.position)?.count ?? 0,
    drawRange.start + drawRange.count,
  );
  return Float64Array.from({ length: end - drawRange.start }, (_, corner) =>
    index ? index.getX(drawRange.start + corner) : drawRange.start + corner,
  );
}

/** Adds a geometry's morph targets to xyz for each vertex, each times its influence. */
export function addMorphs(
  values: Float64Array,
  geometry: BufferGeometry,
  name: 'position' | 'normal',
  influences: readonly number[] = [],
): Float64Array {
  let base: Float64Array | undefined;
  for (const [index, target] of (geometry.morphAttributes[name] ?? []).entries()) {
    const influence = influences[index];
    if (!influence) continue;
    if (!geometry.morphTargetsRelative) base ??= readAttribute(geometry, name, 3);
    const moves = readValues(target, 3);
    for (let at = 0; at < values.length; at++) {
      values[at] = (values[at] ?? 0) + influence * ((moves[at] ?? 0) - (base?.[at] ?? 0));
    }
  }
  return values;
}

/** Positions or normals, as these influences have them drawn. */
export function readMorphed(
  geometry: BufferGeometry,
  name: 'position' | 'normal',
  influences: readonly number[] | undefined,
): Float64Array | undefined {
  const values = readAttribute(geometry, name, 3);
  return values && addMorphs(values, geometry, name, influences);
}
