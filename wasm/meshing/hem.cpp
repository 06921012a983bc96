#include "meshing/hem.h"

#include <array>

#include "cloth/grid_normals.h"

namespace cg {
namespace {

/// A point of the hem's cross-section. Each pair is along the cloth's normal and then down the
/// cloth, and places are in radii from the last ring.
struct Row {
  float out, down;
  float normalOut, normalDown;
  float v;  ///< it climbs again as the cloth turns back, so that the weave has no break
};

/// A flattened lip, as if it had been pressed, and then the turned edge.
constexpr std::array<Row, 7> kRows{{{0, 0, 1, 0, 0},
                                    {-0.03F, 0.6F, 0.96F, 0.28F, 0.0047F},
                                    {-0.16F, 0.91F, 0.6F, 0.8F, 0.0074F},
                                    {-0.35F, 1, 0, 1, 0.009F},
                                    {-0.65F, 0.7F, -0.96F, 0.28F, 0.0124F},
                                    {-0.6F, -0.7F, -0.96F, -0.28F, 0.0235F},
                                    {-0.3F, -1.15F, -0.6F, -0.8F, 0.029F}}};
constexpr int kRowCount = kRows.size();

}  // namespace

[[gnu::cold]] Hem::Hem(const Grid& grid, Mesh& mesh)
    : grid_(grid), firstVertex_(int(mesh.positions.size())) {
  for (int row = 0; row < kRowCount; ++row) {
    for (int column = 0; column <= grid.columns; ++column) {
      mesh.addVertex({float(column) / float(grid.columns), kRows[row].v});
      if (row == 0 || column == 0) continue;
      mesh.addQuad(vertex(row - 1, column - 1), vertex(row, column - 1), vertex(row, column),
                   vertex(row - 1, column));
    }
  }
}

void Hem::write(const GridSurface& surface, float radius, Mesh& mesh) const {
  const int slots = grid_.slots();
  const int firstBlock = grid_.blocks() - slots;
  const Vec3x4* edge = &surface.positions()[firstBlock];
  for (int slot = 0; slot < slots; ++slot) {
    const Vec3x4 outward = surface.normals()[firstBlock + slot];
    const Vec3x4 downward = normalize(cross(differenceAcross(grid_, edge, slot), outward));
    for (int row = 0; row < kRowCount; ++row) {
      const auto [out, down, normalOut, normalDown, v] = kRows[row];
      mesh.writeBlock(vertex(row, slot), slots, kLanes,
                      edge[slot] + (outward * out + downward * down) * radius,
                      outward * normalOut + downward * normalDown);
    }
  }
  for (int row = 0; row < kRowCount; ++row)
    mesh.copyVertex(vertex(row, 0), vertex(row, grid_.columns));
}

void Hem::copyOcclusion(const GridSurface& surface, std::span<float> occlusion) const {
  for (int column = 0; column <= grid_.columns; ++column) {
    const float edge = occlusion[surface.vertex(grid_.rows - 1, column)];
    for (int row = 0; row < kRowCount; ++row) occlusion[vertex(row, column)] = edge;
  }
}

}  // namespace cg
