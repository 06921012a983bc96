// Scenes and measurements that several test files share.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "api/bodies.h"
#include "ghost/diagnostics.h"

namespace cg {

/// A world that makes its bodies as the C interface does, and hands back their own types.
struct TestWorld : World {
  using World::World;

  Ghost& addGhost(const GhostOptions& options = {}) {
    const GhostPlacement onFloor{.position = {0, desc().floor.value_or(0), 0}};
    return *Ghost::in(*createGhost(*this, options, onFloor).body);
  }

  Cloth& addSheet(const SheetOptions& options, const SheetPlacement& placement) {
    return as<Cloth>(*createSheet(*this, options, placement).body);
  }

  Cloth& addMesh(const MeshSource& source, const FabricOptions& fabric) {
    Entry* entry = createMesh(*this, source, {}, fabric);
    if (entry == nullptr) std::abort();
    return as<Cloth>(*entry->body);
  }

  /// A straight rope, with no prewarming.
  Rope& addRope(Vec3d from, Vec3d to, int points, const std::vector<RopePin>& pins,
                const PointSettings& settings = {}) {
    RopeBuild build{{},
                    {{from, {}, {}}, {to, {}, {}}},
                    std::vector<PointSettings>(points, settings),
                    plainTube()};
    build.options.prewarm.value = 0;
    return as<Rope>(*createRope(*this, std::move(build), pins, {.meetsBodies = true}).body);
  }

  static TubeShape plainTube() {
    return {{{1, 0, 1, 0, 0}, {0, 1, 0, 1, 0.5F}, {1, 0, 1, 0, 1}}, {}, 2};
  }

  void step(int ticks = 1) {
    for (; ticks > 0; --ticks) tick();
    present(1);
  }

  void advance(double seconds) {
    for (int due = clock().advance(seconds); due > 0; --due) tick();
    present(clock().blend());
  }
};

inline ColliderDesc ball(float radius, Vec3d position) { return {{.radius = radius}, position}; }

Vec3d particleAt(const auto& cloth, int row, int column) {
  return cloth.body().particleAt(cloth.solver().grid().particle(row, column));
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

struct Triangles {
  std::vector<Vec3d> positions;
  std::vector<uint32_t> indices;

  void add(std::initializer_list<uint32_t> corners) {
    for (const uint32_t corner : corners) indices.push_back(corner);
  }
};

/// n×n vertices an eighth of a metre apart, row by row down from (0, 2, 0).
inline Triangles gridOfTriangles(uint32_t n) {
  Triangles grid;
  for (uint32_t row = 0; row < n; ++row) {
    for (uint32_t column = 0; column < n; ++column) {
      grid.positions.push_back({column / 8.0, 2 - row / 8.0, 0});
      const uint32_t a = row * n + column;
      if (row + 1 == n || column + 1 == n) continue;
      grid.add({a, a + n, a + n + 1, a, a + n + 1, a + 1});
    }
  }
  return grid;
}

constexpr int kRouteTicks = 540;

/// Plays the default route, and calls `observe` after each tick.
template <class Observe>
void playDefaultRoute(TestWorld& world, Ghost& ghost, Observe observe) {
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
