#include "cloth/cloth.h"

#include <algorithm>
#include <utility>

#include "cloth/carrying_rate.h"
#include "cloth/symmetry.h"

namespace cg {
namespace {

constexpr float kMaxDrift = 1;  // m that the cloth may stray before its origin follows

}  // namespace

[[gnu::cold]] Cloth::Cloth(ClothBuild build, const FabricOptions& fabric, uint32_t seed,
                           MotionLimits limits)
    : seed_(seed),
      scale_(build.cloth),
      state_{fabric},
      body_(kKind, *this, std::move(build.cloth), std::move(build.setup),
            std::move(build.vertexMap), std::move(build.topology)),
      posing_(body_, std::move(build.skin), state_.skinning, tethers_) {
  state_.calmPlaces.resize(solver().grid().blocks());
  if (body_.isMesh()) airflow_.prepareForTriangles();
  if (fabric.tears()) prepareToBeCut();
  posing_.setMaxDistances(limits.maxDistances);
  posing_.setBackstops(limits.backstops);
  tune(fabric);
  body_.solver().updateWeights();
  body_.saveInitialState(hashDesc());
}

[[gnu::cold]] uint64_t Cloth::hashDesc() const {
  const Skin& skin = posing_.skin();
  Hash hash;
  solver().desc().addTo(hash);
  hash.addEach(skin.origin, body_.vertexMap().particles, skin.influences, skin.joints);
  if (body_.isMesh()) hash.add(body_.topology().triangles);
  return hash.value();
}

void Cloth::prepareToBeCut() {
  airflow_.prepareForTriangles();
  tethers_.prepare();
  tears_.prepare();
}

[[gnu::cold]] void Cloth::tune(const FabricOptions& fabric) {
  if (fabric.hasHinges()) body_.solver().addBending(body_.isMesh() ? &body_.topology() : nullptr);
  body_.prepareToCollide((fabric.selfCollision() ? kMeetsItself : 0) |
                         (fabric.bodyCollision() ? kMeetsBodies : 0) |
                         (fabric.pressure() != 0 ? kIsHandled : 0));
  applyFabric(fabric);
  state_.fabric = fabric;
  body_.setWindScale(fabric.windScale.value);
  body_.filter().layers = fabric.layers();
  body_.filter().meetsBodies = fabric.bodyCollision();
  body_.wake();
}

[[gnu::cold]] void Cloth::prepareToReshape() {
  posing_.prepare();
  if (!reshaping_) reshaping_.emplace(body_, posing_.skin(), state_.skinning, state_.shape);
}

[[gnu::cold]] void Cloth::setStretch(const Joint& stretch) {
  reshaping_->setStretch(stretch);
  scale_ = ClothScale(solver().desc());
}

[[gnu::cold]] void Cloth::morph(std::span<const Vec3> offsets) {
  const std::vector<Vec3>& morph = state_.shape.morph;
  bool isChanged = false;
  for (int particle = 0; particle < solver().grid().particles(); ++particle) {
    const Vec3 change =
        offsets[body_.vertexMap().vertexOf(particle)] - (morph.empty() ? Vec3{} : morph[particle]);
    isChanged |= dot(change, change) > 0;
  }
  if (!isChanged) return;
  prepareToReshape();
  posing_.activate();
  reshaping_->setMorph(offsets);
  scale_ = ClothScale(solver().desc());
}

void Cloth::loosen(float compliance) {
  double& shear = state_.fabric.shearCompliance.value;
  shear = std::max(shear, double(compliance / fabric().relativeDensity()));
}

Vec3d Cloth::placeOf(const LooseVertex& loose) const {
  if (!loose.influence || !state_.skinning.active()) return loose.position;
  return blendOver(*loose.influence, [&](int joint) {
    return state_.skinning.previousJoints[joint].apply(loose.position);
  });
}

void Cloth::applyFabric(const FabricOptions& fabric) {
  const Loading loading{float(state_.air.windSpeed), solver().pinCount(),
                        state_.impactSpeed,          state_.tetherUpdate.ticksAsNew > 0,
                        state_.contactLoad,          state_.carryingRate};
  ClothMaterial material = fabric.material(scale_, loading);
  if (state_.skinning.isLetGo) material.memoryStrength = 0;
  body_.solver().setMaterial(material);
}

ClothTick Cloth::beginTick(const Environment& environment) {
  const FabricOptions& fabric = state_.fabric;
  if (state_.ticks == 0) breakSymmetry(body_.solver(), seed_, scale_.spacing);
  tethers_.tick(tears_.damage(), tears_.breaks());
  state_.air.windSpeed = body_.wind().maxSpeed();
  gravity_ = environment.gravity;
  applyFabric(fabric);

  const float step = solver().material().links.stepping.seconds();
  ClothTick tick{.input = {.forces = airflow_.uniformForces(environment),
                           .grabStrength = fabric.grabStrength(
                               scale_, step, length(environment.gravity), solver().pinCount() > 0),
                           .tick = state_.ticks,
                           .isHandled = state_.skinning.active() || fabric.pressure() != 0 ||
                                        !body_.grabs().all().empty(),
                           .impactSpeed = state_.impactSpeed}};
  posing_.beginTick(fabric, !state_.breaks.empty(), tick);
  if (!fabric.tears()) tick.input.pinSpeed = tick.targetTravel * kTicksPerSecond;
  const float front = state_.shape.isMirrored() ? -1 : 1;
  tick.air = airflow_.beginTick(state_.ticks, front * fabric.heldPressure(scale_, step),
                                isWholeSheet() ? nullptr : &tears_.damage());
  ++state_.ticks;
  return tick;
}

void Cloth::beginSubstep(Substep substep) {
  posing_.moveTargets(substep);
  airflow_.beginSubstep();
}

void Cloth::endSubstep(Substep substep) {
  tears_.breakOverstrained(fabric(), substep, /*pinsMove=*/state_.skinning.active());
}

void Cloth::endTick() {
  posing_.endTick(gravity_);
  state_.carryingRate = findCarryingRate(body_, scale_, fabric().density(), state_.carryingRate);
  state_.impactSpeed = solver().findImpactSpeed(body_.colliders());
  // It changes only in large steps, because each change of substeps disturbs cloth at rest.
  const float load = solver().collision().load();
  if (load > 1.25F * state_.contactLoad || load < 0.5F * state_.contactLoad)
    state_.contactLoad = load;
  if (!body_.isWorn()) followWithOrigin();
  tears_.report();
}

/// The origin follows a pin if there is one, because a piece that is cut free may fall without end.
void Cloth::followWithOrigin() {
  const std::vector<float>& inverseMass = solver().state().inverseMass;
  const auto pin = std::ranges::find(inverseMass, 0.0F);
  const int particle = pin == inverseMass.end() ? 0 : int(pin - inverseMass.begin());
  const Vec3 drift = solver().at(particle) - solver().desc().rest[particle];
  if (length(drift) <= kMaxDrift) return;
  body_.solver().shiftOrigin(drift);
  for (Vec3x4& place : state_.calmPlaces) place -= splat(drift);
}

bool Cloth::hashInputs(Hash& hash) const {
  posing_.hashInputs(hash);
  hash.add(state_.breaks.size());
  const bool feelsGusts = fabric().gusts() * fabric().aero() * body_.wind().maxSpeed() > 0;
  return !feelsGusts && state_.tetherUpdate.search.ticksLeft == 0;
}

bool Cloth::staysWithin(float distance) {
  const Vec3x4* calm = state_.calmPlaces.data();
  const bool stays = std::ranges::none_of(solver().positions(), [&](const Vec3x4& place) {
    const Vec3x4 offset = place - *calm++;
    return any(dot(offset, offset) >= distance * distance);
  });
  if (!stays) state_.calmPlaces = solver().state().particles.position;
  return stays;
}

void Cloth::onSleepTick() {
  ++state_.ticks;
  airflow_.advance();
}

[[gnu::cold]] void Cloth::onStateLoaded() {
  if (reshaping_) {
    reshaping_->updateRest();
    scale_ = ClothScale(solver().desc());
  }
  applyFabric(fabric());
  tethers_.onStateLoaded();
  tears_.onStateLoaded();
  posing_.onStateLoaded();
}

}  // namespace cg
