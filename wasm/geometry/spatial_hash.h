// Sorts points into cubic cells, to find those that are near each other (after Teschner and others
// 2003). The hash is linear, so three cells in a row along x are one run of the sorted points.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/adjacency.h"
#include "math/vector.h"

namespace cg {

class SpatialHash {
 public:
  /// Within a bucket the points keep their order, so the result is the same everywhere.
  SpatialHash(std::span<const Vec3> points, float cellSize)
      : mask_(std::bit_ceil(std::max(4 * uint32_t(points.size()), 1024U)) - 1),
        bucket_(points.size()) {
    const auto cell = [&](float metres) {
      constexpr float kMiddle = 1 << 20;  // shifted so that truncating rounds down
      return uint32_t(std::min(std::max(0.0F, metres / cellSize + kMiddle), 2 * kMiddle));
    };
    std::ranges::transform(points, bucket_.begin(), [&](Vec3 point) {
      return (cell(point.x) + cell(point.y) * kStrideY + cell(point.z) * kStrideZ) & mask_;
    });
    pointsIn_ = Adjacency(int(mask_) + 1, [&](auto add) {
      for (int point = 0; point < int(points.size()); ++point) add(bucket_[point], point);
    });
  }

  /// The point that stands at each rank of the sorted order.
  [[nodiscard]] std::span<const int> order() const { return pointsIn_.items(); }

  /// Calls `visit(begin, end)` with runs of ranks. They cover half of the cells round the point at
  /// `rank`, so that going through all ranks meets each near pair once.
  template <class Visit>
  void forEachRunNear(int rank, Visit visit) const {
    constexpr std::array<uint32_t, 5> kRows{0, kStrideY, kStrideZ - kStrideY, kStrideZ,
                                            kStrideZ + kStrideY};
    const uint32_t home = bucket_[order()[rank]];
    for (const uint32_t row : kRows) {
      const uint32_t first = row == 0 ? home : (home + row - 1) & mask_;
      const uint32_t last = (home + row + 1) & mask_;
      const int begin = row == 0 ? rank + 1 : pointsIn_.startOf(first);
      if (last < first) visit(0, pointsIn_.startOf(last + 1));  // the run wraps round the table
      visit(begin, pointsIn_.startOf((last < first ? mask_ : last) + 1));
    }
  }

 private:
  /// In a table of 1024 buckets or more, these strides keep the 27 cells round a point apart.
  static constexpr uint32_t kStrideY = 92821;
  static constexpr uint32_t kStrideZ = 19349663;

  uint32_t mask_;
  std::vector<uint32_t> bucket_;  ///< the bucket of each point
  Adjacency pointsIn_;            ///< for each bucket
};

}  // namespace cg
