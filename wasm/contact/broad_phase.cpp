#include "contact/broad_phase.h"

#include <utility>

namespace cg {

bool mayEnter(const Collider& collider, const Aabb& bounds) {
  if (collider.shape().isPlane()) {
    const Vec3d half = (bounds.max - bounds.min) * 0.5;
    const Vec3d normal = toDouble(collider.endRotation().apply({0, 1, 0}));
    const Vec3d slope{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    return dot(normal, collider.goalRelativeTo(bounds.min + half)) + dot(slope, half) >= 0;
  }
  return collider.bounds().overlaps(bounds);
}

void Colliders::reserve(size_t count) {
  tree_.reserve(count);
  boxes_.reserve(count / 2 + 1);
  centres_.reserve(count);
  all_.reserve(count);  // last, because its capacity stands for all four
}

Collider& Colliders::add(Collider collider) {
  if (all_.size() == all_.capacity()) reserve(2 * all_.size() + 1);
  meshes_ += collider.shape().mesh != nullptr ? 1 : 0;
  solids_ += collider.shape().isPlane() ? 0 : 1;
  needsRefit_ = true;
  refitsLeft_ = 0;
  all_.push_back(std::move(collider));
  Collider* added = &all_.back();
  if (all_.size() == 1 || !added[-1].isFloor()) return *added;
  std::swap(added[-1], *added);
  return added[-1];
}

void Colliders::remove(const Collider* removed) {
  meshes_ -= removed->shape().mesh != nullptr ? 1 : 0;
  solids_ -= removed->shape().isPlane() ? 0 : 1;
  needsRefit_ = true;
  refitsLeft_ = 0;
  all_.erase(all_.begin() + (removed - all_.data()));
}

void Colliders::update() {
  // Colliders that began as neighbours drift apart, and their nodes then cover everything.
  constexpr int kRefitsPerBuild = 120;
  for (Collider& each : all_) {
    if (each.rigidBody() == nullptr) continue;
    each.followRigidBody();
    needsRefit_ |= each.moves();
  }
  if (!std::exchange(needsRefit_, false)) return;
  if (refitsLeft_-- == 0) {
    centres_.clear();
    for (const Collider& each : all_) centres_.push_back(toFloat(each.goalRelativeTo({})));
    tree_.build(centres_);
    boxes_.resize(tree_.nodeCount());
    refitsLeft_ = kRefitsPerBuild;
  }
  tree_.refit(boxes_, [&](int leaf) {
    Aabb box;
    for (const int item : tree_.itemsOf(leaf)) box.include(all_[item].bounds());
    return box;
  });
}

void Colliders::find(const Aabb& bounds, const CollisionFilter& filter, ColliderSet& found) const {
  found.clear(all_.data());
  const auto offer = [&](const Collider& each) {
    if (each.bounds().overlaps(bounds) && filter.accepts(each)) found.insert(&each);
  };
  if (needsRefit_) {
    for (const Collider& each : all_) offer(each);
    return;
  }
  tree_.forEachLeaf([&](int node) { return boxes_[node].overlaps(bounds); },
                    [&](int leaf) {
                      for (const int item : tree_.itemsOf(leaf)) offer(all_[item]);
                    });
}

}  // namespace cg
