import {
  BoxGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { measureSurface } from '../../web/demo/cape/surface.js';
import { range } from '../support.js';

function measure(...geometries) {
  const { attributes, index } = mergeGeometries(geometries);
  return measureSurface(attributes.position.array, [...index.array]);
}

const sheet = () => new PlaneGeometry(1, 1, 8, 8);
const row = (count, make) => range(count).map((each) => make().translate(each / 4, 0, 1));

test.each([
  ['a sheet', true, [sheet()]],
  ['a tube', true, [new CylinderGeometry(0.2, 0.3, 1, 16, 4, true)]],
  ['a cape that is 2 cm thick', true, [new BoxGeometry(0.8, 1.2, 0.02, 4, 4)]],
  ['a sheet with buttons', true, [sheet(), ...row(12, () => new SphereGeometry(0.02))]],
  ['a body', false, [new CapsuleGeometry(0.15, 1.5)]],
  [
    'a head that is open at the neck',
    false,
    [new SphereGeometry(1, 16, 12, 0, 2 * Math.PI, 0, 2.7)],
  ],
  ['a mirrored body', false, [new CapsuleGeometry(0.15, 1.5).scale(-1, 1, 1)]],
  ['a box, whose faces share no vertex', false, [new BoxGeometry()]],
  ['leaves', false, row(40, () => new PlaneGeometry(0.1, 0.1))],
])('whether the cape page takes %s for a sheet is %s', (_what, isSheet, geometries) => {
  expect(measure(...geometries).isSheet).toBe(isSheet);
});

test('a surface counts its area, and each place once', () => {
  const { area, vertices } = measure(sheet(), sheet().translate(1, 0, 0));
  expect([area, vertices]).toEqual([2, 17 * 9]);
});
