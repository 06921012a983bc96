// Garments and figures as modellers make them.
import * as THREE from 'three';
import { range } from '../support.js';

export function play(world, frames, before = () => {}) {
  for (let frame = 0; frame < frames; frame++) {
    before(frame);
    world.advance(1 / 60);
  }
}

/** A cone of cloth, 0.5 m long, with its waist at a height of 1.2 m. */
export const skirt = (around = 24, down = 8, waist = 0.2) =>
  new THREE.CylinderGeometry(waist, waist + 0.15, 0.5, around, down, true).translate(0, 0.95, 0);
export const atWaist = ({ y }) => y > 1.199;

/** A panel that hangs from a height of 1.5 m. */
export const panel = (across = 12, down = 16) =>
  new THREE.PlaneGeometry(0.6, 0.8, across, down).translate(0, 1.1, 0);
export const atTop = ({ y }) => y > 1.499;

/** As a Solidify modifier does it: the back's vertices follow the front's, and a rim joins them. */
export function solidify(geometry, thickness) {
  const { position, normal } = geometry.attributes;
  const { count } = position;
  const back = position.array.map((value, at) => value - thickness * normal.array[at]);
  const front = [...geometry.index.array];
  const nextOf = (corner) => front[corner % 3 === 2 ? corner - 2 : corner + 1];
  const placeOf = (vertex) =>
    range(3).map((axis) => Math.round(1e5 * position.getComponent(vertex, axis)) + 0);
  const keyOf = (a, b) => `${placeOf(a)} ${placeOf(b)}`;
  const sides = new Set(front.map((a, corner) => keyOf(a, nextOf(corner))));
  const rim = front.flatMap((a, corner) => {
    const b = nextOf(corner);
    return sides.has(keyOf(b, a)) ? [] : [b, a, a + count, b, a + count, b + count];
  });
  const thick = new THREE.BufferGeometry();
  thick.setAttribute('position', new THREE.Float32BufferAttribute([...position.array, ...back], 3));
  return thick.setIndex([...front, ...front.map((vertex) => vertex + count).reverse(), ...rim]);
}

/** A figure of two bones, at heights of 1.6 m and 1.2 m. `wear` skins a geometry to them. */
export function figure() {
  const bones = [new THREE.Bone(), new THREE.Bone()];
  bones[0].add(bones[1].translateY(-0.4)).translateY(1.6);
  const root = new THREE.Group().add(bones[0]);
  root.updateMatrixWorld(true);
  const skeleton = new THREE.Skeleton(bones);
  const wear = (geometry, parent = root) => {
    const { position } = geometry.attributes;
    const upper = (vertex) => THREE.MathUtils.smoothstep(position.getY(vertex), 1.2, 1.6);
    const each = (values) =>
      new THREE.Float32BufferAttribute(range(position.count).flatMap(values), 4);
    geometry.setAttribute(
      'skinIndex',
      each(() => [0, 1, 0, 0]),
    );
    geometry.setAttribute(
      'skinWeight',
      each((vertex) => [upper(vertex), 1 - upper(vertex), 0, 0]),
    );
    const mesh = new THREE.SkinnedMesh(geometry);
    mesh.bind(skeleton, mesh.matrixWorld);
    parent.add(mesh);
    return mesh;
  };
  return { root, bones, wear };
}

/** The most that any two points of the same number are apart. */
export const furthest = (some, others) =>
  some.reduce((most, point, index) => Math.max(most, point.distanceTo(others[index])), 0);
