#pragma once

#include <array>
#include <optional>

#include "math/scalar.h"
#include "math/vector.h"

namespace cg {

/// A triangle that cuts what passes through it.
using Blade = std::array<Vec3d, 3>;

/// Where the segment from `a` to `b` passes through the blade, as a fraction of its length.
inline std::optional<double> intersectSegment(const Blade& blade, Vec3d a, Vec3d b) {
  const Vec3d normal = cross(blade[1] - blade[0], blade[2] - blade[0]);
  const double heightA = dot(a - blade[0], normal);
  const double heightB = dot(b - blade[0], normal);
  if ((heightA > 0) == (heightB > 0)) return std::nullopt;
  const double along = heightA / (heightA - heightB);
  const Vec3d point = mix(a, b, along);
  for (int side = 0; side < 3; ++side) {
    const Vec3d edge = blade[(side + 1) % 3] - blade[side];
    if (dot(cross(edge, point - blade[side]), normal) < 0) return std::nullopt;
  }
  return along;
}

}  // namespace cg
