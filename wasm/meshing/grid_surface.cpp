#include "meshing/grid_surface.h"

#include "cloth/grid_normals.h"
#include "math/scalar.h"

namespace cg {
namespace {

constexpr int kMinSmoothColumns = 100;
constexpr int kMinSmoothRows = 40;

Grid drawnGrid(Grid grid) {
  if (grid.polar && grid.columns < kMinSmoothColumns) grid.columns *= 2;
  if (grid.polar && grid.rows < kMinSmoothRows) grid.rows += grid.rows - 1;
  return grid;
}

/// The four-point scheme (Dyn, Levin and Gregory 1987): the middle of a smooth curve from `b` to
/// `c`.
Vec3x4 halfway(const Vec3x4& a, const Vec3x4& b, const Vec3x4& c, const Vec3x4& d) {
  return (b + c) * (9.0F / 16) - (a + d) * (1.0F / 16);
}

}  // namespace

[[gnu::cold]] GridSurface::GridSurface(const Grid& grid, std::span<const float> vOfRow, Mesh& mesh)
    : grid_(grid), drawn_(drawnGrid(grid)), positions_(drawn_.blocks()), normals_(drawn_.blocks()) {
  const int quadsAcross = grid.polar ? drawn_.columns : drawn_.columns - 1;
  mesh.reserve(drawn_.rows * (quadsAcross + 1), 6 * (drawn_.rows - 1) * quadsAcross);
  for (int count = 0; count < drawn_.rows * (quadsAcross + 1); ++count) mesh.addVertex({});
  for (int row = 0; row < drawn_.rows; ++row) {
    const float v = (vOfRow[row / rowStep()] + vOfRow[(row + rowStep() - 1) / rowStep()]) / 2;
    for (int column = 0; column <= quadsAcross; ++column) {
      mesh.uvs[vertex(row, column)] = {float(column) / float(quadsAcross), v};
      if (row + 1 == drawn_.rows || column == quadsAcross) continue;
      mesh.addQuad(vertex(row, column), vertex(row + 1, column), vertex(row + 1, column + 1),
                   vertex(row, column + 1));
    }
  }
}

void GridSurface::fillBetweenColumns() {
  const int slots = drawn_.slots();
  for (int first = 0; first < drawn_.blocks(); first += rowStep() * slots) {
    Vec3x4* ring = &positions_[first];
    const auto at = [&](int slot) { return ringNeighbour(ring, slots, slot); };
    for (int slot = 1; slot < slots; slot += 2) {
      ring[slot] = halfway(at(slot - 3), at(slot - 1), at(slot + 1), at(slot + 3));
    }
  }
}

/// Past its first and last rows, each curve carries on as a parabola.
void GridSurface::fillBetweenRows() {
  const int slots = drawn_.slots();
  for (int row = 1; row < drawn_.rows; row += 2) {
    for (int block = row * slots; block < (row + 1) * slots; ++block) {
      const auto at = [&](int down) { return positions_[block + down * slots]; };
      const Vec3x4 rise = (at(1) - at(-1)) * 3.0F;
      positions_[block] = halfway(row > 1 ? at(-3) : at(3) - rise, at(-1), at(1),
                                  row + 2 < drawn_.rows ? at(3) : at(-3) + rise);
    }
  }
}

void GridSurface::write(const ClothState& cloth, float blend, Mesh& mesh) {
  const float back = 1 - blend;
  const std::span<const Vec3x4> before = cloth.previousPosition;
  const std::span<const Vec3x4> now = cloth.particles.position;
  mesh.origin = cloth.originAt(blend);
  const int slots = drawn_.slots();
  const int stride = laneStride();
  const int spread = columnStep();
  for (int row = 0; row < grid_.rows; ++row) {
    Vec3x4* drawn = &positions_[row * rowStep() * slots];
    for (int slot = 0; slot < stride; ++slot) {
      const int block = row * stride + slot;
      drawn[spread * slot] = mix(now[block], before[block], back);
    }
  }
  if (columnStep() > 1) fillBetweenColumns();
  if (rowStep() > 1) fillBetweenRows();
  computeGridNormals(drawn_, positions_, normals_);

  const int unpaddedSlots = drawn_.columns - (kLanes - 1) * slots;
  for (int row = 0; row < drawn_.rows; ++row) {
    for (int slot = 0; slot < slots; ++slot) {
      const int block = row * slots + slot;
      const int first = vertex(row, slot);
      if (slot < unpaddedSlots) {
        mesh.writeBlock(first, stride, kLanes, positions_[block], normals_[block]);
      } else {
        const int lanes = (drawn_.columns - slot + slots - 1) / slots;
        mesh.writeBlock(first, stride, lanes, positions_[block], normals_[block]);
      }
    }
    if (drawn_.polar) mesh.copyVertex(vertex(row, 0), vertex(row, drawn_.columns));
  }
}

}  // namespace cg
