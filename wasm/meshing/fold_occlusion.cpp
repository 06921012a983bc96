#include "meshing/fold_occlusion.h"

namespace cg {

void computeFoldOcclusion(const GridSurface& surface, std::span<float> occlusion) {
  const Grid& grid = surface.grid();
  const int slots = grid.slots();
  const int near = std::max(1, slots / 10);
  for (int ring = 0; ring < grid.rows; ++ring) {
    const Vec3x4* points = &surface.positions()[ring * slots];
    for (int slot = 0; slot < slots; ++slot) {
      const Vec3x4 normal = surface.normals()[ring * slots + slot];
      const auto rise = [&](int step) __attribute__((always_inline)) {
        const Vec3x4 span = ringNeighbour(points, slots, slot + step) - points[slot];
        return max(dot(span, normal), Float4{}) / sqrt(dot(span, span) + kTinySquare);
      };
      const Float4 mean = (rise(-near) + rise(near) + rise(-2 * near) + rise(2 * near)) * 0.25F;
      float* first = &occlusion[surface.vertex(ring, slot)];
      forEachLane([&](int lane) { first[lane * surface.laneStride()] = mean[lane]; });
    }
    occlusion[surface.vertex(ring, grid.columns)] = occlusion[surface.vertex(ring, 0)];
  }
}

}  // namespace cg
