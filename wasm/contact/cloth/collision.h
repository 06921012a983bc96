// All of a cloth's contact: with solids, with itself and with other bodies. A cloth that only ever
// meets planes needs no surface, so each part is made when it is first asked for.
#pragma once

#include <optional>
#include <vector>

#include "cloth/material.h"
#include "cloth/state.h"
#include "contact/collider_set.h"
#include "contact/self_collision.h"
#include "contact/solid_contacts.h"

namespace cg {

struct CollisionParts {
  bool solids = false;  ///< other than planes
  bool meshes = false;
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

  /// Only cloth that is `held` can be snagged, so only its contacts let go under a load.
  void beginTick(uint64_t tick, bool held, const Damage* damage);
  /// Call it before the particles move.
  void beginSubstep(Substep substep);
  /// Call it once the prediction is complete: any later change to that is taken for a shift.
  void untangle() const;
  void solveSelf(bool expectsImpact, WorkAccount& work);

  // ---- The stages of contact, as in Body

  /// Says whether any solid may be near, or else only planes are met.
  void beginContacts(const ColliderSet& colliders, bool meetsBodies);
  void meet(const Collider& collider, WorkAccount& work);
  void solveNormals(WorkAccount& work);
  void applyFriction();
  void guard(WorkAccount& work);
  void endContacts(const ColliderSet& colliders);

  /// m/s², on the particle that contact has pushed hardest, over the last tick. It is 0 for cloth
  /// that is held, whose pins and tethers bear it.
  [[nodiscard]] float load() const {
    const float seconds = material_.links.stepping.seconds();
    return limits_.maxPush == ContactLimits::kNone ? meanPush_ / (seconds * seconds) : 0;
  }
  /// Whether it is loose, and has been pushed by something in this tick.
  [[nodiscard]] bool isLying() const { return load() > 0; }
  /// In the last tick. It needs self-collision to be on.
  [[nodiscard]] bool touchesItself() const { return self_->isTouching(); }
  /// Both are null unless it meets bodies or itself.
  [[nodiscard]] SurfaceContacts* surfaceContacts() { return pairs_ ? &*pairs_ : nullptr; }
  [[nodiscard]] Untangler* untangler() { return untangler_ ? &*untangler_ : nullptr; }

 private:
  void makeSurface(const MeshTopology& topology, int firstParticle);

  const ClothDesc& desc_;
  const ClothMaterial& material_;
  ClothState& state_;

  // Scratch.
  ContactLimits limits_;
  Substep substep_{0, 1};
  bool massesAreCurrent_ = false;
  float density_ = 0;   ///< that the surface's masses are for
  float meanPush_ = 0;  ///< m
  bool isLoaded_ = false;
  Aabb bounds_;  ///< within which it meets solids in this substep
  std::optional<Surface> surface_;
  std::optional<SolidContacts> solids_;
  std::optional<Untangler> untangler_;
  std::optional<SelfCollision> self_;
  std::optional<SurfaceContacts> pairs_;
};

}  // namespace cg
