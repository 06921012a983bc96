#include "contact/threading.h"

#include <bit>

namespace cg {
namespace {

// The cloth that is led out lies within so many of the capsule's radii, and spacings, of the hole.
constexpr float kPatchRadii = 2.5F;
constexpr float kPatchSpacings = 1.5F;
/// A pin that is deeper in the capsule than this fraction of its radius is on its axis.
constexpr float kAxisDepth = 0.8F;

std::optional<int> findNearestPin(const Surface& surface, Vec3 rest) {
  std::optional<int> nearest;
  const auto gapTo = [&](int point) { return length(surface.restAt(point) - rest); };
  for (int leaf = 0; leaf < surface.tree().leafCount(); ++leaf) {
    for (const auto& [points, source] : surface.elements(kPoint, leaf)) {
      if (surface.node(points[0]).inverseMass > 0) continue;
      if (!nearest || gapTo(points[0]) < gapTo(*nearest)) nearest = points[0];
    }
  }
  return nearest;
}

}  // namespace

Mask4 Threading::leads(const Surface& surface, int leaf) const {
  Mask4 lanes{};
  int lane = 0;
  for (const auto& [points, source] : surface.elements(kPoint, leaf)) {
    lanes[lane++] = length(surface.restAt(points[0]) - hole) < reach ? -1 : 0;
  }
  return lanes;
}

std::optional<Threading> findThreading(const Surface& surface, int leaf, const MovingSolid& capsule,
                                       WorkAccount& work) {
  const Shape& shape = capsule.shape();
  const auto localOf = [&](int point) {
    return getLane(capsule.localAtStart(splat(fromPoint(surface.node(point).start))), 0);
  };
  // Cloth belongs in a cap that its pin is in too.
  const auto hangsFromOutside = [&](int point) {
    const Anchor anchor = surface.state.anchors[point];
    return anchor.length < Box::kFar && nearestOn(shape, localOf(anchor.point)).distance > 0;
  };
  std::optional<int> hole;
  surface.forEachFour(kTriangle, leaf, [&](std::span<const Surface::Element> four) {
    Corners4 corners = surface.movesOf(kTriangle, four).start;
    for (Vec3x4& corner : corners) corner = capsule.localAtStart(corner);
    const Vec3 tip{0, shape.core.y + (hangsFromOutside(four[0].points[0]) ? capDepth(shape) : 0),
                   0};
    const Mask4 pierces = findPiercing(splat(tip * -1.0F), splat(tip), corners).pierces;
    const uint32_t lanes = laneBits(pierces & surface.lanesTakingPart(kTriangle, four));
    if (lanes != 0) hole = four[std::countr_zero(lanes)].points[0];
  });
  if (!hole) return std::nullopt;
  work.count(int64_t{kBoxTest} * surface.pointCount());

  const Vec3 rest = surface.restAt(*hole);
  const float reach = kPatchRadii * shape.maxRadius() + kPatchSpacings * surface.state.spacing;
  const std::optional<int> pin = findNearestPin(surface, rest);
  if (!pin) {
    const Vec3 along{0, localOf(*hole).y > 0 ? 1.0F : -1.0F, 0};
    return {{&capsule.collider(), rest, reach, along, shape.core.y + shape.maxRadius()}};
  }
  // Cloth that is pinned along the axis, as on a pole, has no side to be led to.
  const Vec3 pinned = localOf(*pin);
  if (nearestOn(shape, pinned).distance < -kAxisDepth * shape.minRadius() &&
      length(surface.restAt(*pin) - rest) < reach)
    return {};
  // A regression of each point's place on its progress towards the pin in the rest shape.
  Vec3 weighted;
  Vec3 places;
  float progresses = 0;
  float count = 0;
  for (int each = 0; each < surface.tree().leafCount(); ++each) {
    const int point = surface.elements(kPoint, each)[0].points[0];
    if (length(surface.restAt(point) - rest) > 1.5F * reach) continue;
    const float progress = dot(surface.restAt(point) - rest, surface.restAt(*pin) - rest);
    weighted += localOf(point) * progress;
    places += localOf(point);
    progresses += progress;
    ++count;
  }
  const Vec3 towards = weighted - places * (progresses / std::max(count, 1.0F));
  return {{&capsule.collider(), rest, reach, normalize(Vec3{towards.x, 0, towards.z}),
           shape.maxRadius()}};
}

}  // namespace cg
