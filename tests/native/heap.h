// The tests' global allocator, which counts allocations and can run out of memory.
#pragma once

#include <cstdint>

namespace cg {

struct Heap {
  static constexpr int64_t kNoLimit = INT64_MAX;

  int64_t allocations = 0;
  int64_t limit = kNoLimit;  ///< each allocation fails once there have been this many
};

inline Heap heap;

}  // namespace cg
