#include "contact/twins.h"

#include <bit>

namespace cg {

[[gnu::cold]] void partTwins(Surface& surface, Surface& other) {
  const float gap = 0.05F * std::min(surface.cappedSpacing(), other.cappedSpacing());
  const Vec3 offset = toFloat(surface.state.origin - other.state.origin);
  other.recordPlaces();
  other.refit(true);
  for (int leaf = 0; leaf < surface.tree().leafCount(); ++leaf) {
    for (const Surface::Element& element : surface.elements(kPoint, leaf)) {
      const int point = element.points[0];
      const Vec3 place = surface.at(point) + offset;
      const Vec3x4 here = splat(place);
      bool isDone = surface.node(point).inverseMass == 0;
      const auto check = [&](std::span<const Surface::Element> four) {
        const Corners4 corners = other.pathsOf(kTriangle, four).start;
        const Vec3x4 apart = findClosest(kPoint, {here, here, here}, corners).separation;
        const uint32_t lanes = laneBits(length(apart) < gap / 2);
        if (isDone || lanes == 0) return;
        const Vec3x4 normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
        surface.move(point, {},
                     getLane(normal * (gap - dot(apart, normal)), std::countr_zero(lanes)));
        isDone = true;
      };
      other.tree().forEachLeaf(
          [&](int node) {
            return !isDone && other.box(node).start.squaredDistanceTo(toPoint(place)) < gap * gap;
          },
          [&](int each) { other.forEachFour(kTriangle, each, check); });
    }
  }
}

}  // namespace cg
