import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { ClothMesh, fitColliders } from '../../web/three/index.js';
import { least, most, range, seededRandom } from '../support.js';
import { drawnPoints, drawnTriangles, facesOf, strainGauge } from './drawn.js';
import { atTop, atWaist, figure, furthest, panel, play, skirt, solidify } from './garments.js';

const { Mesh, Vector3 } = THREE;

const particlesOf = (cloth) => cloth.body.metrics().particles;
const percentile = (values, share) =>
  Float64Array.from(values).sort()[Math.floor(share * values.length)];
const vectorsOf = ({ geometry }, name) => {
  const attribute = geometry.getAttribute(name);
  return range(attribute.count).map((vertex) =>
    new Vector3().fromBufferAttribute(attribute, vertex),
  );
};

test.each([
  [120, 40, 0.05],
  [90, 50, 0.035],
  [200, 12, 0.08],
])('a skirt of %i by %i cells rides on particles %f m apart', async (around, down, spacing) => {
  const world = await createWorld({ wind: [0, 0, 3] });
  const source = new Mesh(skirt(around, down));
  const rest = drawnPoints(source);
  const cloth = new ClothMesh(world, source, { pins: atWaist, spacing });
  expect(furthest(rest, drawnPoints(cloth))).toBeLessThan(1e-6);
  const area = Math.PI * 0.55 * Math.hypot(0.5, 0.15);
  expect((particlesOf(cloth) * spacing ** 2) / area).toBeGreaterThan(0.8);
  expect((particlesOf(cloth) * spacing ** 2) / area).toBeLessThan(1.6);
  const strains = strainGauge(cloth);
  play(world, 90);
  const now = drawnPoints(cloth);
  expect(furthest(rest, now)).toBeGreaterThan(0.1);
  expect(furthest(rest.slice(0, around + 1), now)).toBeLessThan(1e-6);
  expect(percentile(strains(), 0.99)).toBeLessThan(0.15);
  const seam = (column) => range(down + 1).map((row) => now[row * (around + 1) + column]);
  expect(furthest(seam(0), seam(around))).toBeLessThan(1e-6);
  expect(cloth.geometry.attributes.position.array.buffer).toBe(world.engine.buffer);
  expect(cloth.geometry.attributes.uv.array).toEqual(source.geometry.attributes.uv.array);
});

test('a coarse cloth over a cylinder is drawn round, with normals and tangents to match', async () => {
  const world = await createWorld();
  const radius = 0.15;
  world.addCollider({
    shape: 'capsule',
    radius,
    length: 2,
    axis: [0, 0, 1],
    position: [0, 1, 0],
    friction: 1,
  });
  const geometry = new THREE.PlaneGeometry(0.9, 0.4, 90, 40)
    .rotateX(-Math.PI / 2)
    .translate(0, 1.17, 0);
  geometry.computeTangents();
  const cloth = new ClothMesh(world, geometry, { spacing: 0.06, bendingLength: 0.005 });
  play(world, 120);
  const [points, normals, tangents] = [
    drawnPoints(cloth),
    vectorsOf(cloth, 'normal'),
    vectorsOf(cloth, 'tangent'),
  ];
  const onTop = range(points.length).filter(
    (at) => points[at].y > 1.1 && Math.abs(points[at].z) < 0.12,
  );
  expect(onTop.length).toBeGreaterThan(400);
  const outwards = (at) => new Vector3(points[at].x, points[at].y - 1, 0);
  // A flat triangle with sides of 6 cm would dip by 4 mm, and its normal be 13° out.
  const radii = onTop.map((at) => outwards(at).length());
  expect(percentile(radii, 0.95) - percentile(radii, 0.05)).toBeLessThan(0.002);
  expect(most(onTop.map((at) => normals[at].angleTo(outwards(at))))).toBeLessThan(0.1);
  const alongU = (at) => points[at + 1].clone().sub(points[at - 1]);
  expect(most(onTop.map((at) => tangents[at].angleTo(alongU(at))))).toBeLessThan(0.15);
});

