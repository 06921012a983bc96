// All of a cloth's contact: with solids, with itself and with other bodies. A cloth that only ever
// meets planes needs no surface, so each part is made when it is first asked for.
#pragma once

#include <optional>
#include <vector>

#include "cloth/material.h"
#include "cloth/state.h"
#include "contact/mid_phase.h"
#include "contact/self_collision.h"
#include "contact/solid_contacts.h"

namespace cg {

struct CollisionParts {
  bool solids = false;  ///< other than planes
  bool self = false;
  bool bodies = false;

  [[nodiscard]] bool any() const { return solids || self || bodies; }
};

class ClothCollision {
 public:
  /// All three must outlive it.
  ClothCollision(const ClothDesc& desc, const ClothMaterial& material, ClothState& state)
      : desc_(desc), material_(material), state_(state) {}

  /// Makes the parts that it lacks. `topology` is null for a sheet or a ghost.
  void add(CollisionParts parts, const MeshTopology* topology);
  void onMassesChanged() { massesAreCurrent_ = false; }

  /// Only cloth that is `held` can be snagged, so only its contacts let go.
  void beginTick(uint64_t tick, bool held, const Damage* damage);
  /// Call it before anything has moved in the tick.
  void updateEmbedding(const ColliderSet& colliders);
  void beginSubstep(Substep substep);
  /// Call it once the prediction is complete: any later change to that is taken for a shift.
  void untangle();
  void solveSelf(bool expectsImpact);
  /// Call it before other bodies are met, and again afterwards if the cloth `wasPushed`.
  void solveColliders(const ColliderSet& colliders, Substep substep);
  [[nodiscard]] bool wasPushed() const { return surface_ && surface_->state.wasPushed; }
  /// In the last tick. It needs self-collision to be on.
  [[nodiscard]] bool touchesItself() const { return self_->isTouching(); }

  /// Both are null unless it has the part for bodies.
  [[nodiscard]] SurfaceContacts* bodyContacts() { return bodies_ ? &*bodies_ : nullptr; }
  [[nodiscard]] Untangler* untangler() { return untangler_ ? &*untangler_ : nullptr; }

 private:
  /// `particles` has one for each of the mesh's vertices, unless the mesh has them all.
  void makeSurface(const MeshTopology& topology, std::span<const int> particles = {});
  void recordPredicted();
  void limitShifts();
  void solvePasses(const ColliderSet& colliders, Substep substep, const ContactLimits& limits);
  void solveInSlices(const ColliderSet& colliders, Substep substep, int slices);

  const ClothDesc& desc_;
  const ClothMaterial& material_;
  ClothState& state_;

  // Scratch.
  ContactLimits limits_;
  bool massesAreCurrent_ = false;
  float density_ = 0;  ///< that the surface's masses are for
  std::optional<Surface> surface_;
  std::optional<SolidContacts> solids_;
  std::optional<MidPhase> midPhase_;
  /// Copies of the particles' own, from before they were shifted or sliced.
  std::vector<Vec3x4> predicted_;
  std::vector<Vec3x4> velocity_;
  std::vector<Float4> embedding_;
  bool wasSliced_ = false;  ///< the last substep
  std::optional<Untangler> untangler_;
  std::optional<SelfCollision> self_;
  std::optional<SurfaceContacts> bodies_;
};

}  // namespace cg
