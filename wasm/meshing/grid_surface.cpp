#include "meshing/grid_surface.h"

#include "cloth/grid_normals.h"
#include "math/scalar.h"

namespace cg {
namespace {

constexpr int kMinSmoothColumns = 100;

Grid drawnGrid(Grid grid) {
  if (grid.polar && grid.columns < kMinSmoothColumns) grid.columns *= 2;
  return grid;
}

}  // namespace

[[gnu::cold]] GridSurface::GridSurface(const Grid& grid, std::span<const float> vOfRow, Mesh& mesh)
    : grid_(grid), drawn_(drawnGrid(grid)), positions_(drawn_.blocks()), normals_(drawn_.blocks()) {
  const int quadsAcross = grid.polar ? drawn_.columns : drawn_.columns - 1;
  mesh.reserve(grid.rows * (quadsAcross + 1), 6 * (grid.rows - 1) * quadsAcross);
  for (int count = 0; count < grid.rows * (quadsAcross + 1); ++count) mesh.addVertex({});
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column <= quadsAcross; ++column) {
      mesh.uvs[vertex(row, column)] = {float(column) / float(quadsAcross), vOfRow[row]};
      if (row + 1 == grid.rows || column == quadsAcross) continue;
      mesh.addQuad(vertex(row, column), vertex(row + 1, column), vertex(row + 1, column + 1),
                   vertex(row, column + 1));
    }
  }
}

/// The four-point scheme (Dyn, Levin and Gregory 1987): a smooth curve through the particles.
void GridSurface::fillBetweenColumns() {
  const int slots = drawn_.slots();
  for (int first = 0; first < drawn_.blocks(); first += slots) {
    Vec3x4* ring = &positions_[first];
    const auto at = [&](int slot) { return ringNeighbour(ring, slots, slot); };
    for (int slot = 1; slot < slots; slot += 2) {
      ring[slot] =
          (at(slot - 1) + at(slot + 1)) * (9.0F / 16) - (at(slot - 3) + at(slot + 3)) * (1.0F / 16);
    }
  }
}

void GridSurface::write(const ClothState& cloth, float blend, Mesh& mesh) {
  const float back = 1 - blend;
  const std::span<const Vec3x4> before = cloth.previousPosition;
  const std::span<const Vec3x4> now = cloth.particles.position;
  mesh.origin = cloth.originAt(blend);
  const size_t spread = refined() ? 2 : 1;
  for (size_t block = 0; block < now.size(); ++block) {
    positions_[spread * block] = mix(now[block], before[block], back);
  }
  if (refined()) fillBetweenColumns();
  computeGridNormals(drawn_, positions_, normals_);

  const int slots = drawn_.slots();
  const int unpaddedSlots = drawn_.columns - (kLanes - 1) * slots;
  const int laneStride = grid_.slots();
  for (int row = 0; row < drawn_.rows; ++row) {
    for (int slot = 0; slot < slots; ++slot) {
      const int block = row * slots + slot;
      const int first = vertex(row, slot);
      if (slot < unpaddedSlots) {
        mesh.writeBlock(first, laneStride, kLanes, positions_[block], normals_[block]);
      } else {
        const int lanes = (drawn_.columns - slot + slots - 1) / slots;
        mesh.writeBlock(first, laneStride, lanes, positions_[block], normals_[block]);
      }
    }
    if (drawn_.polar) mesh.copyVertex(vertex(row, 0), vertex(row, drawn_.columns));
  }
}

}  // namespace cg
