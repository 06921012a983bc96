// What one contact bore in the last substep, which is the first guess for the next. It is state.
#pragma once

#include <cstdint>

#include "math/vector.h"

namespace cg {

struct WarmStart {
  uint32_t key;       ///< names the contact; two that share one only spoil each other's guess
  Vec3 acceleration;  ///< m/s², so that it serves for a substep of any length
};

}  // namespace cg
