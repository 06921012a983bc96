#include "ghost/locomotion.h"

#include <cmath>

namespace cg {
namespace {

/// A critically damped spring covers 90% of a step in this many of its time constants.
constexpr float kTimeConstantsTo90 = 3.89F;

constexpr float kMinSteering = 0.02F;  // below it the body keeps its heading
constexpr float kTurnGain = 11;        // rad/s of turning per radian left to turn
constexpr float kTurnResponse = 32;    // 1/s

constexpr float kApproachRate = 8;  // m/s for each metre left to a goal
/// Of its full speed. In a faster dive the skirt would blow up over the head.
constexpr float kMaxDive = 0.55F;

constexpr SpringParams kHoverChange{.frequency = 4, .damping = 1};
constexpr float kBobPeriod = 2.4F;  // s
constexpr float kSwayLean = 0.02F;
constexpr float kSwayPeriod = 3.9F;  // s

constexpr float kLeanPerSpeed = 0.05F;          // s/m
constexpr float kLeanPerAcceleration = 0.016F;  // s²/m
constexpr float kMaxLean = 0.35F;
constexpr float kTrailPerSpeed = 0.11F;  // s
constexpr float kMaxTrail = 0.38F;       // m
constexpr SpringParams kLean{.frequency = 13, .damping = 0.55F};

constexpr float kCrouchSquash = 0.22F;
constexpr float kPushStretch = 0.12F;
constexpr float kStretchPerClimbRate = 0.04F;  // s/m
constexpr float kLandingSquashRate = 1.6F;     // 1/s for each m/s of fall
constexpr float kMaxSquashRate = 5;            // 1/s
constexpr float kSquashPerBraking = 0.015F;    // s²/m
constexpr float kMaxSquash = 0.22F;
constexpr SpringParams kSquash{.frequency = 17, .damping = 0.45F};

}  // namespace

void Locomotion::steer(double x, double z) {
  // Dividing by the larger part first keeps the squares of any finite input finite.
  const double larger = std::max({1.0, std::abs(x), std::abs(z)});
  const Vec3 wanted{float(x / larger), 0, float(z / larger)};
  steering_ = wanted * (1 / std::max(1.0F, length(wanted))) + Vec3{};  // the sum turns -0 into 0
  isFlying_ = 0;
  climbSteering_ = descent_ = 0;
}

/// With no steering, the spring would bring the body to rest at a point that its speed and its
/// acceleration give. That point moves at just the steered speed, so it can be led to the goal.
Vec3 Locomotion::approach(Vec3 offset, const GhostOptions& options) const {
  const float lag = options.accelTime() / kTimeConstantsTo90;
  const Vec3 acceleration = velocity_.rate + Vec3{0, climb_.rate, 0};
  const Vec3 coasting = (flightVelocity() * 2.0F + acceleration * lag) * lag;
  return (offset - coasting) * (kApproachRate / std::max(options.maxSpeed(), 0.01F));
}

void Locomotion::steerTo(Vec3 offset, const GhostOptions& options) {
  const Vec3 wanted = approach(offset, options);
  steer(wanted.x, wanted.z);
}

void Locomotion::flyTo(Vec3 point, float clearance, const GhostOptions& options) {
  const float headHeight = options.hoverHeight() + kSkirtDrop;
  const float rise = std::max(point.y - headHeight, -clearance);
  descent_ = std::clamp(rise + headHeight - point.y, 0.0F, std::max(0.0F, headHeight - kChinDepth));
  Vec3 wanted = approach({point.x, rise, point.z}, options);
  wanted = wanted * (1 / std::max({1.0F, length(wanted), -wanted.y / kMaxDive}));
  steering_ = {wanted.x, 0, wanted.z};
  climbSteering_ = wanted.y;
}

void Locomotion::stopRising() {
  hop_.stopRising();
  if (climb_.value > 0) climb_ = {};
}

void Locomotion::turnTowards(Vec3 offset, float reach) {
  constexpr float kOverhead = 0.1F;  // m; a point this near to the head's axis has no bearing
  if (length(Vec3{offset.x, 0, offset.z}) < kOverhead) return;
  const float bearing = atan2(offset.x, offset.z);
  if (std::abs(wrapAngle(bearing - heading_)) > reach) heading_ = bearing;
}

Affine<float> Locomotion::setYaw(float yaw) {
  const float angle = yaw - yaw_;
  const Affine<float> turn{
      {cos(angle), 0, -sin(angle)}, {0, 1, 0}, {sin(angle), 0, cos(angle)}, {}};
  for (Vec3* vector : {&velocity_.value, &velocity_.rate, &lean_.value, &lean_.rate}) {
    *vector = turn.rotate(*vector);
  }
  heading_ = yaw_ = yaw;
  return turn;
}

void Locomotion::tick(const GhostOptions& options, double seconds) {
  const SpringParams response{.frequency = kTimeConstantsTo90 / options.accelTime(), .damping = 1};
  velocity_.step(steering_ * options.maxSpeed(), response, step_);
  climb_.step(climbSteering_ * options.maxSpeed(), response, step_);
  turn(options);
  lean(options, seconds);
  hover_.step(options.hoverHeight() - descent_, kHoverChange, step_);
  hop_.tick(options, options.bobHeight() * sin(seconds * kTau / kBobPeriod), step_);
  squash(options);
}

void Locomotion::stopAgainst(Vec3 normal, float fraction) {
  const float speed = dot(velocity_.value, normal);
  if (speed >= 0) return;
  velocity_.value -= normal * (speed * fraction);
  velocity_.rate -= normal * (std::min(0.0F, dot(velocity_.rate, normal)) * fraction);
}

void Locomotion::turn(const GhostOptions& options) {
  if (length(steering_) > kMinSteering) heading_ = atan2(steering_.x, steering_.z);
  const float wanted = std::clamp(turnLeft() * kTurnGain, -options.turnRate(), options.turnRate());
  yawRate_ = mix(yawRate_, wanted, decayFraction(kTurnResponse, step_));
  yaw_ = wrapAngle(yaw_ + yawRate_ * step_);
}

void Locomotion::lean(const GhostOptions& options, double seconds) {
  const Vec3 sideways{cos(yaw_), 0, -sin(yaw_)};
  const Vec3 wanted = velocity_.value * kLeanPerSpeed + velocity_.rate * kLeanPerAcceleration +
                      sideways * (kSwayLean * sin(seconds * kTau / kSwayPeriod));
  const float scale =
      options.lean() * kMaxLean / std::max(kMaxLean, options.lean() * length(wanted));
  lean_.step(wanted * scale, kLean, step_);
}

void Locomotion::squash(const GhostOptions& options) {
  float wanted = 0;
  switch (hop_.phase()) {
    case Hop::Phase::Hovering:
      wanted = kSquashPerBraking * std::min(0.0F, dot(velocity_.rate, normalize(velocity_.value))) +
               kStretchPerClimbRate * std::max(0.0F, climb_.value);
      break;
    case Hop::Phase::Crouching:
      wanted = -kCrouchSquash;
      break;
    case Hop::Phase::Pushing:
      wanted = kPushStretch;
      break;
    case Hop::Phase::Flying:
      wanted = kStretchPerClimbRate * std::abs(hop_.climbRate());
      break;
  }
  if (hop_.justLanded())
    stretch_.rate =
        options.squash() * std::max(kLandingSquashRate * hop_.climbRate(), -kMaxSquashRate);
  stretch_.step(options.squash() * std::clamp(wanted, -kMaxSquash, kMaxSquash), kSquash, step_);
}

Pose Locomotion::pose() const {
  const Vec3 trail = velocity_.value * -kTrailPerSpeed;
  return {.centre = {0, hover_.value + kSkirtDrop + hop_.rise() - stoop_, 0},
          .lean = lean_.value,
          .yaw = yaw_,
          .height = 1 + stretch_.value,
          .trail = trail * (kMaxTrail / std::max(kMaxTrail, length(trail)))};
}

}  // namespace cg
