#include "contact/collider.h"

namespace cg {

Collider Collider::partOfBody(ColliderDesc desc, RigidPose from, RigidPose to, Stretch stretch,
                              bool isInSolids) {
  desc.position = from.position;
  desc.rotation = from.rotation;
  const float radius = desc.shape.radius;
  Collider ball(kPartOfBody, desc);
  ball.moveTo(to.position, to.rotation);
  ball.stretch_ = stretch;
  ball.isInSolids_ = isInSolids;
  const float most = maxLane(max(toPoint(stretch.from), toPoint(stretch.to)));
  ball.motion_.bounds = ball.bounds().expanded(radius * std::max(0.0F, most - 1));
  ball.motion_.maxTravel += radius * length(stretch.to - stretch.from);
  return ball;
}

void Collider::moveTo(Vec3d goal, Quat rotation) {
  state_.goal = goal;
  state_.goalRotation = rotation;
  updateMotion();
}

void Collider::teleport() {
  state_.teleporting = true;
  updateMotion();
}

void Collider::endTick() {
  shown_.reset();
  if (isSettled_) return;
  const bool moved = moves();
  state_.earlier = {motion_.jumps ? state_.goal : state_.position, startRotation()};
  state_.position = state_.goal;
  state_.rotation = state_.goalRotation;
  state_.teleporting = false;
  updateMotion();
  isSettled_ = !moved;
}

void Collider::reset() {
  const Vec3d position = desc_.position;
  const Quat rotation = desc_.rotation;
  state_ = {position, position, rotation, rotation, false, {position, rotation}};
  shown_.reset();
  updateMotion();
}

void Collider::setState(const ColliderState& state) {
  state_ = state;
  updateMotion();
}

Aabb Collider::boundsAt(Vec3d position, Quat rotation) const {
  Vec3 half = shape().core;
  if (shape().mesh != nullptr) {
    const Box& box = shape().mesh->bounds();
    position += toDouble(rotation.apply(box.centre()));
    half = fromPoint((box.high - box.low) * 0.5F);
  }
  const Affine<float> axes = rotation.axes();
  const Vec3d reach =
      toDouble(fromPoint(abs(toPoint(axes.x)) * half.x + abs(toPoint(axes.y)) * half.y +
                         abs(toPoint(axes.z)) * half.z + shape().maxRadius()));
  return {position - reach, position + reach};
}

void Collider::updateMotion() {
  const Vec3d move = state_.goal - state_.position;
  const bool jumps = state_.teleporting || length(move) > kTeleportDistance;
  isSettled_ = false;
  motion_.jumps = jumps;
  motion_.moves = dot(move, move) > 0 || state_.rotation != state_.goalRotation;
  motion_.sweep = jumps ? Vec3{} : toFloat(move);
  motion_.startRotation = jumps ? endRotation() : state_.rotation;
  motion_.turns = startRotation() != endRotation();
  motion_.maxTravel = 0;
  motion_.bounds =
      shape().isPlane() ? Aabb{{}, {}}.expanded(Aabb::kFar) : boundsAt(state_.goal, endRotation());
  if (jumps || !moves()) return;

  const Quat turn = endRotation() * startRotation().inverse();
  const float radius = shape().boundingRadius();
  motion_.maxTravel = length(sweep()) + 2 * length(Vec3{turn.x, turn.y, turn.z}) * radius;
  motion_.bounds.include(boundsAt(state_.position, startRotation()));
  // A part that turns leaves the straight line between its two places by less than this.
  motion_.bounds = motion_.bounds.expanded(radius * std::max(0.0F, 1 - turn.w * turn.w));
}

}  // namespace cg
