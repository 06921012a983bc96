#pragma once

#include <algorithm>
#include <limits>

#include "geometry/box.h"

namespace cg {

/// An axis-aligned bounding box in the world. It starts empty.
struct Aabb {
  static constexpr double kFar = std::numeric_limits<float>::max();

  Vec3d min{kFar, kFar, kFar};
  Vec3d max{-kFar, -kFar, -kFar};

  /// Takes a box that is measured from `origin`.
  static Aabb around(Vec3d origin, const Box& box) {
    return {origin + toDouble(fromPoint(box.low)), origin + toDouble(fromPoint(box.high))};
  }

  void include(Vec3d point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
  }

  void include(const Aabb& other) {
    include(other.min);
    include(other.max);
  }

  [[nodiscard]] Aabb expanded(double margin) const {
    const Vec3d each{margin, margin, margin};
    return {min - each, max + each};
  }

  [[nodiscard]] bool overlaps(const Aabb& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y && min.z <= other.max.z && other.min.z <= max.z;
  }
};

}  // namespace cg
