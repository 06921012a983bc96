// The broad phase may only spare work, so it is held to a search of everything.
#include <gtest/gtest.h>

#include <vector>

#include "contact/broad_phase.h"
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

}  // namespace
}  // namespace cg
