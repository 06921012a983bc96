// The mid phase: which of the broad phase's colliders are near which parts of a cloth, in a
// substep.
//
// The blocks are cut into a few runs, or tiles. A block's lanes lie far apart, so a tile has a box
// for each lane. Colliders are listed against enlarged boxes, and only again once a tile leaves its
// own. None of this changes the result: it only spares passes that would find nothing.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "contact/collider_set.h"
#include "contact/particles.h"
#include "math/tick.h"

namespace cg {

class MidPhase {
 public:
  /// `particles` must outlive it.
  explicit MidPhase(const Particles& particles);

  /// Call it before a tick's first update. It looks `margin` metres out from the particles.
  void beginTick(Vec3d origin, float margin);
  /// Bounds the particles' paths in a substep. Returns whether a collider has come near.
  bool update(const ColliderSet& candidates, Substep substep);

  /// All that have come within the margin in this tick, and every plane.
  [[nodiscard]] const ColliderSet& near() const { return near_; }
  /// m that a particle may move in this substep, against a collider, whatever else pushes it.
  [[nodiscard]] float maxMove() const { return maxMove_; }
  /// A bit for each tile that may come within `clearance` metres of a collider in this substep.
  [[nodiscard]] uint32_t tilesNear(const Collider& collider, float clearance) const {
    return tilesWithin(collider, clearance + maxMove_, tiles_);
  }
  [[nodiscard]] int blocksPerTile() const { return blocksPerTile_; }

 private:
  static constexpr int kMaxTiles = 32;

  /// Four boxes, one in each lane.
  struct Box4 {
    Vec3x4 low;
    Vec3x4 high;
  };

  [[nodiscard]] uint32_t tilesWithin(const Collider& collider, float reach,
                                     std::span<const Box4> tiles) const;
  /// Returns the longest of the particles' moves, in metres.
  float refit(float seconds);
  [[nodiscard]] bool staysInEnlarged(float reach) const;

  const Particles& particles_;
  int blocksPerTile_;

  // Scratch.
  std::vector<Box4> tiles_;  ///< of where the particles end the substep
  std::vector<Box4> enlarged_;
  ColliderSet near_;
  Vec3d origin_;
  float margin_ = 0;
  float maxMove_ = 0;
  float colliderTravel_ = 0;  ///< m in the tick, of the fastest that is near
  bool isListed_ = false;
};

}  // namespace cg
