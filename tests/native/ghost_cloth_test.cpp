// What each of the ghost's forces is for, shown by turning it off, and what the cloth may not do.
#include <vector>

#include "cloth/bending/grid_bending.h"
#include "support.h"

namespace cg {
namespace {

GhostOptions without(Real GhostOptions::*option) {
  GhostOptions options = smallGhost();
  (options.*option).value = 0;
  return options;
}

/// The mean of `measure` over two seconds of cruising along +x.
template <class Measure>
double whileCruising(const GhostOptions& options, Measure measure) {
  TestWorld world;
  Ghost& ghost = world.addGhost(options);
  ghost.steer(1, 0);
  world.step(120);
  double sum = 0;
  for (int tick = 0; tick < 120; ++tick) {
    world.step();
    sum += measure(ghost);
  }
  return sum / 120;
}

TEST(ShapeMemory, KeepsTheFaceOnTheFrontOfTheHead) {
  const auto worstSlip = [](const GhostOptions& options) {
    TestWorld world;
    Ghost& ghost = world.addGhost(options);
    const int ring = skirtStartRing(27) * 2 / 3;
    const Vec3 rest = buildGhostCloth(27, 60, 1).rest[ring * 60 + 30];
    double worst = 0;
    playDefaultRoute(world, ghost, [&] {
      const Vec3d home = ghost.solver().origin() + toDouble(ghost.pose().frame().apply(rest));
      worst = std::max(worst, distance(particleAt(ghost, ring, 30), home));
    });
    return worst;
  };
  EXPECT_LT(worstSlip(smallGhost()), 0.02);
  EXPECT_GT(worstSlip(without(&GhostOptions::shapeMemory)), 0.08);
}

TEST(ShapeMemory, IsStrongOnTheDomeAndAlmostNothingFromTheEquatorDown) {
  const ClothDesc desc = buildGhostCloth(48, 128, 1);
  EXPECT_GT(desc.memory[desc.grid.particle(4, 0)], 100);
  for (int ring = skirtStartRing(48); ring < 48; ++ring) {
    EXPECT_LT(desc.memory[desc.grid.particle(ring, 0)], 1);
  }
}

TEST(RestShape, HasMoreSpareFabricAtEachRingDownAndNoFoldInItsLinks) {
  const Grid grid{.rows = 48, .columns = 128, .polar = true};
  const std::vector<Vec3x4> bell = buildBell(grid);
  for (const uint32_t seed : {1, 2, 3}) {
    const std::vector<Vec3> rest = buildGhostCloth(48, 128, seed).rest;
    double spareAbove = 0;
    for (int ring = 23; ring < 48; ring += 4) {
      std::vector<double> links;
      links.reserve(128);
      for (int column = 0; column < 128; ++column) {
        links.push_back(length(rest[grid.particle(ring, column)] -
                               rest[grid.particle(ring, (column + 1) % 128)]));
      }
      const Vec3 onBell = read(bell, grid.cell(ring, 0));
      const double girth = std::accumulate(links.begin(), links.end(), 0.0);
      const double spare = girth / (kTau * std::hypot(onBell.x, onBell.z)) - 1;
      EXPECT_GT(spare, spareAbove) << "ring " << ring;
      EXPECT_LT(std::ranges::max(links), 1.15 * std::ranges::min(links)) << "ring " << ring;
      spareAbove = spare;
    }
    EXPECT_GT(spareAbove, 0.6);
  }
}

TEST(Aero, MakesATrailingSkirtBillowWherePlainDragOnlyDrags) {
  GhostOptions wetTowel = without(&GhostOptions::aero);
  wetTowel.drag.value = 1.5;  // about the same lag
  const auto lag = [](const Ghost& ghost) { return measureGhost(ghost).hemLag; };
  EXPECT_NEAR(whileCruising(wetTowel, lag), whileCruising(smallGhost(), lag), 0.2);
  EXPECT_LT(whileCruising(without(&GhostOptions::aero), lag),
            0.5 * whileCruising(smallGhost(), lag));

  // How fast the hem moves sideways, across the travel: only a force along the normals can do that.
  const auto flutter = [](const Ghost& ghost) {
    const ClothSolver& cloth = ghost.solver();
    double sum = 0;
    for (int column = 0; column < 60; ++column) {
      const Cell cell = cloth.grid().cell(26, column);
      sum +=
          std::abs(read(cloth.positions(), cell).z - read(cloth.state().previousPosition, cell).z);
    }
    return sum;
  };
  EXPECT_GT(whileCruising(smallGhost(), flutter), 2 * whileCruising(wetTowel, flutter));
}

TEST(Pressure, KeepsTheSkirtFullWhenItIsPulledSideways) {
  const auto crossSection = [](const Ghost& ghost) {
    const Vec3d hub = particleAt(ghost, 20, 0);
    Vec3d area;
    for (int column = 1; column < 59; ++column) {
      area += cross(particleAt(ghost, 20, column) - hub, particleAt(ghost, 20, column + 1) - hub);
    }
    return distance(area, {}) / 2;
  };
  EXPECT_GT(whileCruising(smallGhost(), crossSection),
            1.15 * whileCruising(without(&GhostOptions::pressure), crossSection));
}

TEST(Breeze, KeepsTheHemAliveAtRest) {
  const auto wander = [](const GhostOptions& options) {
    TestWorld world;
    const Ghost& ghost = world.addGhost(options);
    world.step(180);
    double path = 0;
    for (int tick = 0; tick < 240; ++tick) {
      const Vec3d before = particleAt(ghost, 26, 7);
      world.step();
      const Vec3d step = particleAt(ghost, 26, 7) - before;
      path += std::hypot(step.x, step.z);
    }
    return path;
  };
  EXPECT_GT(wander(smallGhost()), 0.15);
  EXPECT_GT(wander(smallGhost()), 3 * wander(without(&GhostOptions::windStrength)));
}

TEST(Bending, IronOutAWrinkleAndLeaveAShiftedSkirtAlone) {
  const ClothDesc desc = buildGhostCloth(27, 60, 1);
  const Grid& grid = desc.grid;
  Particles particles;
  particles.position = particles.target = toBlocks(grid, desc.rest);
  particles.velocity.resize(grid.blocks());
  particles.movable.resize(grid.blocks(), Mask4{} - 1);
  for (Vec3x4& position : particles.position) position.x += 0.5F;
  const Cell wrinkle = grid.cell(20, 0);
  particles.position[wrinkle.block].y[wrinkle.lane] += 0.01F;
  const std::vector<Vec3x4> before = particles.position;

  GridBending bending(desc);
  const float rigidity = smallGhost().material().bending.rigidity;
  const float seconds = kTickSeconds / 9;
  bending.updateWeights({rigidity, seconds}, seconds);
  bending.solve(particles);
  Vec3 total;
  for (int particle = 0; particle < grid.particles(); ++particle) {
    const Vec3 moved =
        read(particles.position, grid.cell(particle)) - read(before, grid.cell(particle));
    EXPECT_NEAR(moved.x, 0, 1e-7F);
    if (desc.inverseMass[particle] > 0)
      total += moved * (desc.inverseMass[grid.particle(wrinkle)] / desc.inverseMass[particle]);
  }
  const float ironed = read(before, wrinkle).y - read(particles.position, wrinkle).y;
  // The middle of the biharmonic stencil is 6 / dx⁴ + 8 / (dx² dy²) + 6 / dy⁴.
  const float a = 1 / (desc.bending.spacingAcross * desc.bending.spacingAcross);
  const float b = 1 / (desc.bending.spacingDown * desc.bending.spacingDown);
  const float stiffness = rigidity * (6 * a * a + 8 * a * b + 6 * b * b);
  EXPECT_NEAR(ironed / (0.01F * stiffness * seconds * seconds), 1, 0.02);
  EXPECT_NEAR(total.y, 0, 0.02F * ironed);
}

TEST(Ghost, NeverEntersItsHeadOrTheFloor) {
  GhostOptions options = smallGhost();
  options.hoverHeight.value = -0.1;
  options.windStrength.value = 4;
  TestWorld world({.floor = -2.0});
  Ghost& ghost = world.addGhost(options);
  double nearestHead = 9;
  double lowest = 9;
  playDefaultRoute(world, ghost, [&] {
    const Affine<float> head = ghost.pose().frame();
    for (int particle = 0; particle < 27 * 60; ++particle) {
      const Vec3d world = particleAt(ghost, particle / 60, particle % 60);
      const Vec3 local = toFloat(world - ghost.solver().origin()) - head.origin;
      const auto along = [&](Vec3 axis) { return dot(local, axis) / dot(axis, axis); };
      nearestHead =
          std::min<double>(nearestHead, std::hypot(along(head.x), along(head.y), along(head.z)));
      lowest = std::min(lowest, world.y);
    }
  });
  EXPECT_NEAR(nearestHead, kHeadRadius, 1e-4);
  EXPECT_NEAR(lowest, -2 + options.material().thickness, 1e-5);
}

}  // namespace
}  // namespace cg
