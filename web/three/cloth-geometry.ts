import { BufferAttribute, type BufferGeometry } from 'three';
import type { Cloth } from '../sim/index.js';
import { BodyGeometry, upload } from './body-geometry.js';
import { readAttribute } from './cloth-source.js';

/** The module writes these, or they would be wrong once the cloth has moved. */
const NOT_CARRIED = ['position', 'normal', 'uv', 'tangent', 'skinIndex', 'skinWeight'];

/** A cloth's geometry, with its source's other attributes and material groups, also once it tears. */
export class ClothGeometry extends BodyGeometry {
  readonly #cloth: Cloth;
  readonly #vertices: number;
  /** In triangles of the whole cloth. */
  readonly #groups: { first: number; end: number; materialIndex?: number }[];
  readonly #carried: string[];

  constructor(cloth: Cloth, source: BufferGeometry) {
    super(cloth);
    this.#cloth = cloth;
    this.#vertices = cloth.mesh.uvs.length / 2;
    const triangles = cloth.mesh.indices.length / 3;
    const triangleAt = (index: number) =>
      Math.min(Math.max(0, Math.floor((index - source.drawRange.start) / 3)), triangles);
    this.#groups = source.groups.map(({ start, count, materialIndex }) => {
      return { first: triangleAt(start), end: triangleAt(start + count), materialIndex };
    });
    this.#carried = Object.keys(source.attributes).filter((name) => !NOT_CARRIED.includes(name));
    for (const name of this.#carried) {
      const { itemSize } = source.getAttribute(name);
      const values = Float32Array.from(readAttribute(source, name, itemSize) ?? []);
      this.setAttribute(name, new BufferAttribute(values, itemSize));
    }
  }

  protected override onRelaid(): void {
    const { stubs, firstIndices } = this.#cloth.pieces();
    const indexOf = (triangle: number) => firstIndices[triangle] ?? 3 * triangle;
    this.clearGroups();
    for (const { first, end, materialIndex } of this.#groups) {
      this.addGroup(indexOf(first), indexOf(end) - indexOf(first), materialIndex);
    }
    for (const name of this.#carried) this.#extend(name, stubs);
  }

  /** Gives each vertex on a torn edge a blend of the two that it lies between. */
  #extend(name: string, stubs: DataView): void {
    let attribute = this.getAttribute(name) as BufferAttribute;
    const { itemSize } = attribute;
    const room = this.getAttribute('position').count;
    if (attribute.count < room) {
      const values = new Float32Array(itemSize * room);
      values.set(attribute.array);
      attribute = new BufferAttribute(values, itemSize);
      this.setAttribute(name, attribute);
    }
    const count = stubs.byteLength / 12;
    for (let stub = 0; stub < count; stub++) {
      const [from, to] = [stubs.getUint32(12 * stub, true), stubs.getUint32(12 * stub + 4, true)];
      const along = stubs.getFloat32(12 * stub + 8, true);
      for (let part = 0; part < itemSize; part++) {
        const blend =
          attribute.getComponent(from, part) * (1 - along) +
          attribute.getComponent(to, part) * along;
        attribute.setComponent(this.#vertices + stub, part, blend);
      }
    }
    upload(attribute, this.#vertices + count);
  }
}
