// The joints that pose a cloth, and linear blend skinning by them.
#pragma once

#include <optional>
#include <span>

#include "cloth/pose/skin.h"
#include "math/quat.h"

namespace cg {

/// Takes the cloth as it was made to where the joint has it.
using Joint = Affine<double>;

constexpr Joint kRestJoint{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}};

/// A joint's axes without their scale. A joint that is squashed flat has none.
std::optional<Joint> rotationOf(const Joint& joint);

/// The same joint, for points that are measured from `restOrigin` before it and `origin` after.
Affine<float> relative(const Joint& joint, Vec3d restOrigin, Vec3d origin);

/// The rotation from one pose of a joint to another, the short way. A joint that is squashed flat
/// has none.
Quat turnBetween(const Joint& before, const Joint& after);

/// Blends `valueAt(joint)` over a particle's joints, as offsets from the first so that their
/// weights may sum inexactly.
template <class ValueAt>
Vec3d blendOver(const Influence& influence, ValueAt valueAt) {
  const Vec3d first = valueAt(influence.joints[0]);
  Vec3d sum = first;
  for (int i = 1; i < 4; ++i) {
    if (influence.weights[i] == 0) continue;
    sum += (valueAt(influence.joints[i]) - first) * double(influence.weights[i]);
  }
  return sum;
}

}  // namespace cg
