// Which joints carry each of a cloth's particles.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/vector.h"

namespace cg {

/// The joints that carry one particle.
struct Influence {
  std::array<int32_t, 4> joints;
  std::array<float, 4> weights;  ///< add up to 1
};

struct Skin {
  Vec3d origin{};                       ///< of the cloth in the world, when it was made
  std::vector<Influence> influences{};  ///< for each particle; empty if one joint carries them all
  int joints = 1;
  /// It was made with no pins, so its first joint has all of it in a teleport.
  bool isFree = false;
  /// For each particle, the place that the joints act on, from `origin`. Its cloth fills this in.
  std::vector<Vec3> shape{};

  [[nodiscard]] Influence influenceOn(int particle) const {
    return influences.empty() ? Influence{{}, {1}} : influences[particle];
  }
};

}  // namespace cg
