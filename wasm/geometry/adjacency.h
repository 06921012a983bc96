// A list of numbers for each key, in compressed sparse rows.
#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace cg {

class Adjacency {
 public:
  Adjacency() = default;

  /// `list(add)` must call `add(key, item)` for every pair, the same way both times that it is run.
  template <class List>
  Adjacency(int keys, List list) : start_(keys + 2) {
    list([&](int key, int /*item*/) { ++start_[key + 2]; });
    std::partial_sum(start_.begin(), start_.end(), start_.begin());
    items_.resize(start_.back());
    list([&](int key, int item) { items_[start_[key + 1]++] = item; });
  }

  std::span<const int> operator[](int key) const {
    return {items_.data() + start_[key], items_.data() + start_[key + 1]};
  }
  /// All the lists, end to end.
  [[nodiscard]] std::span<const int> items() const { return items_; }
  /// Where a key's list starts among those. The key may be one past the last.
  [[nodiscard]] int startOf(int key) const { return start_[key]; }

 private:
  std::vector<int> start_;
  std::vector<int> items_;
};

}  // namespace cg
