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
      solver_(std::move(desc), std::move(setup), touches()) {}

const MeshTopology& ClothBody::requireTopology() {
  if (!topology_) topology_ = gridTopology(solver_.grid());
  return *topology_;
}

void ClothBody::prepareToCollide(int causes) {
  solver_.collision().add(causes, isMesh() ? &topology() : nullptr);
}

void ClothBody::onBeginTick(const Environment& environment) {
  if (isWorn()) wearer_->move(environment);
  tick_ = driver_.beginTick(environment);
  if (isWorn()) wearer_->carry(tick_);
  if (wind().hasZones()) tick_.air.zones = &wind();
  tick_.air.origin = solver_.origin();
  stitchLoad_ = 0;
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
  solver_.endPrediction();
}

void ClothBody::solveConstraints(Substep substep, WorkAccount& work) {
  if (isWorn()) wearer_->pull(substep);
  solver_.solveSoftConstraints(grabs().all(), substep);
  solver_.solveLengthConstraints(substep);
  driver_.solveLimits(substep);
  solver_.solveSelfCollision(work);
  if (!isWorn() && !driver_.holdsCloth()) solver_.keepMomentum();
}

void ClothBody::meetSolids(Substep substep, std::span<Body* const> island, WorkAccount& work) {
  ClothCollision& collision = solver_.collision();
  if (isWorn()) wearer_->pushOut(substep);
  collision.beginContacts(colliders());
  for (const Collider* collider : colliders()) collision.meet(*collider, work);
  forEachSolidPart(island, [&](const Collider& part) { collision.meet(part, work); });
  collision.solveNormals(work);
}

void ClothBody::endTick() {
  if (tick_.carrying) removeCarriedMotion(solver_.particles(), carried_);
  driver_.endTick();
  if (isWorn()) wearer_->arrive();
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
  return driver_.placeOf(vertexMap_.looseAt(vertex));
}

Aabb ClothBody::particleBounds() const {
  Aabb bounds = solver_.measureExtent().bounds;
  for (const LooseVertex& loose : vertexMap_.loose) bounds.include(driver_.placeOf(loose));
  return bounds;
}

int ClothBody::pointOf(int vertex) const {
  return vertexMap_.isLoose(vertex) ? -1 : solver_.grid().point(vertexMap_.particleOf(vertex));
}

int ClothBody::particleOf(int point) const {
  return vertexMap_.vertexOf(solver_.grid().particle(Cell{point / kLanes, point % kLanes}));
}

void ClothBody::addVelocity(int vertex, Vec3d velocity) {
  if (vertexMap_.isLoose(vertex) || vertexMap_.firstAt(vertex) != vertex) return;
  const int particle = vertexMap_.particleOf(vertex);
  if (!solver_.isPinned(particle))
    addTo(solver_.particles().velocity, solver_.grid().cell(particle), toFloat(velocity));
}

void ClothBody::prepareToBeStitched() {
  solver_.prepareToAddMasses();
  prepareToCollide(kIsStitched | kIsHandled);
}

void ClothBody::clearAddedMasses() {
  if (AddedMasses* added = solver_.addedMasses()) added->clear();
}

void ClothBody::addMass(int vertex, double kilograms) {
  const int particle = vertexMap_.particleOf(vertex);
  if (!solver_.isPinned(particle))
    solver_.addedMasses()->add(particle, float(kilograms) / solver_.material().relativeDensity);
}

void ClothBody::applyAddedMasses() {
  driver_.addMasses();
  solver_.applyAddedMasses();
}

PointMass ClothBody::pointMassOf(int vertex) const {
  const int particle = vertexMap_.particleOf(vertex);
  const float inverseMass = solver_.isPinned(particle) ? 0 : solver_.linkInverseMass()[particle];
  return {solver_.inWorld(particle), inverseMass / solver_.material().relativeDensity};
}

void ClothBody::pullOn(int vertex, Vec3d pull) {
  solver_.pullOn(vertexMap_.particleOf(vertex),
                 toFloat(pull) * (1 / solver_.material().relativeDensity));
}

bool ClothBody::grab(int vertex, Vec3d goal) {
  return vertexMap_.isLoose(vertex) || Body::grab(vertexMap_.firstAt(vertex), goal);
}

[[gnu::cold]] void ClothBody::onGrab(int vertex) {
  prepareToCollide(kIsHandled);
  solver_.attachGrab(vertex, vertexMap_.particleOf(vertex), driver_.grabPatch());
  driver_.onGrab();
}

EventLimits ClothBody::eventLimits() const {
  // A grid has under three edges for each particle, and any particle may be a pin.
  const auto particles = size_t(solvedParticleCount());
  return {(isMesh() ? topology().edges.size() : 3 * particles) + particles, particles};
}

[[gnu::cold]] void ClothBody::visitOwnState(StateArchive& archive) {
  driver_.visitDriverState(archive);
  solver_.visitState(archive);
  if (archive.isLoading()) driver_.onStateLoaded();
}

}  // namespace cg
