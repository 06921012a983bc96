#include "contact/rigid_body.h"

#include <algorithm>
#include <utility>

namespace cg {
namespace {

/// The fraction of the way to its own engine's place that a movable body makes up in a tick. What
/// holds it pulls against that too, and all at once would double the blow of anything that hit it.
constexpr double kCatchUp = 0.4;

bool isZero(Vec3d vector) { return dot(vector, vector) == 0; }

double largestPart(Vec3d vector) { return std::max({vector.x, vector.y, vector.z}); }

}  // namespace

void RigidBody::setState(const RigidState& state, bool jumps) {
  const auto& [position, rotation] = state.pose;
  isStill_ = !jumps && isZero(state.velocity) && isZero(state.spin) &&
             isZero(position - given_.position) && rotation == given_.rotation;
  given_ = state.pose;
  const double inverseMass = largestPart(state.inverseMass);
  mass_ = inverseMass > 0 ? 1 / inverseMass : 0;
  turns_ = !isZero(state.inverseInertia.diagonal);

  const RigidPose own = std::exchange(now_, state).pose;
  drift_ = driftSpin_ = {};
  if (jumps || length(position - own.position) > kTeleportDistance) return;
  if (isStill_ && !isMovable()) return;
  now_.pose = own;
  const double rate = kTicksPerSecond * (isMovable() ? kCatchUp : 1);
  drift_ = (position - own.position) * rate;
  driftSpin_ = toDouble(turnFrom(own.rotation, rotation)) * rate;
}

void RigidBody::beginTick() {
  lastImpulse_ = std::exchange(impulse_, {});
  lead_ = {};
  ties = 0;
  firstBody = -1;
}

void RigidBody::sleepTick() {
  impulse_ = lastImpulse_;
  time_ = 1;
}

void RigidBody::beginSubstep(Substep substep) {
  isYielding_ = true;
  const Vec3d gained = now_.acceleration * (double(kTickSeconds) / substep.count);
  now_.velocity += gained;
  lead_.linear += gained * (mass_ * (0.5 - time_));
}

void RigidBody::endSubstep(Substep substep) {
  now_.pose = poseAt(substep.end());
  time_ = substep.end();
  isYielding_ = false;
}

void RigidBody::endTick() {
  now_.pose = poseAt(1);
  time_ = 0;
  drift_ = driftSpin_ = {};
}

RigidPose RigidBody::poseAt(float time) const {
  if (time == time_) return now_.pose;
  const double seconds = (time - time_) * kTickSeconds;
  return {
      now_.pose.position + (now_.velocity + drift_) * seconds,
      isZero(spin()) ? now_.pose.rotation : turned(now_.pose.rotation, toFloat(spin() * seconds))};
}

void RigidBody::push(Vec3d place, Vec3d impulse) { push({impulse, cross(armTo(place), impulse)}); }

void RigidBody::push(const Impulse& impulse) {
  const Impulse gained = responseTo(impulse);
  now_.velocity += gained.linear;
  now_.spin += gained.angular;
  impulse_.add(impulse);
  lead_.add(impulse, 0.5 - time_);
}

void RigidBody::stopAt(Vec3d place, Vec3d axis) {
  const Vec3d arm = armTo(place);
  const double speed = dot(now_.velocity + cross(now_.spin, arm), axis);
  const double inverseMass = inverseMassAt(place, axis);
  if (speed * dot(arm, axis) <= 0 || inverseMass == 0) return;
  const Vec3d impulse = axis * (-speed / inverseMass);
  const Impulse gained = responseTo({impulse, cross(arm, impulse)});
  now_.velocity += gained.linear;
  now_.spin += gained.angular;
}

Impulse RigidBody::responseTo(const Impulse& impulse) const {
  return {Symmetric{now_.inverseMass, {}}.times(impulse.linear),
          now_.inverseInertia.times(impulse.angular)};
}

double RigidBody::inverseMassAt(Vec3d place, Vec3d direction) const {
  const Vec3d moment = cross(armTo(place), direction);
  const Impulse gained = responseTo({direction, moment});
  return dot(gained.linear, direction) + dot(gained.angular, moment);
}

/// What turning adds is at most its sum over three axes.
double RigidBody::maxInverseMassAt(Vec3d place) const {
  const Vec3d arm = armTo(place);
  const auto [x, y, z] = now_.inverseInertia.diagonal;
  return largestPart(now_.inverseMass) + dot(arm, arm) * (x + y + z) -
         dot(arm, now_.inverseInertia.times(arm));
}

}  // namespace cg
