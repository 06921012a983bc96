// Where the ghost's body is and how it is deformed, at one instant.
#pragma once

#include "contact/spheroid.h"
#include "ghost/rest_shape.h"
#include "math/scalar.h"
#include "math/vector.h"

namespace cg {

struct Pose {
  Vec3 centre;   ///< of the head, from the cloth's origin
  Vec3 lean;     ///< level; how far the crown tips over per metre of height
  float yaw;     ///< rad; 0 faces +z, and a quarter turn faces +x
  float height;  ///< of the head over its height at rest: below 1 is squash, above is stretch
  Vec3 trail{};  ///< level; m at scale 1 that the end of the head's egg is swept back
  float scale = 1;

  /// Less than would keep the head's volume, because the skirt's top ring must fit round it.
  [[nodiscard]] float width() const { return 1 + 0.2F * (1 - height); }
  [[nodiscard]] Vec3 up() const { return normalize(lean + Vec3{0, 1, 0}); }

  /// Takes the rest shape to this pose.
  [[nodiscard]] Affine<float> frame() const {
    const Vec3 right = normalize(cross(up(), Vec3{sin(yaw), 0, cos(yaw)}));
    const float across = width() * scale;
    return {right * across, up() * (height * scale), cross(right, up()) * across, centre};
  }

  /// An egg, whose long end points the way that the skirt streams. Under a round or a squashed
  /// chin, the skirt would draw in to a neck.
  [[nodiscard]] Spheroid head() const {
    const float radius = kHeadRadius * scale;
    return {centre, up(), radius * width(), radius * height, kChinDepth * scale, trail * scale};
  }

  [[nodiscard]] Pose scaledBy(float factor) const {
    return {centre * factor, lean, yaw, height, trail, factor};
  }
};

inline Pose interpolate(const Pose& from, const Pose& to, float fraction) {
  return {mix(from.centre, to.centre, fraction),
          mix(from.lean, to.lean, fraction),
          from.yaw + wrapAngle(to.yaw - from.yaw) * fraction,
          mix(from.height, to.height, fraction),
          mix(from.trail, to.trail, fraction),
          to.scale};
}

}  // namespace cg
