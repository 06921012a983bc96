#include "world/islands.h"

#include <algorithm>
#include <numeric>

namespace cg {

void Islands::reserve(size_t bodies) {
  parent_.reserve(bodies);
  order_.reserve(bodies);
  grouped_.reserve(bodies);
  ends_.reserve(bodies);
}

void Islands::build(BodyList bodies) {
  parent_.resize(bodies.size());
  std::iota(parent_.begin(), parent_.end(), 0);
  joinOverlapping(bodies);
  group(bodies);
}

int Islands::rootOf(int body) {
  while (parent_[body] != body) body = parent_[body] = parent_[parent_[body]];
  return body;
}

/// The root of an island is always its first body, so the order of ties in the sort has no effect.
void Islands::joinOverlapping(BodyList bodies) {
  order_.clear();
  for (int body = 0; body < int(bodies.size()); ++body) {
    if (bodies[body]->filter().meetsBodies) order_.push(body);
  }
  const auto startOf = [&](int body) { return bodies[body]->bounds().min.x; };
  std::ranges::make_heap(order_, {}, startOf);  // a heap sort is a fraction of the code of `sort`
  std::ranges::sort_heap(order_, {}, startOf);
  for (auto first = order_.begin(); first != order_.end(); ++first) {
    Body& a = *bodies[*first];
    for (auto next = first + 1; next != order_.end() && startOf(*next) <= a.bounds().max.x;
         ++next) {
      Body& b = *bodies[*next];
      if (!a.filter().accepts(b.filter()) || !a.bounds().overlaps(b.bounds())) continue;
      const int rootA = rootOf(*first);
      const int rootB = rootOf(*next);
      parent_[std::max(rootA, rootB)] = std::min(rootA, rootB);
    }
  }
}

/// A counting sort by island.
void Islands::group(BodyList bodies) {
  Array<int>& islandOf = order_;
  islandOf.resize(bodies.size());
  ends_.clear();
  for (int body = 0; body < int(bodies.size()); ++body) {
    const int root = rootOf(body);
    if (root == body) ends_.push(0);
    islandOf[body] = root == body ? count() - 1 : islandOf[root];
    ++ends_[islandOf[body]];
  }
  std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0);
  grouped_.resize(bodies.size());
  for (size_t body = 0; body < bodies.size(); ++body) {
    grouped_[ends_[islandOf[body]]++] = bodies[body];
  }
}

}  // namespace cg
