#include "cloth/cloth_body.h"

#include <algorithm>
#include <utility>

#include "cloth/build/grid_topology.h"
#include "cloth/constraints/max_distance.h"
#include "cloth/constraints/pressure.h"
#include "cloth/pose/inertia.h"
#include "cloth/symmetry.h"
#include "contact/cloth/collision_memory.h"

namespace cg {
namespace {

constexpr float kMaxDrift = 1;  // m that the cloth may stray before its origin follows

/// The same options, with `inextensible` settled for good.
FabricOptions settled(FabricOptions fabric) {
  fabric.inextensible.value = fabric.hasYarns() ? 1 : 0;
  return fabric;
}

}  // namespace

ClothBody::ClothBody(ClothBuild build, const FabricOptions& fabric, uint32_t seed,
                     MotionLimits limits)
    : Body(kKind),
      desc_(std::move(build.body)),
      seed_(seed),
      scale_(build.cloth),
      state_{fabric},
      cloth_(std::move(build.cloth), std::move(build.setup)),
      topology_(std::move(build.topology)),
      pressure_(cloth_.grid().rows) {
  state_.calmPlaces.resize(cloth_.grid().blocks());
  if (topology_) requireTopology();
  setMaxDistances(limits.maxDistances);
  setBackstops(limits.backstops);
  startAs(fabric);
}

void ClothBody::startAs(const FabricOptions& fabric) {
  tune(settled(fabric));
  cloth_.updateWeights();
  saveInitialState(hashDesc());
}

uint64_t ClothBody::hashDesc() const {
  Hash hash;
  cloth_.desc().addTo(hash);
  hash.add(desc_.origin);
  hash.add(desc_.particleOf);
  hash.add(desc_.skin);
  hash.add(desc_.joints);
  if (!isSheet()) hash.add(topology_->triangles);
  return hash.value();
}

void ClothBody::requireTopology() {
  if (tetherUpdater_) return;
  if (!topology_) topology_ = gridTopology(cloth_.grid());
  tetherUpdater_.emplace(*topology_, cloth_, state_.tetherUpdate);
  normals_.emplace(*topology_, cloth_.grid());
  areaNormals_.resize(cloth_.grid().blocks());
}

Tearing& ClothBody::requireTearing() {
  requireTopology();
  if (!tearing_) tearing_.emplace(*topology_, cloth_, state_.breaks);
  return *tearing_;
}

void ClothBody::prepareToBePosed() {
  if (skinning_) return;
  requireTopology();
  skinning_.emplace(desc_, cloth_, state_.skinning);
  recovery_.emplace(cloth_, *topology_);
  carried_.resize(cloth_.grid().blocks());
}

Skinning& ClothBody::requireSkinning() {
  prepareToBePosed();
  skinning_->activate();
  return *skinning_;
}

const Damage& ClothBody::damage() const {
  static const Damage none;
  return tearing_ ? tearing_->damage() : none;
}

void ClothBody::tune(const FabricOptions& fabric) {
  wake();
  state_.fabric = fabric;
  if (fabric.tears()) requireTearing();
  if (fabric.hasHinges()) {
    requireTopology();
    cloth_.addHinges(*topology_);
  }
  addCollision({.self = fabric.selfCollision(), .bodies = fabric.bodyCollision()});
  filter().layers = fabric.layers();
  filter().meetsBodies = fabric.bodyCollision();
  applyFabric();
}

void ClothBody::addCollision(CollisionParts parts) {
  cloth_.collision().add(parts, isSheet() ? nullptr : &*topology_);
}

uint64_t ClothBody::memoryToMeetSolids() const {
  return memoryForCollision(
      {.solids = true}, cloth_.collision().parts(),
      {uint64_t(kLanes) * cloth_.grid().blocks(), isSheet() ? 0 : topology_->triangles.size()});
}

Array<float> ClothBody::limitsByParticle(std::span<const float> byVertex) const {
  Array<float> limits(byVertex.empty() ? 0 : cloth_.grid().particles(), kNoMaxDistance);
  for (int vertex = 0; vertex < int(byVertex.size()); ++vertex) {
    const int particle = particleOf(vertex);
    if (particle == MeshTopology::kNone) continue;
    limits[particle] = std::min(limits[particle], byVertex[vertex] + 0.0F);
  }
  if (std::ranges::count(limits, kNoMaxDistance) == std::ssize(limits)) limits.clear();
  return limits;
}

void ClothBody::setMaxDistances(std::span<const float> maxDistances) {
  wake();
  cloth_.setMaxDistances(limitsByParticle(maxDistances));
  if (state_.skinning.active()) skinning_->refreshTargets();
}

void ClothBody::setBackstops(std::span<const float> backstops) {
  const Array<float> limits = limitsByParticle(backstops);
  wake();
  state_.skinning.backstop.clear();
  if (limits.empty()) return;
  requireTopology();
  if (!backstop_) backstop_.emplace(cloth_.desc(), *topology_);
  state_.skinning.backstop = toBlocks(cloth_.grid(), limits);
  if (state_.skinning.active()) skinning_->refreshTargets();
}

void ClothBody::applyFabric() {
  cloth_.setMaterial(
      state_.fabric.material(scale_, {float(state_.windSpeed), cloth_.pinCount(),
                                      state_.impactSpeed, state_.tetherUpdate.ticksAsNew > 0}));
  std::ranges::fill(pressure_, state_.fabric.heldPressure(scale_, cloth_.stepping().seconds()));
}

void ClothBody::setPinned(int particle, bool pinned) {
  requireTopology();
  wake();
  state_.tetherUpdate.pinsChanged = true;
  cloth_.setPinned(particle, pinned);
}

void ClothBody::pin(int vertex, Vec3d goal) {
  const int particle = particleOf(vertex);
  if (particle == MeshTopology::kNone) return;
  requireSkinning().place(particle, goal);
  if (cloth_.isPinned(particle)) return;
  setPinned(particle, true);
  const Cell cell = cloth_.grid().cell(particle);
  setLane(cloth_.targets()[cell.block], cell.lane, cloth_.at(particle));
}

void ClothBody::unpin(int vertex) {
  const int particle = particleOf(vertex);
  if (particle == MeshTopology::kNone || !cloth_.isPinned(particle)) return;
  setPinned(particle, false);
  if (skinning_) skinning_->unplace(particle);
}

std::span<Joint> ClothBody::editPose() {
  requireSkinning();
  return state_.skinning.joints;
}

void ClothBody::teleport() {
  requireSkinning();
  state_.skinning.teleporting = true;
}

void ClothBody::cut(const Blade& blade) {
  requireTearing().cut(blade);
  if (state_.breaks.size() > breaksReported_) wake();
  reportBreaks();
}

bool ClothBody::grab(int vertex, Vec3d goal) {
  return particleOf(vertex) == MeshTopology::kNone || Body::grab(firstVertexAt(vertex), goal);
}

void ClothBody::onGrab(int vertex) {
  cloth_.attachGrab(vertex, particleOf(vertex), grabPatchFor(scale_));
}

uint64_t ClothBody::memoryToGrab(int vertex) {
  return grabs().find(firstVertexAt(vertex)) != nullptr ? 0 : cloth_.memoryToAttachGrab();
}

void ClothBody::onBeginTick(const Environment& environment) {
  const FabricOptions& fabric = state_.fabric;
  if (state_.ticks == 0) breakSymmetry(cloth_, seed_, scale_.spacing);
  if (tetherUpdater_) tetherUpdater_->tick(damage(), state_.breaks);
  if (state_.skinning.active()) skinning_->beginTick();
  state_.windSpeed = length(environment.wind);
  applyFabric();
  if (isCarried()) findPinMotion();
  if (!state_.skinning.backstop.empty())
    backstop_->beginTick(desc_, state_.skinning, targetTravel());

  const uint64_t tick = state_.ticks;
  Gust gust{};
  cloth_.beginTick({.forces = {.gravity = environment.gravity, .damping = fabric.damping()},
                    .grabStrength = fabric.grabStrength(scale_, cloth_.stepping().seconds(),
                                                        length(environment.gravity)),
                    .tick = tick,
                    .targetsMove = state_.skinning.active(),
                    .isCarried = isCarried()},
                   findAir(environment, gust));
}

/// The air refers to the eddies in `gust`, which it fills in.
Air ClothBody::findAir(const Environment& environment, Gust& gust) {
  const FabricOptions& fabric = state_.fabric;
  Air air{.wind = environment.wind, .aero = fabric.aero(), .density = fabric.density()};
  state_.airTravelled += float(state_.windSpeed) * kTickSeconds;
  gust = gustAt(seed_, environment.wind, fabric.gusts(), double(state_.ticks++) / kTicksPerSecond,
                state_.airTravelled, cloth_.origin() - desc_.origin);
  if (fabric.gusts() > 0) {
    air.wind = gust.wind;
    air.eddies = gust.eddies;
  }
  if (isWholeSheet()) {
    air.pressure = pressure_;
  } else if (air.acts()) {
    updateAreaNormals();
    air.areaNormals = areaNormals_;
  }
  pressureByArea_ = !isWholeSheet() && pressure_[0] != 0;
  return air;
}

void ClothBody::updateAreaNormals() {
  normals_->load(cloth_.state(), 1);
  normals_->update(damage());
  normals_->writeAreaNormals(cloth_.state().inverseMass, areaNormals_);
}

bool ClothBody::isCarried() const {
  const FabricOptions& fabric = state_.fabric;
  return state_.skinning.active() &&
         (fabric.linearInertia() < 1 || fabric.angularInertia() < 1 || fabric.limitsInertia());
}

void ClothBody::findPinMotion() {
  const FabricOptions& fabric = state_.fabric;
  pinMotion_ = skinning_->fitMotion();
  const RigidMotion felt{pinMotion_.centre, pinMotion_.shift * fabric.linearInertia(),
                         pinMotion_.turn * fabric.angularInertia()};
  excess_ = findExcess(felt, fabric.inertiaLimits(), state_.skinning.feltShift);
  // A piece that has been torn off must not be jerked about by pins that it has left.
  if (!state_.breaks.empty()) excess_ = {};
}

float ClothBody::targetTravel() const { return state_.skinning.active() ? skinning_->travel() : 0; }

Aabb ClothBody::predictBounds() const { return cloth_.predictBounds(targetTravel()); }

void ClothBody::searchForPiercing() {
  constexpr uint64_t kTicksPerSearch = 4;
  recovery_->clear();
  if (state_.pierced || state_.ticks % kTicksPerSearch == 0) {
    state_.pierced = recovery_->search(colliders(), damage());
  }
}

void ClothBody::predict(Substep substep) {
  if (substep.index == 0) cloth_.collision().updateEmbedding(colliders());
  if (state_.skinning.active()) {
    if (substep.index == 0) searchForPiercing();
    skinning_->setTargets(substep);
  }
  const FabricOptions& fabric = state_.fabric;
  const float seconds = cloth_.stepping().seconds();
  if (pressureByArea_) updateAreaNormals();
  cloth_.predict(substep, isCarried() ? carriedIn(substep) : CarriedMotion{});
  if (pressureByArea_) {
    const float maxAreaRatio = fabric.stretchCompliance() > 0 ? 4 : 1.5F;
    applyPressure(cloth_.particles(), areaNormals_, pressure_[0], maxAreaRatio, seconds);
  }
}

CarriedMotion ClothBody::carriedIn(Substep substep) {
  const FabricOptions& fabric = state_.fabric;
  RigidMotion motion =
      cg::carriedIn(substep, pinMotion_, fabric.linearInertia(), fabric.angularInertia());
  motion.shift += excess_.shift * (1 / float(substep.count));
  motion.turn += excess_.turn * (1 / float(substep.count));
  return {motion, carried_};
}

void ClothBody::solveConstraints(Substep substep) {
  if (state_.pierced) recovery_->pull(cloth_.stepping().seconds());
  cloth_.solveSoftConstraints(grabs().all(), substep);
  cloth_.solveLengthConstraints(substep);
  const Array<Float4>& backstop = state_.skinning.backstop;
  if (!backstop.empty()) backstop_->solve(cloth_.particles(), backstop, substep);
  cloth_.collision().solveSelf(state_.impactSpeed > 0 || filter().meetsBodies);
  if (backstop.empty() && !state_.pierced) cloth_.keepMomentum();
}

void ClothBody::solveContacts(Substep substep) {
  const auto solve = [&] { cloth_.collision().solveColliders(colliders(), substep); };
  state_.pierced ? recovery_->exemptFrom(solve) : solve();
}

void ClothBody::solveAfterBodyContacts(Substep substep) {
  if (cloth_.collision().wasPushed()) solveContacts(substep);
}

void ClothBody::onEndSubstep(Substep substep) {
  const FabricOptions& fabric = state_.fabric;
  if (!fabric.tears()) return;
  if (fabric.hasYarns()) tearing_->breakOverloaded(fabric.tearStrain());
  // Yarns leave only the links between two moving pins to this, and one look in a tick will do.
  const bool checksPins = substep.index + 1 == substep.count && state_.skinning.active();
  if (!fabric.hasYarns() || checksPins) tearing_->breakOverstretched(fabric.tearStrain());
}

void ClothBody::endTick() {
  if (isCarried()) removeCarriedMotion(cloth_.particles(), carried_);
  state_.impactSpeed = state_.fabric.selfCollision() ? cloth_.findImpactSpeed(colliders()) : 0;
  followWithOrigin();
  reportBreaks();
}

/// The origin follows a pin if there is one, because a piece that is cut free may fall without end.
void ClothBody::followWithOrigin() {
  const Array<float>& inverseMass = cloth_.state().inverseMass;
  const auto pin = std::ranges::find(inverseMass, 0.0F);
  const int particle = pin == inverseMass.end() ? 0 : int(pin - inverseMass.begin());
  const Vec3 drift = cloth_.at(particle) - cloth_.desc().rest[particle];
  if (length(drift) > kMaxDrift) cloth_.shiftOrigin(drift);
}

void ClothBody::reportBreaks() {
  for (const auto [edge, along] : breaks().subspan(breaksReported_)) {
    const auto [a, b] = topology_->edges[edge];
    events().push({CG_EVENT_BREAK, vertexOf(a), vertexOf(b),
                   mix(cloth_.inWorld(a), cloth_.inWorld(b), double(along))});
  }
  breaksReported_ = state_.breaks.size();
}

EventLimits ClothBody::eventLimits() const {
  // A sheet has under three edges for each particle.
  return {.breaks = isSheet() ? 3 * size_t(particleCount()) : topology_->edges.size()};
}

int ClothBody::particleCount() const {
  return isSheet() ? cloth_.grid().particles() : int(desc_.particleOf.size());
}

Vec3d ClothBody::particleAt(int vertex) const {
  const int particle = particleOf(vertex);
  if (particle != MeshTopology::kNone) return cloth_.inWorld(particle);
  return std::ranges::lower_bound(desc_.loose, vertex, {}, &LooseVertex::vertex)->position;
}

bool ClothBody::hashInputs(Hash& hash, const Environment& environment) const {
  const FabricOptions& fabric = state_.fabric;
  const SkinningState& skinning = state_.skinning;
  hash.addEach(skinning.joints, skinning.teleporting, state_.breaks.size());
  for (const auto& [particle, goal] : skinning.placed) hash.addEach(particle, goal);
  const bool feelsGusts = fabric.gusts() * fabric.aero() * length(environment.wind) > 0;
  return !feelsGusts && state_.tetherUpdate.search.ticksLeft == 0;
}

bool ClothBody::staysWithin(float distance) {
  const Vec3x4* calm = state_.calmPlaces.data();
  const bool stays = std::ranges::none_of(cloth_.positions(), [&](const Vec3x4& place) {
    const Vec3x4 offset = place - *calm++;
    return any(dot(offset, offset) >= distance * distance);
  });
  if (!stays) state_.calmPlaces = cloth_.state().particles.position;
  return stays;
}

/// Its clock runs on, so that a gust still reaches it together with the cloths that were awake.
void ClothBody::onSleepTick(bool isFirst) {
  ++state_.ticks;
  state_.airTravelled += float(state_.windSpeed) * kTickSeconds;
  if (isFirst) cloth_.forgetLastTick();
}

void ClothBody::visitOwnState(StateArchive& archive) {
  state_.visit(archive);
  cloth_.visitState(archive);
  if (!archive.isLoading()) return;
  applyFabric();
  breaksReported_ = state_.breaks.size();
  if (tetherUpdater_) tetherUpdater_->onStateLoaded();
  if (tearing_) tearing_->onStateLoaded();
  if (skinning_) skinning_->onStateLoaded();
}

}  // namespace cg
