#include "ghost/ghost.h"

#include <utility>

#include "ghost/rest_shape.h"

namespace cg {
namespace {

// All of these are for a ghost of scale 1.
/// The cloth feels this much of the body's rise and fall. With all of it, the skirt is flung up at
/// take-off and is weightless in flight, and it bunches under the chin.
constexpr float kVerticalInertia = 0.45F;
/// The cloth feels this much of the body's turning. With all of it, a sharp turn wrings the skirt.
constexpr float kAngularInertia = 0.35F;
/// Folds shelter each other, so the cloth meets only this much of the air.
constexpr float kExposure = 0.65F;
/// A ghost that is not solid is passing through what comes within this many metres of its head's
/// centre, and for this many seconds afterwards.
constexpr float kPassingReach = 0.65F;
constexpr float kPassingTime = 2;
/// m from its upright, beyond which nothing is in the way of its body or its head.
constexpr float kObstacleReach = 1.5F;
/// Two ghosts whose heads are this many metres apart begin to push each other. This much nearer,
/// each is pushed at full speed.
constexpr float kNudgeDistance = 1.35F;
constexpr float kNudgeDepth = 0.3F;
/// Of that speed, while either of them wakes. Cloth that lay on a head then slides off it.
constexpr float kWakingNudge = 0.4F;
constexpr float kMinGhostGap = 1.05F;  // m
/// s for which two ghosts whose heads have been in each other let their cloth pass through.
constexpr float kPartingTime = 1;
constexpr float kMinNudgeSpeed = 2;  // m/s, which stands for the full speed of slower ghosts

uint32_t eyeSeed(uint32_t seed) { return scramble(seed, 0); }
uint32_t breezeSeed(uint32_t seed) { return scramble(seed, 1); }

/// The clock of a ghost's bob and sway. A world's first ghost keeps plain time.
double bobTime(double age, uint32_t number, uint32_t seed) {
  if (number == 0) return age;
  return age * mix(0.9F, 1.1F, toUnit(scramble(seed, 3))) +
         mix(0.4F, 2.0F, toUnit(scramble(seed, 4)));
}

[[gnu::cold]] GhostState firstState(const GhostOptions& options, const GhostPlacement& placement,
                                    uint32_t seed) {
  return {options, Locomotion(options, GhostScale::of(placement.scale), placement.yaw),
          Eyes(eyeSeed(seed)), placement.position.y};
}

}  // namespace

[[gnu::cold]] Ghost::Ghost(const GhostOptions& options, const GhostPlacement& placement,
                           uint32_t worldSeed, uint32_t number)
    : number_(number),
      seed_(scramble(worldSeed, number)),
      scale_(GhostScale::of(placement.scale)),
      state_(firstState(options, placement, seed_)) {}

Ghost* Ghost::in(const Body& body) {
  if (body.kind() == BodyKind::Rope) return nullptr;
  return static_cast<Ghost*>(static_cast<const ClothBody&>(body).wearer());
}

void Ghost::wear(ClothBody& body) {
  body.prepareToBeCarried();
  body_ = &body;
}

[[gnu::cold]] void Ghost::restart(const GhostOptions& options, const GhostPlacement& placement) {
  state_ = firstState(options, placement, seed_);
}

void Ghost::forgetLastTick() {
  state_.previousPose = pose();
  state_.previousFace = face();
}

void Ghost::steer(double x, double z) {
  state_.goal = {};
  state_.locomotion.steer(x, z);
}

void Ghost::goTo(HeldPoint goal) {
  if (state_.goal.isSet != 0) steer(0, 0);
  state_.goal = goal;
}

void Ghost::flyTo(HeldPoint goal) {
  goTo(goal);
  if (goal.isSet != 0) state_.locomotion.takeFlight();
}

void Ghost::place(Vec3d position) {
  body_->solver().teleport(position);
  state_.groundHeight = position.y;
  state_.footing = {};
}

[[gnu::cold]] void Ghost::setYaw(float yaw) {
  const Affine<float> turn = state_.locomotion.setYaw(yaw);
  body_->solver().transform(turn);
  body_->solver().forgetLastTick();
  state_.previousPose = pose();
}

void Ghost::move(const Environment& environment) {
  forgetLastTick();
  stride_.from = state_.previousPose;
  ++state_.ticks;
  direct();
  stride_.travel = findTravel(environment);
  stride_.to = pose();
  stride_.to.centre += stride_.travel;
  updateHead();
}

[[gnu::cold]] void Ghost::direct() {
  Locomotion& locomotion = state_.locomotion;
  const auto ownOffset = [&](Vec3d point) { return fromHead(point) * (1 / scale_.length); };
  std::optional<Vec3> interest;
  if (state_.interest.isSet != 0) {
    interest = ownOffset(state_.interest.point);
    locomotion.turnTowards(*interest, Gaze::kReach);
  }
  const bool isGrabbed = !body_->grabs().all().empty();
  if (isGrabbed && !interest) interest = ownOffset(body_->grabs().all().front().to);
  if (locomotion.isFlying()) {
    locomotion.flyTo(toFloat(state_.goal.point - solver().origin()) * (1 / scale_.length),
                     state_.footing.clearance(), options());
  } else if (state_.goal.isSet != 0) {
    locomotion.steerTo(ownOffset(state_.goal.point), options());
  }
  locomotion.tick(options(), bobTime(age(), number_, seed_));
  state_.eyes.tick(options(), locomotion, interest, isGrabbed);
}

[[gnu::cold]] Vec3 Ghost::findTravel(const Environment& environment) {
  const float step = locomotion().step();
  Vec3 travel =
      (locomotion().velocity() + std::exchange(state_.nudge, {}) * (1 / scale_.time)) * step;
  const Obstacles obstacles(environment.colliders, *body_, solver().origin(), scale_.length,
                            kObstacleReach + length(travel));
  const bool isPassing =
      !options().solid() &&
      obstacles.nearest(locomotion().pose().centre, kPassingReach).distance < kPassingReach;
  state_.passingLeft = isPassing ? kPassingTime : std::max(0.0F, state_.passingLeft - step);
  state_.partingLeft = std::max(0.0F, state_.partingLeft - step);
  if (options().solid()) {
    travel = state_.footing.move(travel, obstacles, options().hoverHeight(), state_.locomotion);
  } else {
    const float ground = float(state_.groundHeight - solver().origin().y) / scale_.length;
    travel.y = state_.footing.glideOver(ground, obstacles, state_.locomotion);
  }
  return travel * scale_.length;
}

void Ghost::reactTo(const Body& other) {
  if (const Ghost* ghost = in(other)) return giveWayTo(*ghost);
  if (other.kind() == BodyKind::Cloth) stopUnderPins(static_cast<const ClothBody&>(other).solver());
}

void Ghost::stopUnderPins(const ClothSolver& cloth) {
  const Vec3 rise = stride_.to.centre - stride_.from.centre;
  if (!locomotion().hopState().airborne() || rise.y <= 0) return;
  const Vec3d head = solver().origin() + toDouble(stride_.to.centre + rise);
  const float radius =
      kHeadRadius * scale_.length * stride_.to.height + 2 * solver().material().thickness;
  for (int particle = 0; particle < cloth.grid().particles(); ++particle) {
    if (!cloth.isPinned(particle)) continue;
    const Vec3d offset = cloth.inWorld(particle) - head;
    if (length(offset) < radius && offset.y > radius / 2) return state_.locomotion.stopRising();
  }
}

[[gnu::cold]] void Ghost::giveWayTo(const Ghost& ghost) {
  const Vec3 apart = toFloat(solver().origin() - ghost.solver().origin()) + stride_.to.centre -
                     ghost.stride_.to.centre;
  const float own = scale_.length;
  const float others = ghost.scale_.length;
  const float upper = apart.y > 0 ? own : others;
  if (std::abs(apart.y) > kSkirtDrop * upper + kHeadRadius * (own + others - upper)) return;
  // The small step aside parts two ghosts that are in the very same place.
  const Vec3 across{apart.x + (number_ < ghost.number_ ? -1e-3F : 1e-3F), 0, apart.z};
  const float gap = 2 * length(across) / (own + others);
  // Cloth that is still rising has no skirt for the other's head to be caught in.
  const bool isClear = std::min(risen(), ghost.risen()) < 1 &&
                       length(apart) > kHeadRadius * (stride_.to.scale + ghost.stride_.to.scale);
  if (gap < 2 * kHeadRadius && !isClear) state_.partingLeft = kPartingTime;
  // It stops short of the other, as it does at a wall.
  const float closing = -dot(velocity() - ghost.velocity(), normalize(across)) * 2 / (own + others);
  if (gap - 2 * closing * kTickSeconds < kMinGhostGap)
    state_.locomotion.stopAgainst(normalize(across));
  const float depth = std::clamp((kNudgeDistance - gap) / kNudgeDepth, 0.0F, 1.5F);
  const float speed = std::max({length(locomotion().velocity()) * scale_.time,
                                length(ghost.locomotion().velocity()) * ghost.scale_.time,
                                kMinNudgeSpeed * std::min(scale_.time, ghost.scale_.time)});
  // Each gives way by the other's share of the cloth.
  const float share = 2 * others * others / (own * own + others * others);
  const float urgency = mix(kWakingNudge, 1.0F, std::min(risen(), ghost.risen()));
  state_.nudge += normalize(across) * (depth * speed * share * urgency);
}

[[gnu::cold]] void Ghost::updateHead() {
  const auto rigid = [&](const Pose& pose) {
    const Vec3 up = pose.up();
    const Quat lean = nlerp({}, {up.z, 0, -up.x, up.y}, 0.5F);
    const Quat turn{0, sin(pose.yaw / 2), 0, cos(pose.yaw / 2)};
    return RigidPose{solver().origin() + toDouble(pose.centre), lean * turn};
  };
  const auto stretch = [](const Pose& pose) {
    return Vec3{pose.width(), pose.height, pose.width()};
  };
  const ClothMaterial& cloth = solver().material();
  const ColliderDesc ball{.shape = {.radius = kHeadRadius * stride_.to.scale + cloth.thickness},
                          .friction = cloth.friction,
                          .maxSpeedChange = cloth.maxSpeedChange};
  head_ = Collider::partOfBody(ball, rigid(stride_.from), rigid(stride_.to),
                               {stretch(stride_.from), stretch(stride_.to)}, isPassingThrough(),
                               body_->touches());
}

void Ghost::carry(ClothTick& tick) {
  const Pose& from = stride_.from;
  const Pose& to = stride_.to;
  const Vec3 move = to.centre - from.centre;
  const float rise = move.y + kHeadRadius * scale_.length * (to.height - from.height);
  const RigidMotion shoulders{
      from.centre + move * 0.5F, {0, rise, 0}, {0, wrapAngle(to.yaw - from.yaw), 0}};
  const Carrying carrying{shoulders, mix(1.0F, kVerticalInertia, risen()),
                          mix(1.0F, kAngularInertia, risen())};
  // The cloth's own velocity leaves out what it is carried by, but the air does not go with it.
  const Vec3 carried{0, rise * (1 - carrying.linearInertia) * kTicksPerSecond, 0};

  breeze_ = breezeAt(breezeSeed(seed_), age(), options().windStrength() * risen(),
                     locomotion().flightVelocity(), scale_);
  const Vec3 wind = body_->wind().uniform() + breeze_.draught - carried;
  tick.air.wind = wind;
  tick.air.eddies = breeze_.eddies;
  tick.air.aero *= kExposure * options().aero() / scale_.length;

  // Drag pulls the cloth's velocity towards the wind's, and damping towards the body's, as the air
  // trapped inside does. Together they are one pull, towards a blend of the two.
  const Vec3 bodyVelocity = move * (risen() * kTicksPerSecond) - carried;
  const float pull = options().drag() + options().damping();
  tick.input.forces = {.gravity = {0, -options().gravity(), 0},
                       .damping = pull / scale_.time,
                       .drift = mix(wind + body_->wind().meanOfZones(), bodyVelocity,
                                    pull > 0 ? options().damping() / pull : 0)};
  tick.input.isUnfolding = risen() < 1;
  tick.carrying = carrying;
  tick.targetTravel = std::max(tick.targetTravel, length(move));
}

}  // namespace cg
