// The surface of a grid: a cloth, at a moment between its last two ticks, written into a mesh.
#pragma once

#include <span>
#include <vector>

#include "cloth/state.h"
#include "meshing/mesh.h"

namespace cg {

class GridSurface {
 public:
  /// Lays out an empty `mesh`: vertex i is particle i. A coarse polar grid is drawn with a row or a
  /// column between each two of its own, or its folds would show corners; those vertices come next.
  /// Last, its first column stands a second time, with u = 1, so that a texture can go all the way
  /// round.
  GridSurface(const Grid& grid, std::span<const float> vOfRow, Mesh& mesh);

  /// `blend` runs from 0 at the tick before to 1 at the last tick.
  void write(const ClothState& cloth, float blend, Mesh& mesh);

  /// The grid that is drawn, which the members below speak of.
  [[nodiscard]] const Grid& grid() const { return drawn_; }

  /// How far apart the vertices of one block are.
  [[nodiscard]] int laneStride() const { return grid_.slots(); }
  /// The vertex of a drawn row and column. For a polar grid, `column` may be one past the last.
  [[nodiscard, gnu::always_inline]] int vertex(int row, int column) const {
    if (column == drawn_.columns) return drawn_.particles() + row;
    if (rowStep() > 1) row = (row % 2) * grid_.rows + row / 2;
    if (columnStep() == 1) return grid_.particle(row, column);
    return grid_.particle((column % 2) * drawn_.rows + row, column / 2);
  }

  /// The drawn grid as it was last written, in blocks.
  [[nodiscard]] std::span<const Vec3x4> positions() const { return positions_; }
  [[nodiscard]] std::span<const Vec3x4> normals() const { return normals_; }

 private:
  /// How many drawn rows or columns there are from one particle to the next.
  [[nodiscard]] int rowStep() const { return drawn_.rows > grid_.rows ? 2 : 1; }
  [[nodiscard]] int columnStep() const { return drawn_.columns > grid_.columns ? 2 : 1; }
  void fillBetweenColumns();
  void fillBetweenRows();

  Grid grid_;
  Grid drawn_;
  std::vector<Vec3x4> positions_;
  std::vector<Vec3x4> normals_;
};

}  // namespace cg
