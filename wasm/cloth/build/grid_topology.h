#pragma once

#include <vector>

#include "cloth/grid.h"
#include "geometry/topology.h"

namespace cg {

/// Two triangles for each cell of a sheet or a ghost, split as they are drawn.
inline MeshTopology gridTopology(const Grid& grid) {
  std::vector<Triangle> triangles;
  triangles.reserve(2 * size_t(grid.particles()));
  for (int row = 0; row + 1 < grid.rows; ++row) {
    for (int column = 0; column + (grid.polar ? 0 : 1) < grid.columns; ++column) {
      const int corner = grid.particle(row, column);
      const int beside = grid.particle(row, (column + 1) % grid.columns);
      triangles.push_back({corner, corner + grid.columns, beside + grid.columns});
      triangles.push_back({corner, beside + grid.columns, beside});
    }
  }
  return {grid.particles(), triangles};
}

}  // namespace cg
