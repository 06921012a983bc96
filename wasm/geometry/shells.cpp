#include "geometry/shells.h"

#include <numeric>

#include "math/scalar.h"

namespace cg {

[[gnu::cold]] std::vector<int> findClosedShells(std::span<const Vec3> points,
                                                const MeshTopology& mesh) {
  constexpr double kMaxOpening = 0.05;  // of a shell's area
  std::vector<int> parent(points.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto shellOf = [&](int point) {
    while (parent[point] != point) point = parent[point] = parent[parent[point]];
    return point;
  };
  for (const auto [a, b] : mesh.edges) {
    const int root = shellOf(a);
    parent[shellOf(b)] = root;
  }

  struct Measures {
    double volume = 0;
    double area = 0;
    double border = 0;
  };
  std::vector<Measures> shells(points.size());
  std::vector<int> runs(mesh.edges.size());  // how much more often it is run along one way
  for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const Triangle corners = mesh.triangles[triangle];
    const int shell = shellOf(corners[0]);
    const auto at = [&](int corner) { return toDouble(points[corners[corner]] - points[shell]); };
    shells[shell].volume += dot(at(0), cross(at(1), at(2)));
    shells[shell].area += length(cross(at(1) - at(0), at(2) - at(0))) / 2;
    for (int side = 0; side < 3; ++side) {
      runs[mesh.sides[triangle][side]] += corners[side] < corners[(side + 1) % 3] ? 1 : -1;
    }
  }
  for (size_t edge = 0; edge < runs.size(); ++edge) {
    const auto [a, b] = mesh.edges[edge];
    if (runs[edge] != 0) shells[shellOf(a)].border += length(points[b] - points[a]);
  }

  std::vector<int> found(mesh.triangles.size());
  std::ranges::transform(mesh.triangles, found.begin(), [&](Triangle corners) {
    const int shell = shellOf(corners[0]);
    const auto [volume, area, border] = shells[shell];
    // No opening is larger than a circle with the same border.
    return volume > 0 && border * border / (4 * kPi) < kMaxOpening * area ? shell : kOpenShell;
  });
  return found;
}

}  // namespace cg
