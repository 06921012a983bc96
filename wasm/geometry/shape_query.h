// The narrow phase: nearest points and swept contact between four points and a convex shape.
//
// Sweeps use conservative advancement. A convex shape lies wholly behind the tangent plane nearest
// to a point. If the point's path ends in front of that plane, it missed. If not, it can safely
// advance to the plane and ask again. A few rounds find the first touch, however thin the shape and
// however fast the two meet.
#pragma once

#include "geometry/shape.h"
#include "math/quat.h"
#include "math/vector.h"

namespace cg {

struct Contact4 {
  Vec3x4 normal;
  Float4 depth;    ///< m that the path's end lies behind the touched surface; 0 for a miss
  Float4 overlap;  ///< m that the path's start was already inside
};

/// Points are given in the world's axes, relative to the shape's centre.
class ShapeQuery {
 public:
  struct Nearest {
    Vec3x4 normal;
    Float4 distance;  ///< m, negative inside
  };

  /// The shape is grown by `clearance` metres.
  ShapeQuery(const Shape& shape, Quat rotation, float clearance);

  /// A cheap test. False means that every point is over `margin` metres from the shape.
  [[nodiscard, gnu::always_inline]] bool isNear(const Vec3x4& points, float margin) const {
    const Vec3x4 own = local(points);
    const Vec3x4 outside = max(Vec3x4{abs(own.x), abs(own.y), abs(own.z)} - core_, Vec3x4{});
    const float reach = maxRadius_ + margin;
    return any(dot(outside, outside) <= reach * reach);
  }

  [[nodiscard]] Contact4 sweep(const Vec3x4& from, const Vec3x4& to) const;
  [[nodiscard]] Nearest nearestTo(const Vec3x4& points) const;

  /// A plane needs no sweep. Its surface lies `planeOffset` metres along its normal.
  [[nodiscard]] const Vec3x4& planeNormal() const { return axes_.y; }
  [[nodiscard]] float planeOffset() const { return radius_; }

 private:
  [[nodiscard]] Vec3x4 local(const Vec3x4& point) const {
    return {dot(point, axes_.x), dot(point, axes_.y), dot(point, axes_.z)};
  }
  /// Takes a point and gives a normal in the shape's own axes.
  [[nodiscard]] Nearest nearest(const Vec3x4& point) const;
  [[nodiscard]] Nearest nearestOnTapered(const Vec3x4& point) const;

  Affine<Float4> axes_;
  Vec3x4 core_;
  float radius_;
  float taper_;
  float maxRadius_;
  bool isPlane_;
};

}  // namespace cg