test.each([
  ['a panel', () => panel(), atTop, 0.006],
  ['a quilt', () => panel(), atTop, 0.03],
  ['a skirt', () => skirt(32, 10), atWaist, 0.002],
  ['a fine skirt', () => skirt(120, 30), atWaist, 0.004],
  ['a panel that is inside out', () => panel(), atTop, -0.005],
])('%s that is thick keeps its thickness, unasked', async (_, make, pins, thickness) => {
  const world = await createWorld({ wind: [0.5, 0, 3] });
  const thin = make();
  const { count } = thin.attributes.position;
  const cloth = new ClothMesh(world, solidify(thin, thickness), { pins, gusts: 0.5 });
  expect(particlesOf(cloth)).toBeLessThanOrEqual(Math.min(count, 2000));
  const rest = drawnPoints(cloth);
  play(world, 60);
  const now = drawnPoints(cloth);
  expect(furthest(rest, now)).toBeGreaterThan(0.1);
  const ratios = range(count).map(
    (at) => now[at].distanceTo(now[count + at]) / Math.abs(thickness),
  );
  expect(least(ratios)).toBeGreaterThan(0.6);
  expect(most(ratios)).toBeLessThan(1.4);
});

test.each([0, 0.002])(
  'a thick coat keeps its shape under many pockets %f m thick',
  async (thickness) => {
    const world = await createWorld({ wind: [0, 0, 3] });
    const pockets = range(6).map((at) => {
      const pocket = new THREE.PlaneGeometry(0.15, 0.15, 3, 3);
      pocket.translate(0.2 * (at % 3) - 0.2, at < 3 ? 0.9 : 1.2, 0.004);
      return thickness
        ? solidify(pocket, thickness)
        : pocket.deleteAttribute('normal').deleteAttribute('uv');
    });
    const coat = new ClothMesh(world, mergeGeometries([solidify(panel(), 0.006), ...pockets]), {
      pins: atTop,
    });
    expect(particlesOf(coat)).toBe(221);
    play(world, 60);
    const now = drawnPoints(coat);
    expect(most(range(221).map((at) => now[at].distanceTo(now[221 + at])))).toBeLessThan(0.007);
    const gapTo = (point) => least(now.slice(0, 221).map((other) => other.distanceTo(point)));
    expect(most(now.slice(442).map(gapTo))).toBeLessThan(0.04);
  },
);

test('a thick blanket lies on the floor, and not in it', async () => {
  const world = await createWorld();
  const blanket = new ClothMesh(
    world,
    new THREE.BoxGeometry(0.8, 0.03, 0.8, 12, 1, 12).translate(0, 0.1, 0),
  );
  play(world, 90);
  const heights = drawnPoints(blanket).map(({ y }) => y);
  expect(least(heights)).toBeCloseTo(0.002, 3);
  expect(most(heights)).toBeCloseTo(0.032, 3);
});

test.each([
  ['a ball', () => new THREE.SphereGeometry(0.3, 12, 8), {}, 86],
  [
    'a flat cushion with a pressure',
    () => new THREE.BoxGeometry(0.5, 0.02, 0.5, 4, 1, 4),
    { pressure: 5 },
    50,
  ],
  [
    'two panels far apart',
    () => mergeGeometries([panel(4, 4), panel(4, 4).translate(0, 0, 0.2)]),
    {},
    50,
  ],
  [
    'a skirt over a petticoat',
    () => mergeGeometries([skirt(), skirt(24, 8, 0.23)]),
    { pins: atWaist },
    432,
  ],
])('%s is simulated as it is', async (_, make, options, particles) => {
  expect(particlesOf(new ClothMesh(await createWorld(), make(), options))).toBe(particles);
});

test.each([1, 2, 3])('pockets, buttons and a tie stay on an apron, with seed %i', async (seed) => {
  const random = seededRandom(seed);
  const somewhere = (piece, z) => piece.translate(0.4 * random() - 0.2, 0.85 + 0.5 * random(), z);
  const pieces = [
    somewhere(new THREE.PlaneGeometry(0.14, 0.14, 3, 3), 0.003),
    ...range(3).map(() => somewhere(new THREE.SphereGeometry(0.008, 8, 6), 0.009)),
  ];
  const tie = new THREE.PlaneGeometry(0.4, 0.04, 10, 1).translate(0.42, 1.2, -0.002);
  const world = await createWorld({ wind: [0, 0, 2] });
  const apron = new ClothMesh(world, mergeGeometries([panel(), ...pieces, tie]), { pins: atTop });
  const rest = drawnPoints(apron);
  const strains = strainGauge(apron);
  play(world, 120);
  const now = drawnPoints(apron);
  const under = (vertex) =>
    range(221).reduce((best, at) =>
      rest[at].distanceTo(rest[vertex]) < rest[best].distanceTo(rest[vertex]) ? at : best,
    );
  const slip = (vertex) =>
    Math.abs(
      now[vertex].distanceTo(now[under(vertex)]) - rest[vertex].distanceTo(rest[under(vertex)]),
    );
  const firstOfTie = rest.length - 22;
  expect(
    most(
      range(firstOfTie + 1)
        .slice(221)
        .map(slip),
    ),
  ).toBeLessThan(0.01);
  expect(now.at(-1).y).toBeLessThan(now[firstOfTie].y - 0.1);
  expect(percentile(strains(), 0.95)).toBeLessThan(0.15);
});

