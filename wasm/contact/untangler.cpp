#include "contact/untangler.h"

#include <algorithm>

namespace cg {
namespace {

constexpr int kTurns = 8;  // a leaf is checked once in so many ticks
constexpr uint8_t kWatchTicks = 10;
/// Loose cloth counts those down by this many in a tick. Layers that are watched have no pairs, so
/// where they lie they would settle into each other, and cross anew behind each crossing.
constexpr int kLooseCountdown = 4;
// How many capped spacings a point is moved in a tick, and in a substep. Much further, and the
// moves make more crossings than they undo, in cloth that is elastic or held.
constexpr float kSpeed = 1.7F;
constexpr float kMaxStep = 0.19F;
/// Loose yarns take most of a move back, against the friction of all that they lie on. So they are
/// moved this many times as far.
constexpr float kLooseFactor = 2.3F;
/// A point whose gradient is much smaller than this is moved less.
constexpr float kSmallGradient = 0.2F;
/// An edge in a crossing that is this many times its length at rest is part of a knot, unless
/// the cloth is elastic: there any tangle stretches it, and all of it would be let through.
constexpr float kKnotLength = 1.15F;

/// The way to move an edge that passes through a triangle with this `normal`, so that the crossing
/// gets shorter. `inwards` leads from the edge into its own triangle.
Vec3 contourGradient(Vec3 edge, Vec3 inwards, Vec3 normal) {
  constexpr float kMinSlope = 0.1F;  // which bounds the gradient for layers that lie flat
  edge = normalize(edge);
  normal = normalize(normal);
  const float slope = dot(edge, normal);
  // The crossing runs along this line. It shortens as the edge moves along the line, or along the
  // normal so that the place where it passes does.
  const Vec3 line =
      normalize(inwards * slope - edge * dot(inwards, normal)) * (slope < 0 ? -1.0F : 1.0F);
  return line - normal * (dot(edge, line) * slope / (slope * slope + kMinSlope * kMinSlope));
}

}  // namespace

Untangler::Untangler(Surface& surface, std::span<uint8_t> watched)
    : surface_(surface),
      watched_(watched),
      gradient_(surface.pointCount()),
      knotted_(gradient_.size()) {
  moving_.reserve(gradient_.size());
}

void Untangler::beginTick(uint64_t tick) {
  turn_ = int(tick % kTurns);
  const int countdown = surface_.isHeld() ? 1 : kLooseCountdown;
  for (uint8_t& ticks : watched_) ticks -= std::min<int>(ticks, countdown);
  for (const int point : moving_) {
    gradient_[point] = {};
    knotted_[point] = 0;
  }
  moving_.clear();
}

bool Untangler::isDue(int leaf) const {
  const auto isWatched = [&](const Surface::Element& each) {
    return watched_[each.points[0]] != 0;
  };
  return leaf % kTurns == turn_ || std::ranges::any_of(surface_.elements(kPoint, leaf), isWatched);
}

void Untangler::check(int leaf, Untangler& other, WorkAccount& work) {
  surface_.forEachFour(kTriangle, leaf, [&](std::span<const Surface::Element> four) {
    if (!work.isSpent()) checkFour(four, other, work);
  });
}

void Untangler::checkAgainst(Untangler& other, WorkAccount& work) {
  const Box near =
      other.surface_.box(Bvh::kRoot).shifted(other.surface_.offsetFrom(surface_)).start;
  surface_.tree().forEachLeaf([&](int node) { return surface_.box(node).start.overlaps(near); },
                              [&](int leaf) {
                                if (isDue(leaf)) check(leaf, other, work);
                              });
}

void Untangler::checkFour(std::span<const Surface::Element> elements, Untangler& other,
                          WorkAccount& work) {
  const Surface& target = other.surface_;
  const Mask4 used = surface_.lanesTakingPart(kTriangle, elements);
  Corners4 own = surface_.pathsOf(kTriangle, elements).start;
  const Vec3 offset = fromPoint(surface_.offsetFrom(target));
  Box box;
  for (Vec3x4& corner : own) box.include(corner += splat(offset));

  const auto checkTriangle = [&](const Surface::Element& triangle) {
    work.count(kNarrowTest);
    const Corners4 corners = target.spread(triangle).start;
    const Vec3x4 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    for (int side = 0; side < 3; ++side) {
      const int next = (side + 1) % 3;
      const auto [pierces, along, weights] = findPiercing(own[side], own[next], corners);
      const Mask4 crosses = pierces & used;
      const Vec3x4 edge = own[next] - own[side];
      for (int lane = 0; any(crosses) && lane < kLanes; ++lane) {
        if (crosses[lane] == 0) continue;
        const int a = elements[lane].points[side];
        const int b = elements[lane].points[next];
        if (&other == this && sharePoint({{a, b, b}, 0}, triangle)) continue;
        if (surface_.seams.joins({a, b, b}, target.seams, triangle.points)) continue;
        const Vec3 gradient =
            surface_.hasTargetShape() && target.hasTargetShape()
                ? normalize(surface_.targetOf(a) + offset - target.targetOf(triangle.points[0]))
                : contourGradient(getLane(edge, lane),
                                  getLane(own[(side + 2) % 3] - own[side], lane),
                                  getLane(normal, lane));
        const bool isKnot = &other == this && surface_.state.isInelastic &&
                            !surface_.hasTargetShape() &&
                            length(getLane(edge, lane)) >
                                kKnotLength * length(surface_.restAt(b) - surface_.restAt(a));
        const float fraction = along[lane];
        addCrossing({a, b, b}, {1 - fraction, fraction, 0}, gradient, isKnot);
        other.addCrossing(triangle.points, getLane(weights, lane), gradient * -1.0F, isKnot);
      }
    }
  };
  const auto checkLeaf = [&](int leaf) {
    for (const Surface::Element& triangle : target.elements(kTriangle, leaf)) {
      if (target.startBoxOf(triangle).overlaps(box) && target.takesPart(kTriangle, triangle)) {
        checkTriangle(triangle);
      }
    }
  };
  target.tree().forEachLeaf([&](int node) { return target.box(node).start.overlaps(box); },
                            checkLeaf);
}

void Untangler::addCrossing(const Triangle& points, Vec3 weights, Vec3 gradient, bool isKnot) {
  for (int corner = 0; corner < 3; ++corner) {
    const int point = points[corner];
    if (point < surface_.state.firstLoosePoint) continue;
    // Only a point that has crossed in this very tick has the full count.
    if (watched_[point] != kWatchTicks) moving_.push_back(point);
    watched_[point] = kWatchTicks;
    if (isKnot) knotted_[point] = 1;
    gradient_[point] += gradient * toPoint(weights)[corner];
  }
}

void Untangler::solve() const {
  const float factor = surface_.state.isInelastic && !surface_.isHeld() ? kLooseFactor : 1;
  const float step = factor * surface_.cappedSpacing() *
                     std::min(kMaxStep, kSpeed / float(surface_.state.substep.count));
  for (const int point : moving_) {
    if (surface_.state.inverseMass[point] == 0) continue;
    const Vec3 gradient = gradient_[point];
    surface_.move(
        point, {},
        gradient * (step / sqrt(dot(gradient, gradient) + kSmallGradient * kSmallGradient)));
  }
}

}  // namespace cg
