#include "cloth/cloth_body.h"

#include <algorithm>
#include <utility>

#include "cloth/build/grid_topology.h"

namespace cg {

[[gnu::cold]] ClothBody::ClothBody(BodyKind kind, ClothDriver& driver, ClothDesc desc,
                                   ClothSetup setup, VertexMap vertexMap,
                                   std::optional<MeshTopology> topology)
    : Body(kind),
      driver_(driver),
      vertexMap_(std::move(vertexMap)),
      topology_(std::move(topology)),
      solver_(std::move(desc), std::move(setup)) {}

const MeshTopology& ClothBody::requireTopology() {
  if (!topology_) topology_ = gridTopology(solver_.grid());
  return *topology_;
}

void ClothBody::prepareToCollide(int causes) {
  solver_.collision().add(causes, isMesh() ? &topology() : nullptr);
}

void ClothBody::onBeginTick(const Environment& environment) {
  tick_ = driver_.beginTick(environment);
}

void ClothBody::beginSubsteps(int count) {
  solver_.beginTick(count, tick_.input, tick_.air, tick_.carrying.has_value());
}

float ClothBody::placeSurface() {
  surfaceContacts()->surface().state.origin = solver_.origin();
  surfaceContacts()->surface().state.thickness = solver_.material().thickness;
  return solver_.measureExtent().speed * kTickSeconds + (isCalm() ? 0 : tick_.targetTravel);
}

void ClothBody::predict(Substep substep) {
  driver_.beginSubstep(substep);
  solver_.predict(substep, tick_.carrying ? CarriedMotion{tick_.carrying->in(substep), carried_}
                                          : CarriedMotion{});
  driver_.applyForces();
}

void ClothBody::solveConstraints(Substep substep, WorkAccount& work) {
  solver_.solveSoftConstraints(grabs().all(), substep);
  solver_.solveLengthConstraints(substep);
  driver_.solveLimits(substep);
  solver_.solveSelfCollision(work);
  if (!driver_.holdsCloth()) solver_.keepMomentum();
}

void ClothBody::meetSolids(Substep /*substep*/, std::span<Body* const> island, WorkAccount& work) {
  ClothCollision& collision = solver_.collision();
  driver_.beforeContacts();
  collision.beginContacts(colliders(), /*meetsBodies=*/island.size() > 1);
  for (const Collider* collider : colliders()) collision.meet(*collider, work);
  forEachSolidPart(island, [&](const Collider& part) { collision.meet(part, work); });
  collision.solveNormals(work);
}

void ClothBody::endTick() {
  if (tick_.carrying) removeCarriedMotion(solver_.particles(), carried_);
  driver_.endTick();
}

void ClothBody::onSleepTick(bool isFirst) {
  driver_.onSleepTick();
  if (isFirst) solver_.forgetLastTick();
}

int ClothBody::particleCount() const {
  return isMesh() ? int(vertexMap_.particles.size()) : solver_.grid().particles();
}

Vec3d ClothBody::particleAt(int vertex) const {
  if (!vertexMap_.isLoose(vertex)) return solver_.inWorld(vertexMap_.particleOf(vertex));
  return std::ranges::lower_bound(vertexMap_.loose, vertex, {}, &LooseVertex::vertex)->position;
}

bool ClothBody::grab(int vertex, Vec3d goal) {
  return vertexMap_.isLoose(vertex) || Body::grab(vertexMap_.firstAt(vertex), goal);
}

void ClothBody::onGrab(int vertex) {
  prepareToCollide(kIsHandled);
  solver_.attachGrab(vertex, vertexMap_.particleOf(vertex), driver_.grabPatch());
  driver_.onGrab();
}

EventLimits ClothBody::eventLimits() const {
  // A grid has under three edges for each particle.
  return {.breaks = isMesh() ? topology().edges.size() : 3 * size_t(particleCount())};
}

void ClothBody::visitOwnState(StateArchive& archive) {
  driver_.visitState(archive);
  solver_.visitState(archive);
  if (archive.isLoading()) driver_.onStateLoaded();
}

}  // namespace cg
