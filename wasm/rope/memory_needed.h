// Upper bounds on the bytes that a rope and its mesher take at their peak. See world/memory.h.
#pragma once

#include <algorithm>
#include <cstdint>

#include "rope/desc.h"

namespace cg {

/// A rope in more pieces than this is drawn with open ends on the rest.
constexpr int kMaxCappedPieces = 64;

struct TubeSize {
  uint64_t vertices;
  uint64_t indices;
};

/// The most that a rope's mesh can hold, however it is broken.
inline TubeSize maxTubeSize(int points, const TubeShape& shape) {
  const uint64_t capRings = 2 * shape.cap.size() * std::min(kMaxCappedPieces, points / 2);
  const uint64_t rings = uint64_t(points - 1) * shape.subdivisions + 1 + capRings;
  return {rings * shape.profile.size(), 6 * rings * (shape.profile.size() - 1)};
}

inline uint64_t memoryForRopeSurface(int points) { return 8192 + 1500 * uint64_t(points); }

inline uint64_t memoryForRope(int points, uint64_t pins, const TubeShape& shape,
                              bool hasSurface = false) {
  constexpr uint64_t kFixed = 80 * 1024;
  constexpr uint64_t kPerPoint = 1700;
  constexpr uint64_t kPerPin = 1200;
  const TubeSize tube = maxTubeSize(points, shape);
  return kFixed + kPerPoint * points + kPerPin * pins + 32 * tube.vertices + 4 * tube.indices +
         (hasSurface ? memoryForRopeSurface(points) : 0);
}

}  // namespace cg
