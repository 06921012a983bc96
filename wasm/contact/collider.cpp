#include "contact/collider.h"

namespace cg {

Collider Collider::partOfBody(ColliderDesc desc, RigidPose from, RigidPose to, Stretch stretch,
                              bool isInSolids, Touches& owner) {
  desc.position = from.position;
  desc.rotation = from.rotation;
  const float radius = desc.shape.radius;
  Collider ball(kPartOfBody, desc);
  ball.moveTo(to.position, to.rotation);
  ball.stretch_ = stretch;
  ball.isInSolids_ = isInSolids;
  ball.owner_ = &owner;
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

void Collider::setScale(float scale) {
  state_.scale = scale;
  desc_.shape.core = unscaled_.core * scale;
  desc_.shape.radius = unscaled_.radius * scale;
  desc_.shape.taper = unscaled_.taper * scale;
  updateMotion();
}

void Collider::followRigidBody() {
  // Pushes may double its path, and add this many metres.
  constexpr double kPushAllowance = 0.05;
  const RigidPose from = rigidPoseAt(0);
  const RigidPose to = rigidPoseAt(1);
  state_ = {from.position, to.position, from.rotation, to.rotation, false, state_.earlier};
  updateMotion();
  motion_.moves = !rigid_->isStill();
  if (isMovable()) motion_.bounds = bounds().expanded(length(sweep()) + kPushAllowance);
}

RigidPose Collider::rigidPoseAt(float time) const {
  const RigidPose pose = rigid_->poseAt(time);
  return {pose.apply(desc_.position), pose.rotation * desc_.rotation};
}

float Collider::rigidTravel() const {
  const double reach = length(desc_.position) + shape().boundingRadius();
  const Vec3d velocity = rigid_->velocityAt(rigid_->state().pose.position);
  return float(length(velocity) + length(rigid_->spin()) * reach) * kTickSeconds;
}

Quat Collider::rotationAt(float time) const {
  return turns() ? nlerp(startRotation(), endRotation(), time) : endRotation();
}

Affine<float> Collider::poseAt(float time, Vec3d origin) const {
  const RigidPose rigid = isMovable() ? rigidPoseAt(time) : RigidPose{{}, rotationAt(time)};
  const Affine<float> axes = rigid.rotation.axes();
  const Vec3 scale = mix(stretch_.from, stretch_.to, time);
  return {axes.x * scale.x, axes.y * scale.y, axes.z * scale.z,
          isMovable() ? toFloat(rigid.position - origin)
                      : toFloat(goalRelativeTo(origin)) - sweep() * (1 - time)};
}

/// A body's first point stands for its solid part.
void Collider::noteTouch(Touches& touches, int point) const {
  touches.note(point, owner_ != nullptr ? owner_->bodyId : id_);
  if (owner_ != nullptr) owner_->note(0, touches.bodyId);
}

void Collider::endTick() {
  shown_.reset();
  if (rigid_ != nullptr) {
    const auto [position, rotation] = rigidPoseAt(1);
    state_.goal = position;
    state_.goalRotation = rotation;
  }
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
  if (rigid_ != nullptr) return followRigidBody();
  setScale(1);
}

void Collider::setState(const ColliderState& state) {
  state_ = state;
  setScale(state.scale);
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
