// The broad phase: which colliders a body could touch in the coming tick.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "collision/aabb.h"
#include "collision/collider.h"
#include "math/array.h"

namespace cg {

/// What a body meets. It always meets the floor.
struct CollisionFilter {
  uint32_t layers = UINT32_MAX;  ///< a collider must be in one of these
  Array<int> ignored{};          ///< ids of colliders that it passes through
  /// Two bodies meet only if both have this, and a layer in common.
  bool meetsBodies = false;

  [[nodiscard]] bool ignores(const Collider& collider) const {
    return std::ranges::find(ignored, collider.id()) != ignored.end();
  }
  [[nodiscard]] bool accepts(const Collider& collider) const {
    return collider.isFloor() || ((collider.desc().layers & layers) != 0 && !ignores(collider));
  }
  [[nodiscard]] bool accepts(const CollisionFilter& other) const {
    return meetsBodies && other.meetsBodies && (layers & other.layers) != 0;
  }
};

/// Whether any part of a collider may be within `bounds` in the coming tick.
bool mayEnter(const Collider& collider, const Aabb& bounds);

using ColliderList = std::span<const Collider* const>;

class NearbyColliders {
 public:
  /// Keeps those of `colliders` that pass the filter and may enter `bounds`, in their order. Planes
  /// are kept wherever they are: a pass over one is cheap, and no body may ever fall through one.
  void find(std::span<const Collider> colliders, const CollisionFilter& filter, const Aabb& bounds);

  /// Valid until a collider is added or removed.
  [[nodiscard]] ColliderList list() const { return {found_.data(), count_}; }

 private:
  std::array<const Collider*, CG_MAX_COLLIDERS + 1> found_{};  ///< the extra one is the floor
  size_t count_ = 0;
};

}  // namespace cg
