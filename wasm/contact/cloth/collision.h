// All of a cloth's contact: with solids, with itself and with other bodies. A tick allocates
// nothing, so each part is made in the call that first gives it a possible use. A cloth that is
// alone with the floor, and that nothing holds or moves, has only its balls.
#pragma once

#include <optional>
#include <vector>

#include "cloth/material.h"
#include "cloth/state.h"
#include "contact/collider_set.h"
#include "contact/self_collision.h"
#include "contact/solid_contacts.h"

namespace cg {

/// What may come to pass for a cloth.
enum CollisionCause : uint8_t {
  kMeetsSolids = 1,  ///< other than planes
  kMeetsMeshes = 2,
  kMeetsItself = 4,
  kMeetsBodies = 8,
  kHasCompany = 16,  ///< there is another body in its world
  kIsHandled = 32,   ///< by grabs, moving pins or pressure
  kIsStitched = 64,
};

class ClothCollision {
 public:
  /// All four must outlive it.
  ClothCollision(const ClothDesc& desc, const ClothMaterial& material, ClothState& state,
                 Touches& touches)
      : desc_(desc), material_(material), state_(state), touches_(touches) {}

  /// Makes the parts that these causes call for, with those that it has been given before.
  /// `topology` is null for a sheet or a ghost.
  void add(int causes, const MeshTopology* topology);
  /// Takes up a change of the description's rest shape.
  void updateRest();
  void onMassesChanged() { massesAreCurrent_ = false; }
  /// Takes the inverse masses of the particles that are not pinned, if any has changed.
  void updateMasses(std::span<const float> inverseMass);

  /// Only cloth that is `held` can be snagged, so only its contacts let go under a load.
  void beginTick(uint64_t tick, bool held, bool isHandled, const Damage* damage);
  /// Call it before the particles move.
  void beginSubstep(Substep substep);
  /// Call it once the prediction is complete: any later change to that is taken for a shift.
  void untangle() const;
  void solveSelf(bool expectsImpact, WorkAccount& work);

  // ---- The stages of contact, as in Body

  /// Says whether any solid may be near, or else only planes are met.
  void beginContacts(const ColliderSet& colliders);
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
  /// These are null until they are called for.
  [[nodiscard]] Surface* surface() { return surface_ ? &*surface_ : nullptr; }
  [[nodiscard]] SurfaceContacts* surfaceContacts() { return pairs_ ? &*pairs_ : nullptr; }
  [[nodiscard]] Untangler* untangler() { return untangler_ ? &*untangler_ : nullptr; }

 private:
  void makeSurface(const MeshTopology& topology, int firstParticle);
  void findAnchors();
  void updateSnags();

  const ClothDesc& desc_;
  const ClothMaterial& material_;
  ClothState& state_;
  Touches& touches_;

  int causes_ = 0;

  // Scratch.
  ContactLimits limits_;
  Substep substep_{0, 1};
  bool massesAreCurrent_ = false;
  float density_ = 0;         ///< that the surface's masses are for
  float meanPush_ = 0;        ///< m
  float longestPush_ = 0;     ///< m, in one substep of this tick
  bool meetsOthers_ = false;  ///< in this substep it is near a solid or another body
  bool isLoaded_ = false;
  std::optional<int> lowestPin_;  ///< its point, as the tick starts
  bool isUnderFloor_ = false;     ///< that pin, in this substep
  bool isForced_ = false;         ///< so far in this tick; see SelfCollision::Conditions
  bool meetsBodies_ = false;      ///< likewise
  Aabb bounds_;                   ///< within which it meets solids in this substep
  std::optional<Surface> surface_;
  std::optional<SolidContacts> solids_;
  std::optional<Untangler> untangler_;
  std::optional<SelfCollision> self_;
  std::optional<SurfaceContacts> pairs_;
};

}  // namespace cg
