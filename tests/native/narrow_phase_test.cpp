// The hierarchy, closest points and mesh queries, against brute force.
#include <set>
#include <vector>

#include "geometry/approach.h"
#include "geometry/shape_query.h"
#include "geometry/simplify.h"
#include "support.h"

namespace cg {
namespace {

Vec3 pointWithin(Random& random, float reach) {
  return {random.between(-reach, reach), random.between(-reach, reach),
          random.between(-reach, reach)};
}

TEST(Bvh, MeetsEveryPairOfOverlappingGroupsExactlyOnce) {
  constexpr int kGroup = kLanes * kLanes;
  Random random(1);
  for (const int count : {1, 4, 5, 16, 17, 70, 900}) {
    std::vector<Vec3> points(count);
    for (Vec3& point : points) point = pointWithin(random, 1);
    const Bvh tree(points);
    EXPECT_EQ(std::set(tree.order().begin(), tree.order().end()).size(), size_t(count));
    const auto boxOf = [&](int run, int length) {
      Box box;
      for (int rank = length * run; rank < std::min(length * (run + 1), count); ++rank) {
        box.include(toPoint(points[tree.order()[rank]]));
      }
      return box.expanded(0.1F);
    };
    std::vector<Box> boxes(tree.nodeCount());
    tree.refit(boxes, [&](int leaf) { return boxOf(leaf, kLanes); });
    std::multiset<std::pair<int, int>> found;
    tree.forEachGroupPair([&](int a, int b) { return boxes[a].overlaps(boxes[b]); },
                          [&](int a, int b) { found.emplace(std::min(a, b), std::max(a, b)); });
    std::multiset<std::pair<int, int>> expected;
    for (int b = 0; b * kGroup < count; ++b) {
      for (int a = 0; a <= b; ++a) {
        if (boxOf(a, kGroup).overlaps(boxOf(b, kGroup))) expected.emplace(a, b);
      }
    }
    EXPECT_EQ(found, expected) << count;
  }
}

/// Places all over a simplex, a sixtieth of its sides apart.
std::vector<Vec3> samplesOf(const Corners4& corners, SimplexKind kind) {
  constexpr int kSteps = 60;
  std::vector<Vec3> samples;
  for (int b = 0; b <= (kind > kPoint ? kSteps : 0); ++b) {
    for (int c = 0; c <= (kind > kSegment ? kSteps - b : 0); ++c) {
      samples.push_back(
          getLane(blend(corners, splat(Vec3{0, float(b), float(c)} * (1.0F / kSteps))), 0));
    }
  }
  return samples;
}

TEST(Closest, IsAsNearAsAnySampleAlsoForDegenerateShapes) {
  Random random(2);
  const auto randomCorners = [&](SimplexKind kind) {
    Corners4 corners;
    for (int corner = 0; corner < 3; ++corner) {
      const bool repeats = corner > 0 && (corner >= kind || random.chance(0.15F));
      corners[corner] = repeats ? corners[corner - 1] : splat(pointWithin(random, 1));
    }
    return corners;
  };
  for (int trial = 0; trial < 600; ++trial) {
    const auto kind = SimplexKind(1 + trial % 3);
    const Corners4 first = randomCorners(kind);
    const Corners4 second = randomCorners(counterpart(kind));
    const std::vector<Vec3> others = samplesOf(second, counterpart(kind));
    float nearest = 9;
    for (const Vec3 a : samplesOf(first, kind)) {
      for (const Vec3 b : others) nearest = std::min(nearest, length(a - b));
    }
    const float found = length(findClosest(kind, first, second).separation)[0];
    EXPECT_LE(found, nearest + 1e-5F) << trial;
    EXPECT_GE(found, nearest - 0.04F) << trial;
  }
}

/// A cube from -1 to 1, with 8×8 cells on each face and no vertex shared between faces.
Triangles cubeOfTriangles() {
  Triangles cube;
  const Triangles face = gridOfTriangles(9);
  for (int side = 0; side < 6; ++side) {
    for (const uint32_t index : face.indices) cube.indices.push_back(index + cube.positions.size());
    const double sign = side < 3 ? 1 : -1;
    for (const Vec3d point : face.positions) {
      const std::array parts{sign * (2 * point.x - 1), 2 * point.y - 3, sign};
      cube.positions.push_back({parts[side % 3], parts[(side + 1) % 3], parts[(side + 2) % 3]});
    }
  }
  return cube;
}

float distanceTo(const TriangleMesh& mesh, Vec3 point) {
  return nearestOn({.kind = ShapeKind::Mesh, .mesh = &mesh}, point).distance;
}

TEST(TriangleMesh, GivesTheSignedDistanceOfTheBoxThatItIs) {
  const Triangles cube = cubeOfTriangles();
  const auto mesh = TriangleMesh::build(cube.positions, cube.indices);
  Random random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    Vec3 point = pointWithin(random, 1.6F);
    // Half of the rays go exactly through edges and vertices.
    if (trial % 2 == 0)
      point = {point.x, std::round(3.4F * point.y) / 4, std::round(3.4F * point.z) / 4};
    const Float4 beyond = abs(toPoint(point)) - Float4{1, 1, 1, 9};
    const float expected =
        length(fromPoint(max(beyond, Float4{}))) + std::min(maxLane(beyond), 0.0F);
    ASSERT_NEAR(distanceTo(*mesh, point), expected, 1e-5) << trial;
  }
  float edges = 0;
  mesh->features().forEach(kSegment, mesh->bounds(), {0.02F, 0.001F},
                           [&](const Feature& edge) { edges += length(edge.to - edge.from); });
  EXPECT_NEAR(edges, 12 * 2, 1e-4);
}

TEST(TriangleMesh, IsTheUnionOfShellsThatOverlap) {
  Triangles cubes = cubeOfTriangles();
  const Triangles second = cubes;
  const Vec3 shift{0.73F, 0.41F, -0.9F};
  for (const uint32_t index : second.indices)
    cubes.indices.push_back(index + second.positions.size());
  for (const Vec3d point : second.positions)
    cubes.positions.push_back(point * 0.8 + toDouble(shift));
  const auto mesh = TriangleMesh::build(cubes.positions, cubes.indices);
  Random random(4);
  for (int trial = 0; trial < 3000; ++trial) {
    const Vec3 point = pointWithin(random, 1.8F);
    const float beyond =
        std::min(maxLane(abs(toPoint(point))) - 1, maxLane(abs(toPoint(point - shift))) - 0.8F);
    if (std::abs(beyond) < 1e-4F) continue;
    ASSERT_EQ(distanceTo(*mesh, point) < 0, beyond < 0) << trial;
  }
}

/// A ball of radius 0.3 m, with `rings` from pole to pole.
Triangles ballOfTriangles(uint32_t rings) {
  Triangles ball = gridOfTriangles(rings + 1);
  for (Vec3d& point : ball.positions) {
    const double round = 8 * point.x / rings * kTau;
    const double down = 8 * (2 - point.y) / rings * kPi;
    point =
        Vec3d{std::sin(down) * std::sin(round), std::cos(down), std::sin(down) * std::cos(round)} *
        0.3;
  }
  return ball;
}

TEST(TriangleMesh, AFineOneStaysWithinAClothsThicknessAndCostsNoMoreToAsk) {
  std::vector<int> costs;
  for (const uint32_t rings : {80, 320}) {
    const Triangles ball = ballOfTriangles(rings);
    const auto mesh = TriangleMesh::build(ball.positions, ball.indices);
    Random random(5);
    float errors = 0;
    int tests = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const float height = random.between(-0.01F, 0.01F);
      const Vec3 point = normalize(pointWithin(random, 1)) * (0.3F + height);
      const float error = std::abs(mesh->nearest(point, tests).distance - height);
      ASSERT_LT(error, 0.002F) << rings;
      errors += error;
    }
    EXPECT_LT(errors / 2000, 0.001F) << rings;
    costs.push_back(tests);
  }
  EXPECT_LT(costs[1], 1.5 * costs[0]);
}

