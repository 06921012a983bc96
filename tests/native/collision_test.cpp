#include <set>
#include <vector>

#include "geometry/spatial_hash.h"
#include "support.h"

namespace cg {
namespace {

Vec3 randomPoint(Random& random, float reach) {
  return {random.between(-reach, reach), random.between(-reach, reach),
          random.between(-reach, reach)};
}

TEST(SpatialHash, MeetsEveryNearPairExactlyOnce) {
  Random random(3);
  for (const int count : {1, 200, 700, 3000}) {
    std::vector<Vec3> points(count);
    for (Vec3& point : points) point = randomPoint(random, 1);
    const SpatialHash hash(points, 0.125F);
    const auto near = [&](int a, int b) { return length(points[a] - points[b]) < 0.124F; };
    std::multiset<std::pair<int, int>> found;
    for (int rank = 0; rank < count; ++rank) {
      hash.forEachRunNear(rank, [&](int begin, int end) {
        for (int other = begin; other < end; ++other) {
          const auto [a, b] = std::minmax(hash.order()[rank], hash.order()[other]);
          if (near(a, b)) found.emplace(a, b);
        }
      });
    }
    std::multiset<std::pair<int, int>> expected;
    for (int b = 0; b < count; ++b) {
      for (int a = 0; a < b; ++a) {
        if (near(a, b)) expected.emplace(a, b);
      }
    }
    EXPECT_EQ(found, expected) << count;
  }
}

/// A sheet of one small cell is thrown along each path, in a single substep.
TEST(SolidContacts, HitJustWhatFineSamplingOfThePathHits) {
  Random random(8);
  const Quat turn{0.5F, 0.1F, -0.7F, 0.5F};
  const Quat back{-0.5F, -0.1F, 0.7F, 0.5F};
  const std::array<Vec3, 3> corners{{{}, {1e-4F, 0, 0}, {0, 1e-4F, 0}}};
  const std::array<int, 3> points{0, 1, 2};
  const MeshTopology cell(3, std::vector<Triangle>(1, {0, 1, 2}));
  const std::vector<Vec3x4> zeros(1);
  Particles particles{zeros, zeros, zeros, zeros, {Mask4{} - 1}};
  Surface surface({corners, points, cell.edges, cell.triangles}, particles);
  Touches touches;
  surface.state.touches = &touches;
  surface.addNodes();
  surface.state.spacing = 0.05F;
  for (const int point : points) surface.node(point).inverseMass = 1;
  std::vector<MeshCache> caches;
  SolidContacts contacts(surface, caches);
  int hits = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Vec3 core = std::array<Vec3, 3>{{{}, {0, 0.5F, 0}, {0.5F, 0.002F, 0.3F}}}[trial % 3];
    const float radius = trial % 3 == 2 ? 0.01F : 0.2F;
    const auto gapAt = [&](Vec3 point) {
      const auto [x, y, z] = back.apply(point);
      return std::hypot(std::max(0.0F, std::abs(x) - core.x), std::max(0.0F, std::abs(y) - core.y),
                        std::max(0.0F, std::abs(z) - core.z)) -
             radius;
    };
    const Vec3 from = randomPoint(random, 0.8F);
    const Vec3 to = randomPoint(random, 0.8F);
    float nearest = 9;
    for (int step = 0; step <= 500; ++step)
      nearest = std::min(nearest, gapAt(mix(from, to, float(step) / 500)));
    if (gapAt(from) < 0.005F || std::abs(nearest) < 0.003F) continue;  // inside, or a graze

    particles.position[0] = splat(from);
    surface.recordStart();
    particles.velocity[0] = splat((to - from) * (1 / kTickSeconds));
    particles.position[0] = particles.predicted[0] = splat(to);
    surface.load();
    const Collider solid(1, {{.core = core, .radius = radius}, {}, turn});
    WorkAccount work{.limit = INT64_MAX};
    contacts.beginSubstep(0);
    contacts.meet(solid, work);
    contacts.solveNormals(work);
    const Vec3 end = fromPoint(surface.node(0).end);
    ASSERT_EQ(length(end - to) > 0, nearest < 0) << "trial " << trial;
    if (nearest > 0) continue;
    ++hits;
    EXPECT_GT(gapAt(end), -1e-4F);
  }
  EXPECT_GT(hits, 300);
}

TEST(BroadPhase, KeepsEveryColliderThatTouchesTheBoundsOnItsWay) {
  Random random(4);
  int kept = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3d start = toDouble(randomPoint(random, 3));
    const Vec3d move = toDouble(randomPoint(random, 1));
    const float radius = random.between(0.01F, 1);
    Colliders colliders;
    colliders.add({1, ball(radius, start)}).moveTo(start + move);
    colliders.update();
    const Aabb bounds{{-0.5, -1, 0}, {0.5, 1, 0.1}};
    bool touches = false;
    for (int step = 0; step <= 50; ++step) {
      const auto [x, y, z] = start + move * (step / 50.0);
      const Vec3d nearest{std::clamp(x, -0.5, 0.5), std::clamp(y, -1.0, 1.0),
                          std::clamp(z, 0.0, 0.1)};
      touches |= distance({x, y, z}, nearest) < radius;
    }
    ColliderSet nearby;
    colliders.find(bounds, {}, nearby);
    kept += nearby.empty() ? 0 : 1;
    ASSERT_TRUE(!touches || !nearby.empty()) << "trial " << trial;
  }
  EXPECT_GT(kept, 100);
  EXPECT_LT(kept, 800);
}

