// Axis-aligned boxes for the bounding volume hierarchies. Each corner is xyz and a zero in one
// vector, so that a test of two boxes is a few instructions.
#pragma once

#include "math/vector.h"

namespace cg {

/// It starts empty.
struct Box {
  static constexpr float kFar = 1e30F;

  Float4 low = splat(kFar);
  Float4 high = splat(-kFar);

  void include(Float4 point) {
    low = min(low, point);
    high = max(high, point);
  }
  void include(const Box& other) {
    low = min(low, other.low);
    high = max(high, other.high);
  }
  [[gnu::always_inline]] static Box of(const Vec3x4& points) {
    const auto [a, b, c, d] = toPoints(points);
    return {min(min(a, b), min(c, d)), max(max(a, b), max(c, d))};
  }
  void include(const Vec3x4& points) { include(of(points)); }

  [[nodiscard]] bool isEmpty() const { return low[0] > high[0]; }
  [[nodiscard]] Box expanded(float margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] Vec3 centre() const { return fromPoint((low + high) * 0.5F); }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return !any((low > other.high) | (other.low > high));
  }
  /// Zero for a box that overlaps it.
  [[nodiscard]] float squaredDistanceTo(const Box& other) const {
    const Float4 gap = max(max(low - other.high, other.low - high), Float4{});
    return sumLanes(gap * gap);
  }
  /// Zero for a point inside.
  [[nodiscard]] float squaredDistanceTo(Float4 point) const {
    const Float4 gap = max(max(low - point, point - high), Float4{});
    return sumLanes(gap * gap);
  }
};

/// Bounds points that move in straight lines. Their moves are bounded apart from their places, so
/// that two things which travel together fast are no nearer to meeting than two that stand still.
struct SweptBox {
  Box start;
  Box move;

  void include(const SweptBox& other) {
    start.include(other.start);
    move.include(other.move);
  }

  [[nodiscard]] SweptBox shifted(Float4 by) const {
    return {{start.low + by, start.high + by}, move};
  }
  /// False if the two stay further than `margin` apart all the way.
  [[nodiscard, gnu::always_inline]] bool mayMeet(const SweptBox& other, float margin) const {
    const Float4 ahead = start.low - other.start.high + min(move.low - other.move.high, Float4{});
    const Float4 behind = other.start.low - start.high + min(other.move.low - move.high, Float4{});
    const Float4 gap = max(max(ahead, behind), Float4{});
    return sumLanes(gap * gap) <= margin * margin;
  }
};

}  // namespace cg
