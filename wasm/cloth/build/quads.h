// Finds the quads in a mesh of triangles, and whether they make up a grid.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cloth/grid.h"
#include "geometry/topology.h"

namespace cg {

/// Two triangles are the halves of a quad if they share their longest side, and neither is sharp at
/// the corner that faces it.
class Quads {
 public:
  Quads(const MeshTopology& topology, std::span<const Vec3> rest);

  [[nodiscard]] bool isDiagonal(int edge) const { return isDiagonal_[edge] != 0; }
  /// The diagonal of the quad that a triangle is half of, or MeshTopology::kNone.
  [[nodiscard]] int diagonalOf(int triangle) const { return diagonalOf_[triangle]; }
  [[nodiscard]] int count() const { return count_; }

 private:
  std::vector<uint8_t> isDiagonal_;
  std::vector<int> diagonalOf_;
  int count_ = 0;
};

struct FoundGrid {
  Grid grid;
  std::vector<int> particles;  ///< the mesh's, row by row
};

/// Gives nothing unless the whole mesh is one rectangle of quads, or one open tube of them.
std::optional<FoundGrid> findGrid(const MeshTopology& topology, std::span<const Vec3> rest);

}  // namespace cg