TEST(BroadPhase, FiltersByLayerAndByNameButAlwaysKeepsTheFloor) {
  Colliders colliders;
  colliders.add(Collider::floorAt(-100));
  for (const int id : {1, 2, 3}) colliders.add({id, ColliderDesc{.layers = 1U << id}});
  const auto idsFor = [&](const CollisionFilter& filter) {
    ColliderSet nearby;
    colliders.find(Aabb{{}, {}}, filter, nearby);
    std::vector<int> ids;
    for (const Collider* collider : nearby) ids.push_back(collider->id());
    return ids;
  };
  EXPECT_EQ(idsFor({}), (std::vector<int>{1, 2, 3, CG_FLOOR}));
  EXPECT_EQ(idsFor({.layers = ~4U, .ignored = {3}}), (std::vector<int>{1, CG_FLOOR}));
  EXPECT_EQ(idsFor({.layers = 0}), (std::vector<int>{CG_FLOOR}));
}

TEST(Collider, ATiltedPlaneHoldsOrSlidesByCoulombsLaw) {
  constexpr float kTilt = 0.4F;
  for (const float friction : {0.0F, 0.2F, 0.6F}) {
    // The plane is level and gravity is tilted, which is the same thing and lets a sheet lie on it.
    TestWorld world({.gravity = Vec3{sin(kTilt), -cos(kTilt), 0} * 9.81F, .floor = std::nullopt});
    world.addCollider(
        {.shape = {ShapeKind::Plane}, .position = {5e6, -0.002, 0}, .friction = friction});
    const Cloth& sheet = world.addSheet(plainSheet(5, 5), {.horizontal = true});
    world.step(60);
    const double pull = std::max(0.0F, sin(kTilt) - friction * cos(kTilt));
    EXPECT_NEAR(particleAt(sheet, 0, 0).x, 0.5 * 9.81 * pull, 0.01);
  }
}

TEST(Collider, AMovingBoxCarriesClothByFrictionAlone) {
  for (const float friction : {0.0F, 1.0F}) {
    TestWorld world({.floor = std::nullopt});
    Collider* table = world.addCollider(
        {.shape = {.core = {5, 0.5F, 5}}, .position = {0, -0.502, 0}, .friction = friction});
    const Cloth& sheet = world.addSheet(plainSheet(5, 5), {.horizontal = true});
    for (int tick = 1; tick <= 60; ++tick) {
      table->moveTo({tick / 60.0, -0.502, 0});
      world.step();
    }
    // It slips until friction has brought it up to 1 m/s.
    EXPECT_NEAR(particleAt(sheet, 0, 0).x, friction * (1 - 0.5 / 9.81), 0.01);
  }
}

TEST(Collider, ClothThatStartsInsideIsPutOutAndNotThrown) {
  TestWorld world({.gravity = {}, .floor = std::nullopt});
  world.addCollider({{ShapeKind::Plane}, {0, 0.3, 0}});
  const Cloth& sheet = world.addSheet(plainSheet(5, 5), {.horizontal = true});
  world.step(30);
  EXPECT_NEAR(particleAt(sheet, 2, 2).y, 0.302, 0.001);
}

TEST(Collider, AJumpSweepsNothing) {
  TestWorld world({.gravity = {}, .floor = std::nullopt});
  Collider* solid = world.addCollider(ball(0.3F, {0.5, -0.5, -3}));
  const Cloth& sheet = world.addSheet(plainSheet(9, 9), {});
  solid->moveTo({0.5, -0.5, 3});
  world.step(5);
  EXPECT_NEAR(particleAt(sheet, 4, 4).z, 0, 1e-4);
}

}  // namespace
}  // namespace cg
