#include "contact/cloth/polar_mesh.h"

#include <algorithm>

namespace cg {
namespace {

/// In diameters, between two vertices of a ring.
constexpr float kMaxRingGap = 1.15F;
constexpr int kMinVertices = 8;

int verticesOn(const ClothDesc& desc, int ring) {
  const Grid& grid = desc.grid;
  if (ring >= desc.firstCollidingRow) return grid.columns;
  const float link = length(desc.rest[grid.particle(ring, 1)] - desc.rest[grid.particle(ring, 0)]);
  const int stride = std::max(1, int(kMaxRingGap * desc.particleDiameter / link));
  return std::max(kMinVertices, (grid.columns + stride - 1) / stride);
}

}  // namespace

PolarMesh::PolarMesh(const ClothDesc& desc) {
  const Grid& grid = desc.grid;
  particles.reserve(grid.particles());
  triangles.reserve(2 * size_t(grid.particles()));
  int above = 0;
  for (int ring = 0; ring < grid.rows; ++ring) {
    const int first = int(particles.size());
    const int count = verticesOn(desc, ring);
    for (int vertex = 0; vertex < count; ++vertex) {
      particles.push_back(grid.particle(ring, vertex * grid.columns / count));
    }
    // Each triangle takes one step round whichever of the two rings is behind.
    for (int upper = 0, lower = 0; ring > 0 && upper + lower < above + count;) {
      const int a = first - above + upper % above;
      const int b = first + lower % count;
      const bool stepsLower = (lower + 1) * above <= (upper + 1) * count;
      ++(stepsLower ? lower : upper);
      triangles.push_back(
          {a, b, stepsLower ? first + lower % count : first - above + upper % above});
    }
    above = count;
  }
}

}  // namespace cg
