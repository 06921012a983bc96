// The surface pass: a cloth, at a moment between its last two ticks, written into a mesh.
#pragma once

#include <span>
#include <vector>

#include "cloth/cloth.h"
#include "cloth/mesh.h"

namespace cg {

class Surface {
 public:
  /// Lays out an empty `mesh`: vertex i is particle i. A polar grid's first column follows a
  /// second time, with u = 1, so that a texture can go all the way round.
  Surface(const Grid& grid, std::span<const float> vOfRow, Mesh& mesh);

  /// `blend` runs from 0 at the tick before to 1 at the last tick.
  void write(const Cloth& cloth, float blend, Mesh& mesh);

  /// For a polar grid, `column` may be one past the last.
  [[nodiscard]] int vertex(int row, int column) const {
    return column < grid_.columns ? grid_.particle(row, column) : grid_.particles() + row;
  }

  /// As last written, in blocks.
  [[nodiscard]] std::span<const Vec3x4> positions() const { return positions_; }
  [[nodiscard]] std::span<const Vec3x4> normals() const { return normals_; }

 private:
  Grid grid_;
  std::vector<Vec3x4> positions_;
  std::vector<Vec3x4> normals_;
};

}  // namespace cg
