// The ghost's head as a solid. It carries its cloth along, so contact with it needs no sweep.
#pragma once

#include "contact/response.h"

namespace cg {

/// A sphere whose halves are each squashed or stretched along one axis. It is frictionless.
struct Spheroid {
  Vec3 centre;
  Vec3 axis;        ///< unit length
  float radius;     ///< m, across the axis
  float topRadius;  ///< m, along it
  float bottomRadius;
  Vec3 shear{};  ///< m that its lowest point is swept aside; the sweep grows with the depth squared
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
        shear_(splat((shape.shear - shape.axis * dot(shape.shear, shape.axis)) *
                     (1 / (shape.bottomRadius * shape.bottomRadius)))),
        across_(splat(1 / (shape.radius * shape.radius))),
        topExtra_(1 / (shape.topRadius * shape.topRadius) - across_),
        bottomExtra_(1 / (shape.bottomRadius * shape.bottomRadius) - across_),
        bottom_(splat(-shape.bottomRadius)),
        maxPush_(splat(limits.maxPush / shape.radius)) {}

  /// Moves those `movable` points that are inside straight out from the centre.
  void resolve(Vec3x4& points, const Vec3x4& targets, Mask4 movable) const {
    const Vec3x4 offset = points - centre_;
    const Float4 along = dot(offset, axis_);
    if (!any(along > bottom_)) return;
    const Vec3x4 upright = offset - shear_ * (along * min(along, Float4{}));
    // Squared distance from the centre, in the space where the shape is a unit sphere.
    const Float4 reach = dot(upright, upright) * across_ +
                         along * along * select(along > 0, topExtra_, bottomExtra_);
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
  Vec3x4 centre_, axis_, shear_;
  Float4 across_, topExtra_, bottomExtra_, bottom_, maxPush_;
};

}  // namespace cg
