// The ghost's head as a solid. It carries its cloth along, so contact with it needs no sweep.
#pragma once

#include <algorithm>

#include "contact/response.h"

namespace cg {

/// A sphere that is squashed or stretched along an axis, and whose lower half is drawn out into an
/// egg. It is frictionless.
struct Spheroid {
  Vec3 centre;
  Vec3 axis;        ///< unit length
  float radius;     ///< m, across the axis
  float topRadius;  ///< m, along it
  float bottomRadius;
  /// m that the egg's tip is swept aside. All of the long half turns with it, so the shape stays
  /// convex, and cloth that streams past the tip leaves the dome along a tangent.
  Vec3 shear{};
  /// It holds only points that are on the same side of it as their targets. Cloth that has been
  /// thrown over it then falls back through, and does not hang there.
  bool isOneSided = false;
};

/// A Spheroid spread across the lanes, ready for a pass over many points.
class SpheroidContact {
 public:
  SpheroidContact(const Spheroid& shape, const ContactLimits& limits)
      : limits_(limits),
        isOneSided_(shape.isOneSided),
        centre_(splat(shape.centre)),
        axis_(splat(shape.axis)),
        across_(splat(1 / (shape.radius * shape.radius))),
        topExtra_(1 / (shape.topRadius * shape.topRadius) - across_),
        maxPush_(splat(limits.maxPush / shape.radius)) {
    const Vec3 aside = shape.shear - shape.axis * dot(shape.shear, shape.axis);
    const Vec3 tip = aside - shape.axis * shape.bottomRadius;
    const Vec3 gradient = tip * across_[0] - shape.axis * (shape.bottomRadius * topExtra_[0]);
    const float tipReach = dot(tip, gradient);
    towardsTip_ = splat(gradient * (sqrt(std::max(tipReach - 1, 0.0F)) / tipReach));
  }

  /// Moves those `movable` points that are inside straight out from the centre.
  [[gnu::always_inline]] void resolve(Vec3x4& points, const Vec3x4& targets, Mask4 movable) const {
    const Vec3x4 offset = points - centre_;
    const Float4 along = dot(offset, axis_);
    const Float4 drawnOut = max(dot(offset, towardsTip_), Float4{});
    // Squared distance from the centre, in the space where the shape is a unit sphere.
    const Float4 reach =
        dot(offset, offset) * across_ + along * along * topExtra_ - drawnOut * drawnOut;
    Mask4 inside = (reach < 1) & movable;
    if (!any(inside)) return;
    if (isOneSided_) {
      constexpr float kMinCosine = 0.45F;
      const Vec3x4 home = targets - centre_;
      const Float4 facing = dot(offset, home);
      inside &=
          facing * abs(facing) > kMinCosine * kMinCosine * dot(offset, offset) * dot(home, home);
    }
    const Float4 full = 1 / sqrt(reach + kTinySquare) - 1;
    Float4 push = full;
    // The depth is `full` times the distance from the centre, which is about the radius or less.
    if (const Mask4 letsGo = inside & (full > maxPush_); any(letsGo)) {
      push = select(letsGo, limits_.weakPush / (length(offset) + limits_.weakPush), full);
    }
    points += offset * select(inside, push, Float4{});
  }

 private:
  ContactLimits limits_;
  bool isOneSided_;
  Vec3x4 centre_, axis_;
  Float4 across_, topExtra_, maxPush_;
  Vec3x4 towardsTip_;  ///< 1/m, of the length that puts the tip on the surface
};

}  // namespace cg
