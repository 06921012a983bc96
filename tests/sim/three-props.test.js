import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { ClothHelper, colliderFrom, follow } from '../../web/three/index.js';
import { along, distance, least, line, most, point, range, sheetOver } from '../support.js';

const { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, Object3D, Vector3 } = THREE;

test('an object rides on a particle and turns with the surface, under any parent', async () => {
  const world = await createWorld({ wind: [0, 0, 6] });
  const body = world.addSheet({ columns: 12, rows: 12, pins: range(12) });
  const badge = new Object3D();
  const parent = new Group().add(badge).translateX(3).rotateY(1);
  parent.scale.setScalar(2);
  badge.lookAt(new Vector3(...point(body.mesh.normals, 100)).add(parent.position));
  const stop = follow({ body, index: 100 }, badge, [0, 0, -0.01]);
  const tilts = range(20).map(() => {
    world.step(5);
    const normal = new Vector3(...point(body.mesh.normals, 100));
    expect(badge.getWorldDirection(new Vector3()).dot(normal)).toBeGreaterThan(0.999);
    const back = badge.localToWorld(new Vector3(0, 0, -0.01));
    expect(distance([...back], body.pointAt(100))).toBeLessThan(1e-4);
    return Math.abs(normal.y);
  });
  expect(most(tilts)).toBeGreaterThan(0.5);
  stop();
  const left = badge.position.clone();
  world.step(5);
  expect(badge.position).toEqual(left);
  expect(() => follow({ body, index: 144 }, badge)).toThrow(/target.index must be/);
  body.dispose();
  expect(() => follow({ body, index: 0 }, badge)).toThrow(/live cloth or ghost/);
});

test.each([1, -1])(
  'cloth lies on all that is drawn under an object of scale %i',
  async (mirror) => {
    const world = await createWorld();
    const crates = new InstancedMesh(new BoxGeometry(2, 1, 2), undefined, 2);
    for (const each of [0, 1])
      crates.setMatrixAt(each, new Matrix4().makeTranslation(4 + 4 * each, 0, 0));
    const hidden = new Mesh(new BoxGeometry(2, 1, 2)).translateX(12);
    hidden.visible = false;
    const level = new Group()
      .add(new Mesh(new BoxGeometry(2, 1, 2)), crates, hidden)
      .translateY(0.25);
    level.scale.set(0.5 * mirror, 0.5, 0.5);
    expect(colliderFrom(world, level)).toHaveLength(2);
    const sheets = [0, 2, 4, 6].map((x) =>
      world.addSheet(sheetOver(8, 0.4, 0.6, { position: [mirror * x - 0.2, 0.6, -0.2] })),
    );
    const heights = () => sheets.map((sheet) => Number(least(along(sheet, 1)).toFixed(1)));
    world.step(120);
    expect(heights()).toEqual([0.5, 0.5, 0.5, 0]);
    for (let tick = 0; tick < 60; tick++) {
      level.translateY(0.005);
      world.step();
    }
    expect(heights()).toEqual([0.8, 0.8, 0.8, 0]);
  },
);

test('an object with nothing to collide with is refused', async () => {
  const world = await createWorld();
  const before = world.hash();
  expect(() => colliderFrom(world, new Group())).toThrow(/no visible Mesh/);
  expect(() => colliderFrom(world, new Mesh(new BoxGeometry()), { friction: -1 })).toThrow(
    /friction/,
  );
  expect(world.hash()).toBe(before);
});

test('the helper draws stitches and wind zones while they last', async () => {
  const world = await createWorld();
  const helper = new ClothHelper(world);
  const width = () => {
    helper.updateMatrixWorld();
    const { attributes, drawRange } = helper.geometry;
    const count = Math.min(drawRange.count, attributes.position?.count ?? 0);
    const xs = range(count).map((end) => attributes.position.getX(end));
    return count === 0 ? [] : [least(xs), most(xs)].map((x) => Number(x.toFixed(2)));
  };
  const [a, b] = [1, 2].map((x) =>
    world.addRope({ controlPoints: line([x, 1, 0], [x, 2, 0]), pins: [], prewarm: false }),
  );
  const stitch = world.addStitch({ a, b, pairs: [[0, 0]] });
  expect(width()).toEqual([1, 2]);
  const zone = world.addWindZone({ position: [5, 0, 0], radius: 2, velocity: [1, 0, 0] });
  expect(width()).toEqual([1, 7]);
  stitch.dispose();
  expect(width()).toEqual([3, 7]);
  zone.dispose();
  expect(width()).toEqual([]);
});
