#include "geometry/bvh.h"

#include <algorithm>
#include <numeric>

#include "geometry/box.h"
#include "math/heap_sort.h"

namespace cg {

void Bvh::reserve(size_t items) {
  order_.reserve(items);
  nodes_.reserve(items / 2 + 1);
}

void Bvh::build(std::span<const Vec3> centres) {
  reserve(centres.size());
  order_.resize(centres.size());
  std::iota(order_.begin(), order_.end(), 0);
  nodes_.clear();
  if (!order_.empty()) split(centres, 0, int(order_.size()));
}

/// Ties are broken by number and each leaf is put in order, so every library builds the same tree.
[[gnu::cold]] void Bvh::split(std::span<const Vec3> centres, int first, int last) {
  const int node = nodeCount();
  nodes_.push_back({0, first / kLanes});
  const std::span<int> items(order_.data() + first, last - first);
  const int leaves = (int(items.size()) + kLanes - 1) / kLanes;
  if (leaves == 1) {
    heapSort(items);
  } else {
    Box bounds;
    for (const int item : items) bounds.include(toPoint(centres[item]));
    const Vec3 size = fromPoint(bounds.high - bounds.low);
    const auto wider = size.x >= size.z ? &Vec3::x : &Vec3::z;
    const auto axis = size.y > size.*wider ? &Vec3::y : wider;
    const int groups = (leaves + kLanes - 1) / kLanes;
    const int middle = (groups > 1 ? groups / 2 * kLanes : leaves / 2) * kLanes;
    std::ranges::nth_element(items, items.begin() + middle, [&](int a, int b) {
      const float gap = centres[b].*axis - centres[a].*axis;
      return gap > 0 || (gap == 0 && a < b);
    });
    split(centres, first, first + middle);
    split(centres, first + middle, last);
  }
  nodes_[node].end = nodeCount();
}

}  // namespace cg
