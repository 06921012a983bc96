// The max distance constraint, or motion limit: each particle stays in a ball round its target.
#pragma once

#include <span>

#include "contact/particles.h"

namespace cg {

/// m. A particle with this limit is free.
constexpr float kNoMaxDistance = 1e15F;

/// `limits` has an entry in metres for each block, or none.
inline void solveMaxDistance(Particles& particles, std::span<const Float4> limits) {
  Vec3x4* position = particles.position.data();
  const Vec3x4* target = particles.target.data();
  for (const Float4 limit : limits) {
    const Vec3x4 offset = *position - *target++;
    const Float4 squared = dot(offset, offset);
    if (any(squared > limit * limit)) {
      *position -= offset * max(1 - limit / sqrt(squared + kTinySquare), Float4{});
    }
    ++position;
  }
}

}  // namespace cg
