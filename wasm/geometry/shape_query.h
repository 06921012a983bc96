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

}  // namespace cg
