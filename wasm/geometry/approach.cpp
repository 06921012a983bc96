#include "geometry/approach.h"

namespace cg {

Approach4 findApproach(SimplexKind kind, const Packet& first, const Packet& second, Float4 gap) {
  constexpr int kMaxAdvances = 6;
  constexpr float kNearEnough = 1.25F;
  Closest4 closest = findClosest(kind, first.start, second.start);
  const Float4 before = length(closest.separation);
  const Float4 least = min(gap, before) * 0.5F;
  Float4 distance = before;
  Float4 time{};
  for (int advance = 0;; ++advance) {
    const Vec3x4 normal = closest.separation * (1 / (distance + kTinySquare));
    Float4 slowest = dot(normal, first.move[0]);
    Float4 fastest = dot(normal, second.move[0]);
    for (int corner = 1; corner < 3; ++corner) {
      slowest = min(slowest, dot(normal, first.move[corner]));
      fastest = max(fastest, dot(normal, second.move[corner]));
    }
    const Float4 closing = fastest - slowest;
    const Mask4 isUnsure =
        (distance > kNearEnough * least) & (distance - closing * (1 - time) < least);
    if (advance == kMaxAdvances || !any(isUnsure)) {
      const Vec3x4 move =
          blend(first.move, closest.weights) - blend(second.move, closest.otherWeights);
      return {closest.weights, closest.otherWeights, normal, before,
              distance + dot(normal, move) * (1 - time)};
    }
    time += select(isUnsure, (distance - least) / closing, Float4{});
    const auto cornersOf = [&](const Packet& packet) {
      const auto& [start, move] = packet;
      return Corners4{start[0] + move[0] * time, start[1] + move[1] * time,
                      start[2] + move[2] * time};
    };
    closest = findClosest(kind, cornersOf(first), cornersOf(second));
    distance = length(closest.separation);
  }
}

}  // namespace cg
