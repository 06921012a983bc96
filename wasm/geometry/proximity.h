// What the narrow phase finds: for each point, edge or triangle, the few places that it may touch.
#pragma once

#include <array>
#include <span>

#include "geometry/box.h"
#include "geometry/closest.h"

namespace cg {

/// Four simplices of one kind, and how they are expected to move.
struct Packet {
  SimplexKind kind;
  Mask4 used;
  Corners4 start;
  Corners4 move;

  [[nodiscard]] SweptBox bounds() const {
    SweptBox box;
    for (int corner = 0; corner < kind; ++corner) {
      box.start.include(start[corner]);
      box.move.include(move[corner]);
    }
    return box;
  }
};

struct Proximity {
  Vec3 weights;       ///< of the simplex's own corners
  Vec3 otherWeights;  ///< of those of what it is near
  Vec3 normal;        ///< away from that
  float distance;     ///< m
  Vec3 move;          ///< m, relative to that
  float time;  ///< the fraction of its move at which it was measured; `distance` is at the start
  const void* other;  ///< for the caller to name it by

  /// m left between them, once they have closed in as expected.
  [[nodiscard]] float leastDistance() const { return distance + min(0.0F, dot(normal, move)); }
};

/// Keeps the nearest proximities of one simplex. It leaves out any that lies behind the tangent
/// plane of a nearer one, or cloth would catch on the inner edges of a smooth surface.
class NearestFew {
 public:
  NearestFew() {}  // NOLINT(modernize-use-equals-default): the union is left uninitialised

  void offer(const Proximity& offered);
  /// Keeps it whatever the others are. There must be room.
  void add(const Proximity& proximity) { kept_[count_++] = proximity; }
  /// Offers the lanes of `closest` that may come within `reach`, each to its own list.
  static void offerLanes(std::span<NearestFew, kLanes> lists, Mask4 used, const Closest4& closest,
                         const Vec3x4& move, Float4 time, float reach, const void* other = nullptr);

  void clear() { count_ = 0; }
  [[nodiscard]] std::span<Proximity> all() { return {kept_.data(), count_}; }

 private:
  /// Three planes make the corner of a room.
  union {
    std::array<Proximity, 3> kept_;
  };
  size_t count_ = 0;
};

using NearestFew4 = std::array<NearestFew, kLanes>;

/// The fraction of its move for which a proximity's tangent plane stays true to within `tolerance`
/// metres: until it has come near the plane, and has also slid along it. It may be over 1.
float lifetimeOf(const Proximity& proximity, float gap, float tolerance);

}  // namespace cg
