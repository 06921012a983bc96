// A body's particles, in blocks of four.
#pragma once

#include <vector>

#include "math/vector.h"

namespace cg {

struct Particles {
  std::vector<Vec3x4> position;   ///< m, from the body's origin
  std::vector<Vec3x4> velocity;   ///< m/s, that took the particle to `predicted`
  std::vector<Vec3x4> predicted;  ///< where this substep put it, before constraints moved it
  std::vector<Vec3x4> target;     ///< its posed place, which pins, springs and tethers hold to
  std::vector<Mask4> movable;     ///< clear for pins and padding; follows from the inverse masses

  [[nodiscard]] int blocks() const { return int(position.size()); }
};

}  // namespace cg
