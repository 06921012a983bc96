// What the tests have taken from the heap, counted by the global allocator.
#pragma once

#include <cstddef>

namespace cg {

struct Heap {
  int allocations = 0;
  size_t bytes = 0;
  size_t peak = 0;
};

inline Heap heap;

/// The most that `work` holds at once, beyond what was held before it.
template <class Work>
size_t peakOf(Work work) {
  const size_t before = heap.peak = heap.bytes;
  work();
  return heap.peak - before;
}

}  // namespace cg
