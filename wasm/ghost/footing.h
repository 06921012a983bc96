// The character controller of a solid ghost. Its body stops at walls and steep slopes and slides
// along them, is pushed by what moves, pushes what is loose, and rides on whatever ground is
// beneath it. The body is a stack of balls, and a smaller one finds the ground. All heights are
// from the cloth's origin, which glides to the ground. Its metres and seconds are those of a ghost
// of scale 1.
#pragma once

#include <optional>

#include "ghost/locomotion.h"
#include "ghost/obstacles.h"

namespace cg {

class Footing {
 public:
  /// Takes the level `travel` that the body wants in this tick, and returns what it can have.
  Vec3 move(Vec3 travel, const Obstacles& obstacles, float hoverHeight, Locomotion& locomotion);
  /// For a body that is not solid. Returns how far it rises in this tick, towards that ground.
  float glideOver(float ground, const Obstacles& obstacles, Locomotion& locomotion);

  /// m that a flight could take the origin down.
  [[nodiscard]] float clearance() const { return clearance_; }

 private:
  /// Returns how far the body rises in this tick: towards that ground, or as it flies.
  float riseOver(float ground, const Locomotion& locomotion);

  float ground_ = 0;     ///< m
  float clearance_ = 0;  ///< m
  Vec3 carried_;         ///< m in a tick, by the ground that it last stood on
  Spring<float> glide_;
};

/// m from the origin down to the ground, if there is any.
std::optional<float> findDrop(const Obstacles& obstacles);

}  // namespace cg
