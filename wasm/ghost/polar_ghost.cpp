#include "ghost/polar_ghost.h"

#include <numeric>
#include <utility>

#include "cloth/constraints/max_distance.h"
#include "contact/particle_contacts.h"
#include "ghost/rest_shape.h"

namespace cg {
namespace {

// All of these are for a ghost of scale 1.
constexpr float kDistanceWhenGrabbed = 2;  // m
constexpr float kDistanceShrinkRate = 2;   // m/s
constexpr float kMaxHeadSpeedChange = 8;   // m/s, at which the head lets go of the cloth
constexpr GrabPatch kGrabPatch{.radius = 0.11F, .scale = 0.7F};
constexpr GrabStrength kGrabStrength{.frequency = 150, .maxAcceleration = 1800};

[[gnu::cold]] ClothBody makeSkirt(ClothDriver& driver, const GhostOptions& options,
                                  const GhostPlacement& placement, uint32_t seed) {
  ClothDesc desc =
      buildGhostCloth(options.rings(), options.segments(), scramble(seed, 2), placement.scale);
  ClothSetup setup{.origin = placement.position,
                   .tethers = buildSkirtTethers(desc, placement.scale)};
  return {BodyKind::Ghost, driver, std::move(desc), std::move(setup)};
}

}  // namespace

[[gnu::cold]] PolarGhost::PolarGhost(const GhostOptions& options, const GhostPlacement& placement,
                                     uint32_t worldSeed, uint32_t number)
    : Ghost(options, placement, worldSeed, number),
      skirt_(makeSkirt(*this, options, placement, seed())),
      bell_(buildBell(skirt_.solver().grid())),
      hem_(options.segments()),
      inflation_(skirt_.solver().grid(), skirt_.solver().positions()) {
  ClothSolver& cloth = skirt_.solver();
  std::iota(hem_.begin(), hem_.end(), cloth.grid().particle(cloth.grid().rows - 1, 0));
  wear(skirt_);
  skirt_.setWearer(this);
  cloth.addBending(nullptr);
  tune(options);
  cloth.setMaxDistances(std::vector<float>(cloth.grid().particles(), kNoMaxDistance));
  cloth.updateWeights();
  forgetLastTick();
  Pose start = pose();
  start.scale = 1;  // the cloth was built at its own size
  cloth.transform(start.frame());
  cloth.moveToTargets();
  Hash hash;  // the rest of its description follows from its options
  hash.add(number);
  hash.add(placement.scale);
  skirt_.saveInitialState(hash.value());
}

void PolarGhost::tune(const GhostOptions& options) {
  skirt_.prepareToCollide((options.selfCollision() ? kMeetsItself : 0) |
                          (options.bodyCollision() ? kMeetsBodies : 0));
  Ghost::tune(options);
  skirt_.setWindScale(options.windScale.value);
  skirt_.filter().layers = options.layers();
  skirt_.filter().meetsBodies = options.bodyCollision();
  applyMaterial();
}

GrabPatch PolarGhost::grabPatch() const {
  return {kGrabPatch.radius * scale().length, kGrabPatch.scale};
}

ClothTick PolarGhost::beginTick(const Environment& /*environment*/) {
  applyMaterial();
  updateMaxDistances();
  const GrabStrength strength{kGrabStrength.frequency / scale().time,
                              kGrabStrength.maxAcceleration};
  return {.input = {.grabStrength = strength, .tick = ticks(), .targetsMove = true},
          .air = {.aero = 1,
                  .pressure = inflation_.pressures(solver().positions(), options().pressure(),
                                                   airspeed())}};
}

void PolarGhost::updateMaxDistances() {
  extraDistance_ = skirt_.grabs().all().empty()
                       ? std::max(0.0F, extraDistance_ - kDistanceShrinkRate * locomotion().step())
                       : kDistanceWhenGrabbed;
  const Grid& grid = solver().grid();
  for (int ring = 0; ring < grid.rows; ++ring) {
    std::ranges::fill(skirt_.solver().editMaxDistances().subspan(ring * grid.slots(), grid.slots()),
                      splat((maxDistanceOf(ring, grid.rows) + extraDistance_) * scale().length));
  }
}

void PolarGhost::beginSubstep(Substep substep) {
  skirt_.solver().setTargets(poseAfter(substep).frame(), bell_);
}

void PolarGhost::pushOut(Substep substep) {
  Spheroid head = poseAfter(substep).head();
  head.isOneSided = extraDistance_ == 0;  // a grab may lay the skirt over the head
  collide(
      skirt_.solver().particles(), head,
      ContactLimits::forStep(solver().stepping().seconds(), kMaxHeadSpeedChange * scale().time));
}

void PolarGhost::visitDriverState(StateArchive& archive) {
  Ghost::visitState(archive);
  archive.state(extraDistance_);
}

}  // namespace cg
