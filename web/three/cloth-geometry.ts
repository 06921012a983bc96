import { BufferAttribute } from 'three';
import type { MeshKind } from '../sim/body.js';
import type { Cloth, TornMesh } from '../sim/cloth.js';
import { BodyGeometry } from './body-geometry.js';
import { joinLists, type Part } from './cloth-parts.js';
import { readAttribute, readCorners } from './read-attribute.js';

/** The module writes the first four, and has taken the place of the skinning. */
const NOT_CARRIED = ['position', 'normal', 'uv', 'tangent', 'skinIndex', 'skinWeight'];

/** A material group, counted in triangles of the whole cloth. */
interface Group {
  first: number;
  end: number;
  materialIndex?: number;
}

/** Of several parts, each has its own materials, which follow those of the part before. */
function findGroups(parts: readonly Part[], isGroup: boolean): Group[] {
  let [triangles, materials] = [0, 0];
  return parts.flatMap(({ geometry, mesh }) => {
    const [first, firstMaterial] = [triangles, materials];
    triangles += readCorners(geometry).length / 3;
    materials += [mesh?.material].flat().length;
    if (isGroup && !Array.isArray(mesh?.material))
      return [{ first, end: triangles, materialIndex: firstMaterial }];
    const triangleAt = (index: number) =>
      Math.min(first + Math.max(0, Math.floor((index - geometry.drawRange.start) / 3)), triangles);
    return geometry.groups.map(({ start, count, materialIndex = 0 }) => ({
      first: triangleAt(start),
      end: triangleAt(start + count),
      materialIndex: firstMaterial + materialIndex,
    }));
  });
}

/** A cloth's geometry, with its source's other attributes and material groups, also once it tears. */
export class ClothGeometry extends BodyGeometry {
  readonly #cloth: Cloth;
  readonly #vertices: number;
  readonly #groups: Group[];
  readonly #carried: string[] = [];

  constructor(cloth: Cloth, parts: readonly Part[], isGroup: boolean, kind: MeshKind) {
    super(cloth, kind);
    this.#cloth = cloth;
    this.#vertices = cloth.mesh.uvs.length / 2;
    this.#groups = findGroups(parts, isGroup);
    const attributes = parts.flatMap(({ geometry }) => Object.entries(geometry.attributes));
    for (const [name, { itemSize }] of attributes) {
      if (NOT_CARRIED.includes(name) || this.#carried.includes(name)) continue;
      this.#carried.push(name);
      const read = ({ geometry }: Part) => readAttribute(geometry, name, itemSize);
      const values = joinLists(parts, read, itemSize, name === 'color' ? 1 : 0) ?? [];
      this.setAttribute(name, new BufferAttribute(Float32Array.from(values), itemSize));
    }
  }

  protected override onLayoutChanged(): void {
    const { vertices, firstIndices } = this.#cloth.tornMesh();
    const indexOf = (triangle: number) => firstIndices[triangle] ?? 3 * triangle;
    this.clearGroups();
    for (const { first, end, materialIndex } of this.#groups) {
      this.addGroup(indexOf(first), indexOf(end) - indexOf(first), materialIndex);
    }
    for (const name of this.#carried) this.#extend(name, vertices);
  }

  /** Gives each vertex that is only for drawing a blend of those that it lies between. */
  #extend(name: string, torn: TornMesh['vertices']): void {
    let attribute = this.getAttribute(name) as BufferAttribute;
    const { itemSize } = attribute;
    const { count } = this.getAttribute('position');
    if (attribute.count !== count) {
      const values = new Float32Array(itemSize * count);
      values.set(attribute.array.subarray(0, itemSize * this.#vertices));
      attribute = new BufferAttribute(values, itemSize);
      this.setAttribute(name, attribute);
    }
    for (const [index, { from, to, along }] of torn.entries()) {
      for (let part = 0; part < itemSize; part++) {
        const blend =
          attribute.getComponent(from, part) * (1 - along) +
          attribute.getComponent(to, part) * along;
        attribute.setComponent(this.#vertices + index, part, blend);
      }
    }
    for (let part = 0; part < itemSize && count > this.#vertices + torn.length; part++) {
      const values = Float32Array.from({ length: count }, (_, vertex) =>
        attribute.getComponent(vertex, part),
      );
      this.#cloth.interpolate(values);
      for (const [vertex, value] of values.entries()) attribute.setComponent(vertex, part, value);
    }
    attribute.needsUpdate = true;
  }
}
