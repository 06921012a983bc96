// The units of simulated time.
#pragma once

#include "api/cloth_ghost.h"

namespace cg {

constexpr int kTicksPerSecond = CG_TICKS_PER_SECOND;
constexpr float kTickSeconds = 1.0F / kTicksPerSecond;

/// One of the equal parts into which a body divides a tick.
struct Substep {
  int index;
  int count;

  /// When it starts and when it ends, as fractions of the tick.
  [[nodiscard]] float start() const { return float(index) / float(count); }
  [[nodiscard]] float end() const { return float(index + 1) / float(count); }
};

}  // namespace cg
