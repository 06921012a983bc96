// How well a cloth holds its lengths. Measuring is for inspection, and may allocate.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "cloth/solver.h"

namespace cg {

/// Stretch is taken over the neighbour links from `firstRow` down.
inline CgClothMetrics measureCloth(const ClothSolver& cloth, int firstRow) {
  std::vector<Float4> buffer(cloth.links().stretchBatches());
  std::span<float> stretches =
      cloth.links().stretches(cloth.positions(), firstRow * cloth.grid().columns, buffer);
  float none = 0;
  if (stretches.empty()) stretches = {&none, 1};  // every link is broken
  double sum = 0;
  for (const float stretch : stretches) sum += stretch;
  const auto percentile = stretches.begin() + ptrdiff_t(stretches.size() * 99 / 100);
  std::nth_element(stretches.begin(), percentile, stretches.end());
  return {.particles = cloth.grid().particles(),
          .links = cloth.links().count(),
          .brokenLinks = cloth.links().brokenCount(),
          .stretchMean = sum / double(stretches.size()),
          .stretchP99 = *percentile,
          .stretchMax = *std::max_element(percentile, stretches.end())};
}

}  // namespace cg
