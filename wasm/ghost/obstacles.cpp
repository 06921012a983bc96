#include "ghost/obstacles.h"

#include <algorithm>

namespace cg {

Obstacles::Obstacles(const Colliders& all, Body& ghost, Vec3d origin, float scale, float reach)
    : touches_(ghost.touches()), origin_(origin), scale_(scale) {
  const Vec3d half{reach * scale, Aabb::kFar, reach * scale};
  all.find({origin - half, origin + half}, ghost.filter(), colliders_);
}

float Obstacles::maxTravel() const {
  float travel = 0;
  for (const Collider* each : colliders_) travel = std::max(travel, each->maxTravel());
  return travel / scale_;
}

std::array<Obstacle, 2> Obstacles::findOn(const Collider& collider, Vec3 point, float reach,
                                          float time) const {
  const Shape& shape = collider.shape();
  const Affine<float> pose = collider.poseAt(time, origin_);
  const Vec3 local = pose.rotateBack(point * scale_ - pose.origin);
  SurfacePoint first;
  SurfacePoint second;
  if (shape.isPlane() || length(local) <= shape.boundingRadius() + reach * scale_) {
    first = nearestOn(shape, local);
    int tests = 0;
    if (shape.mesh != nullptr)
      second = shape.mesh->secondNearest(local, first, reach * scale_, tests);
  }
  return {{{pose.rotate(first.normal), first.distance / scale_, &collider},
           {pose.rotate(second.normal), second.distance / scale_, &collider}}};
}

Obstacle Obstacles::nearest(Vec3 point, float reach) const {
  Obstacle found{.distance = reach};
  forEachNear(point, reach, 1, [&](const Obstacle& near) {
    if (near.distance < found.distance && !isLoose(*near.collider)) found = near;
  });
  return found;
}

std::optional<float> Obstacles::heightOverFloor() const {
  for (const Collider* each : colliders_) {
    if (each->isFloor()) return float(-each->goalRelativeTo(origin_).y) / scale_;
  }
  return std::nullopt;
}

double Obstacles::ghostMass() const {
  constexpr double kMass = 6;  // kg, at scale 1
  return kMass * scale_ * scale_ * scale_;
}

bool Obstacles::isLoose(const Collider& collider) const {
  constexpr float kMaxRadius = 0.5F;  // m
  if (!collider.isMovable()) return false;
  const double mass = collider.rigidBody()->mass();
  return mass > 0 && mass < ghostMass() && collider.shape().boundingRadius() < kMaxRadius * scale_;
}

[[gnu::cold]] Vec3 Obstacles::moveOf(const Collider& collider, Vec3 point) const {
  if (!collider.moves() || collider.shape().isPlane()) return {};
  const Affine<float> from = collider.poseAt(0, origin_);
  const Vec3 local = from.rotateBack(point * scale_ - from.origin);
  return (collider.poseAt(1, origin_).apply(local) - from.apply(local)) * (1 / scale_);
}

/// The two meet as masses do. A solid is never sent off much faster than the ghost goes, or one
/// that is caught against a wall would be pushed ever harder.
[[gnu::cold]] float Obstacles::push(const Collider& collider, Vec3 point, Vec3 direction,
                                    float depth, float time, float pace) const {
  constexpr double kMaxLead = 1.2;
  collider.noteTouch(touches_, 0);
  if (!collider.isMovable()) return 0;
  RigidBody& rigid = *collider.rigidBody();
  const Vec3d place = origin_ + toDouble(point * scale_);
  const Vec3d along = toDouble(direction);
  const double inverseMass = rigid.inverseMassAt(place, along);
  if (inverseMass == 0) return 0;
  const double clearing = depth * scale_ / (time * kTickSeconds);  // m/s
  const RigidState& state = rigid.state();
  const double own = dot(state.velocity + cross(state.spin, rigid.armTo(place)), along);
  const double gained = std::min(clearing * inverseMass / (inverseMass + 1 / ghostMass()),
                                 std::max(0.0, kMaxLead * pace * scale_ * kTicksPerSecond - own));
  rigid.push(place, along * (gained / inverseMass));
  return float(gained / clearing);
}

}  // namespace cg
