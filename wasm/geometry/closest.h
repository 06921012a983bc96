// Closest points between points, segments and triangles, for four pairs at once.
#pragma once

#include <array>

#include "math/vector.h"

namespace cg {

/// How many corners a simplex has.
enum SimplexKind : uint8_t { kPoint = 1, kSegment = 2, kTriangle = 3 };

/// The corners of four simplices of one kind. Those that the kind lacks repeat its last.
using Corners4 = std::array<Vec3x4, 3>;

/// The places that barycentric `weights` name.
inline Vec3x4 blend(const Corners4& corners, const Vec3x4& weights) {
  return corners[0] + (corners[1] - corners[0]) * weights.y + (corners[2] - corners[0]) * weights.z;
}

struct Closest4 {
  Vec3x4 weights;       ///< of the first simplex's corners
  Vec3x4 otherWeights;  ///< of the second's
  Vec3x4 separation;    ///< from the second to the first
};

/// The weights of the closest place.
Vec3x4 closestOnTriangle(const Vec3x4& point, const Corners4& corners);
/// Takes a point and a triangle in either order, or two segments. Any may be degenerate.
Closest4 findClosest(SimplexKind kind, const Corners4& corners, const Corners4& others);

struct Piercing4 {
  Mask4 pierces;
  Float4 along;    ///< the fraction of the segment at which it passes
  Vec3x4 weights;  ///< of the triangle's corners there
};

/// Where segments pass through the insides of triangles.
Piercing4 findPiercing(const Vec3x4& from, const Vec3x4& to, const Corners4& triangles);

/// The kind that `findClosest` pairs with this one.
inline SimplexKind counterpart(SimplexKind kind) { return SimplexKind(4 - kind); }

}  // namespace cg
