// The broad phase: which colliders a body could touch in the coming tick.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "contact/collider_set.h"
#include "geometry/aabb.h"
#include "geometry/bvh.h"

namespace cg {

/// What a body meets. It always meets the floor.
struct CollisionFilter {
  uint32_t layers = UINT32_MAX;  ///< a collider must be in one of these
  std::vector<int> ignored{};    ///< ids of colliders that it passes through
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

/// A world's colliders, with a hierarchy of their bounds. What `find` gives never depends on the
/// shape of that hierarchy, and so it is no part of the state.
class Colliders {
 public:
  /// In order of id. The floor, if there is one, has the highest id, so it is solved last and wins.
  [[nodiscard]] std::span<Collider> all() { return all_; }
  [[nodiscard]] std::span<const Collider> all() const { return all_; }
  /// Whether any is other than a plane.
  [[nodiscard]] bool hasSolids() const { return solids_ > 0; }
  [[nodiscard]] bool hasMeshes() const { return meshes_ > 0; }

  void reserve(size_t count);
  /// The result is valid until a collider is added or removed.
  Collider& add(Collider collider);
  void remove(const Collider* removed);
  /// Call it whenever a collider's goal has changed.
  void onMoved() { needsRefit_ = true; }
  /// Brings those on rigid bodies, and the hierarchy, up to date. It allocates nothing.
  void update();

  /// Gives those that pass the filter and may enter `bounds`. Planes are given wherever they are: a
  /// pass over one is cheap, and no body may ever fall through one.
  void find(const Aabb& bounds, const CollisionFilter& filter, ColliderSet& found) const;

 private:
  std::vector<Collider> all_;
  int solids_ = 0;
  int meshes_ = 0;

  Bvh tree_;
  std::vector<Aabb> boxes_;    ///< for each node
  std::vector<Vec3> centres_;  ///< scratch
  bool needsRefit_ = false;
  int refitsLeft_ = 0;  ///< before the tree is built anew
};

}  // namespace cg
