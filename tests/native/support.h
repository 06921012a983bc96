// Scenes and measurements that several test files share.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "ghost/diagnostics.h"
#include "world/world.h"

namespace cg {

Vec3d particleAt(const auto& body, int row, int column) {
  return body.particleAt(body.cloth().grid().particle(row, column));
}

inline double distance(Vec3d a, Vec3d b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

inline std::vector<int> firstRow(int columns) {
  std::vector<int> pins(columns);
  std::iota(pins.begin(), pins.end(), 0);
  return pins;
}

/// Rigid links and nothing else.
inline SheetOptions plainSheet(int columns, int rows) {
  SheetOptions options;
  options.columns.value = columns;
  options.rows.value = rows;
  options.shearCompliance.value = options.bendCompliance.value = 0;
  options.damping.value = options.aero.value = options.tethers.value = 0;
  return options;
}

/// A quarter of the particles, for tests that are not about the default's figures.
inline GhostOptions smallGhost() {
  GhostOptions options;
  options.rings.value = 27;
  options.segments.value = 60;
  return options;
}

constexpr int kRouteTicks = 540;

/// Plays the default route, and calls `observe` after each tick.
template <class Observe>
void playDefaultRoute(World& world, Ghost& ghost, Observe observe) {
  for (int tick = 0; tick < kRouteTicks; ++tick) {
    if (tick == 48) ghost.steer(1, 0);
    if (tick == 132 || tick == 336) ghost.steer(0, 0);
    if (tick == 174) ghost.hop();
    if (tick == 252) ghost.steer(-0.7, -0.7);
    world.step();
    observe();
  }
}

}  // namespace cg
