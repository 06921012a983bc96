#include "cloth/pose/joints.h"

namespace cg {

std::optional<Joint> rotationOf(const Joint& joint) {
  const Vec3d z = cross(joint.x, joint.y);
  if (dot(z, z) < 1e-24) return std::nullopt;
  const Vec3d unitX = normalize(joint.x);
  const Vec3d unitZ = normalize(z);
  return Joint{unitX, cross(unitZ, unitX), unitZ, {}};
}

Affine<float> relative(const Joint& joint, Vec3d restOrigin, Vec3d origin) {
  return {toFloat(joint.x), toFloat(joint.y), toFloat(joint.z),
          toFloat(joint.apply(restOrigin) - origin)};
}

Quat turnBetween(const Joint& before, const Joint& after) {
  const std::optional<Joint> from = rotationOf(before);
  const std::optional<Joint> to = rotationOf(after);
  if (!from || !to) return {};
  // These are 4w times the quaternion, which vanishes at a half turn.
  Vec3d axis = cross(from->x, to->x) + cross(from->y, to->y) + cross(from->z, to->z);
  double w = 1 + dot(from->x, to->x) + dot(from->y, to->y) + dot(from->z, to->z);
  if (w < 1e-8) {
    // The axis of a half turn lies halfway between a vector and its image.
    axis = from->x + to->x;
    for (const Vec3d other : {from->y + to->y, from->z + to->z}) {
      if (dot(other, other) > dot(axis, axis)) axis = other;
    }
    w = 0;
  }
  const double scale = 1 / sqrt(dot(axis, axis) + w * w);
  return {float(axis.x * scale), float(axis.y * scale), float(axis.z * scale), float(w * scale)};
}

}  // namespace cg
