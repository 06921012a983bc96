// The live state of a cloth, in blocks of four particles.
#pragma once

#include <vector>

#include "math/vector.h"

namespace cg {

struct Particles {
  std::vector<Vec3x4> position;   ///< m, from the cloth's origin
  std::vector<Vec3x4> velocity;   ///< m/s, that took the particle to `predicted`
  std::vector<Vec3x4> predicted;  ///< where this substep put it, before constraints moved it
  std::vector<Vec3x4> target;     ///< where its owner would have it; pins and tethers hold to these
  std::vector<Mask4> movable;     ///< clear for pins and padding

  [[nodiscard]] int blocks() const { return int(position.size()); }
};

}  // namespace cg
