#include "cloth/solver.h"

#include <utility>

#include "cloth/bending/grid_bending.h"
#include "cloth/bending/mesh_bending.h"
#include "cloth/constraints/grid_distance.h"
#include "cloth/constraints/max_distance.h"
#include "cloth/constraints/mesh_distance.h"
#include "cloth/constraints/momentum.h"
#include "cloth/grid_normals.h"

namespace cg {
namespace {

std::unique_ptr<DistanceConstraints> makeLinks(const Grid& grid, std::span<const LinkEnds> links) {
  if (links.empty()) return std::make_unique<GridDistanceConstraints>(grid);
  return std::make_unique<MeshDistanceConstraints>(grid, links);
}

}  // namespace

[[gnu::cold]] ClothSolver::ClothSolver(ClothDesc desc, ClothSetup setup, Touches& touches)
    : desc_(std::move(desc)),
      links_(makeLinks(grid(), setup.links)),
      tethers_(grid()),
      memory_(desc_),
      collision_(desc_, material_, state_, touches),
      mass_(grid().blocks()) {
  updateMasses();
  state_.origin = state_.previousOrigin = setup.origin;
  state_.inverseMass = desc_.inverseMass;
  for (const int pin : setup.pins) state_.inverseMass[pin] = 0;
  state_.tethers = std::move(setup.tethers);
  state_.particles.target = toBlocks(grid(), desc_.rest);
  state_.particles.velocity.resize(grid().blocks());
  state_.particles.movable.resize(grid().blocks());
  state_.watched.resize(kLanes * grid().blocks());
  for (int particle = 0; particle < grid().particles(); ++particle) updateMovable(particle);
  moveToTargets();
  scratch_.normals.resize(grid().blocks());
  scratch_.airLoads.resize(grid().blocks());
  links_->setRestLengths(desc_.rest);
}

[[gnu::cold]] void ClothSolver::updateMasses() {
  for (int particle = 0; particle < grid().particles(); ++particle) {
    const Cell cell = grid().cell(particle);
    const float inverse = desc_.inverseMass[particle];
    mass_[cell.block][cell.lane] = inverse > 0 ? 1 / inverse : 0;
  }
  totalMass_ = 0;
  for (const Float4 mass : mass_) totalMass_ += sumLanes(mass);
}

/// The lists stay where they are, because other parts refer to them.
[[gnu::cold]] void ClothSolver::swapRest(ClothDesc& other) {
  for (int particle = 0; particle < grid().particles(); ++particle) {
    std::swap(desc_.rest[particle], other.rest[particle]);
    std::swap(desc_.inverseMass[particle], other.inverseMass[particle]);
    if (!isPinned(particle)) state_.inverseMass[particle] = desc_.inverseMass[particle];
  }
  std::swap(desc_.particleDiameter, other.particleDiameter);
  std::swap(desc_.cellLength, other.cellLength);
  updateMasses();
  links_->updateRestLengths(desc_.rest);
  if (added_) added_->apply(desc_.inverseMass, state_.inverseMass);
  if (bending_) bending_->updateRest();
  collision_.updateRest();
  outdated_.links = outdated_.hinges = true;
}

void ClothSolver::setSubsteps(int count) {
  if (count == state_.substeps) return;
  // What the last substep corrected has to become velocity at that substep's own rate.
  Particles& particles = state_.particles;
  const auto perStep = float(kTicksPerSecond * std::exchange(state_.substeps, count));
  for (int block = 0; block < particles.blocks(); ++block) {
    particles.velocity[block] += (particles.position[block] - particles.predicted[block]) * perStep;
    particles.predicted[block] = particles.position[block];
  }
}

void ClothSolver::beginTick(int substeps, const ClothInput& input, const Air& air, bool isCarried) {
  setSubsteps(substeps);
  updateWeights();
  state_.previousOrigin = state_.origin;
  state_.previousPosition = state_.particles.position;
  scratch_.input = input;
  if (material_.links.yarns) yarns_->beginTick(measureSpeed());
  collision_.beginTick(input.tick, isHeld(), input.isHandled, damage_);
  if (Surface* surface = collision_.surface()) surface->state.isUnfolding = input.isUnfolding;
  collision_.updateMasses(linkInverseMass());
  std::ranges::fill(scratch_.pulls, Vec3x4{});

  scratch_.inAir = air.acts() || isCarried;
  if (!scratch_.inAir) return;
  if (air.areaNormals.empty()) computeGridNormals(grid(), positions(), scratch_.normals);
  for (size_t block = 0; block < air.areaNormals.size(); ++block) {
    scratch_.normals[block] = normalize(air.areaNormals[block]);
  }
  computeAirLoads(grid(), air, stepping().seconds(), state_.particles, scratch_.normals,
                  scratch_.airLoads);
}

float ClothSolver::measureSpeed() const {
  Float4 squared{};
  for (const Vec3x4& each : state_.particles.velocity) squared = max(squared, dot(each, each));
  return sqrt(maxLane(squared));
}

ClothSolver::Extent ClothSolver::measureExtent() const {
  const Particles& particles = state_.particles;
  // Padding is not where the cloth is, so the first particle stands in for it.
  const Vec3x4 first = splat(at(0));
  Vec3x4 low = first;
  Vec3x4 high = first;
  for (int block = 0; block < particles.blocks(); ++block) {
    const Vec3x4 point = select(grid().realLanes(block), particles.position[block], first);
    low = min(low, point);
    high = max(high, point);
  }
  const Aabb now{origin() + Vec3d{minLane(low.x), minLane(low.y), minLane(low.z)},
                 origin() + Vec3d{maxLane(high.x), maxLane(high.y), maxLane(high.z)}};
  return {now, measureSpeed()};
}

Aabb ClothSolver::predictBounds(float pinTravel) const {
  // Links may drag a particle this many metres in a tick, beyond where its own velocity takes it.
  constexpr float kDragAllowance = 0.5F;
  const auto [bounds, speed] = measureExtent();
  const float travel = std::max(speed * kTickSeconds, pinTravel);
  return bounds.expanded(travel + kDragAllowance + asked_.thickness + desc_.particleDiameter);
}

float ClothSolver::measureTravel() const {
  const Vec3x4 shift = splat(toFloat(state_.origin - state_.previousOrigin));
  const Vec3x4* before = state_.previousPosition.data();
  Float4 squared{};
  for (const Vec3x4& position : positions()) {
    const Vec3x4 move = position + shift - *before++;
    squared = max(squared, dot(move, move));
  }
  return sqrt(maxLane(squared));
}

float ClothSolver::findImpactSpeed(const ColliderSet& colliders) const {
  const auto strikes = [&](const Collider* each) { return !isHeld() && each->maxTravel() > 0; };
  if (!material_.selfCollision && std::ranges::none_of(colliders, strikes)) return 0;
  const Extent extent = measureExtent();
  const Aabb& bounds = extent.bounds;
  // A particle that trembles between two solids is fast in each substep, but goes nowhere.
  const float speed = std::min(extent.speed, measureTravel() * kTicksPerSecond);
  float fastest = material_.selfCollision && collision_.touchesItself() ? speed : 0;
  for (const Collider* collider : colliders) {
    const float travel = strikes(collider) ? collider->maxTravel() : 0;
    if (!mayEnter(*collider, bounds.expanded(speed * kTickSeconds + travel + material_.thickness)))
      continue;
    fastest = std::max({fastest, material_.selfCollision ? speed : 0, travel / kTickSeconds});
  }
  return fastest;
}

void ClothSolver::predict(Substep substep, const CarriedMotion& carried) {
  collision_.beginSubstep(substep);
  if (added_) added_->beforeForces(state_.particles, stepping().seconds());
  integrate(state_.particles, scratch_.input.forces,
            scratch_.inAir ? scratch_.airLoads : std::span<AirLoad>(), carried,
            stepping().seconds());
}

void ClothSolver::endPrediction() {
  if (added_) added_->afterForces(state_.particles, stepping().seconds());
}

void ClothSolver::solveSoftConstraints(std::span<const Grab> grabs, Substep substep) {
  collision_.untangle();
  if (material_.bending.rigidity > 0) bending_->solve(state_.particles);
  memory_.solve(state_.particles, scratch_.input.targetsMove);
  for (const Grab& grab : grabs) {
    solveGrab(state_.grabbed, grab.particle, toFloat(grab.target(substep) - origin()),
              scratch_.input.grabStrength, stepping().seconds(), state_.particles);
  }
}

void ClothSolver::solveLengthConstraints(Substep substep) {
  const float step = stepping().seconds();
  const bool measuresPins = added_ && added_->hasPins();
  tethers_.solve(state_.particles,
                 (material_.tetherStrength * step + scratch_.input.pinSpeed) * step,
                 measuresPins ? scratch_.pulls.data() : nullptr);
  if (added_) added_->afterSoftConstraints(state_.particles);
  // At a lower speed than this the balls stop a fold in time, and it must be free to settle.
  if (material_.links.hinges && material_.selfCollision &&
      scratch_.input.impactSpeed * kTickSeconds > desc_.particleDiameter) {
    links_->limitFolds(state_.particles.position);
  }
  for (int pass = 0; pass < stepping().iterations; ++pass) {
    links_->solve(state_.particles.position, material_.links);
  }
  if (material_.links.yarns) {
    // Always taken in one order, three families or more can drive a wave round a taut mesh. Taken
    // to and fro, they shake it, and friction cannot hold one that only lies on something.
    const bool backwards = substep.index % 2 != 0 && !collision_.isLying();
    yarns_->solve(state_.particles.position, state_.yarnLoads, backwards,
                  scratch_.input.targetsMove);
  }
  if (measuresPins) added_->holdPins(state_.particles, scratch_.pulls);
  solveMaxDistance(state_.particles, state_.maxDistance);
}

void ClothSolver::solveSelfCollision(WorkAccount& work) {
  if (material_.selfCollision) collision_.solveSelf(scratch_.input.impactSpeed > 0, work);
}

void ClothSolver::pullOn(int particle, Vec3 pull) {
  if (isPinned(particle)) return addTo(scratch_.pulls, grid().cell(particle), pull);
  addTo(state_.particles.position, grid().cell(particle), pull * linkInverseMass()[particle]);
}

/// The pieces of a torn cloth would each need a correction of their own.
void ClothSolver::keepMomentum() {
  const bool held = pinCount() > 1 || !desc_.memory.empty() || !state_.grabbed.empty() ||
                    !state_.maxDistance.empty() || (added_ && !added_->isEmpty());
  if (held || links_->brokenCount() > 0) return;
  const auto pin = pinCount() == 1 ? std::optional(at(firstPin_)) : std::nullopt;
  conserveMomentum(state_.particles, mass_, pin, stepping().seconds());
}

void ClothSolver::setMaterial(const ClothMaterial& material) {
  if (material.links.yarns && !yarns_) yarns_.emplace(desc_, *links_);
  state_.yarnLoads.resize(material.links.yarns && material.links.tears ? yarns_->layout().blocks()
                                                                       : 0);
  asked_ = material;
}

void ClothSolver::addBending(const MeshTopology* topology) {
  if (bending_) return;
  if (grid().rows > 1) {
    bending_ = std::make_unique<GridBending>(desc_);
  } else {
    bending_ = std::make_unique<MeshBending>(desc_, *topology);
  }
  outdated_.hinges = true;
}

[[gnu::cold]] void ClothSolver::prepareToAddMasses() {
  if (added_) return;
  scratch_.pulls.resize(grid().blocks());
  added_.emplace(grid()).apply(desc_.inverseMass, state_.inverseMass);
}

void ClothSolver::applyAddedMasses() {
  if (!added_ || !added_->apply(desc_.inverseMass, state_.inverseMass)) return;
  outdated_.links = true;
  updateWeights();
  collision_.onMassesChanged();
  collision_.updateMasses(linkInverseMass());
}

/// A tether's force never reaches the links, so it is given to its pin here.
[[gnu::cold]] std::span<const Vec3x4> ClothSolver::findPinForces(Vec3 gravity) {
  const float step = stepping().seconds();
  for (int particle = 0; particle < grid().particles(); ++particle) {
    const int pin = isPinned(particle) ? particle : state_.tethers[particle].anchor;
    if (pin == Tether::kNone) continue;
    const Vec3 held = pin == particle ? gravity * (step * kTickSeconds)
                                      : read(scratch_.pulls, grid().cell(particle));
    addTo(scratch_.pulls, grid().cell(pin), held * (1 / desc_.inverseMass[particle]));
  }
  for (Vec3x4& pull : scratch_.pulls)
    pull = pull * (material_.relativeDensity / (step * kTickSeconds));
  return scratch_.pulls;
}

void ClothSolver::setMaxDistances(std::span<const float> limits) {
  state_.maxDistance.assign(limits.empty() ? 0 : grid().blocks(), splat(kNoMaxDistance));
  for (int particle = 0; particle < int(limits.size()); ++particle) {
    const Cell cell = grid().cell(particle);
    state_.maxDistance[cell.block][cell.lane] = std::min(limits[particle], kNoMaxDistance);
  }
}

void ClothSolver::setPinned(int particle, bool pinned) {
  state_.inverseMass[particle] = pinned ? 0 : desc_.inverseMass[particle];
  updateMovable(particle);
}

void ClothSolver::updateMovable(int particle) {
  const Cell cell = grid().cell(particle);
  Mask4& movable = state_.particles.movable[cell.block];
  const int mask = isPinned(particle) ? 0 : -1;
  if (movable[cell.lane] == mask) return;
  movable[cell.lane] = mask;
  movableCount_ += isPinned(particle) ? -1 : 1;
  outdated_.links = outdated_.springs = true;
  collision_.onMassesChanged();
}

std::span<Tether> ClothSolver::editTethers() {
  outdated_.tethers = true;
  return state_.tethers;
}

void ClothSolver::breakLink(int link) {
  links_->breakLink(link);
  if (yarns_) yarns_->breakLink(link);
  outdated_.hinges = true;
}

void ClothSolver::repairLinks() {
  links_->setRestLengths(desc_.rest);
  outdated_.links = outdated_.hinges = true;
}

void ClothSolver::updateWeights() {
  ClothMaterial material = asked_;
  material.links.stepping.substeps = std::max(state_.substeps, 1);
  outdated_.links |= material.links != material_.links;
  outdated_.tethers |= material.tethers != material_.tethers;
  outdated_.springs |= material.memoryStrength != material_.memoryStrength || outdated_.links;
  material_ = material;

  if (outdated_.links) {
    firstPin_ = int(std::ranges::find(state_.inverseMass, 0.0F) - state_.inverseMass.begin());
    links_->updateWeights(linkInverseMass(), material_.links);
    if (material_.links.yarns) yarns_->updateWeights(linkInverseMass(), material_.links);
  }
  if (bending_) {
    bending_->updateWeights(material_.bending, stepping().seconds());
    if (outdated_.hinges && damage_ != nullptr) bending_->updateTears(*topology_, *damage_);
  }
  if (outdated_.tethers) tethers_.update(state_.tethers, material_.tethers);
  if (outdated_.springs) {
    memory_.updateWeights(state_.particles, material_.memoryStrength, stepping().seconds());
  }
  outdated_ = {false, false, false, false};
}

void ClothSolver::attachGrab(int grab, int particle, GrabPatch patch) {
  const std::vector<GrabbedParticle> added =
      findPatch(desc_, state_.particles, grab, particle, patch);
  state_.grabbed.insert(state_.grabbed.end(), added.begin(), added.end());
}

void ClothSolver::detachGrab(int grab) {
  std::erase_if(state_.grabbed, [&](const GrabbedParticle& each) { return each.grab == grab; });
}

void ClothSolver::setTargets(const Affine<float>& frame, std::span<const Vec3x4> rest) {
  const Affine<Float4> wide = splat(frame);
  Vec3x4* target = state_.particles.target.data();
  for (const Vec3x4& point : rest) *target++ = wide.apply(point);
}

void ClothSolver::moveToTargets() {
  Particles& particles = state_.particles;
  particles.position = particles.predicted = state_.previousPosition = particles.target;
}

void ClothSolver::stop() {
  Particles& particles = state_.particles;
  particles.predicted = particles.position;
  std::ranges::fill(particles.velocity, Vec3x4{});
}

void ClothSolver::shiftOrigin(Vec3 shift) {
  state_.origin += toDouble(shift);
  Particles& particles = state_.particles;
  for (auto* points : {&particles.position, &particles.predicted, &particles.target}) {
    for (Vec3x4& point : *points) point -= splat(shift);
  }
}

void ClothSolver::teleport(Vec3d origin) {
  state_.previousOrigin += origin - state_.origin;
  state_.origin = origin;
}

void ClothSolver::transform(const Affine<float>& motion) {
  const Affine<Float4> wide = splat(motion);
  Particles& particles = state_.particles;
  for (auto* points : {&particles.position, &particles.predicted, &particles.target}) {
    for (Vec3x4& point : *points) point = wide.apply(point);
  }
  for (Vec3x4& velocity : particles.velocity) velocity = wide.rotate(velocity);
}

[[gnu::cold]] void ClothSolver::visitState(StateArchive& archive) {
  state_.visit(archive);
  if (!archive.isLoading()) return;
  for (int particle = 0; particle < grid().particles(); ++particle) updateMovable(particle);
  outdated_.tethers = true;
}

}  // namespace cg
