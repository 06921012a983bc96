#include "contact/exact_leaves.h"

#include <algorithm>

namespace cg {
namespace {

constexpr float kMaxEdge = 1.9F;  // diameters
/// A point lies over a triangle if the cosine between its normal and the way to the point is this.
constexpr float kMinSteepness = 0.8F;

bool hasLongEdge(const Surface& surface, int leaf) {
  return std::ranges::any_of(surface.elements(kSegment, leaf), [&](const Surface::Element& edge) {
    const Vec3 span = surface.restAt(edge.points[1]) - surface.restAt(edge.points[0]);
    return length(span) > kMaxEdge * surface.state.spacing;
  });
}

bool liesOverAnotherLayer(const Surface& surface, int leaf) {
  const float reach = 0.9F * surface.state.spacing;
  const Packet points = surface.pathsOf(kPoint, surface.elements(kPoint, leaf));
  const SweptBox box{Box::of(points.start[0]), Box::of(points.move[0])};
  bool found = false;
  const auto check = [&](int other) {
    for (const Surface::Element& triangle : surface.elements(kTriangle, other)) {
      const Corners4 corners = surface.spread(triangle).start;
      const Vec3x4 normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
      const Vec3x4 apart = findClosest(kPoint, points.start, corners).separation;
      const Float4 distance = length(apart);
      found |= any((distance < reach) & (distance > 1e-3F * reach) &
                   (abs(dot(apart, normal)) > kMinSteepness * distance));
    }
  };
  surface.tree().forEachLeaf(
      [&](int node) { return !found && surface.box(node).mayMeet(box, reach); }, check);
  return found;
}

}  // namespace

[[gnu::cold]] std::vector<uint8_t> findExactLeaves(Surface& surface) {
  surface.recordRestShape();
  surface.refit(true);
  std::vector<uint8_t> isExact(surface.tree().leafCount());
  for (int leaf = 0; leaf < int(isExact.size()); ++leaf) {
    isExact[leaf] = hasLongEdge(surface, leaf) || liesOverAnotherLayer(surface, leaf) ? 1 : 0;
  }
  return isExact;
}

}  // namespace cg
