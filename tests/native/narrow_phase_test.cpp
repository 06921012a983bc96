// The hierarchy, closest points and mesh queries, against brute force.
#include <set>
#include <vector>

#include "geometry/feature_query.h"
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
    ASSERT_NEAR(mesh->nearest(point, 9).distance, expected, 1e-5) << trial;
  }
  int edges = 0;
  mesh->forEachFeature(kSegment, mesh->bounds(), 0, [&](Vec3 /*from*/, Vec3 /*to*/) { ++edges; });
  EXPECT_EQ(edges, 12 * 8);
}

}  // namespace
}  // namespace cg
