// The broad and the mid phase may only spare work, so each is held to a search of everything.
#include <gtest/gtest.h>

#include <vector>

#include "contact/broad_phase.h"
#include "contact/mid_phase.h"
#include "geometry/shape_query.h"
#include "math/random.h"

namespace cg {
namespace {

Vec3 within(Random& random, float reach) {
  return {random.between(-reach, reach), random.between(-reach, reach),
          random.between(-reach, reach)};
}

Quat anyTurn(Random& random) {
  const Vec3 axis = normalize(within(random, 1));
  const float half = random.between(0, kPi);
  return {axis.x * sin(half), axis.y * sin(half), axis.z * sin(half), cos(half)};
}

ColliderDesc anyBox(Random& random, float size, Vec3d position) {
  const Vec3 core{random.between(0, size), random.between(0, size), 0};
  return {{ShapeKind::RoundedBox, core, random.between(0, size / 4)}, position, anyTurn(random)};
}

TEST(Collider, ItsBoundsHoldItAllThroughATurningMove) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Collider collider(1, anyBox(random, 1, {}));
    collider.moveTo(toDouble(within(random, 1)), anyTurn(random));
    const Shape& shape = collider.shape();
    for (int sample = 0; sample < 100; ++sample) {
      const Vec3 corner{sample % 2 == 0 ? shape.core.x : -shape.core.x,
                        sample % 4 < 2 ? shape.core.y : -shape.core.y, 0};
      const Vec3d place = toDouble(collider.poseAt(random.between(0, 1), {}).apply(corner) +
                                   normalize(within(random, 1)) * shape.radius);
      ASSERT_TRUE(collider.bounds().expanded(1e-5).overlaps({place, place})) << trial;
    }
  }
}

TEST(BroadPhase, FindsWhatASearchOfAllWouldAsCollidersComeMoveAndGo) {
  Random random(2);
  Colliders colliders;
  int nextId = 1;
  size_t total = 0;
  while (nextId <= CG_MAX_COLLIDERS) {
    colliders.add({nextId++, anyBox(random, 0.5F, toDouble(within(random, 10)))});
  }
  for (int round = 0; round < 150; ++round) {
    if (round < 10) {
      colliders.remove(&colliders.all()[400 * round]);
      colliders.add({nextId++, anyBox(random, 0.5F, {})});
    }
    for (int moved = 0; moved < 50; ++moved) {
      const auto index = size_t(random.between(0, CG_MAX_COLLIDERS - 1));
      colliders.all()[index].moveTo(toDouble(within(random, 10)));
    }
    colliders.onMoved();
    if (round % 7 != 0) colliders.update();
    const Vec3d centre = toDouble(within(random, 8));
    const Aabb bounds = Aabb{centre, centre}.expanded(2);
    std::vector<const Collider*> expected;
    for (const Collider& each : colliders.all()) {
      if (each.bounds().overlaps(bounds)) expected.push_back(&each);
    }
    ColliderSet found;
    colliders.find(bounds, {}, found);
    std::vector<const Collider*> listed;
    for (const Collider* each : found) listed.push_back(each);
    ASSERT_EQ(listed, expected) << round;
    total += expected.size();
  }
  EXPECT_GT(total, 1000U);
}

/// A wavy row of particles that drifts through small moving boxes.
TEST(MidPhase, NamesTheTileOfEveryPathThatHitsAColliderAndFewOthers) {
  constexpr int kBlocks = 300;
  constexpr int kSubsteps = 12;
  constexpr float kClearance = 0.002F;
  Random random(3);
  Colliders colliders;
  for (int id = 1; id <= 400; ++id) {
    const Vec3 place = within(random, 0.25F) + Vec3{random.between(0, 4), 0, 0};
    Collider& added = colliders.add({id, anyBox(random, 0.04F, toDouble(place))});
    if (id % 2 == 0) added.moveTo(toDouble(place + within(random, 0.05F)));
  }
  ColliderSet all;
  colliders.find(Aabb{{}, {}}.expanded(10), {}, all);

  const std::vector<Vec3x4> zeros(kBlocks);
  Particles particles{zeros, zeros, zeros, {}, std::vector<Mask4>(kBlocks, Mask4{} - 1)};
  for (int point = 0; point < kLanes * kBlocks; ++point) {
    const float x = float(point) / kBlocks;
    setLane(particles.position[point % kBlocks], point / kBlocks, {x, 0.1F * sin(9 * x), -0.1F});
    setLane(particles.velocity[point % kBlocks], point / kBlocks, {0, 0, 12 + 6 * sin(3 * x)});
  }
  MidPhase midPhase(particles);
  midPhase.beginTick({}, kClearance);
  int hits = 0;
  int named = 0;
  for (Substep substep{0, kSubsteps}; substep.index < kSubsteps; ++substep.index) {
    const std::vector<Vec3x4> before = particles.position;
    for (int block = 0; block < kBlocks; ++block) {
      particles.position[block] += particles.velocity[block] * (kTickSeconds / kSubsteps);
    }
    particles.predicted = particles.position;
    midPhase.update(all, substep);
    for (const Collider* collider : all) {
      ColliderSet near = midPhase.near();
      const uint32_t tiles = near.insert(collider) ? 0 : midPhase.tilesNear(*collider, kClearance);
      const ShapeQuery query(collider->shape(), collider->endRotation(), kClearance);
      const Vec3x4 from = splat(collider->poseAt(substep.start(), {}).origin);
      const Vec3x4 to = splat(collider->poseAt(substep.end(), {}).origin);
      for (int block = 0; block < kBlocks; ++block) {
        const bool isNamed = (tiles >> (block / midPhase.blocksPerTile()) & 1) != 0;
        named += isNamed ? 1 : 0;
        const Vec3x4 end = particles.position[block] - to;
        if (!any(query.sweep(before[block] - from, end).depth > 0)) continue;
        ++hits;
        ASSERT_TRUE(isNamed && query.isNear(end, midPhase.maxMove()));
      }
    }
  }
  EXPECT_GT(hits, 200);
  EXPECT_LT(named, 400 * kBlocks * kSubsteps / 10);
}

}  // namespace
}  // namespace cg
