// Takes a posed cloth back off a capsule that has got through it, as a leg through a skirt.
//
// Contact alone would keep the cloth threaded there. So the patch round the hole is freed from
// contact and drawn across the capsule, towards the side that its pins are on. The hole then
// travels away from the pins, and leaves by the hem.
#pragma once

#include <cstdint>
#include <optional>

#include "cloth/solver.h"
#include "math/array.h"

namespace cg {

class PiercingRecovery {
 public:
  /// Both must outlive it. Once it is made, nothing here allocates.
  PiercingRecovery(ClothSolver& cloth, const MeshTopology& topology);

  /// Chooses the patch for this tick. Returns whether the cloth is pierced.
  bool search(const ColliderSet& colliders, const Damage& damage);
  void clear() { patch_.clear(); }
  /// Draws the patch along, in a substep of so many seconds.
  void pull(float seconds);
  /// Runs `solveContacts()`, and undoes what that does to the patch.
  template <class Solve>
  void exemptFrom(Solve solveContacts) {
    Particles& particles = cloth_.particles();
    for (auto& [cell, position, predicted] : patch_) {
      position = read(particles.position, cell);
      predicted = read(particles.predicted, cell);
    }
    solveContacts();
    for (const auto& [cell, position, predicted] : patch_) {
      setLane(particles.position[cell.block], cell.lane, position);
      setLane(particles.predicted[cell.block], cell.lane, predicted);
    }
  }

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

  bool searchCapsule(const Capsule& capsule, const Damage& damage);
  /// `hole` is a corner of the pierced triangle. Returns false if the pins leave no way out.
  bool choosePatch(const Capsule& capsule, int hole);
  [[nodiscard]] std::optional<int> findNearestPin(int particle) const;
  /// The direction in the world in which the cloth round `hole` runs towards `pin`.
  [[nodiscard]] Vec3 findDirectionTo(int pin, int hole, float reach) const;

  ClothSolver& cloth_;
  const MeshTopology& topology_;

  // Scratch.
  Array<Vec3> points_;
  Array<uint8_t> sides_;  ///< a bit for each side of a capsule's axis that a point is on
  Array<Freed> patch_;
  Vec3 direction_;
  float speed_ = 0;  ///< m/s, along that
};

}  // namespace cg
