#include "world/islands.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "math/heap_sort.h"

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
      const int rootA = rootOf(*first);
      const int rootB = rootOf(*next);
      if (rootA == rootB || !a.meets(b) || !a.mayTouch(b)) continue;
      parent_[std::max(rootA, rootB)] = std::min(rootA, rootB);
    }
  }
}

void Islands::group(BodyList bodies) {
  order_.resize(bodies.size());
  std::iota(order_.begin(), order_.end(), 0);
  for (const int body : order_) parent_[body] = rootOf(body);
  heapSort(order_, [&](int body) { return std::pair(parent_[body], body); });
  grouped_.clear();
  ends_.clear();
  int island = -1;
  for (const int body : order_) {
    if (std::exchange(island, parent_[body]) != parent_[body]) ends_.emplace_back();
    grouped_.push_back(bodies[body]);
    ends_.back() = int(grouped_.size());
  }
}

}  // namespace cg
