#include "world/islands.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "math/heap_sort.h"

namespace cg {

[[gnu::cold]] void Islands::reserve(size_t count) {
  for (std::vector<int>* list : {&parent_, &order_, &islandOf_}) list->reserve(count);
  bodies_.reserve(count);
  stitches_.reserve(count);
  rigidBodies_.reserve(count);
  islands_.reserve(count);
}

std::span<Island> Islands::build(BodyList bodies, Joins joins) {
  parent_.resize(bodies.size());
  for (int body = 0; body < int(bodies.size()); ++body) parent_[body] = bodies[body]->index = body;
  for (const auto& stitch : joins.stitches) {
    if (stitch->wholeCount() > 0) join(stitch->body(0).index, stitch->body(1).index);
  }
  for (const Body* body : joins.rigidBodies.empty() ? BodyList() : bodies) joinByRigidBodies(*body);
  joinOverlapping(bodies);
  group(bodies, joins);
  return islands_;
}

void Islands::findCoupled() {
  for (const Body* body : rigidBodies_.empty() ? BodyList() : bodies_) {
    Island& own = islands_[islandOf_[body->index]];
    for (const Collider* collider : body->colliders()) {
      const RigidBody* rigid = collider->rigidBody();
      if (rigid == nullptr || rigid->firstBody < 0) continue;
      Island& other = islands_[islandOf_[rigid->firstBody]];
      if (&other != &own && !own.isAsleep && !other.isAsleep)
        own.isCoupled = other.isCoupled = true;
    }
  }
}

void Islands::join(int a, int b) {
  a = rootOf(a);
  b = rootOf(b);
  parent_[std::max(a, b)] = std::min(a, b);
}

void Islands::joinByRigidBodies(const Body& body) {
  constexpr double kReach = 0.15;  // m that a body may go to meet one, beyond that one's own bounds
  const auto share = [&](RigidBody& rigid) {
    if (rigid.firstBody < 0) rigid.firstBody = body.index;
    join(rigid.firstBody, body.index);
  };
  for (RigidBody* rigid : body.tiedBodies()) share(*rigid);
  std::optional<Aabb> bounds;
  for (const Collider* collider : body.colliders()) {
    if (!collider->isMovable()) continue;
    if (!bounds) bounds = body.particleBounds().expanded(kReach);
    if (collider->bounds().overlaps(*bounds)) share(*collider->rigidBody());
  }
}

int Islands::rootOf(int body) {
  while (parent_[body] != body) body = parent_[body] = parent_[parent_[body]];
  return body;
}

void Islands::joinOverlapping(BodyList bodies) {
  order_.clear();
  for (int body = 0; body < int(bodies.size()); ++body) {
    if (bodies[body]->filter().meetsBodies) order_.push_back(body);
  }
  const auto startOf = [&](int body) { return bodies[body]->bounds().min.x; };
  heapSort(order_, [&](int body) { return std::pair(startOf(body), body); });
  for (auto first = order_.begin(); first != order_.end(); ++first) {
    Body& a = *bodies[*first];
    for (auto next = first + 1; next != order_.end() && startOf(*next) <= a.bounds().max.x;
         ++next) {
      Body& b = *bodies[*next];
      if (!a.filter().accepts(b.filter()) || !a.bounds().overlaps(b.bounds())) continue;
      a.reactTo(b);
      b.reactTo(a);
      if (rootOf(*first) != rootOf(*next) && a.meets(b) && a.mayTouch(b)) join(*first, *next);
    }
  }
}

template <class Item, class Items, class BodyOf>
[[gnu::cold]] void Islands::distribute(const Items& items, std::vector<Item*>& list,
                                       std::span<Item* const> Island::*part, BodyOf bodyOf) {
  order_.assign(islands_.size(), 0);
  for (const auto& item : items) {
    if (bodyOf(*item) >= 0) ++order_[islandOf_[bodyOf(*item)]];
  }
  list.resize(items.size());
  int start = 0;
  for (size_t island = 0; island < islands_.size(); ++island) {
    const int count = std::exchange(order_[island], start);
    islands_[island].*part = std::span(list).subspan(start, count);
    start += count;
  }
  for (const auto& item : items) {
    if (bodyOf(*item) >= 0) list[order_[islandOf_[bodyOf(*item)]]++] = std::to_address(item);
  }
}

void Islands::group(BodyList bodies, Joins joins) {
  islandOf_.resize(bodies.size());
  int count = 0;
  for (int body = 0; body < int(bodies.size()); ++body)
    islandOf_[body] = rootOf(body) == body ? count++ : islandOf_[rootOf(body)];
  islands_.assign(count, {});
  distribute(bodies, bodies_, &Island::bodies, [](const Body& body) { return body.index; });
  distribute(joins.stitches, stitches_, &Island::stitches, [](const Stitch& stitch) {
    return stitch.wholeCount() > 0 ? stitch.body(0).index : -1;
  });
  distribute(joins.rigidBodies, rigidBodies_, &Island::rigidBodies,
             [](const RigidBody& rigid) { return rigid.firstBody; });
}

}  // namespace cg
