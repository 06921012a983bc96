// Sorts points into cubic cells, to find those that are near each other (after Teschner and others
// 2003). The hash is linear, so three cells in a row along x are one run of the sorted points.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "math/array.h"
#include "math/vector.h"

namespace cg {

class SpatialHash {
 public:
  explicit SpatialHash(int points)
      : mask_(std::bit_ceil(std::max(4 * uint32_t(points), 1024U)) - 1),
        bucket_(points),
        order_(points),
        start_(points > 0 ? mask_ + 3 : 0) {}

  /// Uses a counting sort, which is stable and so the same everywhere.
  void sort(std::span<const Vec3> points, float cellSize) {
    const auto cell = [&](float metres) {
      constexpr float kMiddle = 1 << 20;  // shifted so that truncating rounds down
      return uint32_t(std::min(std::max(0.0F, metres / cellSize + kMiddle), 2 * kMiddle));
    };
    std::fill(start_.begin(), start_.end(), 0);
    for (size_t i = 0; i < points.size(); ++i) {
      const auto [x, y, z] = points[i];
      bucket_[i] = (cell(x) + cell(y) * kStrideY + cell(z) * kStrideZ) & mask_;
      ++start_[bucket_[i] + 2];
    }
    for (size_t bucket = 1; bucket < start_.size(); ++bucket) start_[bucket] += start_[bucket - 1];
    for (size_t i = 0; i < points.size(); ++i) order_[start_[bucket_[i] + 1]++] = int(i);
  }

  /// The point that stands at each rank of the sorted order.
  [[nodiscard]] std::span<const int> order() const { return order_; }

  /// Calls `visit(begin, end)` with runs of ranks. They cover half of the cells round the point at
  /// `rank`, so that going through all ranks meets each near pair once.
  template <class Visit>
  void forEachRunNear(int rank, Visit visit) const {
    constexpr std::array<uint32_t, 5> kRows{0, kStrideY, kStrideZ - kStrideY, kStrideZ,
                                            kStrideZ + kStrideY};
    const uint32_t home = bucket_[order_[rank]];
    for (const uint32_t row : kRows) {
      const uint32_t first = row == 0 ? home : (home + row - 1) & mask_;
      const uint32_t last = (home + row + 1) & mask_;
      const int begin = row == 0 ? rank + 1 : start_[first];
      if (last < first) visit(0, start_[last + 1]);  // the run wraps round the table
      visit(begin, start_[(last < first ? mask_ : last) + 1]);
    }
  }

 private:
  /// In a table of 1024 buckets or more, these strides keep the 27 cells round a point apart.
  static constexpr uint32_t kStrideY = 92821;
  static constexpr uint32_t kStrideZ = 19349663;

  uint32_t mask_;
  Array<uint32_t> bucket_;  ///< the bucket of each point
  Array<int> order_;
  Array<int> start_;  ///< the first rank of each bucket
};

}  // namespace cg
