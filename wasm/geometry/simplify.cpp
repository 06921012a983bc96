#include "geometry/simplify.h"

#include <algorithm>
#include <optional>

#include "geometry/closest.h"

namespace cg {
namespace {

/// A vertex with more neighbours than this stays, because trying it takes their count squared.
constexpr size_t kMaxValence = 24;

/// One sweep over the vertices. No two of its collapses share a triangle.
class CollapsePass {
 public:
  CollapsePass(std::span<const Vec3> points, const MeshTopology& mesh, std::span<float> errors,
               float tolerance)
      : points_(points),
        mesh_(mesh),
        errors_(errors),
        tolerance_(tolerance),
        isLocked_(points.size()),
        triangles_(mesh.triangles) {
    for (int vertex = 0; vertex < int(points.size()); ++vertex) {
      if (isLocked_[vertex] == 0 && isInterior(vertex)) collapse(vertex);
    }
  }

  /// Those that have collapsed repeat a corner.
  [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }

 private:
  [[nodiscard]] bool isInterior(int vertex) const {
    const std::span<const int> edges = mesh_.edgesAt[vertex];
    const auto isShared = [&](int edge) { return mesh_.trianglesOn[edge].size() == 2; };
    return edges.size() <= kMaxValence && std::ranges::all_of(edges, isShared);
  }

  [[nodiscard]] Vec3 normalOf(Triangle corners) const {
    const auto [a, b, c] = corners;
    return normalize(cross(points_[b] - points_[a], points_[c] - points_[a]));
  }

  /// m that the surface moves if `vertex` goes to `target`. None if that is too far, or folds it.
  [[nodiscard]] std::optional<float> errorOf(int vertex, int target) const {
    constexpr float kMinTurnCosine = 0.5F;
    const float allowed = tolerance_ - errors_[vertex];
    // On a curve, a neighbour is about four times as far from a tangent plane as the chord sags.
    float height = 0;
    for (const int triangle : mesh_.trianglesAt[vertex]) {
      const Vec3 normal = normalOf(mesh_.triangles[triangle]);
      height = std::max(height, std::abs(dot(normal, points_[target] - points_[vertex])) / 4);
      if (height > allowed) return std::nullopt;
    }
    // The tip of a needle is near the planes of its sides, and far from what is left without it.
    float gap = tolerance_ + allowed;
    const Vec3x4 removed = splat(points_[vertex]);
    for (const int triangle : mesh_.trianglesAt[vertex]) {
      Triangle moved = mesh_.triangles[triangle];
      if (std::ranges::count(moved, target) > 0) continue;
      std::ranges::replace(moved, vertex, target);
      if (dot(normalOf(moved), normalOf(mesh_.triangles[triangle])) < kMinTurnCosine) return {};
      const Corners4 corners{splat(points_[moved[0]]), splat(points_[moved[1]]),
                             splat(points_[moved[2]])};
      const Closest4 closest = findClosest(kPoint, {removed, removed, removed}, corners);
      gap = std::min(gap, length(closest.separation)[0]);
    }
    // With a third neighbour in common, two sheets of the surface would be joined.
    const auto common = std::ranges::count_if(mesh_.edgesAt[vertex], [&](int edge) {
      const int other = mesh_.edges[edge].other(vertex);
      return other != target && mesh_.edgeBetween(other, target) != MeshTopology::kNone;
    });
    if (gap > allowed || common != 2) return std::nullopt;
    return errors_[vertex] + std::max(height, gap);
  }

  /// The nearest neighbour that will do is taken, which keeps the triangles in shape.
  void collapse(int vertex) {
    std::array<std::pair<float, int>, kMaxValence> room{};
    const auto targets = std::span(room).first(mesh_.edgesAt[vertex].size());
    std::ranges::transform(mesh_.edgesAt[vertex], targets.begin(), [&](int edge) {
      const int other = mesh_.edges[edge].other(vertex);
      return std::pair(length(points_[other] - points_[vertex]), other);
    });
    for (size_t tried = 0; tried < targets.size(); ++tried) {
      std::swap(targets[tried], *std::ranges::min_element(targets.subspan(tried)));
      const int target = targets[tried].second;
      const std::optional<float> error = errorOf(vertex, target);
      if (!error) continue;
      for (const auto& [distance, other] : targets) isLocked_[other] = 1;
      errors_[target] = std::max(errors_[target], *error);
      for (const int triangle : mesh_.trianglesAt[vertex]) {
        std::ranges::replace(triangles_[triangle], vertex, target);
      }
      return;
    }
  }

  std::span<const Vec3> points_;
  const MeshTopology& mesh_;
  std::span<float> errors_;  ///< m that the surface has moved so far, round each vertex
  float tolerance_;
  std::vector<uint8_t> isLocked_;
  std::vector<Triangle> triangles_;
};

}  // namespace

[[gnu::cold]] MeshTopology simplify(std::span<const Vec3> points, MeshTopology mesh,
                                    float tolerance) {
  std::vector<float> errors(points.size());
  for (size_t before = SIZE_MAX; mesh.triangles.size() < before - before / 32;) {
    before = mesh.triangles.size();
    mesh = {int(points.size()), CollapsePass(points, mesh, errors, tolerance).triangles()};
  }
  return mesh;
}

}  // namespace cg
