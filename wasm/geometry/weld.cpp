#include "geometry/weld.h"

#include <numeric>

#include "geometry/spatial_hash.h"

namespace cg {

[[gnu::cold]] std::vector<int> weld(std::span<const Vec3> points, float tolerance) {
  const int count = int(points.size());
  std::vector<int> parent(count);
  std::iota(parent.begin(), parent.end(), 0);
  const auto rootOf = [&](int point) {
    while (parent[point] != point) point = parent[point] = parent[parent[point]];
    return point;
  };

  const SpatialHash hash(points, 32 * tolerance);
  const std::span<const int> order = hash.order();
  std::vector<uint8_t> found(count);
  for (int rank = 0; rank < count; ++rank) {
    const int here = order[rank];
    // A point that another has found need not search, so many equal points are not met pair by
    // pair.
    if (found[here] == 1) continue;
    hash.forEachRunNear(rank, [&](int begin, int end) {
      for (const int other : order.subspan(begin, std::max(0, end - begin))) {
        const Vec3 apart = points[other] - points[here];
        if (dot(apart, apart) > tolerance * tolerance) continue;
        const int a = rootOf(here);
        const int b = rootOf(other);
        parent[std::max(a, b)] = std::min(a, b);
        found[other] = 1;
      }
    });
  }
  for (int point = 0; point < count; ++point) parent[point] = rootOf(point);
  return parent;
}

}  // namespace cg
