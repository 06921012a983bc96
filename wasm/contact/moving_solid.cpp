#include "contact/moving_solid.h"

namespace cg {
namespace {

/// The axes must be at right angles.
Affine<float> inverseOf(const Affine<float>& pose) {
  const auto dual = [](Vec3 axis) { return axis * (1 / dot(axis, axis)); };
  const Affine<float> rows{dual(pose.x), dual(pose.y), dual(pose.z), {}};
  return {rows.rotateBack({1, 0, 0}), rows.rotateBack({0, 1, 0}), rows.rotateBack({0, 0, 1}),
          rows.rotateBack(pose.origin) * -1.0F};
}

/// A plane has no end, so far from its position even a slight turn may be a jump.
bool jumpsAt(const Collider& collider, Vec3d place) {
  if (!collider.shape().isPlane() || !collider.turns()) return false;
  const Affine<float> from = collider.poseAt(0, place);
  const Vec3 local = from.rotateBack(from.origin * -1.0F);
  return length(collider.poseAt(1, place).apply(local)) > kTeleportDistance;
}

}  // namespace

MovingSolid::MovingSolid(const Collider& collider, Vec3d origin, Substep substep)
    : collider_(collider),
      travel_(toPoint({1, 1, 1}) * (collider.maxTravel() / float(substep.count))) {
  const bool jumps = jumpsAt(collider, origin);
  const Affine<float> start = collider.poseAt(jumps ? 1 : substep.start(), origin);
  const Affine<float> end = collider.poseAt(jumps ? 1 : substep.end(), origin);
  const Affine<float> inverse = inverseOf(end);
  intoStart_ = splat(inverseOf(start));
  intoEnd_ = splat(inverse);
  move_ = splat(
      Affine<float>{end.x - start.x, end.y - start.y, end.z - start.z, end.origin - start.origin});
  columns_ = {toPoint(inverse.x), toPoint(inverse.y), toPoint(inverse.z), toPoint(inverse.origin)};
}

}  // namespace cg
