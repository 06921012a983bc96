// What the world does to every body in it.
#pragma once

#include "contact/broad_phase.h"

namespace cg {

struct Environment {
  Vec3 gravity{};  ///< m/s²
  Vec3 wind{};     ///< m/s
  Colliders colliders{};
};

}  // namespace cg
