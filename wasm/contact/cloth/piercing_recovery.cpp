#include "contact/cloth/piercing_recovery.h"

#include <algorithm>

#include "geometry/blade.h"

namespace cg {
namespace {

constexpr float kPullSpeed = 2;  // m/s, across the capsule
/// The patch reaches this many of the capsule's radii along the cloth from the hole.
constexpr float kPatchRadii = 2.5F;
/// Cloth is freed this many cells before it meets the capsule, because its edges collide too.
constexpr float kMarginCells = 1.5F;

bool isCapsule(const Shape& shape) {
  const auto [x, y, z] = shape.core;
  return shape.kind == ShapeKind::RoundedBox && x == 0 && y > 0 && z == 0;
}

}  // namespace

Vec3 PiercingRecovery::Capsule::fromCore(Vec3 point) const {
  const Vec3 offset = point - pose.origin;
  return offset - pose.y * std::clamp(dot(offset, pose.y), -halfLength, halfLength);
}

void PiercingRecovery::prepare(const MeshTopology& topology) {
  topology_ = &topology;
  points_.resize(cloth_.grid().particles());
  sides_.resize(points_.size());
  patch_.reserve(points_.size());
}

void PiercingRecovery::beginTick(uint64_t tick, const ColliderSet& colliders,
                                 const Damage& damage) {
  constexpr uint64_t kTicksPerSearch = 4;
  patch_.clear();
  if (pierced_ || tick % kTicksPerSearch == 0) pierced_ = search(colliders, damage);
}

bool PiercingRecovery::search(const ColliderSet& colliders, const Damage& damage) {
  const auto mayPierce = [](const Collider* each) { return isCapsule(each->shape()); };
  if (cloth_.pinCount() == 0 || std::ranges::none_of(colliders, mayPierce)) return false;
  Box box;
  for (int particle = 0; particle < int(points_.size()); ++particle) {
    points_[particle] = cloth_.at(particle);
    box.include(toPoint(points_[particle]));
  }
  const Aabb bounds = Aabb::around(cloth_.origin(), box);
  return std::ranges::any_of(colliders, [&](const Collider* collider) {
    const Shape& shape = collider->shape();
    return mayPierce(collider) && mayEnter(*collider, bounds) &&
           searchCapsule(
               {collider, collider->poseAt(0, cloth_.origin()), shape.core.y, shape.maxRadius()},
               damage);
  });
}

bool PiercingRecovery::searchCapsule(const Capsule& capsule, const Damage& damage) {
  constexpr uint8_t kAllSides = 0b1111;
  const Affine<float>& pose = capsule.pose;
  for (size_t particle = 0; particle < points_.size(); ++particle) {
    const Vec3 offset = points_[particle] - pose.origin;
    sides_[particle] = (dot(offset, pose.x) > 0 ? 1 : 2) | (dot(offset, pose.z) > 0 ? 4 : 8);
  }
  const Vec3d start = toDouble(pose.origin - pose.y * capsule.halfLength);
  const Vec3d end = toDouble(pose.origin + pose.y * capsule.halfLength);
  for (int triangle = 0; triangle < int(topology_->triangles.size()); ++triangle) {
    const auto [a, b, c] = topology_->triangles[triangle];
    if ((sides_[a] | sides_[b] | sides_[c]) != kAllSides || damage.torn(triangle)) continue;
    const Blade corners{toDouble(points_[a]), toDouble(points_[b]), toDouble(points_[c])};
    if (intersectSegment(corners, start, end) && choosePatch(capsule, a)) return true;
  }
  return false;
}

std::optional<int> PiercingRecovery::findNearestPin(int particle) const {
  const std::vector<Vec3>& rest = cloth_.desc().rest;
  std::optional<int> nearest;
  for (int pin = 0; pin < int(rest.size()); ++pin) {
    if (!cloth_.isPinned(pin)) continue;
    if (!nearest || length(rest[pin] - rest[particle]) < length(rest[*nearest] - rest[particle])) {
      nearest = pin;
    }
  }
  return nearest;
}

/// A regression of each point's place on its progress towards the pin in the rest shape.
Vec3 PiercingRecovery::findDirectionTo(int pin, int hole, float reach) const {
  const std::vector<Vec3>& rest = cloth_.desc().rest;
  Vec3 weighted{};
  Vec3 places{};
  float progresses = 0;
  float count = 0;
  for (size_t particle = 0; particle < rest.size(); ++particle) {
    if (length(rest[particle] - rest[hole]) > reach) continue;
    const float progress = dot(rest[particle] - rest[hole], rest[pin] - rest[hole]);
    const Vec3 place = points_[particle] - points_[hole];
    weighted += place * progress;
    places += place;
    progresses += progress;
    ++count;
  }
  return weighted - places * (progresses / count);
}

bool PiercingRecovery::choosePatch(const Capsule& capsule, int hole) {
  const auto& [collider, pose, halfLength, radius] = capsule;
  const std::vector<Vec3>& rest = cloth_.desc().rest;
  const float margin = kMarginCells * cloth_.desc().cellLength;
  const std::optional<int> pin = findNearestPin(hole);
  const float reach = kPatchRadii * radius + margin;
  // Cloth that is pinned inside a pole or a shoulder belongs there.
  if (!pin ||
      (length(capsule.fromCore(points_[*pin])) < radius && length(rest[*pin] - rest[hole]) < reach))
    return false;
  const Vec3 towardsPin = findDirectionTo(*pin, hole, reach);
  direction_ = normalize(towardsPin - pose.y * dot(towardsPin, pose.y));
  const Vec3 onAxis{0, dot(points_[hole] - pose.origin, pose.y), 0};
  const Vec3 move = collider->poseAt(1, cloth_.origin()).apply(onAxis) - pose.apply(onAxis);
  speed_ = kPullSpeed + dot(move, direction_) / kTickSeconds;

  for (int particle = 0; particle < int(rest.size()); ++particle) {
    if (cloth_.isPinned(particle) || length(rest[particle] - rest[hole]) > reach) continue;
    const Vec3 outward = capsule.fromCore(points_[particle]);
    const bool isAcross = dot(outward, direction_) > 0;
    if (length(outward) < (isAcross ? radius : radius + margin)) {
      patch_.push_back({cloth_.grid().cell(particle)});
    }
  }
  return true;
}

void PiercingRecovery::pull() {
  if (!pierced_) return;
  const float seconds = cloth_.stepping().seconds();
  Particles& particles = cloth_.particles();
  for (const Freed& freed : patch_) {
    const Cell cell = freed.cell;
    const float lacking = speed_ - dot(read(particles.velocity, cell), direction_);
    const Vec3 step = direction_ * (std::max(lacking, 0.0F) * seconds);
    setLane(particles.position[cell.block], cell.lane, read(particles.position, cell) + step);
  }
}

void PiercingRecovery::savePatch() {
  if (!pierced_) return;
  const Particles& particles = cloth_.particles();
  for (auto& [cell, position, predicted] : patch_) {
    position = read(particles.position, cell);
    predicted = read(particles.predicted, cell);
  }
}

void PiercingRecovery::restorePatch() {
  if (!pierced_) return;
  Particles& particles = cloth_.particles();
  for (const auto& [cell, position, predicted] : patch_) {
    setLane(particles.position[cell.block], cell.lane, position);
    setLane(particles.predicted[cell.block], cell.lane, predicted);
  }
}

}  // namespace cg