test('pins, weights and limits are given on the source, and a pin lets go', async () => {
  const world = await createWorld({ wind: [0, 0, 4] });
  const corners = [0, 60, 61 * 40 + 17];
  const pinned = new ClothMesh(world, panel(60, 80), { pins: corners, spacing: 0.05 });
  const limited = new ClothMesh(world, panel(60, 80).translate(2, 0, 0), {
    pins: atTop,
    maxDistance: ({ y }) => 0.2 * Math.max(0, 1.5 - y),
    spacing: 0.05,
  });
  const rest = [pinned, limited].map(drawnPoints);
  play(world, 60);
  const moves = (cloth, from) => drawnPoints(cloth).map((point, at) => point.distanceTo(from[at]));
  expect(most(corners.map((at) => moves(pinned, rest[0])[at]))).toBeLessThan(1e-6);
  expect(most(moves(pinned, rest[0]))).toBeGreaterThan(0.2);
  expect(most(moves(limited, rest[1]))).toBeCloseTo(0.16, 1);
  for (const at of corners) pinned.body.unpin(at);
  for (const at of range(61)) limited.body.unpin(at);
  limited.body.tune({ maxDistance: Number.POSITIVE_INFINITY });
  play(world, 60);
  expect(least([...moves(pinned, rest[0]), ...moves(limited, rest[1])])).toBeGreaterThan(0.3);
});

test('the pinned body of a one-piece avatar is only skinned, and gets colliders', async () => {
  const world = await createWorld();
  const { root, bones, wear } = figure();
  const body = new THREE.CylinderGeometry(0.15, 0.2, 0.6, 24, 60, true).translate(0, 1.5, 0);
  const avatar = wear(mergeGeometries([body, skirt()]));
  const cloth = new ClothMesh(world, avatar, { pins: atWaist });
  expect(particlesOf(cloth)).toBe(24 * 9);
  const radii = fitColliders(world, root).map(
    ({ outline }) => outline.radius + Math.max(0, outline.taper),
  );
  expect(radii).toHaveLength(2);
  expect(most(radii)).toBeLessThan(0.28);
  for (let frame = 0; frame < 50; frame++) {
    root.position.x += 0.01;
    bones[1].rotation.z += 0.01;
    world.advance(1 / 144);
    root.updateMatrixWorld(true);
    const skinned = drawnPoints(avatar).slice(0, 25 * 62);
    expect(furthest(skinned, drawnPoints(cloth))).toBeLessThan(1e-5);
  }
  expect(new Vector3(...cloth.body.pointAt(0)).distanceTo(drawnPoints(avatar)[0])).toBeLessThan(
    0.03,
  );
  expect(() => cloth.body.unpin(0)).toThrow(/particle 0 .* only skinned/);
  expect(() => cloth.body.pin(0)).toThrow(/only skinned/);
});

