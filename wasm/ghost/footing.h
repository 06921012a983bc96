// What a solid ghost's body does among colliders: it stops at walls and slides along them, and
// hovers over whatever is beneath it. The body is a stack of balls, and a smaller one finds the
// ground. All heights are from the cloth's origin, which glides to the ground. Its metres and
// seconds are those of a ghost of scale 1.
#pragma once

#include "contact/broad_phase.h"
#include "ghost/locomotion.h"

namespace cg {

/// The colliders that a body meets, as they will be when the tick ends.
struct Obstacles {
  /// Finds those that are within `reach` metres of the upright through `origin`.
  Obstacles(const Colliders& all, const CollisionFilter& filter, Vec3d origin, float scale,
            float reach);

  ColliderSet colliders;
  Vec3d origin;
  float scale;
};

/// Whether any obstacle comes within `reach` metres of a point.
bool isNear(const Obstacles& obstacles, Vec3 point, float reach);

class Footing {
 public:
  /// Takes the level `travel` that the body wants in this tick, and returns what it can have.
  Vec3 move(Vec3 travel, const Obstacles& obstacles, float hoverHeight, Locomotion& locomotion);
  /// For a body that is not solid. Returns how far it rises in this tick, towards that ground.
  float glideTo(float ground, float step);

  [[nodiscard]] float climbRate() const { return glide_.rate; }  ///< m/s

 private:
  float ground_ = 0;  ///< m
  Spring<float> glide_;
};

}  // namespace cg
