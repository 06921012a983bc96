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
  /// Every place that a point in it can reach by one of the `moves`.
  [[nodiscard]] Box sweptBy(const Box& moves) const { return {low + moves.low, high + moves.high}; }
  /// Whether any of four points is within `margin` of it.
  [[nodiscard, gnu::always_inline]] bool isNear(const Vec3x4& points, float margin) const {
    const Vec3x4 gaps =
        max(max(splat(fromPoint(low)) - points, points - splat(fromPoint(high))), Vec3x4{});
    return any(dot(gaps, gaps) <= margin * margin);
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

  [[nodiscard]] Box end() const { return {start.low + move.low, start.high + move.high}; }
  [[nodiscard]] SweptBox shifted(Float4 by) const {
    return {{start.low + by, start.high + by}, move};
  }
  /// How far, along each axis, what is in it may move against points whose moves lie in `others`.
  [[nodiscard, gnu::always_inline]] Box relativeMoves(const Box& others) const {
    return {min(move.low - others.high, Float4{}), max(move.high - others.low, Float4{})};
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
