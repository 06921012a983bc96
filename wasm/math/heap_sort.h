// The one sort. Each use of `std::sort` would add about 4 kB to the module, and none is in a hot
// loop.
#pragma once

#include <algorithm>
#include <functional>

namespace cg {

template <class Range, class KeyOf = std::identity>
void heapSort(Range& items, KeyOf keyOf = {}) {
  std::ranges::make_heap(items, {}, keyOf);
  std::ranges::sort_heap(items, {}, keyOf);
}

}  // namespace cg
