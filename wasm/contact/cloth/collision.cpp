#include "contact/cloth/collision.h"

#include <utility>

#include "cloth/build/grid_topology.h"
#include "cloth/constraints/max_distance.h"
#include "contact/broad_phase.h"
#include "contact/particle_contacts.h"
#include "contact/reactions.h"

namespace cg {

[[gnu::cold]] void ClothCollision::add(int causes, const MeshTopology* topology) {
  causes |= causes_;
  const auto has = [&](int cause) { return (causes & cause) != 0; };
  const bool meetsBodies = has(kMeetsBodies) && has(kHasCompany);
  const bool meetsCloth = meetsBodies || has(kMeetsItself);
  if (!surface_ && (meetsCloth || has(kMeetsSolids))) {
    Grid exposed = desc_.grid;
    exposed.rows -= desc_.firstExposedRow;
    topology != nullptr
        ? makeSurface(*topology, 0)
        : makeSurface(gridTopology(exposed), desc_.grid.particle(desc_.firstExposedRow, 0));
  }
  if (meetsCloth && !untangler_) untangler_.emplace(*surface_, state_.watched);
  if (has(kMeetsItself) && !self_) self_.emplace(*surface_, /*isRegular=*/topology == nullptr);
  const bool meetsItselfExactly =
      has(kMeetsItself) &&
      (self_->needsExactPairs() || (has(kMeetsSolids | kIsHandled) && !surface_->hasTargetShape()));
  const bool hasPairs = meetsBodies || meetsItselfExactly;
  if ((hasPairs || has(kMeetsSolids)) && !solids_) {
    surface_->addNodes();
    solids_.emplace(*surface_, state_.meshCaches);
    massesAreCurrent_ = false;
  }
  if (has(kMeetsMeshes)) solids_->prepareForMeshes();
  if (has(kIsStitched) && surface_) surface_->seams.prepare(surface_->pointCount());
  if (hasPairs && !pairs_) pairs_.emplace(*surface_, state_.warmStarts);
  causes_ = causes;
}

[[gnu::cold]] void ClothCollision::makeSurface(const MeshTopology& topology, int firstParticle) {
  const std::span<const Vec3> rest = std::span(desc_.rest).subspan(firstParticle);
  std::vector<int> points(rest.size());
  for (int vertex = 0; vertex < int(points.size()); ++vertex) {
    points[vertex] = desc_.grid.point(firstParticle + vertex);
  }
  std::vector<float> inverseMass(kLanes * desc_.grid.blocks());
  surface_.emplace(SurfaceDesc{rest, points, topology.edges, topology.triangles}, state_.particles);
  surface_->state.inverseMass = std::move(inverseMass);
  surface_->state.spacing = std::max(desc_.particleDiameter, desc_.cellLength);
  surface_->state.firstLoosePoint = kLanes * desc_.firstCollidingRow * desc_.grid.slots();
  surface_->state.crossing = state_.watched;
  surface_->state.touches = &touches_;
  surface_->state.origin = state_.origin;
  if (!desc_.memory.empty() && std::ranges::count(desc_.memory, 0.0F) == 0) {
    surface_->state.targetShapeLength = surface_->state.spacing * float(desc_.grid.rows);
  }
  massesAreCurrent_ = false;
}

[[gnu::cold]] void ClothCollision::updateRest() {
  if (!surface_) return;
  for (int particle = 0; particle < desc_.grid.particles(); ++particle) {
    surface_->setRest(desc_.grid.point(particle), desc_.rest[particle]);
  }
  surface_->measureCells();
  surface_->state.spacing = std::max(desc_.particleDiameter, desc_.cellLength);
  if (surface_->hasTargetShape())
    surface_->state.targetShapeLength = surface_->state.spacing * float(desc_.grid.rows);
  if (self_) self_->updateRest();
  if (solids_) solids_->updateRest();
  massesAreCurrent_ = false;
}

void ClothCollision::beginTick(uint64_t tick, bool held, bool isHandled, const Damage* damage) {
  limits_ = ContactLimits::forStep(material_.links.stepping.seconds(), material_.maxSpeedChange,
                                   material_.weakLoad);
  limits_.maxPush = held ? std::max(limits_.maxPush, material_.minLetGo) : ContactLimits::kNone;
  meanPush_ = longestPush_ = 0;
  isForced_ = isHandled;
  meetsBodies_ = false;
  if (!surface_) return;
  SurfaceState& surface = surface_->state;
  surface.origin = state_.origin;
  surface.thickness = material_.thickness;
  surface.friction = material_.friction;
  surface.limits = limits_;
  surface.isInelastic = material_.links.yarns && material_.links.compliance.stretch == 0;
  surface.isNew = tick == 0;
  surface.isSnagged = false;
  surface.damage = damage;
  if (solids_) {
    solids_->beginTick();
    findAnchors();
  }
  if (untangler_) untangler_->beginTick(tick);
  if (pairs_) pairs_->self = {};
}

/// A ghost's pins go through solids by design, and its cloth has its own way of letting go.
void ClothCollision::findAnchors() {
  lowestPin_.reset();
  if (surface_->hasTargetShape()) return;
  for (int particle = 0; particle < desc_.grid.particles(); ++particle) {
    const auto [pin, length] = state_.tethers[particle];
    const int point = desc_.grid.point(particle);
    const bool isHeld = pin != Tether::kNone && state_.inverseMass[pin] == 0;
    surface_->state.anchors[point] = isHeld ? Anchor{desc_.grid.point(pin), length} : Anchor{};
    if (state_.inverseMass[particle] == 0 &&
        (!lowestPin_ || surface_->at(point).y < surface_->at(*lowestPin_).y))
      lowestPin_ = point;
  }
}

void ClothCollision::updateMasses(std::span<const float> inverseMass) {
  if (!surface_ || (massesAreCurrent_ && density_ == material_.relativeDensity)) return;
  density_ = material_.relativeDensity;
  for (int particle = 0; particle < desc_.grid.particles(); ++particle) {
    const int point = desc_.grid.point(particle);
    const float own = state_.inverseMass[particle] == 0 ? 0 : inverseMass[particle] / density_;
    surface_->state.inverseMass[point] = own;
    if (solids_) surface_->node(point).inverseMass = own;
  }
  massesAreCurrent_ = true;
}

void ClothCollision::beginSubstep(Substep substep) {
  substep_ = substep;
  if (!surface_) return;
  surface_->state.substep = substep;
  if (solids_) surface_->recordStart();
}

void ClothCollision::untangle() const {
  if (untangler_) untangler_->solve();
}

void ClothCollision::solveSelf(bool expectsImpact, WorkAccount& work) {
  self_->solve({material_.selfFriction, expectsImpact || meetsBodies_, isForced_},
               pairs_ ? &pairs_->self : nullptr, *untangler_, work);
}

void ClothCollision::beginContacts(const ColliderSet& colliders) {
  const auto isBounded = [](const Collider* each) { return !each->shape().isPlane(); };
  const bool meetsBodies = meetsBodies_ = pairs_ && pairs_->meetsOthers;
  const bool hasPairs = pairs_ && pairs_->self.isOn;
  isLoaded_ = meetsOthers_ = false;
  isUnderFloor_ = lowestPin_ && std::ranges::any_of(colliders, [&](const Collider* each) {
                    return each->isFloor() &&
                           surface_->at(*lowestPin_).y < each->goalRelativeTo(state_.origin).y;
                  });
  if (!meetsBodies && !hasPairs && !isUnderFloor_ && std::ranges::none_of(colliders, isBounded))
    return;
  bounds_ = Aabb::around(state_.origin, surface_->sweptBounds().expanded(solids_->reach()));
  meetsOthers_ = meetsBodies || std::ranges::any_of(colliders, [&](const Collider* each) {
                   return isBounded(each) && each->bounds().overlaps(bounds_);
                 });
  isLoaded_ = meetsOthers_ || hasPairs || isUnderFloor_;
  if (!isLoaded_) return;
  isForced_ = true;
  surface_->load();
  solids_->beginSubstep(longestPush_);
  if (substep_.index == 0) updateSnags();
}

/// Ghosts let go of snagged cloth at once. Solids that stand still wait, because a blow stretches
/// it as far.
void ClothCollision::updateSnags() {
  constexpr int kMaxSnaggedTicks = 30;
  int& ticks = state_.snaggedTicks;
  const bool isSnagged =
      surface_->state.isInelastic && solids_->findSnags(ticks == kMaxSnaggedTicks);
  ticks = isSnagged ? std::min(std::max(ticks, kMaxSnaggedTicks / 2) + 1, kMaxSnaggedTicks)
                    : std::max(ticks - 1, 0);
  surface_->state.isSnagged = ticks > 0;
}

void ClothCollision::meet(const Collider& collider, WorkAccount& work) {
  if (isLoaded_ && mayEnter(collider, bounds_)) solids_->meet(collider, work);
}

void ClothCollision::solveNormals(WorkAccount& work) {
  if (isLoaded_) solids_->solveNormals(work);
}

void ClothCollision::applyFriction() {
  if (isLoaded_) solids_->applyFriction();
}

void ClothCollision::guard(WorkAccount& work) {
  if (isLoaded_) solids_->guard(work);
}

/// For a surface that has been loaded, the floor is only a backstop here, and none while a pin is
/// under it.
void ClothCollision::endContacts(const ColliderSet& colliders) {
  bool isGrounded = isLoaded_ && std::exchange(surface_->state.isGrounded, false);
  if (isLoaded_) {
    pushRigidBodies(*surface_);
    const float push = surface_->store();
    meanPush_ += push / float(substep_.count);
    longestPush_ = std::max(longestPush_, push);
  }
  // The cloth's own layers give way to its limits, as solids and other bodies do not.
  if (material_.selfCollision && !meetsOthers_ && (isLoaded_ || touchesItself()))
    solveMaxDistance(state_.particles, state_.maxDistance);
  for (const Collider* collider : colliders) {
    if (isLoaded_ ? !collider->isFloor() || isUnderFloor_ : !collider->shape().isPlane()) continue;
    const float thickness = material_.thickness * (isLoaded_ ? 0.05F : 1);
    isGrounded |= collideWithPlane(
        state_.particles, *collider,
        {state_.origin, thickness, material_.friction, limits_, &touches_}, substep_);
  }
  if (material_.selfCollision) self_->stopCreep(isGrounded);
}

}  // namespace cg
