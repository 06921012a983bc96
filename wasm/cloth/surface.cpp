#include "cloth/surface.h"

#include "cloth/normals.h"
#include "math/scalar.h"

namespace cg {

Surface::Surface(const Grid& grid, std::span<const float> vOfRow, Mesh& mesh)
    : grid_(grid), positions_(grid.blocks()), normals_(grid.blocks()) {
  const int quadsAcross = grid.polar ? grid.columns : grid.columns - 1;
  for (const float v : vOfRow) {
    for (int column = 0; column < grid.columns; ++column) {
      mesh.addVertex({float(column) / float(quadsAcross), v});
    }
  }
  if (grid.polar) {
    for (const float v : vOfRow) mesh.addVertex({1, v});
  }
  for (int row = 0; row + 1 < grid.rows; ++row) {
    for (int column = 0; column < quadsAcross; ++column) {
      mesh.addQuad(vertex(row, column), vertex(row + 1, column), vertex(row + 1, column + 1),
                   vertex(row, column + 1));
    }
  }
}

void Surface::write(const Cloth& cloth, float blend, Mesh& mesh) {
  // Blending back from the last tick makes a blend of 1 exact.
  const float back = 1 - blend;
  const Snapshot& before = cloth.tickBefore();
  const std::span<const Vec3x4> now = cloth.positions();
  mesh.origin = mix(cloth.origin(), before.origin, double(back));
  for (size_t block = 0; block < now.size(); ++block) {
    positions_[block] = mix(now[block], before.position[block], back);
  }
  computeNormals(grid_, positions_, normals_);

  const int slots = grid_.slots();
  const int unpaddedSlots = grid_.columns - (kLanes - 1) * slots;
  for (int row = 0; row < grid_.rows; ++row) {
    for (int slot = 0; slot < slots; ++slot) {
      const int block = row * slots + slot;
      const int first = grid_.particle(row, slot);
      if (slot < unpaddedSlots) {
        mesh.writeBlock(first, slots, kLanes, positions_[block], normals_[block]);
      } else {
        const int lanes = (grid_.columns - slot + slots - 1) / slots;
        mesh.writeBlock(first, slots, lanes, positions_[block], normals_[block]);
      }
    }
    if (grid_.polar) mesh.copyVertex(vertex(row, 0), vertex(row, grid_.columns));
  }
}

}  // namespace cg
