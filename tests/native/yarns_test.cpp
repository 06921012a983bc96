// The direct solve of yarns against closed forms, and its layout against brute force.
#include <array>
#include <set>
#include <vector>

#include "cloth/constraints/grid_distance.h"
#include "cloth/constraints/yarn_kernel.h"
#include "support.h"

namespace cg {
namespace {

TEST(YarnKernel, GivesAHangingYarnTheTensionOfTheWeightBelowEachSegment) {
  constexpr int kPoints = 40;
  constexpr float kLength = 0.01F;  // m
  constexpr float kDrop = 2e-5F;    // m that gravity has moved each free particle
  const Float4 inverseMass{1, 10, 100, 1e5F};
  std::vector<Vec3x4> points(kPoints);
  std::vector<Segment4> segments(kPoints);
  for (int i = 0; i < kPoints; ++i) {
    points[i].y = splat(-kLength * float(i) - (i > 0 ? kDrop : 0));
    segments[i].inverseMass = i > 0 ? inverseMass : Float4{};
    if (i + 1 == kPoints) break;
    segments[i].restLength = splat(kLength);
    segments[i].softness = segments[i].inverseMass + inverseMass;
  }
  std::vector<YarnRow> rows(kPoints + 1);
  solveYarns(points.data(), segments.data(), rows.data() + 1, kPoints, 1, 0);
  for (int i = 0; i + 1 < kPoints; ++i) {
    for (int lane = 0; lane < kLanes; ++lane) {
      const float weight = float(kPoints - 1 - i) * kDrop / inverseMass[lane];
      EXPECT_NEAR(-rows[i + 1].pull.y[lane] / weight, 1, 0.1) << i;
      EXPECT_NEAR(points[i].y[lane] - points[i + 1].y[lane], kLength, kDrop / 10) << i;
    }
  }
}

TEST(YarnKernel, DoesNotPushAlongAYarnThatIsTooShortAtOneEnd) {
  constexpr int kPoints = 10;
  std::vector<Vec3x4> points(kPoints);
  std::vector<Segment4> segments(kPoints, {splat(1), splat(1), splat(2), splat(0.25F)});
  for (int i = 1; i < kPoints; ++i) points[i].x = splat(float(i) - 0.25F);
  std::vector<YarnRow> rows(kPoints + 1);
  solveYarns(points.data(), segments.data(), rows.data() + 1, kPoints, 1, 0);
  EXPECT_LT(points[0].x[0], 0);
  EXPECT_FLOAT_EQ(points[0].x[0] + points[1].x[0], 0.75F);
  for (int i = 2; i < kPoints; ++i) EXPECT_EQ(points[i].x[0], float(i) - 0.25F);
}

TEST(YarnKernel, ShrinksAStretchedRingEvenlyAboutItsCentre) {
  constexpr int kMostPoints = 61;
  constexpr float kStretch = 1.001F;
  const std::array<int, kLanes> sides{8, 20, 33, 60};
  std::vector<Vec3x4> points(kMostPoints);
  std::vector<Segment4> segments(kMostPoints);
  std::vector<Float4> closing(kMostPoints);
  for (int lane = 0; lane < kLanes; ++lane) {
    const float angle = kTau / float(sides[lane]);
    for (int i = 0; i <= sides[lane]; ++i) {
      const float around = angle * float(i % sides[lane]);
      setLane(points[i], lane, Vec3{cos(around), sin(around), 0} * kStretch);
      segments[i].inverseMass[lane] = 1;
      if (i == sides[lane]) break;
      segments[i].restLength[lane] = 2 * sin(angle / 2);
      segments[i].softness[lane] = 2;
    }
    closing[sides[lane] - 1][lane] = 1;
  }
  std::vector<YarnRow> rows(kMostPoints + 1);
  RingRow ring;
  solveRings(points.data(), segments.data(), closing.data(), rows.data() + 1, &ring, kMostPoints, 1,
             0);
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int i = 1; i <= sides[lane]; ++i) {
      EXPECT_NEAR(length(getLane(points[i], lane)), 1, 3e-5) << lane << " " << i;
    }
  }
}

/// Each stretch link must be one segment between its own two particles, in a family that has no
/// particle twice, except to close a ring.
void expectEachLinkIsASegment(const ClothDesc& desc, const DistanceConstraints& links) {
  const YarnLayout layout(desc, links);
  for (const YarnLayout::Family& family : layout.families()) {
    std::set<int> seen;
    for (int point = 0; point < kLanes * family.count; ++point) {
      const int particle = layout.particleAt(family, point / kLanes, point % kLanes);
      const int first = layout.particleAt(family, point / kLanes % family.width, point % kLanes);
      const bool closesRing = family.isRings && point / kLanes >= family.width && particle == first;
      EXPECT_TRUE(particle == YarnLayout::kNone || closesRing || seen.insert(particle).second);
    }
  }
  links.forEachStretchLink([&](int link, LinkEnds ends) {
    const int segment = layout.segmentOf(link);
    ASSERT_NE(segment, YarnLayout::kNone);
    EXPECT_EQ(layout.linkOf(segment), link);
    const auto& family = *std::ranges::find_if(layout.families(), [&](const auto& each) {
      return segment / kLanes < each.first + each.count;
    });
    const int index = segment / kLanes - family.first;
    const std::set<int> joined{layout.particleAt(family, index, segment % kLanes),
                               layout.particleAt(family, index + family.width, segment % kLanes)};
    EXPECT_EQ(joined, (std::set<int>{ends.a, ends.b}));
  });
}

TEST(YarnLayout, CoversGridsAndTubesOfEveryAwkwardSize) {
  for (const int rows : {2, 5, 16, 17, 35}) {
    for (const int columns : {2, 7, 16, 17, 35}) {
      for (const bool wraps : {false, rows >= 5}) {
        const Grid grid{rows, columns, false, wraps};
        expectEachLinkIsASegment({grid}, GridDistanceConstraints(grid));
      }
    }
  }
}

TEST(YarnLayout, CoversPolarGrids) {
  for (const int rows : {12, 17}) {
    const Grid grid{rows, 20, true};
    expectEachLinkIsASegment({grid}, GridDistanceConstraints(grid));
  }
}

TEST(YarnLayout, CoversAnIrregularMesh) {
  Triangles mesh = gridOfTriangles(12);
  Random random(4);
  for (Vec3d& position : mesh.positions) position.x += random.between(0, 0.1F);
  TestWorld world;
  const ClothSolver& cloth = world.addMesh({mesh.positions, mesh.indices}, {}).solver();
  ASSERT_EQ(cloth.grid().rows, 1);
  expectEachLinkIsASegment(cloth.desc(), cloth.links());
}

}  // namespace
}  // namespace cg
