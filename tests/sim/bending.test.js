// `bendingLength` against the two standard tests of real fabric, on grids and on irregular meshes.
import { CylinderGeometry, RingGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import {
  areaOf,
  discOfTriangles,
  least,
  levelSheet,
  mean,
  meshOf,
  most,
  point,
  points,
  range,
  topSpeed,
  trianglesOf,
} from '../support.js';

/** Peirce's cantilever: a strip that overhangs by twice its bending length droops by this much. */
const PEIRCE_DEGREES = 41.5;

async function droop(bendingLength, segments, { across = false, ...fabric } = {}) {
  // The clamp is two pinned lines, and ends half a spacing before the second.
  const spacing = (2 * bendingLength) / (segments + 0.5);
  const [columns, rows] = across ? [segments + 2, 12] : [12, segments + 2];
  const along = (particle) => (across ? particle % columns : Math.floor(particle / columns));
  const world = await createWorld({ floor: null });
  const size = { width: (columns - 1) * spacing, height: (rows - 1) * spacing };
  const pins = range(columns * rows).filter((particle) => along(particle) < 2);
  const options = { columns, rows, ...size, pins, bendingLength, damping: 5, ...fabric };
  const strip = world.addSheet(levelSheet(0, options));
  world.step(180);
  const tips = points(strip.particles()).filter((_, particle) => along(particle) === segments + 1);
  const [x, y, z] = tips[6];
  return (Math.atan2(-y, (across ? x : z) - spacing / 2) * 180) / Math.PI;
}

test.each([
  [0.01, 6, {}],
  [0.02, 10, {}],
  [0.05, 10, { across: true }],
  [0.05, 6, { density: 2 }],
  [0.05, 6, { inextensible: false }],
  [0.3, 12, {}],
])(
  'a strip of bending length %d m in %i segments droops as Peirce found, with %j',
  async (...test) => {
    expect(Math.abs((await droop(...test)) - PEIRCE_DEGREES)).toBeLessThan(4);
  },
);

/** Cusick's drape test: the area that a round cloth covers, when it hangs over a smaller disc. */
async function coveredArea(mesh, bendingLength) {
  const rest = points(Float64Array.from(mesh.positions));
  const pins = range(rest.length).filter((vertex) => Math.hypot(...rest[vertex]) < 0.0901);
  const world = await createWorld({ floor: null });
  const cloth = world.addCloth({ ...mesh, pins, bendingLength, damping: 3 });
  world.step(200);
  expect(topSpeed(world, cloth)).toBeLessThan(0.02);
  // Signed areas seen from above add up to what the rim encloses.
  return Math.abs(trianglesOf(cloth).reduce((sum, each) => sum + areaOf(each)[1], 0));
}

test('a round cloth covers the same area on any mesh, and more the stiffer it is', async () => {
  const meshes = [
    discOfTriangles(0.15, 10),
    discOfTriangles(0.15, 20),
    discOfTriangles(0.15, 15, 0.5),
    meshOf(new RingGeometry(0, 0.15, 64, 10).rotateX(-Math.PI / 2)),
  ];
  const means = [];
  for (const bendingLength of [0.012, 0.02, 0.035]) {
    const areas = [];
    for (const mesh of meshes) areas.push(await coveredArea(mesh, bendingLength));
    expect(most(areas) / least(areas)).toBeLessThan(1.1);
    means.push(mean(areas));
  }
  expect(means[1]).toBeGreaterThan(1.15 * means[0]);
  expect(means[2]).toBeGreaterThan(1.15 * means[1]);
});

/** A skirt 0.6 m long with sixteen pleats that are 4 cm deep at the hem. */
function pleatedSkirt() {
  const geometry = new CylinderGeometry(0.15, 0.25, 0.6, 96, 16, true);
  const position = geometry.getAttribute('position');
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y, z] = point(position.array, vertex);
    const depth = (0.02 * Math.cos(16 * Math.atan2(z, x)) * (0.3 - y)) / 0.6;
    const scale = 1 + depth / Math.hypot(x, z);
    position.setXYZ(vertex, x * scale, y + 0.8, z * scale);
  }
  return meshOf(geometry);
}

test('a pleated skirt keeps its pleats when it hangs, and lies flat when it is dropped', async () => {
  const world = await createWorld();
  const fabric = { ...pleatedSkirt(), damping: 2, bodyCollision: false };
  const hung = world.addCloth({ ...fabric, bendingLength: 0.02, pins: range(97) });
  const dropped = world.addCloth({ ...fabric, bendingLength: 0.012, selfCollision: false });
  world.step(240);
  const hem = points(hung.particles()).slice(-97, -1);
  const wave = mean(hem.map(([x, , z], step) => Math.hypot(x, z) * Math.cos((Math.PI * step) / 3)));
  expect(2 * wave).toBeGreaterThan(0.016);
  expect(most(points(dropped.particles()).map(([, y]) => y))).toBeLessThan(0.08);
});

test('cloth is cotton unless it is given a bend compliance, which a bending length overrides', async () => {
  const unset = { bendingLength: undefined };
  const links = { compliance: { bend: 0.5 } };
  expect(await droop(0.02, 6, unset)).toBe(await droop(0.02, 6));
  expect(await droop(0.02, 6, links)).toBeCloseTo(await droop(0.02, 6), 1);
  expect(await droop(0.02, 6, { ...unset, ...links })).toBeGreaterThan(PEIRCE_DEGREES + 10);
});

test('a curved rest shape is at rest, and springs back to itself', async () => {
  const world = await createWorld({ gravity: [0, 0, 0], floor: null });
  const arc = meshOf(new CylinderGeometry(0.2, 0.2, 0.1, 12, 2, true, 0, 3));
  const cloth = world.addCloth({
    ...arc,
    pins: [0, 1, 13, 14, 26, 27],
    bendingLength: 0.2,
    damping: 6,
  });
  const miss = () => most([...cloth.particles()].map((now, i) => Math.abs(now - arc.positions[i])));
  world.step(30);
  expect(miss()).toBeLessThan(1e-4);
  cloth.grab(25, [0.6, 0, 0.2]);
  world.step(60);
  expect(miss()).toBeGreaterThan(0.2);
  cloth.release();
  world.step(300);
  expect(miss()).toBeLessThan(0.002);
});
