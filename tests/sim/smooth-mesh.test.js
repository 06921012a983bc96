// The finer mesh that draws a whole cloth: its curves, its hem, and when it stands aside.
import {
  BufferAttribute,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  RingGeometry,
  SphereGeometry,
} from 'three';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { BodyMesh, ClothMesh, GhostMesh } from '../../web/three/index.js';
import {
  areaOf,
  distance,
  dot,
  least,
  levelBlade,
  mean,
  meshOf,
  most,
  point,
  points,
  range,
  sheetOver,
  trianglesOf,
} from '../support.js';

const uvOf = ({ uvs }, vertex) => [uvs[2 * vertex], uvs[2 * vertex + 1]];
const placesOf = ({ positions, origin }) =>
  points(positions).map((place) => place.map((part, axis) => part + origin[axis]));
const withUvs = (geometry) => ({ ...meshOf(geometry), uvs: geometry.attributes.uv.array });

/** Each is a metre across, in the plane z = 0, with u = x + 0.5 and v = y + 0.5. */
const FLAT = {
  'a sheet': (world) => world.addSheet({ columns: 9, rows: 14, position: [-0.5, 0.5, 0] }),
  'a fine sheet': (world) => world.addSheet({ columns: 50, rows: 50, position: [-0.5, 0.5, 0] }),
  'a sheet of one cell': (world) =>
    world.addSheet({ columns: 2, rows: 2, position: [-0.5, 0.5, 0] }),
  'a grid of triangles': (world) => world.addCloth(withUvs(new PlaneGeometry(1, 1, 7, 11))),
  'a grid that faces away': (world) => {
    const geometry = new PlaneGeometry(1, 1, 7, 11);
    geometry.index.array.reverse();
    return world.addCloth(withUvs(geometry));
  },
  'a ring': (world) => world.addCloth(withUvs(new RingGeometry(0.2, 0.5, 24, 4))),
};

describe.each(Object.entries(FLAT))('%s', (_, make) => {
  const made = async () => make(await createWorld({ floor: null }));

  test('starts with its own vertices, and has the right UV at every other', async () => {
    const cloth = await made();
    const { smoothMesh: smooth, mesh } = cloth;
    expect(smooth.positions.subarray(0, mesh.positions.length)).toEqual(mesh.positions);
    // The hem's lip is 3 mm outside the cloth, and mirrors the cloth as far inside.
    const errors = placesOf(smooth).map(([x, y], vertex) => {
      const [u, v] = uvOf(smooth, vertex);
      return Math.hypot(u - x - 0.5, v - y - 0.5);
    });
    expect(most(errors)).toBeLessThan(0.012);
  });

  test('faces as its mesh does, and has a thick edge with no opening', async () => {
    const cloth = await made();
    const { smoothMesh: smooth, mesh } = cloth;
    const facing = (each) => trianglesOf({ mesh: each }).map(areaOf);
    const area = (each) => facing(each).reduce((sum, [, , z]) => sum + z, 0);
    expect(area(smooth) / area(mesh)).toBeCloseTo(1, 1);
    const agreements = facing(smooth).map((normal, triangle) =>
      mean(
        point(smooth.indices, triangle).map((vertex) => dot(normal, point(smooth.normals, vertex))),
      ),
    );
    expect(least(agreements)).toBeGreaterThan(0);
    const places = placesOf(smooth);
    const depths = places.map(([, , z]) => z);
    expect(most(depths) - least(depths)).toBeCloseTo(0.004 * Math.sqrt(Math.abs(area(mesh))), 4);
    // Only the cloth's own border is open, and that is inside the hem.
    const open = new Set();
    for (const [corner, from] of smooth.indices.entries()) {
      const to = smooth.indices[corner % 3 === 2 ? corner - 2 : corner + 1];
      const key = [from, to]
        .map((vertex) => String(places[vertex]))
        .sort()
        .join(' ');
      if (!open.delete(key)) open.add(key);
    }
    const name = (place) => String(place.slice(0, 2));
    const ridge = new Set(places.filter(([, , z]) => z > 0.001).map(name));
    const ends = [...open].flatMap((key) => key.split(' ')).map((end) => name(end.split(',')));
    expect(ends.filter((end) => !ridge.has(end))).toEqual([]);
  });
});

test('a round border is drawn round, and a square one keeps its corners', async () => {
  const world = await createWorld({ floor: null });
  // The polygon of the ring's 24 sides passes 4.3 mm inside its circle.
  const ridge = (cloth) => placesOf(cloth.smoothMesh).filter(([, , z]) => z > 0.001);
  const radii = ridge(FLAT['a ring'](world)).map(([x, y]) => Math.hypot(x, y));
  const outer = radii.filter((radius) => radius > 0.4);
  expect(outer.length).toBeGreaterThan(100);
  expect(0.5 - least(outer)).toBeLessThan(3e-4);
  for (const [x, y] of ridge(FLAT['a sheet'](world)))
    expect(Math.max(Math.abs(x), Math.abs(y))).toBeCloseTo(0.5, 5);
});

