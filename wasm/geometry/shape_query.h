// The one query that every solid answers: the distance and the normal at a point, in its own axes.
#pragma once

#include "geometry/shape.h"

namespace cg {

/// See SurfacePoint.
struct SurfacePoint4 {
  Vec3x4 normal;
  Float4 distance;
};

/// For any shape but a mesh.
SurfacePoint4 nearestOn(const Shape& shape, const Vec3x4& points);
SurfacePoint nearestOn(const Shape& shape, Vec3 point);

/// Whether any of four boxes may come within `reach` metres of a bounded, convex shape. It takes no
/// root and no division, and so is several times as fast as asking for their distances.
[[gnu::always_inline]] inline bool mayReach(const Shape& shape, const Vec3x4& low,
                                            const Vec3x4& high, float reach) {
  const Vec3x4 gap = max(max(low, high * -1.0F) - splat(shape.core), Vec3x4{});
  const float radius = shape.maxRadius() + reach;
  return any(dot(gap, gap) < radius * radius);
}

}  // namespace cg
