import { beforeAll, describe, expect, test } from 'vitest';
import { createWorld } from '../../web/sim/index.js';
import { cross, distance, dot, minus, most, point, points, range, SMALL } from '../support.js';

const inWorld = (mesh, vertex) => point(mesh.positions, vertex).map((p, i) => p + mesh.origin[i]);

/** How well each triangle's winding agrees with the normal at its first corner. */
function agreements({ positions, normals, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = point(indices, triangle).map((vertex) => point(positions, vertex));
    const facing = cross(minus(b, a), minus(c, a));
    return dot(facing, point(normals, indices[3 * triangle])) / Math.hypot(...facing);
  });
}

describe("the ghost's mesh", () => {
  let ghost;
  let vertices;

  beforeAll(async () => {
    const world = await createWorld();
    ghost = world.addGhost();
    ghost.steer(0.2, 0);
    world.step(40);
    const { mesh } = ghost;
    vertices = Array.from({ length: mesh.positions.length / 3 }, (_, index) => ({
      index,
      position: inWorld(mesh, index),
      normal: point(mesh.normals, index),
      u: mesh.uvs[2 * index],
      v: mesh.uvs[2 * index + 1],
    }));
  });

  test('starts with the particles, and has unit normals that agree with its triangles', () => {
    const particles = ghost.particles();
    for (const { index, position, normal } of vertices) {
      if (3 * index < particles.length) expect(position).toEqual(point(particles, index));
      expect(Math.hypot(...normal)).toBeCloseTo(1, 4);
    }
    // A few triangles span the sharp valley of a fold.
    const sorted = agreements(ghost.mesh).sort((a, b) => a - b);
    expect(sorted[0]).toBeGreaterThan(0);
    expect(sorted[20]).toBeGreaterThan(0.3);
  });

  test('has no seam: each vertex at u = 1 has a twin at u = 0', () => {
    const edge = (u) =>
      vertices.filter((vertex) => vertex.u === u).map((v) => [v.position, v.normal]);
    expect(edge(1).length).toBeGreaterThan(ghost.rings);
    expect(edge(1)).toEqual(edge(0));
  });

  test('is open only along the edge inside the hem', () => {
    const uses = new Map();
    const { indices } = ghost.mesh;
    indices.forEach((from, corner) => {
      const to = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
      const key = [from, to]
        .map((vertex) => String(vertices[vertex].position))
        .sort()
        .join(' ');
      uses.set(key, (uses.get(key) ?? 0) + 1);
    });
    expect([...uses.values()].filter((count) => count === 1)).toHaveLength(3 * ghost.segments);
  });

  test("has no pinch at the crown: position and normal are the sphere's", () => {
    const { position: centre, headRadius } = ghost.metrics();
    const crown = vertices.filter(({ v }) => v > 0.95);
    expect(crown.length).toBeGreaterThan(3 * ghost.segments);
    for (const { position, normal } of crown) {
      expect(distance(position, centre)).toBeCloseTo(headRadius, 2);
      expect(
        distance(
          normal,
          minus(position, centre).map((p) => p / headRadius),
        ),
      ).toBeLessThan(0.01);
    }
  });

  test('has a hem that carries on from the outside, turns under and ends behind the last ring', () => {
    const first = ghost.rings * (ghost.segments + 1) + ghost.segments;
    for (const column of [0, 37, 64, 101]) {
      const edge = vertices[(ghost.rings - 1) * ghost.segments + column];
      const hem = vertices.filter(({ index, u, v }) => index >= first && u === edge.u && v < 0.1);
      const down = minus(edge.position, vertices[edge.index - ghost.segments].position);
      const below = hem.map((row) => dot(minus(row.position, edge.position), down));
      expect(distance(hem[0].position, edge.position)).toBeLessThan(1e-6);
      expect(distance(hem[0].normal, edge.normal)).toBeLessThan(1e-6);
      expect(Math.max(...below) / Math.hypot(...down)).toBeCloseTo(0.014, 2);
      // Any higher, and it would come through a skirt that curls.
      expect(Math.min(...below) / Math.hypot(...down)).toBeGreaterThan(-1e-5);
      expect(dot(hem.at(-2).normal, edge.normal)).toBeLessThan(-0.9);
      for (const [row, { position, v }] of hem.slice(1).entries()) {
        expect(dot(minus(position, edge.position), edge.normal)).toBeLessThan(0);
        // The skirt has 2/3 of v for about 1.2 m, and the weave is no coarser or finer on the hem.
        const metresPerV = distance(position, hem[row].position) / (v - hem[row].v);
        expect(metresPerV).toBeCloseTo(1.8, 0);
      }
    }
  });

  test('has its equator at v = 2/3, where the eye shader expects it', () => {
    expect(vertices[ghost.skirtStartRing * ghost.segments].v).toBeCloseTo(2 / 3, 6);
  });
});

