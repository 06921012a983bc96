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

/// The straight edge of a knife.
struct BladeEdge {
  Vec3d handle;
  Vec3d tip;
};

/// Where a segment passes through the edge as it moves from one place to the next, as a fraction of
/// its length.
inline std::optional<double> intersectMovingSegment(const BladeEdge& edge,
                                                    const std::array<Vec3d, 2>& from,
                                                    const std::array<Vec3d, 2>& to) {
  const Vec3d axis = edge.tip - edge.handle;
  const auto sideOf = [&](const std::array<Vec3d, 2>& ends) {
    return dot(axis, cross(ends[0] - edge.handle, ends[1] - edge.handle));
  };
  const double before = sideOf(from);
  const double after = sideOf(to);
  if ((before < 0) == (after < 0)) return std::nullopt;
  const double time = before / (before - after);
  const Vec3d start = mix(from[0], to[0], time) - edge.handle;
  const Vec3d span = mix(from[1] - from[0], to[1] - to[0], time);
  const Vec3d across = cross(span, axis);
  const double along = -dot(cross(start, axis), across) / dot(across, across);
  const double depth = dot(start + span * along, axis);
  const bool meets = along >= 0 && along <= 1 && depth >= 0 && depth <= dot(axis, axis);
  return meets ? std::optional(along) : std::nullopt;
}

}  // namespace cg
