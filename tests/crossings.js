// Counts the places where a cloth passes through itself, knowing nothing of the solver: every edge
// against every nearby triangle that it shares no corner with.

/** Six times the signed volume of the tetrahedron of four particles. */
function volume(p, a, b, c, d) {
  const [ox, oy, oz] = [p[3 * a], p[3 * a + 1], p[3 * a + 2]];
  const [bx, by, bz] = [p[3 * b] - ox, p[3 * b + 1] - oy, p[3 * b + 2] - oz];
  const [cx, cy, cz] = [p[3 * c] - ox, p[3 * c + 1] - oy, p[3 * c + 2] - oz];
  const [dx, dy, dz] = [p[3 * d] - ox, p[3 * d + 1] - oy, p[3 * d + 2] - oz];
  return bx * (cy * dz - cz * dy) + by * (cz * dx - cx * dz) + bz * (cx * dy - cy * dx);
}

function pierces(p, from, to, a, b, c) {
  if (volume(p, a, b, c, from) * volume(p, a, b, c, to) >= 0) return false;
  const side = volume(p, from, to, a, b);
  return side * volume(p, from, to, b, c) > 0 && side * volume(p, from, to, c, a) > 0;
}

/** Calls `visit` with a key for each cube of the given side that the corners' bounds touch. */
function forEachCube(p, corners, side, visit) {
  const [[x0, x1], [y0, y1], [z0, z1]] = [0, 1, 2].map((axis) => {
    const cubes = corners.map((corner) => Math.floor(p[3 * corner + axis] / side));
    return [Math.min(...cubes), Math.max(...cubes)];
  });
  for (let x = x0; x <= x1; x++) {
    for (let y = y0; y <= y1; y++) {
      for (let z = z0; z <= z1; z++) visit(((x & 1023) << 20) | ((y & 1023) << 10) | (z & 1023));
    }
  }
}

/** Returns a counter for the particles of a grid, whose columns may `wrap` round. */
export function crossingCounter({ rows, columns, wrap, firstRow = 0, cube = 0.06 }) {
  const triangles = [];
  const edges = new Map();
  for (let row = firstRow; row + 1 < rows; row++) {
    for (let column = 0; column < (wrap ? columns : columns - 1); column++) {
      const [a, d] = [row * columns + column, row * columns + ((column + 1) % columns)];
      triangles.push([a, a + columns, d + columns], [a, d + columns, d]);
    }
  }
  for (const [a, b, c] of triangles) {
    for (const edge of [
      [a, b],
      [b, c],
      [c, a],
    ])
      edges.set(String(edge.toSorted()), edge);
  }
  return (particles) => {
    const cubes = new Map();
    for (const triangle of triangles) {
      forEachCube(particles, triangle, cube, (key) => {
        if (!cubes.has(key)) cubes.set(key, []);
        cubes.get(key).push(triangle);
      });
    }
    let count = 0;
    for (const [from, to] of edges.values()) {
      const pierced = new Set();
      forEachCube(particles, [from, to], cube, (key) => {
        for (const triangle of cubes.get(key)) {
          if (triangle.includes(from) || triangle.includes(to)) continue;
          if (pierces(particles, from, to, triangle[0], triangle[1], triangle[2]))
            pierced.add(triangle);
        }
      });
      count += pierced.size;
    }
    return count;
  };
}
