// The four-lane passes against brute force, on grids of every awkward width.
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "cloth/constraints/grid_distance.h"
#include "cloth/constraints/mesh_distance.h"
#include "cloth/grid_normals.h"
#include "math/random.h"

namespace cg {
namespace {

std::vector<Grid> awkwardGrids() {
  std::vector<Grid> grids{
      {5, 12, true}, {4, 20, true}, {3, 28, true}, {5, 2, false, true}, {7, 13, false, true}};
  for (int columns = 2; columns <= 19; ++columns)
    grids.push_back({2 + columns % 4, columns, false});
  return grids;
}

std::vector<Vec3> randomPoints(int count, Random& random) {
  std::vector<Vec3> points(count);
  for (Vec3& point : points)
    point = {random.between(0, 1), random.between(0, 1), random.between(0, 1)};
  return points;
}

void setUp(DistanceConstraints& links, const ClothDesc& desc, const LinkMaterial& material) {
  links.setRestLengths(desc.rest);
  links.updateWeights(desc.inverseMass, material);
}

/// Decided from the two particles' rows and columns alone.
bool areLinked(const Grid& grid, int a, int b) {
  int down = std::abs(a / grid.columns - b / grid.columns);
  int across = std::abs(a % grid.columns - b % grid.columns);
  if (grid.wraps) down = std::min(down, grid.rows - down);
  if (grid.polar) across = std::min(across, grid.columns - across);
  if (grid.polar && across == 2) return false;  // a skirt's folds are left to bending
  return a != b && down + across <= 2;
}

// Very soft links barely interact, so one pass is the sum of independent springs, in any order.
TEST(GridDistanceConstraints, PullEachParticleAsItsSpringsWould) {
  constexpr float kScaledCompliance = 400;  // compliance / h², in 1/kg
  const Stepping stepping{.substeps = 1, .iterations = 1};
  const float compliance = kScaledCompliance * stepping.seconds() * stepping.seconds();
  Random random(5);
  for (const Grid& grid : awkwardGrids()) {
    ClothDesc desc{grid, randomPoints(grid.particles(), random)};
    for (int i = 0; i < grid.particles(); ++i) {
      desc.inverseMass.push_back(random.chance(0.2F) ? 0 : random.between(0.5F, 1));
    }
    std::vector<Vec3> start = desc.rest;
    for (Vec3& point : start) point = point * 1.04F;

    GridDistanceConstraints links(grid);
    setUp(links, desc, {stepping, {compliance, compliance, compliance}});
    std::vector<Vec3x4> blocks = toBlocks(grid, start);
    links.solve(blocks, {});

    int ends = 0;
    for (int a = 0; a < grid.particles(); ++a) {
      Vec3 expected;
      for (int b = 0; b < grid.particles(); ++b) {
        if (!areLinked(grid, a, b)) continue;
        ++ends;
        expected +=
            (start[b] - start[a]) * ((1 - 1 / 1.04F) * desc.inverseMass[a] / kScaledCompliance);
      }
      // A typical link moves its end by 5e-5 m, so one that is missing or misplaced shows.
      const Vec3 moved = read(blocks, grid.cell(a)) - start[a];
      EXPECT_LT(length(moved - expected), 0.025F * length(expected) + 4e-6F)
          << "particle " << a << " of " << grid.rows << "x" << grid.columns;
    }
    EXPECT_EQ(links.count(), ends / 2);
  }
}

// With links so soft, any order gives the same sum, so the two passes must agree.
TEST(MeshDistanceConstraints, PullAsTheGridsLinksDo) {
  const LinkMaterial material{.compliance = {0.1F, 0.2F, 0.4F}};
  Random random(6);
  for (const Grid& grid : awkwardGrids()) {
    ClothDesc desc{grid, randomPoints(grid.particles(), random)};
    desc.inverseMass.assign(grid.particles(), 1);
    std::vector<Vec3> start = desc.rest;
    for (Vec3& point : start) point = point * 1.04F;
    GridDistanceConstraints gridLinks(grid);
    setUp(gridLinks, desc, material);
    std::vector<Vec3x4> expected = toBlocks(grid, start);
    gridLinks.solve(expected, {});

    std::vector<LinkEnds> list;
    gridLinks.forEachLink([&](int /*link*/, LinkEnds ends) { list.push_back(ends); });
    desc.grid = {1, grid.particles(), false};
    MeshDistanceConstraints meshLinks(desc.grid, list);
    setUp(meshLinks, desc, material);
    std::vector<Vec3x4> found = toBlocks(desc.grid, start);
    meshLinks.solve(found, {});
    EXPECT_EQ(meshLinks.count(), gridLinks.count());
    for (int particle = 0; particle < grid.particles(); ++particle) {
      const Vec3 wanted = read(expected, grid.cell(particle));
      EXPECT_LT(length(read(found, desc.grid.cell(particle)) - wanted), 4e-6F);
    }
  }
}

TEST(Link, StaysFiniteWhenItsEndsCoincide) {
  Vec3x4 a = splat(Vec3{1, 2, 3});
  Vec3x4 b = a;
  project({.restSquared = splat(0.01F), .weightA = splat(0.5F), .weightB = splat(0.5F)}, a, b);
  EXPECT_EQ(a.x[0], 1);
  EXPECT_EQ(b.z[3], 3);
}

TEST(Normals, MatchScalarDifferences) {
  Random random(9);
  for (const Grid& grid : awkwardGrids()) {
    const std::vector<Vec3> points = randomPoints(grid.particles(), random);
    const auto at = [&](int row, int column) {
      if (grid.polar && row < 0) column += grid.columns / 2;
      column = grid.polar ? (column + grid.columns) % grid.columns
                          : std::clamp(column, 0, grid.columns - 1);
      return points[grid.particle(std::clamp(row, 0, grid.rows - 1), column)];
    };
    std::vector<Vec3x4> normals(grid.blocks());
    computeGridNormals(grid, toBlocks(grid, points), normals);
    for (int particle = 0; particle < grid.particles(); ++particle) {
      const int row = particle / grid.columns;
      const int column = particle % grid.columns;
      const Vec3 expected = normalize(cross(at(row + 1, column) - at(row - 1, column),
                                            at(row, column + 1) - at(row, column - 1)));
      EXPECT_LT(length(read(normals, grid.cell(particle)) - expected), 1e-5F);
    }
  }
}

}  // namespace
}  // namespace cg
