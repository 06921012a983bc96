// The ghost's hem. Its cloth carries on past the last ring, and turns under.
#pragma once

#include <array>
#include <vector>

#include "meshing/grid_surface.h"
#include "meshing/hem.h"

namespace cg {

/// A flattened lip, as if it had been pressed. It ends just behind the last ring: a flap that ran
/// on up the inside would come through the skirt wherever that curls, as dark specks.
inline constexpr std::array<HemRow, 5> kTurnedHem{{{0, 0, 1, 0, 0},
                                                   {-0.05F, 0.7F, 0.96F, 0.28F, 0.7F},
                                                   {-0.45F, 1, 0, 1, 1.2F},
                                                   {-0.7F, 0.45F, -1, 0, 1.8F},
                                                   {-0.35F, 0, -0.6F, -0.8F, 2.37F}}};

[[gnu::cold]] inline Hem hemLastRing(const GridSurface& surface, Mesh& mesh) {
  constexpr Uv kInward{0, 0.0078F};  // for the default radius
  const int columns = surface.grid().columns;
  const auto at = [&](int column) { return surface.vertex(surface.grid().rows - 1, column); };
  std::vector<BorderEdge> border(columns);
  for (int column = 0; column < columns; ++column) {
    border[column] = {{at((column + columns - 1) % columns), at(column), at(column + 1),
                       at((column + 2) % columns)},
                      kInward};
  }
  Hem hem(kTurnedHem);
  hem.add(border, mesh);
  return hem;
}

}  // namespace cg
