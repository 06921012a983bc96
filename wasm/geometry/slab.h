// The space between two parallel planes, round points that move in straight lines. Layers that lie
// on each other have boxes that overlap, unless they are level, but their slabs stay apart.
#pragma once

#include "geometry/box.h"

namespace cg {

/// It starts empty. One with no normal is near to everything.
struct Slab {
  Float4 normal{};
  /// The lowest heights at the start and at the end, and then the same of their negatives.
  Float4 range = splat(Box::kFar);

  [[gnu::always_inline]] void include(Float4 start, Float4 move) {
    const Float4 first = normal * start;
    const Float4 last = normal * (start + move);
    const Float4 halves = interleaveLow(first, last) + interleaveHigh(first, last);
    range = min(range, (halves + rotateLanes<2>(halves)) * Float4{1, 1, -1, -1});
  }
  [[nodiscard]] Slab shifted(Float4 by) const {
    return {normal, range + Float4{1, 1, -1, -1} * dot(normal, by)};
  }
  /// False if another with the same normal is further than `margin` to one side, all the way.
  [[nodiscard]] bool mayMeet(const Slab& other, float margin) const {
    const uint32_t isClear = laneBits(other.range + rotateLanes<2>(range) > margin);
    return (isClear & 0b0011) != 0b0011 && (isClear & 0b1100) != 0b1100;
  }
};

}  // namespace cg
