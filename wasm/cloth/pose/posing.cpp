#include "cloth/pose/posing.h"

#include <algorithm>
#include <utility>

#include "cloth/constraints/max_distance.h"

namespace cg {

Posing::Posing(ClothBody& body, Skin skin, SkinningState& state, TetherUpdater& tethers)
    : body_(body), skin_(std::move(skin)), state_(state), tethers_(tethers) {
  skin_.shape = body.solver().desc().rest;
  skin_.isFree = body.solver().pinCount() == 0;
}

[[gnu::cold]] void Posing::prepare() {
  if (skinning_) return;
  body_.prepareToBeCarried();
  body_.requireTopology();
  body_.prepareToCollide(kIsHandled);
  skinning_.emplace(skin_, body_.solver(), state_);
}

void Posing::activate() {
  prepare();
  skinning_->activate();
}

[[gnu::cold]] void Posing::pin(int vertex, Vec3d goal, std::optional<float> breakForce) {
  if (body_.vertexMap().isLoose(vertex)) return;
  const int particle = body_.vertexMap().particleOf(vertex);
  ClothSolver& solver = body_.solver();
  const bool isNew = !solver.isPinned(particle);
  if (isNew || breakForce > 0) tethers_.prepare();
  if (breakForce > 0) solver.prepareToAddMasses();
  activate();
  PlacedPin& placed = skinning_->place(particle, goal);
  placed.breakForce = breakForce.value_or(placed.breakForce);
  if (!isNew) return;
  setPinned(particle, true);
  const Cell cell = solver.grid().cell(particle);
  setLane(solver.targets()[cell.block], cell.lane, solver.at(particle));
}

void Posing::unpin(int vertex) {
  if (!isPinned(vertex)) return;
  tethers_.prepare();
  const int particle = body_.vertexMap().particleOf(vertex);
  setPinned(particle, false);
  if (skinning_) skinning_->unplace(particle);
}

void Posing::prepareToPin() {
  tethers_.prepare();
  prepare();
}

[[gnu::cold]] void Posing::letGo() {
  for (int particle = 0; particle < body_.solver().grid().particles(); ++particle)
    unpin(body_.vertexMap().vertexOf(particle));
  body_.solver().setMaxDistances({});
  state_.backstop.clear();
  state_.isLetGo = true;
}

bool Posing::isPinned(int vertex) const {
  const VertexMap& map = body_.vertexMap();
  return !map.isLoose(vertex) && body_.solver().isPinned(map.particleOf(vertex));
}

void Posing::setPinned(int particle, bool pinned) {
  body_.wake();
  tethers_.onPinsChanged();
  body_.solver().setPinned(particle, pinned);
}

std::span<Joint> Posing::editPose() {
  activate();
  return state_.joints;
}

void Posing::teleport() {
  activate();
  state_.teleporting = true;
}

[[gnu::cold]] std::vector<float> Posing::limitsByParticle(std::span<const float> byVertex) const {
  const VertexMap& map = body_.vertexMap();
  std::vector limits(byVertex.empty() ? 0 : body_.solver().grid().particles(), kNoMaxDistance);
  for (int vertex = 0; vertex < int(byVertex.size()); ++vertex) {
    if (map.isLoose(vertex)) continue;
    float& limit = limits[map.particleOf(vertex)];
    limit = std::min(limit, byVertex[vertex] + 0.0F);
  }
  if (std::ranges::count(limits, kNoMaxDistance) == std::ssize(limits)) limits.clear();
  return limits;
}

void Posing::setMaxDistances(std::span<const float> maxDistances) {
  body_.solver().setMaxDistances(limitsByParticle(maxDistances));
  body_.wake();
  if (state_.active()) skinning_->refreshTargets();
}

[[gnu::cold]] void Posing::setBackstops(std::span<const float> backstops) {
  const std::vector<float> limits = limitsByParticle(backstops);
  if (limits.empty()) {
    state_.backstop.clear();
  } else {
    if (!backstop_) backstop_.emplace(body_.solver().grid(), skin_.shape, body_.requireTopology());
    state_.backstop = toBlocks(body_.solver().grid(), limits);
    if (state_.active()) skinning_->refreshTargets();
  }
  body_.wake();
}

void Posing::beginTick(const FabricOptions& fabric, bool isTorn, ClothTick& tick) {
  if (state_.active()) {
    skinning_->beginTick(tick.input.tick == 0);
    tick.input.targetsMove = true;
    tick.targetTravel = skinning_->travel();
    tick.carrying = findCarrying(fabric, isTorn);
  }
  if (hasBackstops()) backstop_->beginTick(skin_, state_, tick.targetTravel);
}

std::optional<Carrying> Posing::findCarrying(const FabricOptions& fabric, bool isTorn) {
  const float linear = fabric.linearInertia();
  const float angular = fabric.angularInertia();
  if (linear == 1 && angular == 1 && !fabric.limitsInertia()) return std::nullopt;
  const RigidMotion pins = skinning_->fitMotion();
  const RigidMotion felt{pins.centre, pins.shift * linear, pins.turn * angular};
  const RigidMotion excess = findExcess(felt, fabric.inertiaLimits(), state_.feltShift);
  // A piece that has been torn off must not be jerked about by pins that it has left.
  return Carrying{pins, linear, angular, isTorn ? RigidMotion{} : excess};
}

void Posing::moveTargets(Substep substep) {
  if (state_.active()) skinning_->setTargets(substep);
}

void Posing::addMasses() {
  constexpr float kGive = 0.0005F;  // m in a substep, at the force at which a pin lets go
  ClothSolver& solver = body_.solver();
  const float step = solver.stepping().seconds();
  for (const PlacedPin& pin : state_.placed) {
    if (pin.breakForce == 0) continue;
    solver.addedMasses()->add(
        pin.particle, pin.breakForce * step * step / (kGive * solver.material().relativeDensity));
  }
}

void Posing::endTick(Vec3 gravity) {
  if (!state_.active()) return;
  skinning_->endTick();
  ClothSolver& solver = body_.solver();
  if (solver.addedMasses() == nullptr || !solver.addedMasses()->hasPins()) return;
  const std::span<const Vec3x4> forces = solver.findPinForces(gravity);
  for (size_t index = state_.placed.size(); index-- > 0;) {
    const auto [particle, goal, breakForce] = state_.placed[index];
    if (breakForce == 0 || length(read(forces, solver.grid().cell(particle))) <= breakForce)
      continue;
    const int vertex = body_.vertexMap().vertexOf(particle);
    unpin(vertex);
    body_.events().push({CG_EVENT_UNPIN, vertex, 0, goal});
  }
}

void Posing::solveBackstops(Substep substep) {
  if (hasBackstops()) backstop_->solve(body_.solver().particles(), state_.backstop, substep);
}

void Posing::hashInputs(Hash& hash) const {
  hash.addEach(state_.joints, state_.teleporting);
  for (const PlacedPin& pin : state_.placed) hash.addEach(pin.particle, pin.goal, pin.breakForce);
}

void Posing::onStateLoaded() {
  if (skinning_) skinning_->onStateLoaded();
}

}  // namespace cg