test.each([8, 16, 28])('a grid of %i cells a side is drawn round both ways', async (cells) => {
  const world = await createWorld({ floor: null });
  const cloth = world.addCloth(meshOf(new SphereGeometry(1, cells, cells, 0, 2, 0.6, 2)));
  const centreOf = (corners) => range(3).map((axis) => mean(corners.map((corner) => corner[axis])));
  const sag = (mesh) => {
    const centres = trianglesOf({ mesh }).map(centreOf);
    const inner = centres.filter(([x, y, z]) => Math.abs(y) < 0.7 && z > 0.3 && x < 0.2);
    return mean(inner.map((centre) => Math.abs(1 - Math.hypot(...centre))));
  };
  expect(sag(cloth.smoothMesh)).toBeLessThan(0.35 * sag(cloth.mesh));
});

test('no curve of a heap dips into the floor', async () => {
  const world = await createWorld();
  const sheet = world.addSheet({ columns: 16, rows: 16, position: [0, 1.1, 0] });
  for (const _ of range(6)) {
    world.step(20);
    const grid = placesOf(sheet.smoothMesh).slice(0, 46 * 46);
    expect(least(grid.map(([, y]) => y))).toBeGreaterThan(0);
  }
});

test('a torn cloth gives its mesh, and is smooth again once it is whole', async () => {
  const world = await createWorld({ floor: null });
  const sheet = world.addSheet({ columns: 9, rows: 9, position: [0, 1, 0] });
  const { geometry } = new BodyMesh(sheet);
  const whole = geometry.attributes.position.array.slice();
  expect(whole.length).toBeGreaterThan(5 * sheet.mesh.positions.length);
  sheet.cut(...levelBlade(0.45));
  world.step();
  expect(geometry.index.array).toEqual(sheet.mesh.indices);
  world.reset();
  world.advance(0);
  expect(geometry.attributes.position.array).toEqual(whole);
});

test('a seam has no hem and no gap, until its stitch is gone', async () => {
  const world = await createWorld({ floor: null, gravity: [0, 0, 0] });
  const [a, b] = [-1, 0].map((x) => world.addSheet({ columns: 6, rows: 6, position: [x, 1, 0] }));
  const stitch = world.addStitch({ a, b, pairs: range(6).map((row) => [6 * row + 5, 6 * row]) });
  const onSeam = (sheet, u) => {
    const smooth = sheet.smoothMesh;
    return placesOf(smooth).filter((_, vertex) => uvOf(smooth, vertex)[0] === u);
  };
  const gap = () => {
    const theirs = onSeam(b, 0);
    return most(onSeam(a, 1).map((place) => least(theirs.map((other) => distance(place, other)))));
  };
  const count = () => new Set(onSeam(a, 1).map(String)).size;
  a.grab(17, [0, 0.6, 0.2]);
  world.step(30);
  expect(gap()).toBeLessThan(1e-5);
  const sewn = count();
  stitch.dispose();
  world.step();
  expect(count()).toBeGreaterThan(1.8 * sewn);
});

test('a smooth ClothMesh blends its further attributes, also once it is cut', async () => {
  const world = await createWorld({ floor: null });
  const source = new PlaneGeometry(1, 1, 6, 6);
  source.setAttribute('uv1', new BufferAttribute(source.attributes.uv.array.slice(), 2));
  const cloth = new ClothMesh(world, new Mesh(source), { smooth: true });
  const error = () => {
    const { uv, uv1 } = cloth.geometry.attributes;
    expect(uv1.count).toBe(uv.count);
    return most([...uv.array].map((value, index) => Math.abs(value - uv1.array[index])));
  };
  expect(cloth.geometry.attributes.position.count).toBeGreaterThan(5 * 49);
  expect(error()).toBeLessThan(0.006); // the hem has the values of its border
  cloth.body.cut(...levelBlade(0.05));
  world.step();
  expect(error()).toBeLessThan(1e-6);
  const material = [new MeshBasicMaterial()];
  expect(() => new ClothMesh(world, source, { smooth: true, material })).toThrow(/one material/);
  expect(() => new ClothMesh(world, source, { smooth: 1 })).toThrow(/smooth must be true or false/);
});

test("a worn cloth's face lies on its added vertices too", async () => {
  const world = await createWorld();
  const sheet = world.addSheet(sheetOver(20, 1.4, 0.01));
  const ghost = world.addGhost({ cloth: sheet });
  const { position, faceMap } = new GhostMesh(ghost).geometry.attributes;
  expect(faceMap.count).toBe(position.count);
  const smooth = sheet.smoothMesh;
  const errors = range(faceMap.count).map((vertex) => {
    const [u, v] = uvOf(smooth, vertex);
    const nearest = 20 * Math.round(19 * (1 - v)) + Math.round(19 * u);
    return distance(point(faceMap.array, vertex), point(faceMap.array, nearest));
  });
  expect(most(errors)).toBeLessThan(0.3);
});
