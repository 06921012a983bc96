#include "contact/seams.h"

#include <algorithm>
#include <utility>

#include "contact/surface.h"

namespace cg {

void Seams::clear() {
  if (std::exchange(reach_, -1) >= 0) std::ranges::fill(marks_, 0);
}

void Seams::mark(int point, int stitch, int side, float reach) {
  marks_[point] |= uint64_t{1} << (32 * side + stitch % 32);
  reach_ = std::max(reach_, reach);
}

void Seams::spread(const Surface& surface) {
  constexpr float kMaxRings = 16;
  if (reach_ < 0) return;
  const size_t count = marks_.size() / 2;
  uint64_t* before = marks_.data() + count;
  for (int rings = int(std::min(1.5F + reach_ / surface.state.spacing, kMaxRings)); rings > 0;
       --rings) {
    std::copy_n(marks_.data(), count, before);
    for (const Surface::Element& edge : surface.edges()) {
      marks_[edge.points[0]] |= before[edge.points[1]];
      marks_[edge.points[1]] |= before[edge.points[0]];
    }
  }
}

}  // namespace cg
