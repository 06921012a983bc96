// Takes a posed cloth back off a capsule that has got through it, as a leg through a skirt.
//
// Contact alone would keep the cloth threaded there. So the patch round the hole is freed from
// contact and drawn across the capsule, towards the side that its pins are on. The hole then
// travels away from the pins, and leaves by the hem.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cloth/solver.h"

namespace cg {

class PiercingRecovery {
 public:
  /// Its state is whether a capsule `pierced` the cloth in the last tick. Both must outlive it.
  PiercingRecovery(ClothSolver& cloth, bool& pierced) : cloth_(cloth), pierced_(pierced) {}

  /// Call it before `beginTick`. Nothing else here allocates. `topology` must outlive it.
  void prepare(const MeshTopology& topology);
  /// Chooses the patch for the cloth's `tick`th tick.
  void beginTick(uint64_t tick, const ColliderSet& colliders, const Damage& damage);
  /// Draws the patch along for a substep.
  void pull();
  /// Together these two undo what is done to the patch between them.
  void savePatch();
  void restorePatch();

 private:
  struct Freed {
    Cell cell;
    Vec3 position{};
    Vec3 predicted{};
  };

  /// A capsule at the start of the tick, in the cloth's coordinates.
  struct Capsule {
    const Collider* collider;
    Affine<float> pose;
    float halfLength;  ///< m, along its own y
    float radius;      ///< m, at its thicker end

    [[nodiscard]] Vec3 fromCore(Vec3 point) const;
  };

  /// Both return whether the cloth is pierced.
  bool search(const ColliderSet& colliders, const Damage& damage);
  bool searchCapsule(const Capsule& capsule, const Damage& damage);
  /// `hole` is a corner of the pierced triangle. Returns false if the pins leave no way out.
  bool choosePatch(const Capsule& capsule, int hole);
  [[nodiscard]] std::optional<int> findNearestPin(int particle) const;
  /// The direction in the world in which the cloth round `hole` runs towards `pin`.
  [[nodiscard]] Vec3 findDirectionTo(int pin, int hole, float reach) const;

  ClothSolver& cloth_;
  bool& pierced_;
  const MeshTopology* topology_ = nullptr;

  // Scratch.
  std::vector<Vec3> points_;
  std::vector<uint8_t> sides_;  ///< a bit for each side of a capsule's axis that a point is on
  std::vector<Freed> patch_;
  Vec3 direction_;
  float speed_ = 0;  ///< m/s, along that
};

}  // namespace cg
