// Upper bounds on the bytes that a rope takes at its peak. See textile/room.h.
#pragma once

#include <cstdint>

#include "rope/rope.h"

namespace cg {

constexpr uint64_t kRoomForPin = 600;

/// For meeting so many rigid bodies, besides the world's colliders.
inline uint64_t roomForSolids(uint64_t standIns) {
  return (kMostColliders + 16 + 2 * standIns) * (2 * sizeof(StandIn) + sizeof(SweptShape) + 64);
}

inline uint64_t roomForRope(uint64_t points, uint64_t pins, const TubeShape& shape) {
  constexpr uint64_t kPerPoint = 800;
  const Tube::Size tube = Tube::roomFor(int(points), shape);
  return roomForSolids(0) + kPerPoint * points + kRoomForPin * pins + 32 * tube.vertices +
         4 * tube.indices;
}

}  // namespace cg