/** The angle by which a closed line turns at each of its points, in radians. */
const turnsOf = (ring) =>
  ring.map((c, i) => {
    const [a, b] = [ring.at(i - 2), ring.at(i - 1)];
    return Math.acos(
      Math.min(1, dot(minus(b, a), minus(c, b)) / (distance(a, b) * distance(b, c))),
    );
  });

/** The places of a ghost's vertices that have one v, in order round it. */
function ringAt({ positions, uvs }, v) {
  const vertices = range(uvs.length / 2).filter((i) => uvs[2 * i + 1] === v && uvs[2 * i] < 1);
  const byU = new Map(vertices.map((i) => [uvs[2 * i], point(positions, i)]));
  return [...byU].sort(([a], [b]) => a - b).map(([, place]) => place);
}

test.each([
  [27, 60, 1],
  [48, 128, 2],
  [80, 200, 3],
])('the hem of a %i×%i ghost is a curve, at rest and in a dash', async (rings, segments, seed) => {
  const world = await createWorld({ seed });
  const ghost = world.addGhost({ rings, segments });
  ghost.steer(1, 0);
  for (const ticks of [0, 45]) {
    world.step(ticks);
    const turns = turnsOf(ringAt(ghost.mesh, 0)).sort((a, b) => a - b);
    expect(turns.length).toBeGreaterThanOrEqual(360);
    expect(turns[Math.floor(0.9 * turns.length)]).toBeLessThan(0.35);
  }
});

test('a coarse ghost is drawn through its particles, with curves between them', async () => {
  const ghost = (await createWorld()).addGhost(SMALL);
  const { mesh } = ghost;
  const simulated = points(ghost.particles());
  expect(range(simulated.length).map((vertex) => inWorld(mesh, vertex))).toEqual(simulated);
  const ring = ringAt(mesh, mesh.uvs[2 * 25 * 60 + 1]);
  expect(most(turnsOf(ring))).toBeLessThan(0.9 * most(turnsOf(simulated.slice(25 * 60, 26 * 60))));
  // Straight lines between the rings of the dome would pass 0.4 mm inside it.
  const { position: centre, headRadius } = ghost.metrics();
  const dome = range(mesh.uvs.length / 2).filter((vertex) => mesh.uvs[2 * vertex + 1] > 0.85);
  expect(new Set(dome.map((vertex) => mesh.uvs[2 * vertex + 1])).size).toBeGreaterThan(7);
  const errors = dome.map((vertex) =>
    Math.abs(distance(inWorld(mesh, vertex), centre) - headRadius),
  );
  expect(most(errors)).toBeLessThan(2e-4);
});

test.each([
  [2, 2, 'vertical'],
  [3, 7, 'horizontal'],
  [13, 2, 'vertical'],
  [61, 40, 'horizontal'],
])('a %i×%i %s sheet lies as documented', async (columns, rows, orientation) => {
  const world = await createWorld();
  const position = [10, 5, -3];
  const sheet = world.addSheet({ columns, rows, width: 2, height: 3, position, orientation });
  const particles = sheet.particles();
  expect(particles).toHaveLength(3 * columns * rows);
  for (let index = 0; index < columns * rows; index++) {
    const across = (2 * (index % columns)) / (columns - 1);
    const down = (3 * Math.floor(index / columns)) / (rows - 1);
    const expected =
      orientation === 'vertical' ? [10 + across, 5 - down, -3] : [10 + across, 5, down - 3];
    expect(distance(point(particles, index), expected)).toBeLessThan(1e-6);
    expect(inWorld(sheet.mesh, index)).toEqual(point(particles, index));
  }
  expect(Math.min(...agreements(sheet.mesh))).toBeCloseTo(1);
  expect(sheet.mesh.indices).toHaveLength(6 * (columns - 1) * (rows - 1));
});

test('advance blends the mesh between the last two ticks', async () => {
  const world = await createWorld();
  const ghost = world.addGhost(SMALL);
  ghost.steer(1, 0);
  world.step(40);
  const before = point(ghost.particles(), 1500);
  world.advance(1.25 / 60);
  const after = point(ghost.particles(), 1500);
  expect(distance(before, after)).toBeGreaterThan(0.01);
  const blended = before.map((part, axis) => part + 0.25 * (after[axis] - part));
  expect(distance(inWorld(ghost.mesh, 1500), blended)).toBeLessThan(1e-6);
});

test("a mesh is views on the world's memory, renewed when it grows", async () => {
  const world = await createWorld();
  const ghost = world.addGhost(SMALL);
  const first = ghost.mesh;
  const saved = first.positions.slice();
  expect(ghost.mesh).toBe(first);
  world.addSheet({ columns: 256, rows: 256 });
  expect(first.positions).toHaveLength(0);
  for (const view of Object.values(ghost.mesh))
    expect(view.buffer === world.memory.buffer).toBe(true);
  expect(ghost.mesh.positions).toEqual(saved);
});
