// A collider through one substep, in a body's own coordinates. With its shape's distance and normal
// it gives the third part of the query of solids: how its surface moves.
#pragma once

#include "contact/collider.h"
#include "geometry/shape_query.h"
#include "math/tick.h"

namespace cg {

class MovingSolid {
 public:
  MovingSolid(const Collider& collider, Vec3d origin, Substep substep);

  [[nodiscard]] const Collider& collider() const { return collider_; }
  [[nodiscard]] const Shape& shape() const { return collider_.shape(); }

  /// Places in its own axes, as the substep starts and as it ends.
  [[nodiscard]] Vec3x4 localAtStart(const Vec3x4& points) const { return intoStart_.apply(points); }
  [[nodiscard]] Vec3x4 localAtEnd(const Vec3x4& points) const { return intoEnd_.apply(points); }
  /// Holds all that is in `box`, in its own axes, all through the substep.
  [[nodiscard, gnu::always_inline]] Box localBox(const Box& box) const {
    const auto& [x, y, z, origin] = columns_;
    const Float4 middle = (box.low + box.high) * 0.5F;
    const Float4 size = box.high - middle;
    const Float4 centre = x * middle[0] + y * middle[1] + z * middle[2] + origin;
    const Float4 half = abs(x) * size[0] + abs(y) * size[1] + abs(z) * size[2] + travel_;
    return {centre - half, centre + half};
  }
  /// Takes a normal in its own axes. The result's length is 1 unless the solid is stretched.
  [[nodiscard]] Vec3x4 gradientOf(const Vec3x4& normal) const {
    return intoEnd_.rotateBack(normal);
  }
  /// How far a place in its own axes moves.
  [[nodiscard]] Vec3x4 moveAt(const Vec3x4& local) const { return move_.apply(local); }

 private:
  const Collider& collider_;
  Affine<Float4> intoStart_;
  Affine<Float4> intoEnd_;
  Affine<Float4> move_;
  std::array<Float4, 4> columns_;  ///< of `intoEnd_`
  Float4 travel_;                  ///< m along each axis, at most
};

}  // namespace cg