TEST(Simplify, KeepsANeedle) {
  constexpr int kSides = 8;
  std::vector<Vec3> points{{0, 1, 0}, {0, -1, 0}};
  std::vector<Triangle> triangles;
  for (int side = 0; side < kSides; ++side) {
    points.push_back(Vec3{sin(kTau * float(side) / kSides), 0, cos(kTau * float(side) / kSides)} *
                     5e-4F);
    triangles.push_back({0, 2 + side, 2 + (side + 1) % kSides});
    triangles.push_back({1, 2 + (side + 1) % kSides, 2 + side});
  }
  const MeshTopology left = simplify(points, {int(points.size()), triangles}, 0.001F);
  EXPECT_FALSE(left.trianglesAt[0].empty());
  EXPECT_FALSE(left.trianglesAt[1].empty());
}

TEST(Approach, FindsAPointThatGoesThroughAMovingTriangleAndNoneThatMisses) {
  Random random(6);
  int passes = 0;
  int misses = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    Packet point;
    Packet triangle;
    point.start.fill(splat(pointWithin(random, 0.5F)));
    point.move.fill(splat(pointWithin(random, 0.5F)));
    for (Vec3x4& corner : triangle.start) corner = splat(pointWithin(random, 1));
    for (Vec3x4& corner : triangle.move) corner = splat(pointWithin(random, 0.1F));
    float nearest = 9;
    for (int step = 0; step <= 1000; ++step) {
      const auto at = [&](const Packet& packet) {
        Corners4 corners = packet.start;
        for (int corner = 0; corner < 3; ++corner)
          corners[corner] += packet.move[corner] * (float(step) / 1000);
        return corners;
      };
      nearest =
          std::min(nearest, length(findClosest(kPoint, at(point), at(triangle)).separation)[0]);
    }
    const Approach4 approach = findApproach(kPoint, point, triangle, splat(0.02F));
    const float after = approach.after[0];
    // A point that starts on the triangle may only be leaving it.
    if (nearest < 0.001F && approach.before[0] > 0.001F && ++passes > 0) {
      EXPECT_LT(after, 0.02F) << trial;
    }
    if (nearest > 0.05F && ++misses > 0) {
      EXPECT_GT(after, 0) << trial;
    }
  }
  EXPECT_GT(passes, 100);
  EXPECT_GT(misses, 1000);
}

}  // namespace
}  // namespace cg