test.each([
  ['thin', () => panel(60, 80), 0.05],
  ['thick', () => solidify(panel(30, 40), 0.005), 0.06],
])(
  'a cut parts a %s carried mesh along the blade, and a reset mends it',
  async (_, make, spacing) => {
    const world = await createWorld();
    const geometry = make();
    const half = 3 * Math.floor(geometry.index.count / 6);
    geometry.addGroup(0, half, 0);
    geometry.addGroup(half, geometry.index.count - half, 1);
    const cloth = new ClothMesh(world, geometry, { pins: atTop, spacing });
    const rest = drawnPoints(cloth);
    const areaOf = () => drawnTriangles(cloth).reduce((sum, each) => sum + each.getArea(), 0);
    const whole = areaOf();
    const bladeAt = (x) => 1.103 + 0.3 * x;
    cloth.body.cut([-5, bladeAt(-5), -5], [-5, bladeAt(-5), 5], [5, bladeAt(5), 0]);
    play(world, 60);
    const now = drawnPoints(cloth);
    const misplaced = facesOf(cloth)
      .flat()
      .filter((at) => now[at].y < 0.5 !== rest[at].y < bladeAt(rest[at].x));
    expect(
      most([0, ...misplaced.map((at) => Math.abs(rest[at].y - bladeAt(rest[at].x)))]),
    ).toBeLessThan(0.015);
    expect(
      most(drawnTriangles(cloth).map(({ a, b, c }) => Math.max(a.distanceTo(b), b.distanceTo(c)))),
    ).toBeLessThan(0.08);
    expect(areaOf() / whole).toBeGreaterThan(0.88);
    const [first, second] = cloth.geometry.groups;
    expect([first.start, second.start, second.start + second.count]).toEqual([
      0,
      first.count,
      cloth.geometry.index.count,
    ]);
    world.reset();
    cloth.updateMatrixWorld();
    expect(furthest(rest, drawnPoints(cloth))).toBeLessThan(1e-6);
    expect(areaOf()).toBeCloseTo(whole, 6);
  },
);

test.each([1, 2, 3, 4])(
  'lace with cords and ragged pins is reduced, and stays calm, with seed %i',
  async (seed) => {
    const random = seededRandom(seed);
    const lace = panel(30, 40);
    const { array } = lace.attributes.position;
    for (const at of range(array.length)) array[at] += 0.008 * (random() - 0.5);
    lace.setIndex(
      facesOf({ geometry: lace })
        .filter(() => random() > 0.08)
        .flat(),
    );
    const cord = new THREE.CylinderGeometry(0.004, 0.004, 0.3, 6, 30).translate(0.1, 0.62, 0.006);
    const world = await createWorld({ wind: [1, 0, 2] });
    const cloth = new ClothMesh(world, mergeGeometries([lace, cord]), {
      pins: ({ y }) => y > 1.46 + 0.03 * random(),
      spacing: 0.04 + 0.04 * random(),
    });
    expect(particlesOf(cloth)).toBeLessThan(700);
    const strains = strainGauge(cloth);
    play(world, 90);
    expect(percentile(strains(), 0.99)).toBeLessThan(0.3);
    expect(least(drawnTriangles(cloth).map(({ a }) => a.y))).toBeGreaterThan(0.4);
  },
);

test('any soup of triangles gets a proxy that draws it as it was made', async () => {
  const world = await createWorld();
  for (const seed of range(40)) {
    const random = seededRandom(seed + 1);
    const below = (count) => Math.floor(count * random());
    const count = 4 + below(40);
    // Coordinates on a coarse lattice give doubled vertices, and triangles with no area.
    const lattice = range(3 * count).map((at) => 1 + below(6) * (at % 3 === 2 ? 0.002 : 0.1));
    const soup = new THREE.BufferGeometry().setIndex(
      range(3 * (8 + below(60))).map(() => below(count)),
    );
    soup.setAttribute('position', new THREE.Float32BufferAttribute(lattice, 3));
    const share = random();
    const rest = drawnPoints(new Mesh(soup));
    const cloth = new ClothMesh(world, soup, { pins: () => random() < share, spacing: random() });
    expect(furthest(rest, drawnPoints(cloth))).toBeLessThan(1e-5);
    world.step(3);
    expect([...cloth.body.mesh.positions, ...cloth.body.mesh.normals].every(Number.isFinite)).toBe(
      true,
    );
    cloth.dispose();
  }
});

test.each([0, -1, Number.NaN, '4 cm'])('a spacing of %s is refused', async (spacing) => {
  const world = await createWorld();
  expect(() => new ClothMesh(world, panel(), { spacing })).toThrow(/spacing must/);
});

test('a spacing that is larger than the cloth leaves its corners', async () => {
  const world = await createWorld({ wind: [0, 0, 2] });
  const cloth = new ClothMesh(world, panel(), { pins: atTop, spacing: 50 });
  expect(particlesOf(cloth)).toBeLessThan(10);
  play(world, 30);
  expect(drawnPoints(cloth).at(-1).z).toBeGreaterThan(0.05);
});
