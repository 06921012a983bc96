#include "ghost/ghost.h"

#include <array>

#include "ghost/breeze.h"
#include "ghost/rest_shape.h"

namespace cg {
namespace {

constexpr float kFloorFriction = 0.35F;
/// The share of the body's upward acceleration that the cloth is given outright. With none, the
/// skirt is flung up at take-off and is weightless in flight, and it bunches under the chin.
constexpr float kLiftShare = 0.55F;

uint32_t eyeSeed(uint32_t seed) { return scramble(seed, 0); }
uint32_t breezeSeed(uint32_t seed) { return scramble(seed, 1); }

}  // namespace

Ghost::Ghost(const GhostOptions& options, uint32_t seed, double floorHeight)
    : firstOptions_(options),
      options_(options),
      seed_(seed),
      floorHeight_(floorHeight),
      motion_(options),
      eyes_(eyeSeed(seed)),
      cloth_(cutGhost(options.rings(), options.segments()), options.stepping()),
      restShape_(cloth_.targets().begin(), cloth_.targets().end()),
      inflation_(cloth_.grid(), restShape_),
      surface_(cloth_.grid(), ghostV(options.rings()), mesh_),
      crown_(cloth_.grid(), surface_, mesh_),
      hem_(cloth_.grid(), mesh_) {
  mesh_.trim();
  reset();
}

void Ghost::reset() {
  ticks_ = 0;
  tune(firstOptions_);
  motion_ = Motion(options_);
  eyes_ = Eyes(eyeSeed(seed_));
  faceBefore_ = eyes_.face(options_, pose());
  setTargets(pose());
  cloth_.restart({0, floorHeight_, 0});
}

void Ghost::tune(const GhostOptions& options) {
  options_ = options;
  cloth_.setMemoryStrength(options.shapeMemory());
}

void Ghost::teleport(double x, double z) {
  const Vec3d destination{x, floorHeight_, z};
  mesh_.origin += destination - cloth_.origin();
  cloth_.teleport(destination);
}

void Ghost::tick(const Environment& environment) {
  const Pose from = pose();
  faceBefore_ = eyes_.face(options_, from);
  const float climbRateBefore = motion_.shoulderClimbRate();
  ++ticks_;
  motion_.tick(options_, age());
  eyes_.tick(options_, motion_);

  const Vec3 travel = motion_.velocity() * kTickSeconds;
  Pose to = pose();
  to.centre += travel;
  moveCloth(environment, from, to, (motion_.shoulderClimbRate() - climbRateBefore) / kTickSeconds);
  cloth_.recentre(travel);
}

void Ghost::moveCloth(const Environment& environment, const Pose& from, const Pose& to,
                      float lift) {
  const Breeze breeze =
      breezeAt(breezeSeed(seed_), age(), options_.windStrength(), length(motion_.velocity()));
  const Vec3 wind = environment.wind + breeze.draught;
  cloth_.beginTick({.wind = wind,
                    .eddies = breeze.eddies,
                    .aero = options_.aero(),
                    .pressure = inflation_.pressures(cloth_.positions(), options_.pressure(),
                                                     motion_.hopState().climbRate())});

  // Drag pulls the cloth's velocity towards the wind's, and damping towards the body's, as the air
  // trapped inside does. Together they are one pull, towards a blend of the two.
  const Vec3 bodyVelocity = (to.centre - from.centre) * float(kTicksPerSecond);
  const float pull = options_.drag() + options_.damping();
  const UniformForces forces{
      .gravity = {0, kLiftShare * lift - options_.gravity(), 0},
      .damping = pull,
      .drift = mix(wind, bodyVelocity, pull > 0 ? options_.damping() / pull : 0)};
  const auto floor = cloth_.floorUnder(environment, kHemRadius, kFloorFriction);
  const int substeps = cloth_.stepping().substeps;
  for (int substep = 1; substep <= substeps; ++substep) {
    const Pose pose = between(from, to, float(substep) / float(substeps));
    setTargets(pose);
    cloth_.substep(forces, std::array{pose.head()}, floor);
  }
}

void Ghost::setTargets(const Pose& pose) {
  const Affine<Float4> frame = splat(pose.frame());
  const Vec3x4* rest = restShape_.data();
  for (Vec3x4& target : cloth_.targets()) target = frame.apply(*rest++);
}

void Ghost::present(float blend) {
  surface_.write(cloth_, blend, mesh_);
  crown_.write(surface_, mesh_);
  hem_.write(surface_, mesh_);
  face_ = between(eyes_.face(options_, pose()), faceBefore_, 1 - blend);
}

void Ghost::addTo(Hash& hash) const {
  for (const Tunable& option : asTable(options_)) {
    if (option.kind != Tunable::Kind::Count) hash.add(option.value);
  }
  hash.add(ticks_);
  hash.add(motion_);
  hash.add(eyes_);
  cloth_.addTo(hash);
}

}  // namespace cg
