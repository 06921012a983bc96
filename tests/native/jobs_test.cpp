// A host's own job runners, through the C header alone.
#include <algorithm>
#include <numeric>
#include <random>
#include <thread>
#include <vector>

#include "api_support.h"

namespace {

struct Shuffler {
  std::mt19937 random;
  int depth = 0;
  int deepest = 0;
};

void runShuffled(void* context, CgJob* job, void* batch, int32_t count) {
  Shuffler& shuffler = *static_cast<Shuffler*>(context);
  std::vector<int32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, shuffler.random);
  shuffler.deepest = std::max(shuffler.deepest, ++shuffler.depth);
  for (const int32_t index : order) job(batch, index);
  --shuffler.depth;
}

void runOnTwoThreads(void* /*context*/, CgJob* job, void* batch, int32_t count) {
  const auto runEveryOther = [&](int32_t first) {
    for (int32_t index = first; index < count; index += 2) job(batch, index);
  };
  const std::jthread other(runEveryOther, 1);
  runEveryOther(0);
}

CgBody addDroppedSheet(CgWorld world, CgVec3 position) {
  const std::array<CgOption, 2> size{{{"columns", 12}, {"rows", 12}}};
  const CgSheetDef def{size.data(), 2, position, true, nullptr, 0, nullptr, nullptr};
  return cgCreateSheet(world, &def);
}

/// Ghosts that meet under a sheet, and a pile with a rope on it. Further off, a rigid ball pushes
/// one sheet towards another that is in an island of its own.
uint64_t playCrowd(CgJobRunner* runner, void* context, bool hasRigidBody) {
  const ScopedWorld world;
  EXPECT_EQ(cgWorldSetJobRunner(world.handle, runner, context), CG_OK);
  const std::array<CgOption, 2> grid{{{"rings", 12}, {"segments", 16}}};
  for (const double side : {-1, 1}) {
    const CgGhostDef def{grid.data(), 2, {0.7 * side, 0, 6}, 0, 1, 0};
    cgGhostSteer(cgCreateGhost(world.handle, &def), -side, 0);
  }
  addDroppedSheet(world.handle, {-0.5, 2, 5.5});
  for (const double y : {0.1, 0.2}) addDroppedSheet(world.handle, {0, y, 0});
  const RopeParts rope{{{{0, 0.4, 0.5}, {}, {}}, {{1, 0.4, 0.5}, {}, {}}},
                       RopeParts::usualSettings(11),
                       {},
                       {{"prewarm", 0}}};
  const CgRopeDef ropeDef = rope.def();
  cgCreateRope(world.handle, &ropeDef);
  if (hasRigidBody) {
    for (const double x : {10.0, 11.35}) addDroppedSheet(world.handle, {x, 0.05, 0});
    const CgRigidState state{
        {{10.6, 0.2, 0.5}, {0, 0, 0, 1}}, {0, -0.5, 0}, {}, {}, {1, 1, 1}, {}, {}, false};
    CgColliderDef ball;
    cgInitColliderDef(&ball);
    ball.radius = 0.2;
    ball.rigidBody = cgCreateRigidBody(world.handle, &state);
    cgCreateCollider(world.handle, &ball);
  }
  for (int frame = 0; frame < 20; ++frame) world.step(2);
  return world.hash();
}

class WithARigidBodyOrNone : public testing::TestWithParam<bool> {};

TEST_P(WithARigidBodyOrNone, JobsGiveTheSameBitsInAnyOrderAndOnAnyThreads) {
  const uint64_t inTurn = playCrowd(nullptr, nullptr, GetParam());
  for (const uint32_t seed : {1, 2}) {
    Shuffler shuffler{std::mt19937(seed)};
    EXPECT_EQ(playCrowd(runShuffled, &shuffler, GetParam()), inTurn);
    EXPECT_EQ(shuffler.deepest, 2);  // islands, and the bodies within one
  }
  EXPECT_EQ(playCrowd(runOnTwoThreads, nullptr, GetParam()), inTurn);
}

INSTANTIATE_TEST_SUITE_P(Jobs, WithARigidBodyOrNone, testing::Bool());

}  // namespace
